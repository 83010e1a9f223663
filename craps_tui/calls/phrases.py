"""The parsed form of a call, before it is checked against a table."""

from enum import Enum, StrEnum
from typing import Literal, NamedTuple

from craps_tui.rules.actions import Roll, Verb
from craps_tui.rules.money import Cents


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


class Request(StrEnum):
    """A canonical call that asks something of the game rather than of the table."""

    ROLL = "roll"
    UNDO = "undo"
    REDO = "redo"
    STATUS = "status"
    COLOR_UP = "colour up"


class BuyIn(NamedTuple):
    amount: Cents | None


Topic = Literal[
    "point",
    "pays",
    "most odds",
    "holding",
    "money",
    "limits",
    "how to play",
    "thanks",
    "same",
    "dice",
    "payout",
    "miscount",
    "hello",
]


class Question(NamedTuple):
    """Something that the dealer answers, and that changes nothing."""

    topic: Topic
    bets: Targets = ()
    amount: Amount | None = None


class Gift(NamedTuple):
    """Money for the crew. A stake with no targets is handed in."""

    stake: Stake | Spread
    is_two_way: bool = False


class Gifts(NamedTuple):
    """A call that tips, and any changes to the player's own bets that are said with it."""

    gifts: tuple[Gift, ...]
    clauses: tuple[Clause, ...] = ()


Phrase = Clauses | Gifts | Request | Roll | BuyIn | Question


class Unsure(NamedTuple):
    """Words that may mean these phrases, but are never taken so without asking."""

    phrases: tuple[Phrase, ...]
    reason: str = ""
