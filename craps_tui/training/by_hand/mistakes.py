"""What a player can get wrong at a real table."""

from enum import Enum
from typing import NamedTuple

from craps_tui.rules.catalogue import SPOTS, BetId
from craps_tui.rules.money import Cents
from craps_tui.rules.refusal import NotAllowed


class Fault(Enum):
    """Its name on a report card; what it would have cost; and the drill and the skill that mend it."""

    SIGN = "Misread the limits sign", "bets that are pushed back", "placement", "the Pass line"
    CASH = "Cash not laid in the Come", "no chips, or cash taken for a bet", "rules", "who handles a bet"
    BOXES = "A hand in the crew's boxes", "a stopped game and a warning", "rules", "who handles a bet"
    ODDS_ON_TOP = "Odds on top of the line bet", "{} less in winnings", "placement", "odds on {}"
    CONTRACT = "Picked up a contract bet", "{} to put back, and a warning", "rules", "taking bets down"
    TOO_LITTLE = "Too little for the table", "{} pushed back, and no bet", "placement", "the Pass line"
    UNEVEN = "An amount that does not pay evenly", "{} lost to rounding", "amounts", "proper on 6 and 8"
    NOT_ALLOWED = "A bet that the table does not take", "no bet", "rules", "when bets can be made"
    SELF_SERVE = "Called a bet that is yours to handle", "no bet", "rules", "who handles a bet"
    NO_CHIPS = "Called a bet without its chips", "no bet", "amounts", "what to say"
    UNSAID = "Left chips down with no call taken", "{} on the wrong bet, or on none", "amounts", "what to say"
    LATE = "Reached in with the dice out", "no bet, and a warning", "rules", "when bets can be made"
    LEFT_WINNINGS = "Left winnings on the felt", "{} at risk by accident", "rules", "rolls on Pass and Come"
    UNDERPAID = "Missed a short payout", "{} of your winnings", "payouts", "{}"
    OVERPAID = "Missed too large a payout", "{} to hand back", "payouts", "{}"
    MISCOUNTED = "Named the wrong payout", "a stopped game", "payouts", "{}"
    WRONG_BET = "Claimed another player's bet", "losing track of {}", "placement", "Place 6 and 8"
    NO_LINE_BET = "Took the dice with no line bet", "your turn to shoot", "rules", "when bets can be made"
    OFF_PLAN = "Strayed from the plan", "{} bet wrongly, or not bet", "strategy", ""
    LEFT_BETS = "Colored up with chips still out", "{} left on the table", "rules", "taking bets down"

    def __init__(self, title: str, cost: str, drill: str, skill: str) -> None:
        self.title, self.cost, self.drill, self.skill = title, cost, drill, skill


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
