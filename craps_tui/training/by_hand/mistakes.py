"""The things that a player can get wrong, or right, at a real table."""

from enum import Enum, auto
from typing import NamedTuple

from craps_tui.rules.catalog import SPOTS, BetId
from craps_tui.rules.money import Cents
from craps_tui.rules.refusal import NotAllowed
from craps_tui.training.skills import DrillName, Skill


class Severity(Enum):
    """How serious a mistake at the table is, from most to least serious.

    Each value holds the singular and plural words for it on a report card.
    """

    MISCOUNT = "counting mistake", "counting mistakes"
    MISSED_BET = "betting mistake", "betting mistakes"
    MONEY = "costly mistake", "costly mistakes"
    MANNERS = "etiquette mistake", "etiquette mistakes"

    def describe_count(self, times: int) -> str:
        """Return the number of mistakes of this severity in words, such as "2 counting mistakes"."""
        one, many = self.value
        return f"{times} {one if times == 1 else many}"


_BY_HAND, _RULES, _PAYOUTS = DrillName.BY_HAND, DrillName.RULES, DrillName.PAYOUTS
_WARNING, _NO_BET = "The crew would give you a warning", "The dealer wouldn't take the bet"
_PUT_BACK = "You would have to put the {} back"
DELAY = "That holds up the game"


class TableMistakeKind(Enum):
    """A kind of mistake that a player can make at a real table.

    Each value holds a title, a severity, what the mistake would cost, and the drill and skill to practice. If there is
    a drill but no skill, the skill depends on the bet.
    """

    SIGN = "You misread the limits sign", Severity.MANNERS, "The dealer refuses bets under the minimum"
    CASH = "You didn't put your cash in the Come", Severity.MANNERS, "Cash anywhere else may be taken as a bet"
    BOXES = "You reached into the crew's area", Severity.MANNERS, _WARNING, _RULES, Skill.WHO_HANDLES
    ODDS_ON_TOP = "You stacked your odds on top of your bet", Severity.MONEY, "You would have won {} less", _BY_HAND
    CONTRACT = "You picked up a bet that has to stay", Severity.MANNERS, _PUT_BACK, _RULES, Skill.TAKING_DOWN
    TOO_LITTLE = "You bet less than the minimum", Severity.MANNERS, "The dealer would hand back your {}", _BY_HAND
    UNEVEN = "Your bet wouldn't pay in whole dollars", Severity.MONEY, "Rounding would cost you {}", DrillName.AMOUNTS
    NOT_ALLOWED = "You tried a bet that wasn't allowed", Severity.MANNERS, _NO_BET, _RULES, Skill.WHEN
    SELF_SERVE = (
        "You asked the dealer for a bet that you should put down yourself",
        Severity.MANNERS,
        _NO_BET,
        _RULES,
        Skill.WHO_HANDLES,
    )
    NO_CHIPS = "You asked for a bet without putting down enough chips", Severity.MANNERS, _NO_BET, _BY_HAND
    UNSAID = "You put chips down without naming a bet", Severity.MONEY, "Your {} could go on the wrong bet", _BY_HAND
    LATE = "You reached in while the dice were out", Severity.MANNERS, _WARNING
    LEFT_WINNINGS = "You left winnings on the table", Severity.MONEY, "That put {} at risk by accident"
    UNDERPAID = "You didn't notice that you were underpaid", Severity.MISCOUNT, "You would have lost {}", _PAYOUTS
    OVERPAID = "You didn't notice that you were overpaid", Severity.MISCOUNT, "You would have to give back {}", _PAYOUTS
    DOUBTED = "You questioned chips that were counted correctly", Severity.MISCOUNT, "Count them before you speak up"
    MISCOUNTED = "You asked for the wrong payout", Severity.MANNERS, DELAY, _PAYOUTS
    WRONG_BET = "You mistook another player's bet for yours", Severity.MANNERS, "You could lose track of your {}"
    NO_LINE_BET = "You took the dice without a Pass or Don't Pass bet", Severity.MANNERS, "You lost your turn to shoot"
    OFF_PLAN = "You didn't follow your plan", Severity.MISSED_BET, "Your bets differed by {}", DrillName.STRATEGY
    LEFT_BETS = "You tried to leave with chips on the table", Severity.MANNERS, "You would have left {} behind"

    def __init__(
        self, title: str, severity: Severity, cost: str, drill: DrillName | None = None, skill: Skill | None = None
    ) -> None:
        self.title, self.severity, self.cost, self.drill, self.skill = title, severity, cost, drill, skill


class GoodMove(Enum):
    """Something that a player did right, which the report card gives credit for."""

    READ_SIGN = auto()
    BOUGHT_IN = auto()
    KEPT_TO_PLAN = auto()
    SET_DOWN = auto()
    CALLED = auto()
    COLLECTED = auto()
    CAUGHT = auto()
    FOUND_BET = auto()
    COLORED_UP = auto()


class TableMistake(NamedTuple):
    """One mistake that a player made while betting by hand."""

    fault: TableMistakeKind
    crew_remark: str
    """What the crew said about the mistake, or would have said."""
    cost: Cents = 0
    bet: BetId = ""
    number: int | None = None

    @property
    def speaker(self) -> str:
        """Which crew member points out the mistake: "Stickman" or "Dealer"."""
        is_the_stickmans = self.fault in (TableMistakeKind.LATE, TableMistakeKind.NO_LINE_BET)
        return "Stickman" if is_the_stickmans or (self.bet and SPOTS[self.bet].kind.handler == "stickman") else "Dealer"


class CrewCorrection(NotAllowed):
    """Raised when the crew stops a mistake. The table is left unchanged."""

    def __init__(self, mistake: TableMistake) -> None:
        super().__init__(mistake.crew_remark)
        self.mistake = mistake
