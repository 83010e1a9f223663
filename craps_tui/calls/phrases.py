"""The data types for a parsed request to the dealer (a call), before it is checked against the player's table."""

from enum import Enum, StrEnum
from typing import Literal, NamedTuple

from craps_tui.rules.actions import BetStatusVerb, Roll
from craps_tui.rules.money import Cents


class RelativeNumber(Enum):
    """A number that the player refers to indirectly, such as "the point" or "the sister" (6 is the sister of 8)."""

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
    """An amount as the player said it, such as "$12", "2 units", "3x" or "max". `measure` is the unit of `size`."""

    measure: AmountMeasure
    size: int = 1


class BetReference(NamedTuple):
    """A player's way of naming one or more bets, such as "the field", "the inside" or "it".

    `kind` says what was named:
    - `bet`: one bet, whose id is `name`.
    - `group`: a group of bets, such as "inside".
    - `odds`: the odds on one side, such as "dont".
    - `odds of`: the odds on the bet `name`.
    - `family`: a type of bet and a number, as in "buy the point".
    - `number`: only a number.
    - `behind`: laid odds if they are possible, and otherwise a Lay bet.
    - `same`: the bets that the previous clause changed.
    - `it`: the bet that just won, or else the group `name`.
    """

    kind: TargetKind
    name: str = ""
    number: BoxNumber | None = None


BetReferences = tuple[BetReference, ...]


class RemakeLostBets(StrEnum):
    """A request to put back bets that have lost, such as "rebet"."""

    REBET = "rebet"
    DOUBLE_UP = "double up"
    SAME_LAYOUT = "same layout"
    OPENING_BETS = "opening bets"


class TakeDownDontBet(NamedTuple):
    """A request for "no action", which takes down the Don't bet on `number`, or the one that just got its point."""

    number: BoxNumber | None = None


class ConvertPlaceBet(NamedTuple):
    """A request to turn a Place bet into a Buy bet or into odds. `number` is None if the player just said "buy it"."""

    into: Literal["buy", "odds"]
    number: BoxNumber | None = None


StakeMode = Literal["add", "to", "to-win", "press", "less", "parlay", "half press", "halve", "restore"]


class BetAmountClause(NamedTuple):
    """A request to set, raise or lower the amount on some bets, such as "press the 6 and 8 by $6"."""

    manner: StakeMode
    targets: BetReferences
    amount: SpokenAmount | None
    shorthand: bool = False
    """Whether the bets were named as a group, such as "inside", instead of one by one."""
    is_vague: bool = False
    """Whether the player only named the bet, as in "my field". If they already have it, the dealer asks what to do."""
    may_have_vig: bool = False
    """Whether the amount may include a Lay's vig, as in "$41 no ten"."""
    but: BetReferences = ()
    """The bets to leave out, which were named after "except"."""
    rungs: tuple[Cents, ...] = ()
    """For a strategy's `ladder`, the amounts that it climbs. They take the place of `amount`."""


class SharedAmountClause(NamedTuple):
    """A request to divide one amount among a group of bets, such as "$32 across"."""

    manner: StakeMode
    name: str
    bets: tuple[str, ...]
    amount: SpokenAmount | None
    with_point: bool | None = None
    """Whether the point is included. If the player did not say, this is None and the amount decides."""
    is_vague: bool = False


class DownOffOrOnClause(NamedTuple):
    """A request to take bets down, or to turn them off or on."""

    verb: BetStatusVerb | Literal["on"]
    targets: BetReferences
    but: BetReferences = ()


class MoveBetClause(NamedTuple):
    """A request to move a Place or Buy bet to another number."""

    source: BoxNumber
    destination: BoxNumber
    family: str = ""
    """`place` or `buy`, if the player said which."""


Clause = (
    BetAmountClause
    | SharedAmountClause
    | DownOffOrOnClause
    | MoveBetClause
    | RemakeLostBets
    | TakeDownDontBet
    | ConvertPlaceBet
)


class ParsedBetChanges(NamedTuple):
    """All the bet changes in one parsed request, such as the two in "pass $5 and field $5"."""

    clauses: tuple[Clause, ...]


class NonBettingRequest(StrEnum):
    """A request that does not change any bet, such as "roll" or "undo"."""

    ROLL = "roll"
    UNDO = "undo"
    REDO = "redo"
    STATUS = "status"
    COLOR_UP = "colour up"


class BuyIn(NamedTuple):
    """A request to buy more chips. If `amount` is None, the player buys their starting bankroll again."""

    amount: Cents | None


QuestionTopic = Literal[
    "point",
    "pays",
    "edge",
    "working",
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
    bets: BetReferences = ()
    amount: SpokenAmount | None = None


class TipClause(NamedTuple):
    """One tip for the dealers. If `stake` names a bet, the money is bet for them. Otherwise it is handed over."""

    stake: BetAmountClause | SharedAmountClause
    is_two_way: bool = False


class ParsedTips(NamedTuple):
    """A parsed request that includes tips for the dealers, along with any changes to the player's own bets."""

    gifts: tuple[TipClause, ...]
    clauses: tuple[Clause, ...] = ()


ParsedCall = ParsedBetChanges | ParsedTips | NonBettingRequest | Roll | BuyIn | DealerQuestion


class AmbiguousCall(NamedTuple):
    """An ambiguous request, with its possible meanings. `reason` is the question that the dealer asks about it."""

    phrases: tuple[ParsedCall, ...]
    reason: str = ""
