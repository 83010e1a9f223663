"""The statistics that summarize how a strategy's sessions turn out. Money is in cents."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from craps_tui.rules.money import Cents

PERCENTILES = (5, 25, 50, 75, 95)


class NetDistribution(NamedTuple):
    """The amounts that a session can win or lose, in increasing order, and the chance of each."""

    nets: NDArray[np.int64]
    chances: NDArray[np.float64]

    def percentile(self, percent: float) -> Cents:
        """Return the session result at this percentile. For 50, that is the median."""
        at = np.searchsorted(np.cumsum(self.chances), percent / 100 - 1e-12)
        return int(self.nets[min(int(at), len(self.nets) - 1)])


class SessionFigures(NamedTuple):
    """A session's average result, its chances of ending each way, and the distribution of its result."""

    mean: float
    ahead: float
    broke: float
    goal: float | None
    stopped: float
    spread: NetDistribution
    stopped_ahead: float
    """The part of `stopped` in which the net was above $0 when the `stop` rule ran."""
    median_rolls: int
    """How long a typical session lasts, without the rolls that settle its last bets."""

    @property
    def stopped_behind(self) -> float:
        return max(self.stopped - self.stopped_ahead, 0)

    @property
    def chance_of_lasting_all_rolls(self) -> float:
        """The chance that a session reaches its roll limit without ending early."""
        return max(1 - self.stopped - self.broke - (self.goal or 0), 0)


def build_net_distribution(nets: NDArray[np.int64], weights: NDArray[np.float64]) -> NetDistribution:
    """Build a distribution from session results and their weights, adding together the weights of equal results."""
    distinct, where = np.unique(nets, return_inverse=True)
    return NetDistribution(distinct, np.bincount(where, weights).astype(np.float64))


def median_length(still_playing: NDArray[Any], sessions: float) -> int:
    """Return the median number of rolls in a session. `still_playing` counts the sessions that reached each roll."""
    return int(np.count_nonzero(still_playing > sessions / 2 + 1e-12))
