"""Caches that look up a whole NumPy array of keys at once, so that a simulation computes each case only once."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")
F = TypeVar("F", bound=tuple[Any, ...])
CacheKeys = NDArray[np.int64]
_BITS = 18
_MOST_KEPT = 400_000
# Odd multipliers. Two different rows get the same hash about once in 10^19 pairs.
_MIX = np.random.Generator(np.random.SFC64(1)).integers(-(2**63), 2**63, 1024) | 1


def pack_bits(facts: Iterable[NDArray[np.bool_]]) -> Iterator[NDArray[np.uint8]]:
    """Pack boolean arrays into byte arrays, eight to a byte."""
    rows = iter(facts)
    while eight := list(islice(rows, 8)):
        column = np.zeros(len(eight[0]), np.uint8)
        for bit, fact in enumerate(eight):
            column += fact.view(np.uint8) * np.uint8(1 << bit)
        yield column


def hash_columns(columns: Iterable[Any]) -> CacheKeys:
    """Combine several equal-length arrays into one array of hashes, position by position.

    Any item but the first can be a single number instead.
    """
    first, *others = columns
    keys: CacheKeys = first * _MIX[0] + 1
    for multiplier, column in zip(_MIX[1:], others, strict=False):
        keys += np.multiply(column, multiplier)  # `*` would warn that a plain number wraps round
    return keys


class ArrayCache:
    """A cache from integer keys to integers that looks up a whole array of keys at once."""

    def __init__(self) -> None:
        self._keys, self._answers = np.zeros(2**_BITS, np.int64), np.zeros(2**_BITS, np.int64)
        self._known: dict[int, int] = {}

    def look_up(self, keys: CacheKeys, work_out: Callable[[int], int]) -> CacheKeys:
        """Return the value of each key. For a key that is not cached, call `work_out` with its index in `keys`."""
        places = (keys >> (64 - _BITS)) & (2**_BITS - 1)
        answers: CacheKeys = self._answers.take(places)
        if (missing := np.flatnonzero(self._keys.take(places) != keys)).size:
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


class ObjectRegistry(Generic[T, F]):
    """A registry that gives each object an integer id, so that arrays can refer to it.

    It also keeps the objects' numeric properties in arrays that are indexed by id.
    """

    def __init__(self, figures: Callable[[T], F], first: T) -> None:
        self._figures_of, self._numbers = figures, {first: 0}
        self.things = [first]
        self.columns: F = self._like(figures(first), lambda figure: np.array([figure]))
        """A named tuple with an array for each numeric property of the objects, indexed by object id."""
        self._room = 1

    def id_for(self, thing: T) -> int:
        """Return an object's integer id, registering the object if it is new."""
        number = self._numbers.setdefault(thing, len(self.things))
        if number == len(self.things):
            self.things.append(thing)
            if number == self._room:
                self.columns = self._like(self.columns, lambda column: np.concatenate([column, np.zeros_like(column)]))
                self._room *= 2
            for column, figure in zip(self.columns, self._figures_of(thing), strict=True):
                column[number] = figure
        return number

    @staticmethod
    def _like(figures: F, change: Callable[[Any], Any]) -> F:
        return type(figures)(*map(change, figures))


class ListRegistry:
    """A registry that gives each list of integers an integer id, and stores all the lists in one array."""

    def __init__(self) -> None:
        self._numbers: dict[tuple[int, ...], int] = {(): 0}
        self.lengths = np.zeros(1, np.int64)
        self.items = np.zeros((0, 1), np.int64)
        """`items[i, n]` is item i of list number n, or 0 past the end of that list."""

    def id_for(self, items: tuple[int, ...]) -> int:
        """Return a list's integer id, registering the list if it is new."""
        number = self._numbers.setdefault(items, len(self._numbers))
        if number == len(self.lengths):
            self.lengths, self.items = np.pad(self.lengths, (0, number)), np.pad(self.items, ((0, 0), (0, number)))
        if len(items) > len(self.items):
            self.items = np.pad(self.items, ((0, len(items) - len(self.items)), (0, 0)))
        self.lengths[number], self.items[: len(items), number] = len(items), items
        return number
