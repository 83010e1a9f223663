"""Calculating the exact chance of each session result from a strategy's Markov chain."""

from collections import Counter, defaultdict
from math import gcd, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from craps_tui.lab.chain import ENDED_STATE, THROW_COUNT, MarkovChain, ProgressCallback, stop_condition_holds
from craps_tui.lab.figures import NetDistribution, SessionFigures, build_net_distribution, median_length
from craps_tui.strategy.runner import SessionLimits

_MOST_CELLS = 6_000_000
_MOST_WORK = 3e10  # in additions, about half a minute
_CALL_COST = 2500  # one call into NumPy takes as long as this many additions
_NEGLIGIBLE = 1e-18
Chances = NDArray[np.float64]


class TooLargeForExactResults(Exception):
    """Calculating exact results would take too much time or memory. The message says which."""


class LongRunAverages(NamedTuple):
    """A strategy's averages for one roll in the long run, with an unlimited bankroll."""

    loss: float
    swing: float
    """The root mean square of one roll's result."""
    wagered: float


def long_run_averages(chain: MarkovChain) -> LongRunAverages:
    """Return a strategy's long-run average loss, variation and amount bet per roll, from its Markov chain.

    A strategy that reaches `stop` is treated as starting over.
    """
    stops = np.array([state.stops is True for state in chain.states])
    after = np.where(stops[chain.next], chain.start, chain.next)
    shares = np.zeros(len(after))
    shares[chain.start] = 1
    for _ in range(min(10**9 // after.size, 10**6)):
        # Half of each share stays put, so that this settles even if the chain has a period.
        moved = (shares + np.bincount(after.ravel(), np.repeat(shares / THROW_COUNT, THROW_COUNT), len(after))) / 2
        change, shares = np.abs(moved - shares).sum(), moved
        if change < 1e-14:
            break
    results = chain.result.astype(float)
    loss, swing = float(-shares @ results.mean(axis=1)) + 0.0, sqrt(shares @ (results**2).mean(axis=1))
    return LongRunAverages(loss, swing, float(shares @ chain.wagered.mean(axis=1)))


class _Ended:
    """The probability that a session has already ended, for each final state and amount won."""

    def __init__(self, rows: int) -> None:
        self.chances, self.lowest = np.zeros((rows, 1)), 0

    def take(self, chances: Chances, lowest: int, which: NDArray[np.bool_]) -> float:
        """Mark the sessions that the mask `which` selects as ended, by moving their probability out of `chances`.

        Return the total probability that was moved.
        """
        columns = np.flatnonzero(np.atleast_2d(which).any(axis=0))
        if not columns.size:
            return 0
        span = slice(columns[0], columns[-1] + 1)
        leaving = chances[:, span] * which[..., span]
        chances[:, span] -= leaving
        start = lowest + int(columns[0]) - self.lowest
        before, after = max(-start, 0), max(start + leaving.shape[1] - self.chances.shape[1], 0)
        if before or after:
            self.chances, self.lowest = np.pad(self.chances, ((0, 0), (before, after))), self.lowest - before
        self.chances[:, start + before : start + before + leaving.shape[1]] += leaving
        return float(leaving.sum())


def exact_session_figures(
    chain: MarkovChain, run: SessionLimits, swing: float, progress: ProgressCallback
) -> SessionFigures:
    """Calculate a session's exact average result, chance of going broke and distribution of results.

    Raise TooLargeForExactResults if that would take too much time or memory.
    """
    states = np.flatnonzero(chain.is_still_betting)
    row_of = np.cumsum(chain.is_still_betting) - 1
    after, results = row_of[chain.next[states]], chain.result[states]
    unit = gcd(*np.unique(results).tolist()) or 1
    columns = np.arange(after.size) // THROW_COUNT, after.ravel(), results.ravel() // unit
    ways = Counter(zip(*(column.tolist() for column in columns), strict=True))
    moves = defaultdict[tuple[int, float], list[tuple[int, int]]](list)  # equally likely moves share a multiplication
    for (row, to, step), count in ways.items():
        moves[row, count / THROW_COUNT].append((to, step))
    down, up = -min(0, int(results.min()) // unit), max(0, int(results.max()) // unit)
    reach = 8 * swing * sqrt(run.rolls)
    likely_width = (min(reach, run.bankroll) + min(reach, run.goal or reach)) / unit + down + up
    if run.rolls * len(ways) * (likely_width + _CALL_COST) > _MOST_WORK:
        raise TooLargeForExactResults(
            f"calculating {len(states):,} situations for {run.rolls:,} rolls would take too long"
        )

    floors = chain.bet_costs[states, None] - run.bankroll
    guards = {guard: has_it[states, None] for guard, has_it in chain.stop_condition_masks.items()}
    # chances[row, column] is for that state with a net of (lowest + column) units.
    chances, lowest, ended = np.zeros((len(states), 1)), 0, _Ended(len(states))
    chances[row_of[chain.start]] = 1
    goal = stopped_ahead = stopped_behind = broke = 0.0
    playing = np.zeros(run.rolls)
    for roll in range(run.rolls + 1):
        nets = (lowest + np.arange(chances.shape[1])) * unit
        goal += 0 if run.goal is None else ended.take(chances, lowest, nets >= run.goal)
        if roll == run.rolls:
            break
        for guard, applies in guards.items():
            stops = stop_condition_holds(guard, nets)
            stopped_ahead += ended.take(chances, lowest, applies & (stops & (nets > 0)))
            stopped_behind += ended.take(chances, lowest, applies & (stops & (nets <= 0)))
        broke += ended.take(chances, lowest, nets < floors) if nets[0] < floors.max() else 0
        by_net = chances.sum(axis=0)
        playing[roll], live = by_net.sum(), np.flatnonzero(by_net > _NEGLIGIBLE)
        if not live.size:
            break
        chances, lowest = chances[:, live[0] : live[-1] + 1], lowest + int(live[0]) - down
        width = chances.shape[1]
        if len(states) * (width + down + up) > _MOST_CELLS:
            raise TooLargeForExactResults("its results vary so widely that calculating them would take too much memory")
        rows, chances = list(chances), np.zeros((len(states), width + down + up))
        new_rows = list(chances)
        for (row, chance), ends in moves.items():
            moving = chance * rows[row]
            for to, step in ends:
                end = new_rows[to][down + step : down + step + width]
                end += moving
        progress(roll / run.rolls)

    ended.take(chances, lowest, np.full(chances.shape[1], True))
    nets = (ended.lowest + np.arange(ended.chances.shape[1])) * unit
    spread = _played_out(chain, chain.state_if_session_ends[states], nets, ended.chances)
    mean, ahead = float(spread.nets @ spread.chances), float(spread.chances[spread.nets > 0].sum())
    reached, stopped = None if run.goal is None else goal, stopped_ahead + stopped_behind
    return SessionFigures(mean, ahead, broke, reached, stopped, spread, stopped_ahead, median_length(playing, 1))


def _played_out(
    chain: MarkovChain, closing: NDArray[np.intp], nets: NDArray[np.int64], chances: Chances
) -> NetDistribution:
    """Return the distribution of final results, after settling the bets that had to stay up when the session ended."""
    prospects = _remaining_gains(chain)
    by_gain: defaultdict[int, Chances] = defaultdict(lambda: np.zeros(len(nets)))
    for state in np.unique(closing).tolist():
        by_net = chances[closing == state].sum(axis=0)
        for gain, chance in prospects[state].items():
            by_gain[gain] += chance * by_net
    if len(by_gain) * len(nets) > _MOST_CELLS:
        raise TooLargeForExactResults("the bets still up at the end of a session could turn out in too many ways")
    spread = build_net_distribution(
        np.concatenate([nets + gain for gain in by_gain]), np.concatenate(list(by_gain.values()))
    )
    return NetDistribution(spread.nets[spread.chances > 0], spread.chances[spread.chances > 0])


def _remaining_gains(chain: MarkovChain) -> dict[int, dict[int, float]]:
    """Return the chance of each further win or loss, for each state where the session is over but bets remain."""
    prospects: dict[int, dict[int, float]] = defaultdict(dict, {ENDED_STATE: {0: 1.0}})
    states = [at for at in np.flatnonzero(~chain.is_still_betting).tolist() if at != ENDED_STATE]
    # Those nearest their end come first.
    states.sort(key=lambda at: (len(chain.states[at].bets), -sum(len(bet.hits) for bet in chain.states[at].bets)))
    moves = {at: Counter(zip(chain.next[at].tolist(), chain.result[at].tolist(), strict=True)) for at in states}
    while states:
        for state in states:
            leaves, gains = THROW_COUNT - moves[state][state, 0], defaultdict[int, float](float)
            for (after, result), ways in moves[state].items():
                for gain, chance in prospects[after].items() if after != state else ():
                    gains[result + gain] += chance * ways / leaves
            prospects[state] = gains
        states = [state for state in states if sum(prospects[state].values()) < 1 - 1e-13]
    return prospects
