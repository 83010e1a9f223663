"""What a whole call says."""

from enum import StrEnum
from typing import Literal, NamedTuple

from craps_tui.calls.clauses import Clause, Clauses, Spread, Stake
from craps_tui.calls.targets import Amount, Targets
from craps_tui.rules.actions import Roll
from craps_tui.rules.money import Cents


class Request(StrEnum):
    """A canonical call that asks something of the game rather than of the table."""

    ROLL = "roll"
    UNDO = "undo"
    REDO = "redo"
    STATUS = "status"
    COLOUR_UP = "colour up"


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
