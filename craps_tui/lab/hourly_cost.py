"""What a strategy costs an hour, quickly enough for a list of them."""

from functools import lru_cache, partial
from typing import NamedTuple

from craps_tui.lab.array_runs import ArrayRuns, ArrayTables
from craps_tui.lab.chain import Explorer, NoChain
from craps_tui.lab.exact import long_run
from craps_tui.lab.simulation import first_hour
from craps_tui.odds.edges import ROLLS_AN_HOUR
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import Cents
from craps_tui.strategy.syntax import Strategy

_MOST_STATES, _RUNS = 400, 400


class Cost(NamedTuple):
    an_hour: Cents
    is_exact: bool


@lru_cache(maxsize=128)
def hourly_cost(strategy: Strategy, rules: HouseRules, bankroll: Cents) -> Cost:
    """Where there are too many states to solve, it is what the bets of some first hours were expected to lose."""
    try:
        chain = Explorer(strategy, rules, bankroll, lambda turn: None).explore(_MOST_STATES, lambda share: None)
    except NoChain:
        start = partial(ArrayRuns, ArrayTables(strategy, rules, bankroll, set()))
        return Cost(round(first_hour(start, bankroll, 0, _RUNS).loss), is_exact=False)
    return Cost(round(long_run(chain).loss * ROLLS_AN_HOUR), is_exact=True)
