"""Logs with a header: CSV, TSV, and their kin."""

import csv
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, pairwise

from craps_tui.rules.dice import THROWS
from craps_tui.rules.prose import quoted
from craps_tui.store.dice_files.findings import Findings, Unreadable, at_line, either_way
from craps_tui.store.dice_files.header import EITHER, FIRST, LAST_RESORT, SECOND, TOTAL, Header, names_in
from craps_tui.store.dice_files.numbers import (
    COMMENT,
    Misfit,
    Reading,
    check_total,
    choose_reading,
    place_of,
    read_as,
    scan,
)
from craps_tui.store.text_files import lines_in

_SAMPLE = 5000
_SURE = 8
_NUMBERED_ROLL = re.compile(r"(roll|throw|toss)\d+")
_TALLY = re.compile(r"counts?|freq\w*|tally|times\w*ed|times|occurr?ences|hits|observed|actual|expected|ways")
_ONE_ROW_EACH = re.compile(r"(shooter|hand|player|game|session|date|day|name)(no|number|name)?")


def _rows(data: bytes, header: Header) -> Iterator[tuple[int, list[str]]]:
    lines = ("\n" if COMMENT.match(line.lstrip()) else line for line in islice(lines_in(data), header.line, None))
    if header.delimiter == " ":
        lines = (line.strip() for line in lines)
    reader = csv.reader(lines, delimiter=header.delimiter, skipinitialspace=True, strict=True)
    start = header.line + 1
    try:
        for row in reader:
            filler = not "".join(row).strip(" -=:\t")
            if not filler and not (row[-1][:1].isalpha() and names_in(row) == header.names):
                if len(row) > len(header.names):
                    _check_spare_cells(start, row[len(header.names) :])
                yield start, row
            start = header.line + reader.line_num + 1
    except csv.Error as error:
        raise at_line(start, error, "Check its quotes.") from None


def _check_spare_cells(line: int, cells: list[str]) -> None:
    if any(cell.strip()[:1] not in ("", "#") for cell in cells):
        raise at_line(line, "this row has more cells than the header", "Put quotes around any with commas.")


def _cell(row: list[str], at: int) -> str:
    return row[at] if at < len(row) else ""


def _content(cell: str) -> str:
    if not (text := COMMENT.split(cell)[0].strip()):
        raise Misfit("a throw is missing")
    return text


def read_columns(data: bytes, header: Header, wanted: str | None) -> Findings:
    first, second = header.find(FIRST), header.find(SECOND)
    dice = [first, second] if first is not None and second is not None else []
    columns = _throw_columns(data, header, wanted, beside_dice=bool(dice))
    places, readings = dice + [at for at, _ in columns], tuple(reading for _, reading in columns)
    values = bytearray()
    for number, row in _rows(data, header):
        try:
            values.append(_throw_in(readings, *[_cell(row, at) for at in places]))
        except Misfit as fault:
            advice = "Correct it, or rename a column that is not dice." if len(columns) + bool(dice) > 1 else None
            raise at_line(number, fault, advice) from None
    above = (line.strip() for line in islice(lines_in(data), header.line - 1))
    titles = sum(bool(re.match(r"[^#]*\w", line)) for line in above)
    return Findings(bytes(values), "pairs" if dice else readings[0], titles)


@lru_cache(maxsize=4096)
def _throw_in(readings: tuple[Reading, ...], *cells: str) -> int:
    """The cells are two dice, if the file has those columns, and then one for each reading."""
    dice = cells[: len(cells) - len(readings)]
    said: list[tuple[int, Reading]] = [(place_of(*map(_one_number, dice)), "pairs")] if dice else []
    for cell, reading in zip(cells[len(dice) :], readings, strict=True):
        if not said or cell.strip():
            said.append((_one_throw(cell, reading), reading))
    _check_agreement(said)
    return said[0][0]


def _one_number(cell: str) -> int:
    values = scan(text := _content(cell)).values
    if len(values) != 1 or text.startswith("-"):
        raise Misfit(f"{quoted(text)} is not one whole number")
    return values[0]


def _one_throw(cell: str, reading: Reading) -> int:
    throws = read_as(scan(text := _content(cell)), reading)
    if len(throws) != 1 or text.startswith("-"):
        raise Misfit(f"{quoted(text)} is not one throw")
    return throws[0]


def _check_agreement(said: list[tuple[int, Reading]]) -> None:
    (value, reading), *others = said
    for other, other_reading in others:
        if reading != "totals" and other_reading == "totals":
            check_total(THROWS[value].first, THROWS[value].second, other)
        elif other != value and (reading == "totals" or THROWS[other].faces != THROWS[value].faces):
            raise Misfit("two columns give different throws")


def _throw_columns(data: bytes, header: Header, wanted: str | None, beside_dice: bool) -> list[tuple[int, Reading]]:
    """Every column that holds throws, those with faces first. They must agree."""
    rows = [row for _, row in islice(_rows(data, header), _SAMPLE)]
    if not rows:
        raise Unreadable("it has a header but no throws. Add a row for each throw.")
    total, found = header.find(TOTAL), list[tuple[int, Reading]]()
    unclear: list[int] = []
    for names in (EITHER, LAST_RESORT):
        if names is LAST_RESORT and (found or unclear or beside_dice or total is not None):
            break
        for column in (header.names.index(name) for name in names if name in header.names):
            if not _counts_up(rows, column):
                reading = _column_reading(rows, column)
                if reading and not (reading == "two-digit" and wanted == "totals"):
                    found.append((column, reading))
                else:
                    unclear.append(column)
    found += [] if total is None else [(total, "totals")]
    if not beside_dice:
        _check_a_row_is_a_throw(header, rows, found)
    if found or beside_dice:
        return sorted(found, key=lambda each: each[1] == "totals")
    if len(unclear) != 1:
        raise at_line(header.line, "it is not clear which column has the throws", 'Name it "dice" or "total".')
    if not wanted:
        raise either_way()
    return [(unclear[0], "two-digit" if wanted == "pairs" else "totals")]


def _check_a_row_is_a_throw(header: Header, rows: list[list[str]], found: list[tuple[int, Reading]]) -> None:
    """Summaries of a night's play have columns of small numbers too."""

    def never_repeats(column: int) -> bool:
        return len({_cell(row, column).strip() for row in rows}) == len(rows) > 1

    def named(pattern: re.Pattern[str]) -> list[int]:
        return [at for at, name in enumerate(header.names) if pattern.fullmatch(name)]

    advice = 'Give each throw its own row, in order, under "dice" or "total".'
    if len(named(_NUMBERED_ROLL)) > 2:
        raise at_line(header.line, "these columns put several throws in a row", advice)
    for column, _ in found:
        if never_repeats(column) and not all(_counts_up(rows, at) for at in named(_TALLY)):
            raise at_line(header.line, "this is a tally of how often each throw came", advice)
        if header.names[column] == "rolls" and any(map(never_repeats, named(_ONE_ROW_EACH))):
            raise at_line(header.line, '"rolls" seems to count the throws', advice)


def _column_reading(rows: list[list[str]], column: int) -> Reading | None:
    cells = []
    for row in rows:
        try:
            cells.append(scan(_content(_cell(row, column))))
        except Misfit:
            continue  # named, with its line, when the rows are read
    return choose_reading(cells) if cells else None


def _counts_up(rows: list[list[str]], column: int) -> bool:
    """Whether the column numbers the rows, perhaps afresh for each shooter."""
    cells = (re.fullmatch(r"([0-9]{1,8})(\.0+)?", _cell(row, column).strip()) for row in rows)
    counts = [int(cell[1]) for cell in cells if cell]
    steps = sum(after in (before + 1, 1) for before, after in pairwise(counts))
    if len(counts) > _SURE:  # a row may have been left out
        return steps > 0.75 * len(counts)
    return bool(counts) and steps == len(counts) - 1 and (steps > 2 or counts[0] < 2)
