"""Exact answers for planning a casino visit: the chance of going broke, and the likely range of results.

They work only for strategies that never quit early and whose bets don't depend on the player's money.
"""

from collections import Counter
from math import ceil, gcd, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from craps_tui.lab.chain import THROW_COUNT, build_markov_chain
from craps_tui.lab.exact import exact_session_figures, long_run_averages
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import LARGEST_AMOUNT, Cents
from craps_tui.strategy.runner import SessionLimits
from craps_tui.strategy.syntax import Strategy

_SWINGS = 7  # standard deviations; with a larger bankroll, going broke is too rare to count


class RiskOfRuin(NamedTuple):
    """A strategy's chance of going broke, for every bankroll."""

    loss_per_roll: float
    unit: Cents
    chances: NDArray[np.float64]
    """The chance of going broke, indexed by `bankroll // unit`. For larger bankrolls, the chance is negligible."""

    def chance_of_going_broke(self, bankroll: Cents) -> float:
        """Return the chance of going broke with this bankroll."""
        return float(self.chances[bankroll // self.unit]) if bankroll // self.unit < len(self.chances) else 0.0

    def smallest_bankroll_for_risk(self, chance: float) -> Cents:
        """Return the smallest bankroll whose chance of going broke is no more than `chance`."""
        return int(np.argmax(self.chances <= chance)) * self.unit


def risk_of_ruin(strategy: Strategy, rules: HouseRules, rolls: int) -> RiskOfRuin:
    """Return the chance of going broke within this many rolls, for every bankroll.

    It works backward from the last roll.
    """
    chain = build_markov_chain(strategy, rules, LARGEST_AMOUNT)
    loss, swing, _ = long_run_averages(chain)
    states, row_of = np.flatnonzero(chain.is_still_betting), np.cumsum(chain.is_still_betting) - 1
    after, results, prices = row_of[chain.next[states]], chain.result[states], chain.bet_costs[states]
    unit = gcd(*np.unique(results).tolist(), *prices.tolist()) or 1
    ways = Counter(zip(np.arange(after.size) // THROW_COUNT, after.ravel(), results.ravel() // unit, strict=True))
    edge = int(np.abs(results).max()) // unit
    # With few rolls left only small bankrolls can go broke, so the first passes cover fewer of them.
    widths = [
        ceil((prices.max() + max(loss, 0) * left + _SWINGS * swing * sqrt(left)) / unit) + 1
        for left in range(1, rolls + 1)
    ]
    # chances[row, edge + column] is for that state with so many units, and the rolls that are left.
    chances, later = np.zeros((2, len(states), edge + widths[-1] + edge))
    for width in widths:
        chances, later = later, chances
        now = chances[:, edge : edge + width]
        now[:] = 0
        for (row, to, step), count in ways.items():
            now[row] += count / THROW_COUNT * later[to, edge + step : edge + step + width]
        for at, price in enumerate(prices // unit):
            now[at, :price] = 1
    return RiskOfRuin(loss, unit, chances[row_of[chain.start], edge : edge + widths[-1]].copy())


def likely_result_range(strategy: Strategy, rules: HouseRules, run: SessionLimits) -> tuple[Cents, Cents]:
    """Return the 5th and 95th percentiles of a session's result, in cents."""
    chain = build_markov_chain(strategy, rules, LARGEST_AMOUNT)
    spread = exact_session_figures(chain, run, long_run_averages(chain).swing, lambda share: None).spread
    return spread.percentile(5), spread.percentile(95)
