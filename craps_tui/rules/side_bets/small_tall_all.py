"""All Small, All Tall and Make 'Em All: every one of some totals before any 7."""

from craps_tui.rules.dice import Throw
from craps_tui.rules.house import HouseRules
from craps_tui.rules.kinds import Kind
from craps_tui.rules.prose import listed
from craps_tui.rules.side_bets.side_bet import Hits, SideBet
from craps_tui.rules.states import GameState, Window

_SMALL, _TALL = range(2, 7), range(8, 13)


class AllOf(SideBet):
    kind = Kind("Small, Tall, All", "side", "stickman", Window.AFTER_SEVEN, table_minimum=False)

    def __init__(self, bet: str, name: str, spoken: str, *runs: range) -> None:
        self.id, self.name, self.spoken, self._runs = bet, name, spoken, runs
        self.label = name.split()[-1].upper()
        self.steps = {total: str(total) for run in runs for total in run}

    def is_offered(self, rules: HouseRules) -> bool:
        return "small-tall-all" not in rules.without

    def pays(self, rules: HouseRules) -> dict[int, int]:
        return {len(self.steps): rules.small_tall_all[SMALL_TALL_ALL.index(self)]}

    def advance(self, hits: Hits, throw: Throw, state: GameState) -> Hits | None:
        if throw.total == 7:
            return None
        return hits | {throw.total} if throw.total in self.steps else hits

    def wins_on(self, rules: HouseRules) -> str:
        return f"all of {listed(f'{run[0]}–{run[-1]}' for run in self._runs)} before a 7"


SMALL_TALL_ALL = (
    AllOf("all-small", "All Small", "all small, small, smalls, all smalls, all low, all lows", _SMALL),
    AllOf("all-tall", "All Tall", "all tall, tall, talls, all talls, all high, all highs", _TALL),
    AllOf(
        "make-em-all",
        "Make 'Em All",
        "make em all, make them all, all or nothing, all or nothing at all",
        _SMALL,
        _TALL,
    ),
)
