"""A small pattern matcher for lists of words.

In a pattern, `[a|b]` is an optional choice and `(a|b)` is a required choice. `{name}` is either a placeholder that
captures a value, such as `{amount}`, or an abbreviation for a longer pattern.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple

from craps_tui.calls.lines import TOO_MANY_BETS
from craps_tui.calls.words import Word
from craps_tui.rules.refusal import NotAllowed

_MOST_STEPS = 1400  # about three times what a long call needs; a long list has too many readings to try
PatternItem = str | tuple["PatternItems", ...]
"""One element of a pattern: a word, a placeholder such as `{amount}`, or a tuple of alternatives."""
PatternItems = tuple[PatternItem, ...]
MatchResultBuilder = Callable[..., object]
"""A function that builds the result of a match from the captured values. It returns None to reject the match."""
PlaceholderMatch = tuple[int, Any]
"""The index of the word after a match, and the match's value."""


class PatternPlaceholder(NamedTuple):
    """A placeholder in a pattern, such as `{amount}`, with the ways to match it."""

    role: str
    """The keyword argument that the captured value is passed as. Values that share a keyword are concatenated."""
    patterns: Mapping[str, MatchResultBuilder] = {}
    reads: Callable[[Sequence[Word], int, Sequence[int]], PlaceholderMatch | None] | None = None
    """A function to match the placeholder with, instead of patterns.

    It takes the words, the index to start at, and the table's box numbers.
    """


def parse_pattern(pattern: str, shorthands: Mapping[str, str]) -> PatternItems:
    """Parse a pattern such as "press [the] {bets}" into nested tuples.

    `shorthands` maps each abbreviation to the pattern text that replaces it.
    """
    pieces = re.findall(r"\{[^}]+\}|[][()|]|[^][()|\s]+", pattern)[::-1]

    def alternatives() -> tuple[PatternItems, ...]:
        found: list[list[PatternItem]] = [[]]
        while pieces and (piece := pieces.pop()) not in ("]", ")"):
            if piece == "|":
                found.append([])
            elif piece in ("[", "("):
                found[-1].append((*alternatives(), ()) if piece == "[" else alternatives())
            elif piece in shorthands:
                found[-1] += parse_pattern(shorthands[piece], shorthands)
            else:
                found[-1].append(piece)
        return tuple(map(tuple, found))

    return (alternatives(),)


class _Branches(NamedTuple):
    words: dict[str, "_Node"]
    slots: dict[str, "_Node"]
    meanings: list[MatchResultBuilder]


class _Node:
    """A node in a trie of patterns. Its branches are built only when some words reach it."""

    def __init__(self, rests: list[tuple[PatternItems, MatchResultBuilder]]) -> None:
        self.remaining_patterns = rests

    @cached_property
    def steps(self) -> _Branches:
        steps, rests = _Branches({}, {}, []), self.remaining_patterns[::-1]
        while rests:
            items, meaning = rests.pop()
            if not items:
                steps.meanings.append(meaning)
            elif isinstance(first := items[0], tuple):
                rests += ((each + items[1:], meaning) for each in reversed(first))
            else:
                branches = steps.slots if first.startswith("{") else steps.words
                branches.setdefault(first.strip("{}"), _Node([])).remaining_patterns.append((items[1:], meaning))
        return steps._replace(meanings=list(dict.fromkeys(steps.meanings)))


class CallGrammar:
    """The sentence patterns that the dealer understands, including those for placeholders such as `{amount}`."""

    def __init__(self, slots: Mapping[str, PatternPlaceholder], shorthands: Mapping[str, str]) -> None:
        self.slots, self.shorthands = slots, shorthands
        self._roots: dict[str, _Node] = {}

    def trie_root(self, slot: str) -> _Node:
        """Return the root of the trie of patterns for one placeholder, building the trie on first use."""
        if slot not in self._roots:
            patterns = self.slots[slot].patterns.items()
            self._roots[slot] = _Node([(parse_pattern(each, self.shorthands), meaning) for each, meaning in patterns])
        return self._roots[slot]

    @cached_property
    def known_words(self) -> list[str]:
        """Every word that appears in a pattern."""
        patterns = " ".join(
            [*self.shorthands.values(), *(each for slot in self.slots.values() for each in slot.patterns)]
        )
        return list(dict.fromkeys(re.findall(r"[a-z]+", re.sub(r"\{.*?\}", "", patterns))))


class PatternMatcher:
    """A matcher that finds which parts of one sentence fit the grammar's patterns, and caches the results."""

    def __init__(self, grammar: CallGrammar, words: Sequence[Word], box_numbers: Sequence[int]) -> None:
        self._grammar, self.words, self._box_numbers = grammar, words, box_numbers
        self._padded = [*words, Word("")]  # so that a slot can look one word past the end
        self._found: dict[tuple[str, int], list[PlaceholderMatch]] = {}
        self._steps = count()
        self.expected: list[str] = []
        """The words that could come next after the last word. Tab completion offers them."""

    def find_matches(self, slot: str, start: int) -> list[PlaceholderMatch]:
        """Return every way that a placeholder, such as "amount", matches the words from index `start`.

        Each match is the index where it ends, and its value.
        """
        if (found := self._found.get((slot, start))) is None:
            found = []
            if not (reads := self._grammar.slots[slot].reads):
                self._walk(self._grammar.trie_root(slot), start, {}, found)
            elif one := reads(self._padded, start, self._box_numbers):
                found.append(one)
            found = self._found[slot, start] = list(dict.fromkeys(found)) if len(found) > 1 else found
        return found

    def _walk(self, node: _Node, at: int, values: dict[str, Any], found: list[PlaceholderMatch]) -> None:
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
            for end, value in self.find_matches(slot, at):
                role = self._grammar.slots[slot].role
                more = {role: values[role] + value if role in values else value} if role else {}
                self._walk(following, end, values | more, found)
