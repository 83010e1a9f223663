"""The ways to point at bets, and to give an amount."""

from enum import Enum
from typing import Literal, NamedTuple


class Relative(Enum):
    """A box number that depends on the game."""

    POINT = "the point"
    SISTER = "the sister"
    ITS_SISTER = "its sister"
    BOTH = "both"
    WINNER = "it"
    LAST = "the last number"


Number = int | Relative


Measure = Literal["cents", "minimums", "units", "times", "max"]
TargetKind = Literal["bet", "family", "group", "number", "odds", "odds of", "behind", "it", "same"]


class Amount(NamedTuple):
    measure: Measure
    size: int = 1


class Target(NamedTuple):
    """A way to point at bets.

    `bet` has an id for its name, `group` a group's name, and `odds` a side. `family` is as in "buy the point", and
    `number` a bare number. `behind` is laid odds or else a Lay. `same` is whatever the clause before has changed.
    `it` is the bet that has just won, or else the group that it names. `odds of` is the odds on the bet that it names.
    """

    kind: TargetKind
    name: str = ""
    number: Number | None = None


Targets = tuple[Target, ...]
