"""Finding which columns of a spreadsheet hold the dice rolls, from their contents and headings."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from itertools import combinations, pairwise
from typing import NamedTuple

from craps_tui.files.dice_files.errors import PAIRS_OR_TOTALS_ERROR, BadThrow, UnreadableDiceFile
from craps_tui.files.dice_files.numbers import DiceFormat, ScannedNumbers, guess_dice_format, scan_cell
from craps_tui.rules.dice import FACES, TOTALS
from craps_tui.rules.prose import join_words, quoted

_FIRST = re.compile(r"(die|dice|d|face)(1|a|one|left)|(first|1st|left|red)(die|dice)?")
_SECOND = re.compile(r"(die|dice|d|face)(2|b|two|right)|(second|2nd|right|green|white|blue)(die|dice)?")
_TOTAL = re.compile(r"(dice|roll)?(total|sum)s?")
_THROW = re.compile(r"dice|pairs?|faces|diceroll|throws?|(number)?rolled|rolls?")  # "roll" is as often a count
_LAST_RESORT = re.compile(r"result|outcome|number|value")  # and these are as often money
_TALLY = re.compile(r"counts?|freq\w*|tally|times\w*ed|times|occurr?ences|hits|observed|actual|expected|ways")
_WHO_OR_WHEN = re.compile(r"(shooter|hand|player|game|session|date|day|time|name)(no|number|name)?")
_SURE = 7  # a column that counts up through this many rows cannot be a die
_NAME_IT = "Use --dice-columns to name the column of rolls, or one column for each die."
_A_ROW_EACH = 'Put each roll in its own row, in order, or give each shooter one line, like "Shooter 1: 9 8 7".'


class SheetColumn:
    """One column of a dice file: its heading, and a sample of its cells from the first rows."""

    def __init__(self, at: int, heading: str, cells: Sequence[str]) -> None:
        self.at, self.heading, self.cells = at, heading, cells
        self.name = re.sub(r"[\W_]", "", re.sub(r"roll ?#|^#$", "row", heading.lower()))

    def __str__(self) -> str:
        return quoted(self.heading) if self.heading else f"column {self.at + 1}"

    @cached_property
    def numbers_by_cell(self) -> list[ScannedNumbers]:
        """The numbers in each cell that could be read."""
        found = []
        for cell in self.cells:
            with suppress(BadThrow):  # it is named, with its line, if the column is read
                found.append(scan_cell(cell))
        return found

    @cached_property
    def integers(self) -> list[int | None]:
        """Each cell as an integer, or None. A spreadsheet may write 12 as `12`, `12.0` or `1.2E+01`."""
        found = (re.fullmatch(r"(?i)#?([0-9]{1,9}(\.[0-9]*)?(e\+?0?[0-9])?)[):]?", cell) for cell in self.cells)
        return [int(float(match[1])) if match and float(match[1]).is_integer() else None for match in found]

    def is_mostly_in(self, values: range) -> bool:
        """Return whether most of the cells are among these values."""
        return 2 * sum(each in values for each in self.integers if each) > len(self.cells)

    @cached_property
    def dice_format(self) -> DiceFormat | None:
        """How the column seems to record rolls, such as "pairs" or "totals", or None if it doesn't."""
        return guess_dice_format(self.numbers_by_cell) if 2 * len(self.numbers_by_cell) > len(self.cells) else None

    @cached_property
    def numbering_direction(self) -> int:
        """1 if the column numbers the rows in increasing order, -1 if in decreasing order, and 0 if it does neither."""
        numbers = [each for each in self.integers if each is not None]
        for way in (1, -1):
            ordered = numbers[::way]
            steps = sum(after == before + 1 or (after == 1 < before) for before, after in pairwise(ordered))
            if len(numbers) >= _SURE:  # a row may have been left out
                if steps >= 0.75 * len(numbers) and max(numbers) > max(FACES):
                    return way
            elif numbers and steps == len(numbers) - 1 and (steps > 2 or (ordered[0] < 2 and (steps or way > 0))):
                return way
        return 0

    @property
    def holds_one_die(self) -> bool:
        """Whether the column seems to record one die: its values are mostly 1 to 6, and are not in sorted order."""
        numbers = [each for each in self.integers if each is not None]
        is_in_order = len(numbers) > 4 and numbers in (sorted(numbers), sorted(numbers, reverse=True))
        return (
            self.is_mostly_in(FACES)
            and max(numbers) < 2 * max(FACES)
            and self.dice_format != "totals"
            and not is_in_order
        )


class ThrowColumns(NamedTuple):
    """The columns that the throws are read from."""

    dice: Sequence[SheetColumn] = ()
    throws: Sequence[tuple[SheetColumn, DiceFormat]] = ()
    """The columns that each record a whole roll, with their formats. Columns of totals come last."""


def find_dice_and_total_columns(columns: Sequence[SheetColumn]) -> ThrowColumns | None:
    """Find two columns that each hold one die, and a third that holds their sum. Return None if there are none."""
    faces = [column for column in columns if column.is_mostly_in(FACES)]
    for first, second in combinations(faces, 2):
        for total in (column for column in columns if column.cells and column not in (first, second)):
            rows = zip(first.integers, second.integers, total.integers, strict=True)
            if 2 * sum(bool(a and b) and (a or 0) + (b or 0) == c for a, b, c in rows) > len(total.cells):
                return ThrowColumns((first, second), [(total, "totals")])
    return None


def columns_by_name(columns: Sequence[SheetColumn], names: Sequence[str], wanted: str | None) -> ThrowColumns:
    """Return the columns that the player named, by heading or by number. Raise UnreadableDiceFile for a bad name."""
    found = []
    for name in names:
        same = [each for each in columns if each.name and each.name == SheetColumn(0, name, ()).name]
        same = same or [each for each in columns if str(each.at + 1) == name.strip()]
        if len(same) != 1 or same[0] in found:
            choices = join_words((f"{c.at + 1} {quoted(c.heading)}" if c.heading else c.at + 1 for c in columns), "or")
            raise UnreadableDiceFile(
                f"{quoted(name)} does not match exactly one column, or is listed twice. Choose {choices}."
            )
        found += same
    return ThrowColumns(found) if len(found) == 2 else ThrowColumns(throws=[(found[0], _reading_of(found[0], wanted))])


def choose_throw_columns(columns: Sequence[SheetColumn], wanted: str | None) -> ThrowColumns | None:
    """Return the columns that hold the throws, or None if the file does not seem to be a table at all."""
    dice = [[each for each in columns if pattern.fullmatch(each.name)] for pattern in (_FIRST, _SECOND)]
    if any(len(each) > 1 for each in dice) and all(dice):
        raise UnreadableDiceFile(f"{join_words(dice[0] + dice[1])} all look like columns of dice. {_NAME_IT}")
    rest = [
        column
        for column in columns
        if column.cells and not (column.numbering_direction and not _TOTAL.fullmatch(column.name))
    ]
    by_name = _by_name([each for each in rest if not (all(dice) and each in dice[0] + dice[1])], wanted)
    if all(dice):
        return ThrowColumns(
            (dice[0][0], dice[1][0]), [each for each in by_name if not _LAST_RESORT.fullmatch(each[0].name)]
        )
    is_short = all(len(column.cells) < _SURE for column in columns)
    if summed := find_dice_and_total_columns(rest) or (is_short and find_dice_and_total_columns(columns)):
        return summed._replace(throws=[*_pairs(rest), *summed.throws])
    _check_a_row_is_a_throw(columns, by_name)
    faces = [each for each in rest if each.holds_one_die and not _WHO_OR_WHEN.fullmatch(each.name)]
    pairs = [each for each in _pairs(rest) if each not in by_name]
    totals = [each for each in rest if each.dice_format == "totals" and not _WHO_OR_WHEN.fullmatch(each.name)]
    if len(pairs) > 1 or (not by_name and not pairs and len(totals) > 1):
        several = join_words(each for each, _ in pairs) if pairs else join_words(totals)
        raise UnreadableDiceFile(
            f"{several} all contain rolls, as if each shooter had a column. {_A_ROW_EACH} {_NAME_IT}"
        )
    if pairs or by_name:
        return ThrowColumns(throws=sorted(pairs + by_name, key=lambda each: each[1] == "totals"))
    if len(faces) == 2 and not totals:
        return ThrowColumns(faces)
    if len(totals) == 1 and 7 in totals[0].integers and len(faces) < 2:
        return ThrowColumns(throws=[(totals[0], "totals")])
    if unclear := [each for each in rest if _THROW.fullmatch(each.name) or _LAST_RESORT.fullmatch(each.name)]:
        return ThrowColumns(throws=[(unclear[0], _reading_of(unclear[0], wanted))])
    if len(faces) == 1 and not totals:
        raise UnreadableDiceFile(f"{faces[0]} has only one die in each row. Add the other die, or the total.")
    if len(rest) < len(columns) or len(faces) > 2:
        raise UnreadableDiceFile(f"it is not clear which column has the rolls. {_NAME_IT}")
    return None


def _pairs(columns: Sequence[SheetColumn]) -> list[tuple[SheetColumn, DiceFormat]]:
    pairs = (each for each in columns if each.dice_format == "pairs" and not _WHO_OR_WHEN.fullmatch(each.name))
    return [(each, "pairs") for each in pairs if all(len(numbers.values) <= 2 for numbers in each.numbers_by_cell)]


def _by_name(columns: Sequence[SheetColumn], wanted: str | None) -> list[tuple[SheetColumn, DiceFormat]]:
    def holding_throws(pattern: re.Pattern[str]) -> list[tuple[SheetColumn, DiceFormat]]:
        fitting = (each for each in columns if pattern.fullmatch(each.name))
        return [
            (c, c.dice_format) for c in fitting if c.dice_format and (c.dice_format, wanted) != ("two-digit", "totals")
        ]

    totals: list[tuple[SheetColumn, DiceFormat]] = [(each, "totals") for each in columns if _TOTAL.fullmatch(each.name)]
    # A column that is named for the dice, and holds no numbers at all, is read so that its errors are reported.
    spoilt = [
        each for each in columns if _THROW.fullmatch(each.name) and each.name[0] != "r" and not each.numbers_by_cell
    ]
    found = holding_throws(_THROW) + totals
    return found or [(each, "pairs") for each in spoilt] or holding_throws(_LAST_RESORT)


def _reading_of(column: SheetColumn, wanted: str | None) -> DiceFormat:
    if wanted == "totals" or not (column.numbers_by_cell or wanted):
        return "totals"
    if column.dice_format and not (wanted and column.dice_format == "totals"):
        return column.dice_format
    if wanted:
        return "two-digit"
    if column.is_mostly_in(FACES):
        raise UnreadableDiceFile(
            f"{column} seems to have only one die in each row. If those are totals, add --dice-format totals."
        )
    raise UnreadableDiceFile(PAIRS_OR_TOTALS_ERROR)


def _check_a_row_is_a_throw(columns: Sequence[SheetColumn], throws: Sequence[tuple[SheetColumn, DiceFormat]]) -> None:
    """Raise UnreadableDiceFile unless each row is one roll. For example, a table of counts is rejected."""

    def never_repeats(column: SheetColumn) -> bool:
        return len(set(column.cells)) == len(column.cells) > 1

    stems = Counter(match[1] for each in columns if (match := re.fullmatch(r"([a-z]+)\d+", each.name)))
    for stem, count in stems.items():
        if count > 1 and _WHO_OR_WHEN.fullmatch(stem):
            raise UnreadableDiceFile(f"each {stem} has a column, so a row holds more than one roll. {_A_ROW_EACH}")
        if count > 2:
            raise UnreadableDiceFile(f"each row seems to hold several rolls by one shooter. {_A_ROW_EACH}")
    tallies = [each for each in columns if _TALLY.fullmatch(each.name) and not each.numbering_direction]
    counted = [column for column, _ in throws] or [each for each in columns[:1] if each.is_mostly_in(TOTALS)]
    if tallies and any(map(never_repeats, counted)):
        raise UnreadableDiceFile(
            f"this file counts how often each number came up, instead of listing the rolls. {_A_ROW_EACH}"
        )
    one_row_each = any(never_repeats(each) for each in columns if _WHO_OR_WHEN.fullmatch(each.name))
    if one_row_each and any((column.name, reading) == ("rolls", "totals") for column, reading in throws):
        raise UnreadableDiceFile(f'the "rolls" column seems to hold counts, not the rolls themselves. {_A_ROW_EACH}')


def is_newest_first(columns: Sequence[SheetColumn]) -> bool:
    """Return whether the rows run from newest to oldest, judging by a row counter or by dates and times."""
    if counter := next((each for each in columns if each.numbering_direction), None):
        return counter.numbering_direction < 0
    for column in columns:
        if len(column.cells) > 2 and all(re.search(r"\d:\d\d|\d[-/.]\d+[-/.]\d", cell) for cell in column.cells):
            orders = [[_moment(cell, day_first) for cell in column.cells] for day_first in (False, True)]
            if not any(order == sorted(order) for order in orders):
                if any(order == sorted(set(order), reverse=True) for order in orders):
                    return True
                if any(order == sorted(order, reverse=True) for order in orders):
                    raise UnreadableDiceFile(
                        f"{column} runs backward, so the order of the rolls is unclear. "
                        f"Number the rolls, starting with the oldest."
                    )
    return False


def _in_24_hours(time: re.Match[str]) -> str:
    hour, rest, half = time.groups()
    return f"{int(hour) % 12 + (12 if half in 'pP' else 0)}{rest}"


def _moment(cell: str, day_first: bool) -> tuple[int, ...]:
    cell = re.sub(r"(?i)(\d+)(:[\d:]+) ?([ap])m", _in_24_hours, cell)
    cell = re.sub(r"^(\d\d?)[-/.](\d\d?)[-/.](\d+)", r"\3 \2 \1" if day_first else r"\3 \1 \2", cell.strip())
    return tuple(map(int, re.findall(r"[0-9]{1,9}", cell)))
