"""The figures that summarize many sessions. Money is in cents."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from craps_tui.rules.money import Cents

PERCENTILES = (5, 25, 50, 75, 95)


class NetDistribution(NamedTuple):
    """The nets that sessions can end with, in rising order, and the chance of each."""

    nets: NDArray[np.int64]
    chances: NDArray[np.float64]

    def percentile(self, percent: float) -> Cents:
        """Return the net that this percentage of sessions end at or below."""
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


def distribution_of(nets: NDArray[np.int64], weights: NDArray[np.float64]) -> NetDistribution:
    """Return a distribution with one entry for each distinct net, adding up the weights of repeats."""
    distinct, where = np.unique(nets, return_inverse=True)
    return NetDistribution(distinct, np.bincount(where, weights).astype(np.float64))
