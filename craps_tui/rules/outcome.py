"""What a bet is on, and its exact odds."""

from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True, slots=True, init=False)
class Outcome:
    """A name and exact odds: `Outcome("Place 6", 7, 6)`, `Outcome("Field", 1)`."""

    name: str
    odds: Fraction

    def __init__(self, name: str, odds: int | Fraction, to: int = 1) -> None:
        if odds <= 0 or to <= 0:
            raise ValueError(f"odds are above zero, not {odds}:{to}")
        object.__setattr__(self, "name", name)
        object.__setattr__(self, "odds", Fraction(odds, to))

    def win_amount(self, amount: int | Fraction) -> Fraction:
        """The exact win on `amount`. Rounding is the table's business."""
        return self.odds * amount

    @property
    def ratio(self) -> str:
        return f"{self.odds.numerator}:{self.odds.denominator}"

    def __str__(self) -> str:
        return f"{self.name} ({self.ratio})"
