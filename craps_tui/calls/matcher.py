"""A small matcher that finds every way in which patterns fit some words.

In a pattern, `[a|b]` may be left out, `(a|b)` may not, and `{name}` is a slot or a shorthand.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple

from craps_tui.calls.lines import TOO_MANY_BETS
from craps_tui.calls.words import Word
from craps_tui.rules.refusal import NotAllowed

_MOST_STEPS = 1400  # some three times what a long call takes; a list can have more readings than could ever be tried
Item = str | tuple["Items", ...]
"""A word, a `{slot}`, or some alternatives."""
Items = tuple[Item, ...]
Meaning = Callable[..., object]
"""A function of a pattern's slots, by their roles. None says that the words do not fit after all."""
Found = tuple[int, Any]
"""Where a match ends, and its value."""


class Slot(NamedTuple):
    role: str
    """The name that a meaning knows its value by. Values of one role are tuples, and are joined."""
    patterns: Mapping[str, Meaning] = {}
    reads: Callable[[Sequence[Word], int, Sequence[int]], Found | None] | None = None
    """In place of patterns, a function of the words, a place in them and the table's box numbers."""


def items_of(pattern: str, shorthands: Mapping[str, str]) -> Items:
    pieces = re.findall(r"\{[^}]+\}|[][()|]|[^][()|\s]+", pattern)[::-1]

    def alternatives() -> tuple[Items, ...]:
        found: list[list[Item]] = [[]]
        while pieces and (piece := pieces.pop()) not in ("]", ")"):
            if piece == "|":
                found.append([])
            elif piece in ("[", "("):
                found[-1].append((*alternatives(), ()) if piece == "[" else alternatives())
            elif piece in shorthands:
                found[-1] += items_of(shorthands[piece], shorthands)
            else:
                found[-1].append(piece)
        return tuple(map(tuple, found))

    return (alternatives(),)


class _Steps(NamedTuple):
    words: dict[str, "_Node"]
    slots: dict[str, "_Node"]
    meanings: list[Meaning]


class _Node:
    """What is left of the patterns that begin alike. Each is opened out only when some words get that far."""

    def __init__(self, rests: list[tuple[Items, Meaning]]) -> None:
        self.rests = rests

    @cached_property
    def steps(self) -> _Steps:
        steps, rests = _Steps({}, {}, []), self.rests[::-1]
        while rests:
            items, meaning = rests.pop()
            if not items:
                steps.meanings.append(meaning)
            elif isinstance(first := items[0], tuple):
                rests += ((each + items[1:], meaning) for each in reversed(first))
            else:
                branches = steps.slots if first.startswith("{") else steps.words
                branches.setdefault(first.strip("{}"), _Node([])).rests.append((items[1:], meaning))
        return steps._replace(meanings=list(dict.fromkeys(steps.meanings)))


class Grammar:
    def __init__(self, slots: Mapping[str, Slot], shorthands: Mapping[str, str]) -> None:
        self.slots, self.shorthands = slots, shorthands
        self._roots: dict[str, _Node] = {}

    def root(self, slot: str) -> _Node:
        if slot not in self._roots:
            patterns = self.slots[slot].patterns.items()
            self._roots[slot] = _Node([(items_of(each, self.shorthands), meaning) for each, meaning in patterns])
        return self._roots[slot]

    @cached_property
    def known_words(self) -> list[str]:
        patterns = " ".join(
            [*self.shorthands.values(), *(each for slot in self.slots.values() for each in slot.patterns)]
        )
        return list(dict.fromkeys(re.findall(r"[a-z]+", re.sub(r"\{.*?\}", "", patterns))))


class Matcher:
    def __init__(self, grammar: Grammar, words: Sequence[Word], box_numbers: Sequence[int]) -> None:
        self._grammar, self.words, self._box_numbers = grammar, words, box_numbers
        self._padded = [*words, Word("")]  # so that a slot can look at the end as at any other place
        self._found: dict[tuple[str, int], list[Found]] = {}
        self._steps = count()
        self.expected: list[str] = []
        """The words that could come after the last, in whatever has been read so far."""

    def read(self, slot: str, start: int) -> list[Found]:
        """Each different match of a slot that begins there."""
        if (found := self._found.get((slot, start))) is None:
            found = []
            if not (reads := self._grammar.slots[slot].reads):
                self._walk(self._grammar.root(slot), start, {}, found)
            elif one := reads(self._padded, start, self._box_numbers):
                found.append(one)
            found = self._found[slot, start] = list(dict.fromkeys(found)) if len(found) > 1 else found
        return found

    def _walk(self, node: _Node, at: int, values: dict[str, Any], found: list[Found]) -> None:
        words, slots, meanings = node.steps
        if next(self._steps) > _MOST_STEPS:
            raise NotAllowed(TOO_MANY_BETS)
        for meaning in meanings:
            if (value := meaning(**values)) is not None:
                found.append((at, value))
        if at == len(self.words):
            self.expected += words
        elif following := words.get(self.words[at].text):
            self._walk(following, at + 1, values, found)
        for slot, following in slots.items():
            for end, value in self.read(slot, at):
                role = self._grammar.slots[slot].role
                more = {role: values[role] + value if role in values else value} if role else {}
                self._walk(following, end, values | more, found)
