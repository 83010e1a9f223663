"""Asking the engine once for each distinct question, however many runs have it."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")
Keys = NDArray[np.int64]
_BITS = 18
_MOST_KEPT = 400_000
# Odd multipliers. Two different questions get one key about once in 10^19 pairs.
_MIX = np.random.Generator(np.random.SFC64(1)).integers(-(2**63), 2**63, 1024) | 1


def key_of(columns: Iterable[Any]) -> Keys:
    """One number for each run's row of these columns."""
    keys: Any = 0
    for multiplier, column in zip(_MIX, columns, strict=False):
        keys = keys + column * multiplier
    return np.asarray(keys + 1)


class Answers:
    """A dictionary from keys to integers that answers a whole array at once, through a table of recent ones."""

    def __init__(self) -> None:
        self._keys, self._answers = np.zeros(2**_BITS, np.int64), np.zeros(2**_BITS, np.int64)
        self._known: dict[int, int] = {}

    def look_up(self, keys: Keys, work_out: Callable[[int], int]) -> Keys:
        """`work_out` is given the place in `keys` of a question that is new."""
        places = (keys >> (64 - _BITS)) & (2**_BITS - 1)
        answers: Keys = self._answers[places]
        if (missing := np.flatnonzero(self._keys[places] != keys)).size:
            if len(self._known) > _MOST_KEPT:
                self._known.clear()
            new, first, where = np.unique(keys[missing], return_index=True, return_inverse=True)
            found = np.array(
                [self._answer(k, at, work_out) for k, at in zip(new.tolist(), missing[first].tolist(), strict=True)]
            )
            answers[missing] = found[where]
            self._keys[places[missing[first]]], self._answers[places[missing[first]]] = new, found
        return answers

    def _answer(self, key: int, at: int, work_out: Callable[[int], int]) -> int:
        if key not in self._known:
            self._known[key] = work_out(at)
        return self._known[key]


class Register(Generic[T]):
    """Numbers things as they are met, and keeps some figures of each in arrays."""

    def __init__(self, figures: Callable[[T], Iterable[float]], first: T, dtype: type = np.int64) -> None:
        self._figures_of, self._numbers = figures, dict[T, int]()
        self.things: list[T] = []
        self.figures: NDArray[Any] = np.zeros((1, 64), dtype)
        """A row for each figure, and a column for each thing."""
        self.number(first)

    def number(self, thing: T) -> int:
        number = self._numbers.setdefault(thing, len(self.things))
        if number == len(self.things):
            self.things.append(thing)
            figures = list(self._figures_of(thing))
            rows, columns = self.figures.shape
            if number == columns or len(figures) > rows:
                self.figures = np.pad(
                    self.figures, ((0, max(len(figures) - rows, 0)), (0, columns * (number == columns)))
                )
            self.figures[: len(figures), number] = figures
        return number


class Lists(Register[tuple[int, ...]]):
    """A list's figures are its length, and then its items."""

    def __init__(self) -> None:
        super().__init__(lambda items: (len(items), *items), ())
