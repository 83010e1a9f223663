"""The changes to bets that a player can ask for, before they are held against a table."""

from enum import StrEnum
from typing import Literal, NamedTuple

from craps_tui.calls.targets import Amount, Number, Targets
from craps_tui.rules.actions import Verb


class Idiom(StrEnum):
    """A call that means something only after a roll."""

    REBET = "rebet"
    DOUBLE_UP = "double up"
    SAME_LAYOUT = "same layout"


class NoAction(NamedTuple):
    """Taking down the Don't bet that has just got its number, or the one on this number."""

    number: Number | None = None


class Convert(NamedTuple):
    """Making a Place bet a Buy, or odds. With no number it is "buy it"."""

    into: Literal["buy", "odds"]
    number: Number | None = None


Manner = Literal["add", "to", "to-win", "press", "less", "parlay", "half press", "halve", "restore"]


class Stake(NamedTuple):
    """Money for each of the targets."""

    manner: Manner
    targets: Targets
    amount: Amount | None
    shorthand: bool = False
    """Whether one word, such as "inside", stood for the targets."""
    is_vague: bool = False
    """Whether it may only be speaking of a bet, as "my field" is, if that bet is up."""
    may_have_vig: bool = False
    """Whether the amount may be a Lay's price, as in "$41 no ten"."""
    but: Targets = ()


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
    targets: Targets
    but: Targets = ()


class Move(NamedTuple):
    source: Number
    destination: Number
    family: str = ""
    """`place` or `buy`, where that was said."""


Clause = Stake | Spread | Instruction | Move | Idiom | NoAction | Convert


class Clauses(NamedTuple):
    """Changes to bets, said as one call."""

    clauses: tuple[Clause, ...]
