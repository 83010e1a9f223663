"""The parsed form of a call, before it is checked against a table."""

from enum import Enum, StrEnum
from typing import Literal, NamedTuple

from craps_tui.rules.actions import OrderVerb, Roll
from craps_tui.rules.money import Cents


class RelativeNumber(Enum):
    """A box number that depends on the game, such as "the point" or its sister."""

    POINT = "the point"
    SISTER = "the sister"
    ITS_SISTER = "its sister"
    BOTH = "both"
    WINNER = "it"
    LAST = "the last number"


BoxNumber = int | RelativeNumber


AmountMeasure = Literal["cents", "minimums", "units", "times", "max"]
TargetKind = Literal["bet", "family", "group", "number", "odds", "odds of", "behind", "it", "same"]


class SpokenAmount(NamedTuple):
    """An amount as it was said: in cents, table minimums, units, a multiple of the flat bet, or the maximum."""

    measure: AmountMeasure
    size: int = 1


class BetTarget(NamedTuple):
    """The words of a call that refer to one or more bets.

    The kind `bet` has a bet id as its `name`, `group` has a group's name, and `odds` has a side, such as "dont".
    `family` is a family with a number, as in "buy the point", and `number` is a number alone. `behind` is laid odds if
    there can be any, and otherwise a Lay. `same` is the bets that the previous clause changed. `it` is the bet that
    just won, or else the named group. `odds of` is the odds on the named bet.
    """

    kind: TargetKind
    name: str = ""
    number: BoxNumber | None = None


BetTargets = tuple[BetTarget, ...]


class RepeatBets(StrEnum):
    """A call that makes lost bets again."""

    REBET = "rebet"
    DOUBLE_UP = "double up"
    SAME_LAYOUT = "same layout"


class NoAction(NamedTuple):
    """A call to take down the Don't bet on this number, or the one that just got its number."""

    number: BoxNumber | None = None


class ConvertPlaceBet(NamedTuple):
    """A call to turn a Place bet into a Buy or into odds. With no number, it is "buy it"."""

    into: Literal["buy", "odds"]
    number: BoxNumber | None = None


StakeMode = Literal["add", "to", "to-win", "press", "less", "parlay", "half press", "halve", "restore"]


class StakeClause(NamedTuple):
    """A call to put an amount on each of its targets, or to change their amounts."""

    manner: StakeMode
    targets: BetTargets
    amount: SpokenAmount | None
    shorthand: bool = False
    """Whether one word, such as "inside", stood for the targets."""
    is_vague: bool = False
    """Whether the words may only mention the bet, as "my field" does when that bet is already up."""
    may_have_vig: bool = False
    """Whether the amount may include a Lay's vig, as in "$41 no ten"."""
    but: BetTargets = ()
    """The bets to leave out, which were named after "except"."""


class SpreadClause(NamedTuple):
    """A call to divide one amount among several bets, with the same number of units on each."""

    manner: StakeMode
    name: str
    bets: tuple[str, ...]
    amount: SpokenAmount | None
    with_point: bool | None = None
    """Whether the point is included. If the player did not say, this is None and the amount decides."""
    is_vague: bool = False


class OrderClause(NamedTuple):
    """A call to take bets down, or to turn them off or on."""

    verb: OrderVerb | Literal["on"]
    targets: BetTargets
    but: BetTargets = ()


class MoveClause(NamedTuple):
    """A call to move a Place or Buy bet to another number."""

    source: BoxNumber
    destination: BoxNumber
    family: str = ""
    """`place` or `buy`, if the player said which."""


Clause = StakeClause | SpreadClause | OrderClause | MoveClause | RepeatBets | NoAction | ConvertPlaceBet


class Clauses(NamedTuple):
    """The changes to bets that one call asks for."""

    clauses: tuple[Clause, ...]


class GameRequest(StrEnum):
    """A call that the game handles itself, because it is not a change to the bets."""

    ROLL = "roll"
    UNDO = "undo"
    REDO = "redo"
    STATUS = "status"
    COLOR_UP = "colour up"


class BuyIn(NamedTuple):
    """A call to buy more chips. With no amount, it buys the starting bankroll again."""

    amount: Cents | None


QuestionTopic = Literal[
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


class DealerQuestion(NamedTuple):
    """A question for the dealer. It changes nothing."""

    topic: QuestionTopic
    bets: BetTargets = ()
    amount: SpokenAmount | None = None


class TipClause(NamedTuple):
    """A tip or a bet for the crew. If its stake has no targets, the money is handed to them."""

    stake: StakeClause | SpreadClause
    is_two_way: bool = False


class TipClauses(NamedTuple):
    """A call that tips the crew, with any changes to the player's own bets that were said along with it."""

    gifts: tuple[TipClause, ...]
    clauses: tuple[Clause, ...] = ()


Phrase = Clauses | TipClauses | GameRequest | Roll | BuyIn | DealerQuestion


class UnsureReading(NamedTuple):
    """Words that may mean one of these phrases. The dealer always asks before acting on them."""

    phrases: tuple[Phrase, ...]
    reason: str = ""
