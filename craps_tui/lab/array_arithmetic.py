"""The language's arithmetic, on arrays of many runs' numbers."""

from typing import Any

import numpy as np

from craps_tui.strategy.syntax import LARGEST, Arithmetic


def _divided(left: Any, right: Any) -> Any:
    return np.where(right == 0, 0, left // np.where(right == 0, 1, right))


ON_ARRAYS = Arithmetic(_divided, lambda number: np.minimum(np.maximum(number, -LARGEST), LARGEST))
