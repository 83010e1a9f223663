"""Throws of two dice, and the numbers that matter in craps."""

from dataclasses import dataclass, field

FACES = range(1, 7)
TOTALS = range(2, 13)
BOX_NUMBERS = (4, 5, 6, 8, 9, 10)
CRAPLESS_NUMBERS = (2, 3, *BOX_NUMBERS, 11, 12)
HARD_NUMBERS = (4, 6, 8, 10)


@dataclass(frozen=True, slots=True)
class Throw:
    """One throw of two dice, with the faces in the order that they fell."""

    first: int
    second: int
    total: int = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        if self.first not in FACES or self.second not in FACES:
            raise ValueError(f"each die must be from 1 to 6, not {self.first} and {self.second}")
        object.__setattr__(self, "total", self.first + self.second)

    @property
    def faces(self) -> tuple[int, int]:
        """The two faces, lower first."""
        return (self.first, self.second) if self.first <= self.second else (self.second, self.first)

    @property
    def is_natural(self) -> bool:
        return self.total in (7, 11)

    @property
    def is_craps(self) -> bool:
        return self.total in (2, 3, 12)

    @property
    def is_point(self) -> bool:
        return self.total in BOX_NUMBERS

    @property
    def is_hard(self) -> bool:
        return self.first == self.second and self.is_point


THROWS = tuple(Throw(first, second) for first in FACES for second in FACES)
"""All 36 ways that two dice can land. Saved games and the lab store a roll as its index in this tuple."""

# No bet treats 3-4 differently from 4-3, which leaves 21 throws. Each comes with its number of ways in 36.
DISTINCT_THROWS = tuple(
    (throw, 1 if throw.first == throw.second else 2) for throw in THROWS if throw.first <= throw.second
)


def ways_to_roll(total: int) -> int:
    """Return how many of the 36 throws make this total."""
    return 6 - abs(total - 7)
