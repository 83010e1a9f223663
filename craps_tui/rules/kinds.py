"""The kinds of bet, and the traits of each. Side bets declare their kinds in side_bets.py."""

from dataclasses import dataclass
from typing import Literal

from craps_tui.rules.states import Window

SettlementRule = Literal["line", "number", "odds", "hard", "one-roll", "side"]
BetHandler = Literal["player", "dealer", "stickman"]


@dataclass(frozen=True, slots=True, eq=False)
class Kind:
    """The traits that all bets of one kind share, whatever their number."""

    name: str
    rule: SettlementRule
    """Which function in settlement.py decides the bet."""
    handler: BetHandler
    """Who puts the chips on the felt."""
    window: Window = Window.ALWAYS
    dont: bool = False
    """Whether the bet wins on a 7 and loses on its number."""
    stays_up: bool = False
    """Whether the stake stays on the felt after a win."""
    table_minimum: bool = True
    """Whether the table's minimum applies to the bet."""
    rests: bool = False
    """Whether the bet is off on a come-out unless the player calls it working."""
    sits: str = ""
    """For odds, the words for where they go relative to their flat bet, such as "behind" it."""

    @property
    def can_be_called_off(self) -> bool:
        return self.rule in ("number", "odds", "hard")

    @property
    def depends_on_faces(self) -> bool:
        """Whether two throws with the same total can decide the bet differently."""
        return self.rule not in ("line", "number", "odds")

    @property
    def is_side_bet(self) -> bool:
        return self.rule == "side"


PASS = Kind("Pass line", "line", "player", stays_up=True)
DONT_PASS = Kind("Don't Pass", "line", "player", Window.COME_OUT, dont=True, stays_up=True)
COME = Kind("Come", "line", "player", Window.POINT)
DONT_COME = Kind("Don't Come", "line", "player", Window.POINT, dont=True)
COME_POINT = Kind("Come", "line", "dealer", Window.POINT)
DONT_COME_POINT = Kind("Don't Come", "line", "dealer", Window.NEVER, dont=True)
PASS_ODDS = Kind("Pass odds", "odds", "player", table_minimum=False, sits="behind")
DONT_PASS_ODDS = Kind("Don't Pass odds", "odds", "player", dont=True, table_minimum=False, sits="beside")
COME_ODDS = Kind("Come odds", "odds", "dealer", table_minimum=False, rests=True, sits="on top of")
DONT_COME_ODDS = Kind("Don't Come odds", "odds", "dealer", dont=True, table_minimum=False, sits="beside")
PLACE = Kind("Place", "number", "dealer", stays_up=True, rests=True)
BUY = Kind("Buy", "number", "dealer", stays_up=True, rests=True)
LAY = Kind("Lay", "number", "dealer", dont=True)
LOSE = Kind("Place to Lose", "number", "dealer", dont=True)
BIG = Kind("Big", "number", "player", stays_up=True)
HARD = Kind("Hard", "hard", "stickman", stays_up=True, table_minimum=False)
FIELD = Kind("Field", "one-roll", "player", stays_up=True)
PROP = Kind("One-roll bets", "one-roll", "stickman", stays_up=True, table_minimum=False)
