"""The kinds of bet, and the traits of each. Side bets declare their kinds in side_bets.py."""

from dataclasses import dataclass
from typing import Literal

from craps_tui.rules.states import BettingWindow

SettlementRule = Literal["line", "number", "odds", "hard", "one-roll", "side"]
BetHandler = Literal["player", "dealer", "stickman"]


@dataclass(frozen=True, slots=True, eq=False)
class BetKind:
    """The traits that all bets of one kind share, whatever their number."""

    name: str
    rule: SettlementRule
    """Which function in settlement.py decides the bet."""
    handler: BetHandler
    """Who puts the chips on the felt."""
    window: BettingWindow = BettingWindow.ALWAYS
    dont: bool = False
    """Whether the bet wins on a 7 and loses on its number."""
    stays_up: bool = False
    """Whether the stake stays on the felt after a win."""
    table_minimum: bool = True
    """Whether the table's minimum applies to the bet."""
    is_off_on_come_out: bool = False
    """Whether the bet is off on a come-out unless the player calls it working."""
    odds_position: str = ""
    """Where an odds bet's chips go relative to the bet that they back, such as "behind" or "on top of"."""

    @property
    def can_be_called_off(self) -> bool:
        return self.rule in ("number", "odds", "hard")

    @property
    def depends_on_faces(self) -> bool:
        """Whether the individual dice matter and not just their total, as they do for a hardway."""
        return self.rule not in ("line", "number", "odds")

    @property
    def is_side_bet(self) -> bool:
        return self.rule == "side"


PASS = BetKind("Pass line", "line", "player", stays_up=True)
DONT_PASS = BetKind("Don't Pass", "line", "player", BettingWindow.COME_OUT, dont=True, stays_up=True)
COME = BetKind("Come", "line", "player", BettingWindow.POINT)
DONT_COME = BetKind("Don't Come", "line", "player", BettingWindow.POINT, dont=True)
COME_POINT = BetKind("Come", "line", "dealer", BettingWindow.POINT)
DONT_COME_POINT = BetKind("Don't Come", "line", "dealer", BettingWindow.NEVER, dont=True)
PASS_ODDS = BetKind("Pass odds", "odds", "player", table_minimum=False, odds_position="behind")
DONT_PASS_ODDS = BetKind("Don't Pass odds", "odds", "player", dont=True, table_minimum=False, odds_position="beside")
COME_ODDS = BetKind(
    "Come odds", "odds", "dealer", table_minimum=False, is_off_on_come_out=True, odds_position="on top of"
)
DONT_COME_ODDS = BetKind("Don't Come odds", "odds", "dealer", dont=True, table_minimum=False, odds_position="beside")
PLACE = BetKind("Place", "number", "dealer", stays_up=True, is_off_on_come_out=True)
BUY = BetKind("Buy", "number", "dealer", stays_up=True, is_off_on_come_out=True)
LAY = BetKind("Lay", "number", "dealer", dont=True)
LOSE = BetKind("Place to Lose", "number", "dealer", dont=True)
BIG = BetKind("Big", "number", "player", stays_up=True)
HARD = BetKind("Hard", "hard", "stickman", stays_up=True, table_minimum=False)
FIELD = BetKind("Field", "one-roll", "player", stays_up=True)
PROP = BetKind("One-roll bets", "one-roll", "stickman", stays_up=True, table_minimum=False)
