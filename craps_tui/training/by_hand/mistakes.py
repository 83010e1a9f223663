"""What a player can get wrong, or right, at a real table."""

from enum import Enum, auto
from typing import NamedTuple

from craps_tui.rules.catalog import SPOTS, BetId
from craps_tui.rules.money import Cents
from craps_tui.rules.refusal import NotAllowed
from craps_tui.training.skills import DrillName, Skill


class Harm(Enum):
    """What a fault comes to, the gravest first."""

    MISCOUNT = "missed miscount", "missed miscounts"
    MISSED_BET = "miss in the plan", "misses in the plan"
    MONEY = "mistake that costs money", "mistakes that cost money"
    MANNERS = "slip of manners", "slips of manners"

    def counted(self, times: int) -> str:
        one, many = self.value
        return f"{times} {one if times == 1 else many}"


_BY_HAND, _RULES, _PAYOUTS = DrillName.BY_HAND, DrillName.RULES, DrillName.PAYOUTS


class Fault(Enum):
    """Its name on a report card, its harm, what it would have cost, and any drill that mends it.

    Where a drill has no skill beside it, the skill depends on the bet.
    """

    SIGN = "Misread the limits sign", Harm.MANNERS, "bets that are pushed back"
    CASH = "Cash not laid in the Come", Harm.MANNERS, "no chips, or cash taken for a bet"
    BOXES = "A hand in the crew's boxes", Harm.MANNERS, "a stopped game and a warning", _RULES, Skill.WHO_HANDLES
    ODDS_ON_TOP = "Odds on top of the line bet", Harm.MONEY, "{} less in winnings", _BY_HAND
    CONTRACT = "Picked up a contract bet", Harm.MANNERS, "{} to put back, and a warning", _RULES, Skill.TAKING_DOWN
    TOO_LITTLE = "Too little for the table", Harm.MANNERS, "{} pushed back, and no bet", _BY_HAND
    UNEVEN = "An amount that does not pay evenly", Harm.MONEY, "{} lost to rounding", DrillName.AMOUNTS
    NOT_ALLOWED = "A bet that the table does not take", Harm.MANNERS, "no bet", _RULES, Skill.WHEN
    SELF_SERVE = "Called a bet that is yours to handle", Harm.MANNERS, "no bet", _RULES, Skill.WHO_HANDLES
    NO_CHIPS = "Called a bet without its chips", Harm.MANNERS, "no bet", _BY_HAND
    UNSAID = "Left chips down with no call taken", Harm.MONEY, "{} on the wrong bet, or on none", _BY_HAND
    LATE = "Reached in with the dice out", Harm.MANNERS, "no bet, and a warning"
    LEFT_WINNINGS = "Left winnings on the felt", Harm.MONEY, "{} at risk by accident"
    UNDERPAID = "Missed a short payout", Harm.MISCOUNT, "{} of your winnings", _PAYOUTS
    OVERPAID = "Missed too large a payout", Harm.MISCOUNT, "{} to hand back", _PAYOUTS
    MISCOUNTED = "Disputed a right payout", Harm.MANNERS, "a stopped game", _PAYOUTS
    WRONG_BET = "Claimed another player's bet", Harm.MANNERS, "losing track of {}"
    NO_LINE_BET = "Took the dice with no line bet", Harm.MANNERS, "your turn to shoot"
    OFF_PLAN = "Strayed from the plan", Harm.MISSED_BET, "{} bet wrongly, or not bet", DrillName.STRATEGY
    LEFT_BETS = "Colored up with chips still out", Harm.MANNERS, "{} left on the table"

    def __init__(
        self, title: str, harm: Harm, cost: str, drill: DrillName | None = None, skill: Skill | None = None
    ) -> None:
        self.title, self.harm, self.cost, self.drill, self.skill = title, harm, cost, drill, skill


class Deed(Enum):
    """Something that a player can do right."""

    READ_SIGN = auto()
    BOUGHT_IN = auto()
    KEPT_TO_PLAN = auto()
    SET_DOWN = auto()
    CALLED = auto()
    COLLECTED = auto()
    CAUGHT = auto()
    FOUND_BET = auto()
    COLORED_UP = auto()


class Mistake(NamedTuple):
    fault: Fault
    told: str
    """What the crew said, or would have."""
    cost: Cents = 0
    bet: BetId = ""
    number: int | None = None

    @property
    def speaker(self) -> str:
        is_the_stickmans = self.fault in (Fault.LATE, Fault.NO_LINE_BET)
        return "Stickman" if is_the_stickmans or (self.bet and SPOTS[self.bet].kind.handler == "stickman") else "Dealer"


class Correction(NotAllowed):
    """The crew stops a mistake, and nothing changes."""

    def __init__(self, mistake: Mistake) -> None:
        super().__init__(mistake.told)
        self.mistake = mistake
