"""What a player said, before it is held against a table."""

from enum import StrEnum
from typing import Literal, NamedTuple

from craps_tui.calls.requests import Request
from craps_tui.rules.actions import Roll, Verb
from craps_tui.rules.money import Cents


class Idiom(StrEnum):
    """Calls that mean something only after a roll."""

    REBET = "rebet"
    DOUBLE_UP = "double up"
    SAME_LAYOUT = "same layout"


class NoAction(NamedTuple):
    """Take down the Don't bet that has just got its number, or the one on this number."""

    number: int | None = None


class Convert(NamedTuple):
    """Buy a Place bet. With no number it is "buy it"."""

    number: int | None = None


Measure = Literal["cents", "minimums", "units", "times", "max"]
TargetKind = Literal["bet", "group", "number", "odds", "point", "it"]


class Amount(NamedTuple):
    measure: Measure
    size: int = 1


class Target(NamedTuple):
    """A way to point at bets.

    `bet` has an id for its name, `group` a group's name, `odds` a side (or "all") and `point` a family, as in
    "buy the point". `number` is a bare number.
    """

    kind: TargetKind
    name: str = ""
    number: int | None = None


Manner = Literal["add", "to", "to-win", "press", "less", "parlay", "half press", "halve", "restore"]


class Stake(NamedTuple):
    """Put money on each of the targets."""

    manner: Manner
    targets: tuple[Target, ...]
    amount: Amount | None
    shorthand: bool = False
    """Whether one word, such as "inside", stood for the targets."""
    is_vague: bool = False
    """Whether it may only be speaking of a bet, as "my field" is, if that bet is up."""
    may_have_vig: bool = False
    """Whether the amount may be a Lay's price, as in "$41 no ten"."""


class Spread(NamedTuple):
    """One amount shared among several bets, the same count of units on each."""

    manner: Manner
    name: str
    bets: tuple[str, ...]
    amount: Amount | None
    with_point: bool | None = None
    """Whether the point is to have its share. Where that is not said, the amount decides."""
    is_vague: bool = False


class Instruction(NamedTuple):
    verb: Verb | Literal["on"]
    targets: tuple[Target, ...]


class Move(NamedTuple):
    source: int
    destination: int
    family: str = ""
    """`place` or `buy`, where that was said."""


class BuyIn(NamedTuple):
    amount: Cents | None


Clause = Stake | Spread | Instruction | Move | Idiom | NoAction | Convert


class Clauses(NamedTuple):
    """Changes to bets, said as one call."""

    clauses: tuple[Clause, ...]


Phrase = Clauses | Request | Roll | BuyIn
