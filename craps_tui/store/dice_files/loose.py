"""Logs without a header: lines of throws, among titles and comments."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from craps_tui.rules.dice import FACES
from craps_tui.rules.prose import quoted
from craps_tui.store.dice_files.findings import Findings, Unreadable, at_line, either_way
from craps_tui.store.dice_files.numbers import (
    COMMENT,
    Misfit,
    Numbers,
    Reading,
    check_total,
    choose_reading,
    place_of,
    read_as,
    scan,
)
from craps_tui.store.dice_files.titles import has_words, throws_among_words
from craps_tui.store.text_files import lines_in

_SAMPLE = 50_000
_DIGIT = re.compile(r"[\d⚀-⚅]")
_COUNTER = re.compile(r"\W{0,3}(\d{1,9})(?:[.):,;|\s]|\s-\s)\s*(.*\d.*)")

# Where the first die, the second and their total stand among three numbers.
_Order = tuple[int, int, int]
_TOTAL_LAST, _TOTAL_FIRST = (0, 1, 2), (1, 2, 0)


class _Lines:
    """The lines that hold throws, with their line numbers."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self.titles = 0
        self._numbered = _are_numbered([text for _, text in islice(self._texts(), 7)])

    def __iter__(self) -> Iterator[tuple[int, Numbers]]:
        for count, (number, text) in enumerate(self._texts(), 1):
            try:
                if self._numbered:
                    counter = _COUNTER.fullmatch(text)
                    if not counter or int(counter[1]) != count:
                        raise Misfit(f"the lines are numbered, and this should be number {count}")
                    text = counter[2]
                yield number, scan(text)
            except Misfit as fault:
                raise at_line(number, fault) from None

    def _texts(self) -> Iterator[tuple[int, str]]:
        self.titles, set_apart = 0, True
        for number, line in enumerate(lines_in(self._data), 1):
            try:
                text = _throws_in(line, set_apart)
            except Misfit as fault:
                raise at_line(number, fault) from None
            self.titles += text is None
            set_apart = not text
            if text:
                yield number, text


@lru_cache(maxsize=4096)
def _throws_in(line: str, set_apart: bool) -> str | None:
    """The part of a line to read as throws, if any; None for a title."""
    text: str | None = COMMENT.split(line, 1)[0].strip()
    if text and has_words(text):
        text = throws_among_words(text, set_apart)
    if text and not _DIGIT.search(text):
        if "?" in text or "\ufffd" in text:
            raise Misfit(f"cannot read {quoted(text)} as throws")
        return ""
    return text


def _are_numbered(texts: list[str]) -> bool:
    """Whether each line begins with its own number. Six lines or fewer of two numbers may be dice that fell so."""
    counters = [_COUNTER.fullmatch(text[:200]) for text in texts]
    if len(texts) < 2 or not all(match and int(match[1]) == at for at, match in enumerate(counters, 1)):
        return False
    return len(texts) > max(FACES) or all(len(re.findall(r"\d+", text[:200])) == 3 for text in texts)


def read_loose(data: bytes, wanted: str | None) -> Findings:
    lines = _Lines(data)
    sample = [numbers for _, numbers in islice(lines, _SAMPLE)]
    if not sample:
        raise Unreadable('there are no throws in it. Write one to a line, as "3 4".')
    order = None if wanted == "totals" else _order_of_dice_and_total(sample)
    reading = "pairs" if order else _reading(sample, wanted)
    del sample
    values = bytearray()
    for number, numbers in lines:
        try:
            values += _checked_pairs(numbers, order) if order else read_as(numbers, reading)
        except Misfit as fault:
            raise at_line(number, fault) from None
    if reading != "run":
        return Findings(bytes(values), reading, lines.titles)
    if len(values) % 2:
        raise at_line(number, "the last die has no partner", "Add it, or take the odd one out.")
    return Findings(bytes(map(place_of, values[::2], values[1::2])), "pairs", lines.titles)


def _reading(sample: list[Numbers], wanted: str | None) -> Reading:
    found = choose_reading(sample)
    if wanted == "totals":
        return "totals"
    if found and (found != "totals" or not wanted):
        return found
    only_faces = all(max(numbers.values) <= max(FACES) for numbers in sample)
    if wanted:
        return "run" if only_faces else "two-digit"
    if only_faces or all(set(numbers.values) <= {11, 12} for numbers in sample):
        raise either_way()
    # No reading fits most of it. The likeliest will name the first line that it cannot take.
    return "pairs" if sample[0].in_twos else "totals"


def _order_of_dice_and_total(sample: list[Numbers]) -> _Order | None:
    """Rows of `5,4,9` or `9 (5,4)` would pass for three totals each."""
    rows = [numbers.values[:300] if numbers.in_threes else b"" for numbers in sample]
    count = sum(len(row) // 3 or 1 for row in rows)
    for order in (_TOTAL_LAST, _TOTAL_FIRST):
        threes = (three for row in rows for three in _in_threes(row, order))
        adding_up = sum(first + second == total and max(first, second) in FACES for first, second, total in threes)
        if count > 1 and 2 * adding_up > count:
            return order
    return None


def _in_threes(values: bytes, order: _Order) -> Iterator[tuple[int, int, int]]:
    first, second, total = (values[at::3] for at in order)
    return zip(first, second, total, strict=True)


@lru_cache(maxsize=4096)
def _checked_pairs(numbers: Numbers, order: _Order) -> bytes:
    if not numbers.in_threes:
        raise Misfit("the other lines are two dice and their total, but this is not")
    places = bytearray()
    for first, second, total in _in_threes(numbers.values, order):
        check_total(first, second, total)
        places.append(place_of(first, second))
    return bytes(places)
