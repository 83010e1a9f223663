"""An amount on an Outcome."""

from dataclasses import dataclass, field
from typing import Literal

from craps_tui.rules.catalogue import SPOTS, BetId, Spot
from craps_tui.rules.money import Cents
from craps_tui.rules.outcome import Outcome

Working = bool | Literal["off-come-out"] | None


@dataclass(frozen=True, slots=True)
class Bet:
    """A stake, in cents, on one spot of the felt."""

    id: BetId
    stake: Cents
    outcome: Outcome = field(hash=False)
    number: int | None = None
    """Its number, which is its id's unless it is given. A line bet has none until it gets its point."""
    vig: Cents = 0
    """The commission paid up front."""
    working: Working = None
    """The player's call: True for working, False for off, "off-come-out", or None for the table's default."""
    hits: frozenset[int] = frozenset()
    """A side bet's progress."""

    def __post_init__(self) -> None:
        if self.number is None and self.id in SPOTS:
            object.__setattr__(self, "number", SPOTS[self.id].number)

    @property
    def price(self) -> Cents:
        return self.stake + self.vig

    @property
    def spot(self) -> Spot:
        return SPOTS[self.id]
