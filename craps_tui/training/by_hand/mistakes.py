"""The things that a player can get wrong, or right, at a real table."""

from enum import Enum, auto
from typing import NamedTuple

from craps_tui.rules.catalog import SPOTS, BetId
from craps_tui.rules.money import Cents
from craps_tui.rules.refusal import NotAllowed
from craps_tui.training.skills import DrillName, Skill


class Severity(Enum):
    """How serious a fault is, from most to least. Each value is the singular and plural name for a report card."""

    MISCOUNT = "missed miscount", "missed miscounts"
    MISSED_BET = "miss in the plan", "misses in the plan"
    MONEY = "mistake that costs money", "mistakes that cost money"
    MANNERS = "slip of manners", "slips of manners"

    def counted(self, times: int) -> str:
        """Return a phrase such as "2 missed miscounts"."""
        one, many = self.value
        return f"{times} {one if times == 1 else many}"


_BY_HAND, _RULES, _PAYOUTS = DrillName.BY_HAND, DrillName.RULES, DrillName.PAYOUTS


class TableFault(Enum):
    """A kind of mistake that a player can make at a real table.

    Each value gives its title on a report card, its severity, what it would cost, and the drill and skill that practice
    it. If a drill is given without a skill, the skill depends on which bet was involved.
    """

    SIGN = "Misread the limits sign", Severity.MANNERS, "bets that are pushed back"
    CASH = "Cash not laid in the Come", Severity.MANNERS, "no chips, or cash taken for a bet"
    BOXES = "A hand in the crew's boxes", Severity.MANNERS, "a stopped game and a warning", _RULES, Skill.WHO_HANDLES
    ODDS_ON_TOP = "Odds on top of the line bet", Severity.MONEY, "{} less in winnings", _BY_HAND
    CONTRACT = "Picked up a contract bet", Severity.MANNERS, "{} to put back, and a warning", _RULES, Skill.TAKING_DOWN
    TOO_LITTLE = "Too little for the table", Severity.MANNERS, "{} pushed back, and no bet", _BY_HAND
    UNEVEN = "An amount that does not pay evenly", Severity.MONEY, "{} lost to rounding", DrillName.AMOUNTS
    NOT_ALLOWED = "A bet that the table does not take", Severity.MANNERS, "no bet", _RULES, Skill.WHEN
    SELF_SERVE = "Called a bet that is yours to handle", Severity.MANNERS, "no bet", _RULES, Skill.WHO_HANDLES
    NO_CHIPS = "Called a bet without its chips", Severity.MANNERS, "no bet", _BY_HAND
    UNSAID = "Left chips down with no call taken", Severity.MONEY, "{} on the wrong bet, or on none", _BY_HAND
    LATE = "Reached in with the dice out", Severity.MANNERS, "no bet, and a warning"
    LEFT_WINNINGS = "Left winnings on the felt", Severity.MONEY, "{} at risk by accident"
    UNDERPAID = "Missed a short payout", Severity.MISCOUNT, "{} of your winnings", _PAYOUTS
    OVERPAID = "Missed too large a payout", Severity.MISCOUNT, "{} to hand back", _PAYOUTS
    MISCOUNTED = "Disputed a right payout", Severity.MANNERS, "a stopped game", _PAYOUTS
    WRONG_BET = "Claimed another player's bet", Severity.MANNERS, "losing track of {}"
    NO_LINE_BET = "Took the dice with no line bet", Severity.MANNERS, "your turn to shoot"
    OFF_PLAN = "Strayed from the plan", Severity.MISSED_BET, "{} bet wrongly, or not bet", DrillName.STRATEGY
    LEFT_BETS = "Colored up with chips still out", Severity.MANNERS, "{} left on the table"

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

    fault: TableFault
    crew_remark: str
    """What the crew said about the mistake, or would have said."""
    cost: Cents = 0
    bet: BetId = ""
    number: int | None = None

    @property
    def speaker(self) -> str:
        """Which crew member points out the mistake: "Stickman" or "Dealer"."""
        is_the_stickmans = self.fault in (TableFault.LATE, TableFault.NO_LINE_BET)
        return "Stickman" if is_the_stickmans or (self.bet and SPOTS[self.bet].kind.handler == "stickman") else "Dealer"


class CrewCorrection(NotAllowed):
    """Raised when the crew stops a mistake. The table is left unchanged."""

    def __init__(self, mistake: TableMistake) -> None:
        super().__init__(mistake.crew_remark)
        self.mistake = mistake
