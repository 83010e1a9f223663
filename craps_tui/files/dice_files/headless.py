"""Logs with no header. Their numbers are columns if they prove to be, and otherwise throws one after another."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from craps_tui.files.dice_files.columns import Column, ThrowColumns, dice_and_total, named
from craps_tui.files.dice_files.faults import EITHER_WAY, Faults, Line, Misfit, Unreadable
from craps_tui.files.dice_files.lines import lines_of_throws
from craps_tui.files.dice_files.numbers import (
    Numbers,
    Reading,
    choose_reading,
    place_of,
    read_as,
    scan,
)
from craps_tui.files.dice_files.rows import SAMPLE, Log, columns_of, read_rows
from craps_tui.files.dice_files.sheets import Row, Sheet
from craps_tui.rules.dice import FACES

_WIDEST_ROW = 100_000
_LEADING_NUMBER = re.compile(r"\W{0,3}(\d{1,9})([.):,;|\s]|\s-\s)\s*(.*[\d⚀-⚅].*)")


def read_lines(text: str, wanted: str | None, names: Sequence[str]) -> Log:
    faults = Faults()
    sample = list(islice(lines_of_throws(text, faults, []), SAMPLE))
    if not sample:
        faults.refuse_if_any()
        raise Unreadable('there are no throws in it. Write one to a line, as "3 4".')
    faults, passed_over = Faults(), list[Line]()
    lines = lines_of_throws(text, faults, passed_over)
    way = 0 if names else _numbering(sample)
    if way:
        sample, lines = list(_without_numbers(iter(sample), Faults())), _without_numbers(lines, faults)
    rows = [(number, _numbers_in(throws)) for number, throws in sample]
    columns = columns_of([""] * len(rows[0][1]), rows)
    if chosen := named(columns, names, wanted) if names else _dice_and_total(rows, columns, wanted):
        sheet = Sheet([], lambda: ((number, _numbers_in(throws)) for number, throws in lines))
        log = read_rows(sheet, columns, chosen)
    else:
        _check_hands_are_not_columns(sample)
        log = _read_throws(lines, _reading(sample, wanted), faults, way)
    faults.refuse_if_any()
    values = log.values[::-1] if chosen and way < 0 else log.values
    return Log(values, log.has_faces, log.source, passed_over, way < 0 or log.is_newest_first)


def _numbers_in(line: str) -> list[str]:
    return re.findall(r"\d+(?:\.\d+)?|[⚀-⚅]", line[:200])


def _dice_and_total(rows: Sequence[Row], columns: Sequence[Column], wanted: str | None) -> ThrowColumns | None:
    """The columns of lines such as `5,4,9`, which would otherwise pass for three totals each."""
    threes = [row for _, row in rows if len(row) == 3]
    chosen = (
        dice_and_total(columns) if len(columns) == 3 and 2 * len(threes) > len(rows) and wanted != "totals" else None
    )
    return chosen if len(rows) > 1 or wanted else None


def _numbering(sample: Sequence[Line]) -> int:
    """1 if each line begins with its number, and -1 if they count down."""
    matches = [_LEADING_NUMBER.fullmatch(text[:200]) for _, text in sample]
    found = [match for match in matches if match]
    if len(sample) < 2 or 4 * len(found) < 3 * len(sample):
        return 0
    counter = Column(0, "", [match[1] for match in found])
    if len(found) > max(FACES) or all(match[2] in ".):" for match in found):
        return counter.counts
    rows = [_numbers_in(match[0]) for match in found]
    if all(len(row) % 2 == 0 and set("".join(row)) <= set("123456") for row in rows):
        return 0  # so few dice may fall so
    numbers = [int(row[0]) for row in rows]
    steps = {after - before for before, after in pairwise(numbers)}
    if len(rows) > 2 and steps in ({1}, {-1}) and min(numbers) > 1 and len(set(map(len, rows))) == 1:
        raise Unreadable("each line may begin with its number, or with a throw. Say which with --dice-columns.")
    return counter.counts if min(numbers) < 2 or len(set(map(len, rows))) == 1 else 0


def _without_numbers(lines: Iterator[Line], faults: Faults) -> Iterator[Line]:
    for number, text in lines:
        if match := _LEADING_NUMBER.fullmatch(text):
            yield Line(number, match[3])
        else:
            faults.add(number, Misfit("the other lines are numbered, and this one is not"))


def _check_hands_are_not_columns(sample: Sequence[Line]) -> None:
    """Refuse a column for each shooter, which shows by the empty cells that pad the shorter hands."""
    if any(len(text) > _WIDEST_ROW for _, text in sample):  # a whole file can be one line
        return
    rows = [[cell.strip() for cell in re.split(r"[,;\t]", text)] for _, text in sample]
    filled = [{at for at, cell in enumerate(row) if cell} for row in rows]
    shrinks = len(rows) > 2 and all(under <= over for over, under in pairwise(filled)) and filled[-2] < filled[0]
    ends_in_sevens = all(row[max(cells)] == "7" for row, cells in zip(rows[:-1], filled, strict=False))
    if shrinks and len(rows[-1]) == len(rows[0]) and not ends_in_sevens:
        raise Unreadable("each shooter seems to have a column. Write each hand on a line of its own.")


def _reading(sample: Sequence[Line], wanted: str | None) -> Reading:
    scanned = list(_scanned(iter(sample), None))
    found = choose_reading(numbers for _, numbers in scanned)
    if wanted == "totals" or not scanned:
        return "totals"
    if found and (found != "totals" or not wanted):
        return found
    only_faces = all(max(numbers.values) <= max(FACES) for _, numbers in scanned)
    if wanted:
        return "run" if only_faces else "two-digit"
    if only_faces or all(set(numbers.values) <= {11, 12} for _, numbers in scanned):
        raise Unreadable(EITHER_WAY)
    # No reading fits most of it. The likeliest will name the lines that it cannot take.
    return "pairs" if scanned[0][1].in_twos else "totals"


def _scanned(lines: Iterator[Line], faults: Faults | None) -> Iterator[tuple[int, Numbers]]:
    for number, text in lines:
        try:
            yield number, scan(text)
        except Misfit as misfit:
            if faults:
                faults.add(number, misfit)


def _read_throws(lines: Iterator[Line], reading: Reading, faults: Faults, way: int) -> Log:
    values = bytearray()
    for number, numbers in _scanned(lines, faults):
        try:
            values += read_as(numbers, reading)[:: way or 1]
        except Misfit as misfit:
            faults.add(number, misfit)
    values = values[:: way or 1]
    if reading == "run":
        if len(values) % 2:
            faults.add(number, Misfit("the last die has no partner", "Add it, or take the odd one out."))
        values = bytearray(map(place_of, values[::2], values[1::2]))
    return Log(bytes(values), reading != "totals", "line by line", (), way < 0)
