"""Reading dice files that have no header row, either as columns or as a plain list of rolls."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from craps_tui.files.dice_files.columns import SheetColumn, ThrowColumns, columns_by_name, find_dice_and_total_columns
from craps_tui.files.dice_files.errors import (
    PAIRS_OR_TOTALS_ERROR,
    BadThrow,
    LineErrors,
    NumberedLine,
    UnreadableDiceFile,
)
from craps_tui.files.dice_files.lines import lines_containing_rolls
from craps_tui.files.dice_files.numbers import (
    DiceFormat,
    ScannedNumbers,
    guess_dice_format,
    numbers_to_throws,
    scan_numbers,
    throw_index,
)
from craps_tui.files.dice_files.rows import SAMPLE_ROWS, DiceLog, read_throws_from_rows, rows_to_columns
from craps_tui.files.dice_files.sheets import Sheet, SheetRow
from craps_tui.rules.dice import FACES

_WIDEST_ROW = 100_000
_LEADING_NUMBER = re.compile(r"\W{0,3}(\d{1,9})([.):,;|\s]|\s-\s)\s*(.*[\d⚀-⚅].*)")


def read_headerless_log(text: str, wanted: str | None, names: Sequence[str]) -> DiceLog:
    """Read the throws from a log with no header. Raise UnreadableDiceFile if that is not possible."""
    faults = LineErrors()
    sample = list(islice(lines_containing_rolls(text, faults, []), SAMPLE_ROWS))
    if not sample:
        faults.raise_if_any()
        raise UnreadableDiceFile('this file has no rolls. Write one roll on each line, like "3 4".')
    faults, passed_over = LineErrors(), list[NumberedLine]()
    lines = lines_containing_rolls(text, faults, passed_over)
    way = 0 if names else _numbering(sample)
    if way:
        sample, lines = list(_without_numbers(iter(sample), LineErrors())), _without_numbers(lines, faults)
    rows = [(number, _numbers_in(throws)) for number, throws in sample]
    columns = rows_to_columns([""] * len(rows[0][1]), rows)
    if chosen := columns_by_name(columns, names, wanted) if names else _dice_and_total(rows, columns, wanted):
        sheet = Sheet([], lambda: ((number, _numbers_in(throws)) for number, throws in lines))
        log = read_throws_from_rows(sheet, columns, chosen)
    else:
        _check_hands_are_not_columns(sample)
        log = _read_throws(lines, _reading(sample, wanted), faults, way)
    faults.raise_if_any()
    values = log.values[::-1] if chosen and way < 0 else log.values
    return DiceLog(values, log.has_faces, log.source, passed_over, way < 0 or log.is_newest_first)


def _numbers_in(line: str) -> list[str]:
    return re.findall(r"\d+(?:\.\d+)?|[⚀-⚅]", line[:200])


def _dice_and_total(
    rows: Sequence[SheetRow], columns: Sequence[SheetColumn], wanted: str | None
) -> ThrowColumns | None:
    """Detect lines such as `5,4,9`, which are two dice and their total. Return those columns, or None."""
    threes = [row for _, row in rows if len(row) == 3]
    chosen = (
        find_dice_and_total_columns(columns)
        if len(columns) == 3 and 2 * len(threes) > len(rows) and wanted != "totals"
        else None
    )
    return chosen if len(rows) > 1 or wanted else None


def _numbering(sample: Sequence[NumberedLine]) -> int:
    """Return 1 if the lines are numbered upward, -1 if they are numbered downward, and 0 if they are not numbered."""
    matches = [_LEADING_NUMBER.fullmatch(text[:200]) for _, text in sample]
    found = [match for match in matches if match]
    if len(sample) < 2 or 4 * len(found) < 3 * len(sample):
        return 0
    counter = SheetColumn(0, "", [match[1] for match in found])
    if len(found) > max(FACES) or all(match[2] in ".):" for match in found):
        return counter.numbering_direction
    rows = [_numbers_in(match[0]) for match in found]
    if all(len(row) % 2 == 0 and set("".join(row)) <= set("123456") for row in rows):
        return 0  # a few real throws could count up by chance
    numbers = [int(row[0]) for row in rows]
    steps = {after - before for before, after in pairwise(numbers)}
    if len(rows) > 2 and steps in ({1}, {-1}) and min(numbers) > 1 and len(set(map(len, rows))) == 1:
        raise UnreadableDiceFile(
            "the first number on each line could be a line number or a roll. "
            "Use --dice-columns to say where the rolls are."
        )
    return counter.numbering_direction if min(numbers) < 2 or len(set(map(len, rows))) == 1 else 0


def _without_numbers(lines: Iterator[NumberedLine], faults: LineErrors) -> Iterator[NumberedLine]:
    for number, text in lines:
        if match := _LEADING_NUMBER.fullmatch(text):
            yield NumberedLine(number, match[3])
        else:
            faults.add(number, BadThrow("the other lines are numbered, and this one is not"))


def _check_hands_are_not_columns(sample: Sequence[NumberedLine]) -> None:
    """Raise UnreadableDiceFile if each shooter seems to have a column of rolls, judging by uneven column lengths."""
    if any(len(text) > _WIDEST_ROW for _, text in sample):  # a whole file can be one line
        return
    rows = [[cell.strip() for cell in re.split(r"[,;\t]", text)] for _, text in sample]
    filled = [{at for at, cell in enumerate(row) if cell} for row in rows]
    shrinks = len(rows) > 2 and all(under <= over for over, under in pairwise(filled)) and filled[-2] < filled[0]
    ends_in_sevens = all(row[max(cells)] == "7" for row, cells in zip(rows[:-1], filled, strict=False))
    if shrinks and len(rows[-1]) == len(rows[0]) and not ends_in_sevens:
        raise UnreadableDiceFile("each shooter seems to have a column. Put each shooter's rolls on one line instead.")


def _reading(sample: Sequence[NumberedLine], wanted: str | None) -> DiceFormat:
    scanned = list(_scanned(iter(sample), None))
    found = guess_dice_format(numbers for _, numbers in scanned)
    if wanted == "totals" or not scanned:
        return "totals"
    if found and (found != "totals" or not wanted):
        return found
    only_faces = all(max(numbers.values) <= max(FACES) for _, numbers in scanned)
    if wanted:
        return "run" if only_faces else "two-digit"
    if only_faces or all(set(numbers.values) <= {11, 12} for _, numbers in scanned):
        raise UnreadableDiceFile(PAIRS_OR_TOTALS_ERROR)
    # No format fits most of the lines. Use the likeliest, so that the error lists the lines that do not fit.
    return "pairs" if scanned[0][1].in_twos else "totals"


def _scanned(lines: Iterator[NumberedLine], faults: LineErrors | None) -> Iterator[tuple[int, ScannedNumbers]]:
    for number, text in lines:
        try:
            yield number, scan_numbers(text)
        except BadThrow as misfit:
            if faults:
                faults.add(number, misfit)


def _read_throws(lines: Iterator[NumberedLine], reading: DiceFormat, faults: LineErrors, way: int) -> DiceLog:
    values = bytearray()
    for number, numbers in _scanned(lines, faults):
        try:
            values += numbers_to_throws(numbers, reading)[:: way or 1]
        except BadThrow as misfit:
            faults.add(number, misfit)
    values = values[:: way or 1]
    if reading == "run":
        if len(values) % 2:
            faults.add(number, BadThrow("the last roll has only one die", "Add the other die, or remove that roll."))
        values = bytearray(map(throw_index, values[::2], values[1::2]))
    return DiceLog(bytes(values), reading != "totals", "line by line", (), way < 0)
