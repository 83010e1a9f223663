"""Finding the numbers in a line or cell of a dice file, and converting them to rolls."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from craps_tui.files.dice_files.errors import BadThrow, bad_throw_error
from craps_tui.rules.dice import FACES, THROWS, TOTALS

DiceFormat = Literal["pairs", "two-digit", "run", "totals"]

_GLYPHS = "⚀⚁⚂⚃⚄⚅"
_NUMBER = re.compile(rf"([0-9]+(?:\.0+(?![0-9]))?|[{_GLYPHS}])")
_END_OF_A_NUMBER = re.compile(rf"[0-9](?![0-9.])|[{_GLYPHS}]")
_STRETCH = 2**16
_WITH_TOTAL = re.compile(r"(?<![0-9])([0-9]{1,3})[-+,/\s]{1,9}([0-9]{1,3})[)\]\s]{0,9}=\s{0,9}([0-9]{1,3})(?![0-9])")
_TOTAL_FIRST = re.compile(r"(?<![0-9])(?<![0-9][-+/,])([0-9]{1,2}) ?\(([1-6])[-+,/ ]{1,3}([1-6])\)")
_THREE = re.compile(r"([1-6]),([1-6]),([0-9]{1,2})")
_IN_THREES = re.compile(r"[1-6],[1-6],[0-9]{1,2}(?:[ ;]+[1-6],[1-6],[0-9]{1,2})+")
_STRAY = re.compile(rf"[^-0-9{_GLYPHS}\s,;:|/+&.()\[\]{{}}\"'–−\ufe0e\ufe0f]|[0-9]\.0*[1-9]|[0-9]:[0-9]{{2}}")
_JOINS = ("-", "+", "/", "–", "−", "&")
_PLACE = {(throw.first, throw.second): place for place, throw in enumerate(THROWS)}
_TWO_DIGIT = {10 * first + second: place for (first, second), place in _PLACE.items()}


# The start of a comment. The # in "Shooter #1" is not one, and neither is a spreadsheet error such as #N/A.
COMMENT_PATTERN = re.compile(
    r"#(?!N/A|DIV/0!|(?:VALUE|REF|NUM|NULL|SPILL|CALC)!|NAME\?|ERROR!)(?:(?<![a-zA-Z] #)|(?!\d))|^```"
)


class ScannedNumbers(NamedTuple):
    """The numbers on one line or in one cell, and how they are grouped."""

    values: bytes
    in_twos: bool
    """Whether the separators group the numbers two by two."""
    joined: bool
    """Whether the text is clearly individual dice and not totals, as with `3-4` or die symbols."""


def scan_numbers(text: str) -> ScannedNumbers:
    """Return the numbers in some text. Raise BadThrow if it holds anything else."""
    return _scan_short(text) if len(text) < 100 else _scan(text)


def scan_cell(cell: str) -> ScannedNumbers:
    """Return the numbers in a cell. Raise BadThrow if the cell is empty or holds anything else."""
    text = COMMENT_PATTERN.split(cell)[0].strip()
    if not text:
        raise BadThrow("a roll is missing")
    if (
        text.startswith("-")
        or re.fullmatch(r"\d+[-/.]\d+[-/.]\d+.*|\d{5}", text)
        or not (numbers := scan_numbers(text)).values
    ):
        raise bad_throw_error(text)
    return numbers


def _scan(text: str) -> ScannedNumbers:
    if "(" in text:
        text = _TOTAL_FIRST.sub(r"\2+\3=\1", text)
    if _IN_THREES.fullmatch(text) and all(int(a) + int(b) == int(c) for a, b, c in _THREE.findall(text)):
        text = _THREE.sub(r"\1+\2=\3", text)
    if "=" in text:
        text = _WITH_TOTAL.sub(_checked, text)
    if stray := _STRAY.search(text):
        raise bad_throw_error(text[max(stray.start() - 12, 0) : stray.end() + 12].strip())
    values = bytearray()
    between: tuple[set[str], set[str]] = (set(), set())  # between throws, and inside them
    for stretch in _chunks(text):
        parts = _NUMBER.split(stretch)[:-1]  # a gap, a number, a gap, a number…
        first = 0 if values else 1  # what comes before the first number separates nothing
        for at in (first, first + 1):
            between[(len(values) + at) % 2].update(parts[2 * at :: 4])
        values.extend(map(_value, parts[1::2]))
    pips = any(glyph in text for glyph in _GLYPHS)
    in_twos = len(values) % 2 == 0 and between[0].isdisjoint(between[1])
    gaps = {gap.strip() for gap in between[0] | between[1]}
    joined = pips or (not gaps.isdisjoint(_JOINS) and (len(gaps) > 1 or len(values) == 2))
    return ScannedNumbers(bytes(values), in_twos, joined)


_scan_short = lru_cache(maxsize=4096)(_scan)


def _chunks(text: str) -> Iterator[str]:
    """Yield the text in chunks that end at a number, because a whole file can be one line."""
    start = 0
    while cut := _END_OF_A_NUMBER.search(text, start + _STRETCH):
        yield text[start : cut.end()]
        start = cut.end()
    yield text[start:]


@lru_cache(maxsize=256)
def _value(number: str) -> int:
    if number in _GLYPHS:
        return _GLYPHS.index(number) + 1
    digits = number.partition(".")[0]
    if len(digits) > 4 or int(digits) > 99:
        raise BadThrow(f"{digits[:20]} is not a possible roll")
    return int(digits)


def _checked(match: re.Match[str]) -> str:
    first, second, total = map(int, match.groups())
    check_total(first, second, total)
    return f"{first}+{second}"


def check_total(first: int, second: int, total: int) -> None:
    """Raise BadThrow if two dice do not add up to the total."""
    if first + second != total:
        raise BadThrow(f"{first} and {second} make {first + second}, but the total says {total}")


def guess_dice_format(lines: Iterable[ScannedNumbers]) -> DiceFormat | None:
    """Return the format that fits these numbers, judging by their grouping and range.

    Return None if that is unclear.
    """
    every, grouped = Counter[int](), Counter[int]()
    for numbers in lines:
        every.update(numbers.values)
        if numbers.in_twos:
            grouped.update(numbers.values)

    def mostly(counts: Counter[int], wanted: Iterable[int]) -> bool:
        return 2 * sum(counts[value] for value in wanted) > counts.total()

    if 2 * grouped.total() >= every.total() and mostly(grouped, FACES):
        return "pairs"
    if mostly(every, _TWO_DIGIT) and max(every, default=0) > max(TOTALS):
        return "two-digit"
    if mostly(every, TOTALS) and max(every) > max(FACES) and not set(every) <= {11, 12}:
        return "totals"
    return None


def throw_index(first: int, second: int) -> int:
    """Return the index in THROWS of two faces. Raise BadThrow if either is not from 1 to 6."""
    if (first, second) not in _PLACE:
        raise BadThrow(f"{first} {second} is not a possible roll, because a die shows 1 to 6")
    return _PLACE[first, second]


@lru_cache(maxsize=4096)
def numbers_to_throws(numbers: ScannedNumbers, reading: DiceFormat) -> bytes:
    """Convert numbers from a dice file to bytes, or raise BadThrow.

    In the "totals" format each byte is a total, and in the "run" format it is one die. Otherwise it indexes THROWS.
    """
    values = numbers.values
    if reading == "totals":
        if numbers.joined:
            raise BadThrow("this is a pair of dice, but the rest are totals")
        return _each_in(values, TOTALS, "a total from 2 to 12")
    if reading == "run":
        if len(values) > 1 and len(values) % 2:
            raise BadThrow("this line has an odd number of dice")
        return _each_in(values, FACES, "a number on a die")
    # Among pairs, a lone 11 or 12 may well be a total.
    lowest = 11 if reading == "two-digit" else 13
    if min(values, default=lowest) >= lowest or (reading == "two-digit" and not numbers.in_twos):
        if (wrong := next((value for value in values if value not in _TWO_DIGIT), None)) is not None:
            raise BadThrow(f"{wrong} is not two dice from 1 to 6")
        return bytes(map(_TWO_DIGIT.__getitem__, values))
    if not numbers.in_twos:
        raise BadThrow("the rest are pairs of dice, but these numbers are not in pairs")
    return bytes(map(throw_index, values[::2], values[1::2]))


def _each_in(values: bytes, allowed: range, what: str) -> bytes:
    if values and not allowed[0] <= min(values) <= max(values) <= allowed[-1]:
        raise BadThrow(f"{next(value for value in values if value not in allowed)} is not {what}")
    return values
