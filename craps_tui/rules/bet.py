"""A bet on the table, and the odds that it is paid at."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from craps_tui.rules.catalog import SPOTS, BetId, Spot
from craps_tui.rules.money import Cents


@dataclass(frozen=True, slots=True, init=False)
class Outcome:
    """A bet's name and its exact odds, such as `Outcome("Place 6", 7, 6)` or `Outcome("Field", 1)`."""

    name: str
    odds: Fraction

    def __init__(self, name: str, odds: int | Fraction, to: int = 1) -> None:
        if odds <= 0 or to <= 0:
            raise ValueError(f"odds must be greater than zero, not {odds}:{to}")
        object.__setattr__(self, "name", name)
        object.__setattr__(self, "odds", Fraction(odds, to))

    def win_amount(self, amount: int | Fraction) -> Fraction:
        """Return the exact win on `amount`, before any rounding."""
        return self.odds * amount

    @property
    def ratio(self) -> str:
        """The odds as text, such as `7:6`."""
        return f"{self.odds.numerator}:{self.odds.denominator}"

    def __str__(self) -> str:
        return f"{self.name} ({self.ratio})"


WorkingCall = bool | Literal["off-come-out"] | None


@dataclass(frozen=True, slots=True)
class Bet:
    """One bet on the table. Its amount is in cents."""

    id: BetId
    stake: Cents
    outcome: Outcome = field(hash=False)
    number: int | None = None
    """The number that the bet is on. It defaults to the number in its id. A line bet has None until it gets a point."""
    vig: Cents = 0
    """The commission paid up front."""
    working: WorkingCall = None
    """True if the player turned the bet on, False if off, "off-come-out", or None for the table's default."""
    hits: frozenset[int] = frozenset()
    """A side bet's progress, such as the points made so far on a Fire bet."""

    def __post_init__(self) -> None:
        if self.number is None and self.id in SPOTS:
            object.__setattr__(self, "number", SPOTS[self.id].number)

    @property
    def price(self) -> Cents:
        """What the player paid for the bet: its amount, plus any commission (vig) paid up front."""
        return self.stake + self.vig

    @property
    def spot(self) -> Spot:
        return SPOTS[self.id]
