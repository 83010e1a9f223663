"""Logs without a header: lines of throws, among titles and comments."""

import re
from collections.abc import Iterator
from itertools import islice

from craps_tui.calls.vocabulary import NUMBER_WORDS
from craps_tui.rules.dice import FACES
from craps_tui.rules.prose import quoted
from craps_tui.store.dice_files.findings import Findings, Unreadable, at_line, either_way
from craps_tui.store.dice_files.numbers import (
    Misfit,
    Numbers,
    Reading,
    check_total,
    choose_reading,
    place_of,
    read_as,
    scan,
)
from craps_tui.store.text_files import lines_in

_SAMPLE = 50_000
_LETTER = re.compile(r"[^\W\d_]")
_DIGIT = re.compile(r"[0-9⚀-⚅]")
_DATE = re.compile(r"\b(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4})\b([ T]\d\d?:\d\d(:\d\d)?)?")
_PAIR = re.compile(r"(?<![\d/.-])[1-6] ?[-+/,] ?[1-6](?![\d/.-])|[⚀-⚅]|(?<!\d)\d\d?[ ,;]+\d\d?(?!\d)")
_CLASSIC = re.compile(r"player rolled\b(.*)|point is \d+\W*|player (?:wins|loses)\W*", re.IGNORECASE)
_HEADING = re.compile(r"\b(shooter|game|session|table|hand|round|week|page|\w*day)\b", re.IGNORECASE)
_NUMBERED_ROLL = re.compile(r"\W*(roll|throw)\W*\d", re.IGNORECASE)


class _Lines:
    """The lines that hold throws, with their line numbers."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self.titles = 0

    def __iter__(self) -> Iterator[tuple[int, Numbers]]:
        self.titles, begun, after_gap = 0, False, True
        for number, line in enumerate(lines_in(self._data), 1):
            text = line.partition("#")[0].strip()
            try:
                if _LETTER.search(text) or (len(text) > 7 and _DATE.match(text.lstrip('"'))):
                    text = self._without_words(text, at_top=not begun, after_gap=after_gap)
                after_gap = not _DIGIT.search(text)
                if not after_gap:
                    begun = True
                    yield number, scan(text)
                elif "?" in text or "\ufffd" in text:
                    raise Misfit(f"cannot read {quoted(text)} as throws")
            except Misfit as fault:
                raise at_line(number, fault) from None

    def _without_words(self, text: str, at_top: bool, after_gap: bool) -> str:
        if classic := _CLASSIC.fullmatch(text.strip('"')):
            return classic[1] or ""
        undated = _DATE.sub("", text)
        label, colon, rest = undated.partition(":")
        labels_throws = colon and _LETTER.search(label) and not _LETTER.search(rest) and not _PAIR.search(label)
        if labels_throws and (_PAIR.search(rest) or _NUMBERED_ROLL.match(label)):
            return rest  # "Shooter 2: 5-4, 4-4"
        words = re.findall(r"[^\W\d_]+", undated.lower())
        may_be_a_throw = (
            _PAIR.search(undated)
            or re.match(r"\W*\d\d?(?!\d|st|nd|rd|th)", undated)
            or (words and all(word in NUMBER_WORDS or word in ("yo", "hard", "easy", "out") for word in words))
            or (_DIGIT.search(undated) and all(len(word) < 2 for word in words))
        )
        if may_be_a_throw or not (at_top or after_gap or not words or _HEADING.search(text)):
            raise Misfit(f"cannot read {quoted(text)} as throws")
        self.titles += 1
        return ""


def read_loose(data: bytes, wanted: str | None) -> Findings:
    lines = _Lines(data)
    sample = [numbers for _, numbers in islice(lines, _SAMPLE)]
    if not sample:
        raise Unreadable('there are no throws in it. Write one to a line, as "3 4".')
    with_totals = wanted != "totals" and _are_dice_and_total(sample)
    reading = "pairs" if with_totals else _reading(sample, wanted)
    del sample
    values = bytearray()
    for number, numbers in lines:
        try:
            values += _checked_pair(numbers) if with_totals else read_as(numbers, reading)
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


def _are_dice_and_total(sample: list[Numbers]) -> bool:
    """Rows of `5,4,9` would pass for three totals each."""
    rows = [numbers.values for numbers in sample]
    adding_up = sum(len(row) == 3 and row[0] + row[1] == row[2] and max(row[:2]) in FACES for row in rows)
    return len(rows) > 1 and 2 * adding_up > len(rows)


def _checked_pair(numbers: Numbers) -> bytes:
    if len(numbers.values) != 3:
        raise Misfit("the other lines are two dice and their total, but this is not")
    check_total(*numbers.values)
    return bytes([place_of(*numbers.values[:2])])
