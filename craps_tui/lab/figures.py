"""What comes of many runs. Money is in cents."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from craps_tui.rules.money import Cents

PERCENTILES = (5, 25, 50, 75, 95)


class Distribution(NamedTuple):
    """The nets that runs end on, in rising order, and the chance of each."""

    nets: NDArray[np.int64]
    chances: NDArray[np.float64]

    def percentile(self, percent: float) -> Cents:
        at = np.searchsorted(np.cumsum(self.chances), percent / 100 - 1e-12)
        return int(self.nets[min(int(at), len(self.nets) - 1)])


class Figures(NamedTuple):
    mean: float
    ahead: float
    broke: float
    goal: float | None
    stopped: float
    spread: Distribution


def gathered(nets: NDArray[np.int64], weights: NDArray[np.float64]) -> Distribution:
    """One entry for each net, with the sum of its weights."""
    distinct, where = np.unique(nets, return_inverse=True)
    return Distribution(distinct, np.bincount(where, weights).astype(np.float64))
