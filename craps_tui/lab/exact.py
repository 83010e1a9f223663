"""The exact distribution of a run's result, carried forward a roll at a time."""

from collections import Counter, defaultdict
from math import gcd, sqrt

import numpy as np
from numpy.typing import NDArray

from craps_tui.lab.chain import WAYS, Chain, Progress
from craps_tui.lab.figures import Figures, Run, gathered

_MOST_CELLS = 6_000_000
_MOST_WORK = 3e10  # in additions, about half a minute
_CALL_COST = 2500  # one call into NumPy takes as long as this many additions
_NEGLIGIBLE = 1e-18


class TooLarge(Exception):
    """The exact figures would take too long or too much memory. The message says which."""


def _moves(chain: Chain) -> tuple[NDArray[np.intp], NDArray[np.int64]]:
    """For each state and throw, the next state's row and the result. Rows leave out ENDED."""
    places = slice(WAYS, (len(chain) + 1) * WAYS)
    return (chain.next[places] // WAYS - 1).reshape(-1, WAYS), chain.result[places].reshape(-1, WAYS)


def long_run(chain: Chain) -> tuple[float, float]:
    """The mean loss a roll with no limit on the rack, and the size of a typical roll's result."""
    after, results = _moves(chain)
    shares = np.zeros(len(chain))
    shares[chain.start // WAYS - 1] = 1
    for _ in range(min(10**9 // after.size, 10**6)):
        # Half of each share stays put, so that this settles even if the chain has a period.
        moved = (shares + np.bincount(after.ravel(), np.repeat(shares / WAYS, WAYS), len(chain))) / 2
        change, shares = np.abs(moved - shares).sum(), moved
        if change < 1e-14:
            break
    return float(-shares @ results.mean(axis=1)) + 0.0, sqrt(shares @ (results.astype(float) ** 2).mean(axis=1))


def exact_figures(chain: Chain, run: Run, swing: float, progress: Progress) -> Figures:
    after, results = _moves(chain)
    unit = gcd(*np.unique(results).tolist()) or 1
    ways = Counter(zip(np.arange(after.size) // WAYS, after.ravel(), results.ravel() // unit, strict=True))
    moves = [(int(row), int(to), int(step), count / WAYS) for (row, to, step), count in ways.items()]
    down, up = -min(0, int(results.min()) // unit), max(0, int(results.max()) // unit)
    reach = 8 * swing * sqrt(run.rolls)
    likely_width = (min(reach, run.bankroll) + min(reach, run.goal or reach)) / unit + down + up
    if run.rolls * len(moves) * (likely_width + _CALL_COST) > _MOST_WORK:
        raise TooLarge(f"{len(chain):,} states over {run.rolls:,} rolls would take too long")

    floors = chain.price[WAYS : (len(chain) + 1) * WAYS : WAYS, None] - run.bankroll
    # chances[row, column] is for that state with a net of (lowest + column) units.
    chances, lowest = np.zeros((len(chain), 1)), 0
    chances[chain.start // WAYS - 1] = 1
    ended: defaultdict[int, float] = defaultdict(float)
    broke = 0.0
    for roll in range(run.rolls):
        nets = (lowest + np.arange(chances.shape[1])) * unit
        if run.goal is not None and nets[-1] >= run.goal:
            _end(chances, nets, nets >= run.goal, ended)
        if nets[0] < floors.max():
            broke += _end(chances, nets, nets < floors, ended)
        live = np.flatnonzero(chances.sum(axis=0) > _NEGLIGIBLE)
        if not live.size:
            break
        chances, lowest = chances[:, live[0] : live[-1] + 1], lowest + int(live[0]) - down
        width = chances.shape[1]
        if len(chain) * (width + down + up) > _MOST_CELLS:
            raise TooLarge(f"{len(chain):,} states with results this far apart would take too much memory")
        rows, chances = list(chances), np.zeros((len(chain), width + down + up))
        for row, to, step, chance in moves:
            chances[to, down + step : down + step + width] += chance * rows[row]
        progress(roll / run.rolls)

    nets = (lowest + np.arange(chances.shape[1])) * unit
    _end(chances, nets, np.full(len(nets), True), ended)
    spread = gathered(np.array(list(ended), np.int64), np.array(list(ended.values())))
    goal = None if run.goal is None else float(spread.chances[spread.nets >= run.goal].sum())
    return Figures(
        float(spread.nets @ spread.chances), float(spread.chances[spread.nets > 0].sum()), broke, goal, spread
    )


def _end(
    chances: NDArray[np.float64], nets: NDArray[np.int64], which: NDArray[np.bool_], ended: defaultdict[int, float]
) -> float:
    """Take some runs out of play, and return their chance."""
    leaving = chances * which
    chances -= leaving
    by_net = leaving.sum(axis=0)
    for column in np.flatnonzero(by_net):
        ended[int(nets[column])] += by_net[column]
    return float(by_net.sum())
