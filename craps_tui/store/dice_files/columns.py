"""Logs with a header: CSV, TSV, and their kin."""

import csv
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, pairwise
from typing import NamedTuple

from craps_tui.rules.dice import THROWS
from craps_tui.rules.prose import quoted
from craps_tui.store.dice_files.findings import Findings, Unreadable, at_line, either_way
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

_HEADER_WITHIN = 100
_SAMPLE = 5000
_SURE = 8
_FIRST = re.compile(r"(die|dice|d|face)(1|a|one)|(first|1st|left|red)(die|dice)?")
_SECOND = re.compile(r"(die|dice|d|face)(2|b|two)|(second|2nd|right|green|white|blue)(die|dice)?")
_TOTAL = re.compile(r"(dice|roll)?(total|sum)s?")
# Columns that may hold the throws, likeliest first. "Roll" is as often a count.
_EITHER = ("dice", "pair", "pairs", "faces", "diceroll", "throw", "rolled", "roll", "rolls")
_LAST_RESORT = ("result", "outcome")  # these are as often money


class Header(NamedTuple):
    line: int
    delimiter: str
    names: list[str]

    def find(self, pattern: re.Pattern[str]) -> int | None:
        places = [at for at, name in enumerate(self.names) if pattern.fullmatch(name)]
        if len(places) > 1:
            raise at_line(self.line, f"two columns are named {quoted(self.names[places[1]])}", "Rename one.")
        return places[0] if places else None


def _names(cells: list[str]) -> list[str]:
    return [re.sub(r"[\W_]", "", cell.lower().replace("roll #", "count")) for cell in cells]


def find_header(data: bytes) -> Header | None:
    """The last line before the numbers that names a column of dice. Any before it are titles."""
    found = None
    for number, line in enumerate(islice(lines_in(data), _HEADER_WITHIN), 1):
        if len(line) > 10_000 or not re.search(r"[^\W\d_]", line):
            if re.search(r"\d", line) and found:
                break
            continue
        header = next(filter(None, (_as_header(number, line, delimiter) for delimiter in "\t;,| ")), None)
        if found and (header.names == found.names if header else re.search(r"\d", line)):
            break
        found = header or found
    return found


def _as_header(number: int, line: str, delimiter: str) -> Header | None:
    if line.lstrip().startswith("#") and not line.lstrip("# ").startswith(delimiter.strip() or "\t"):
        return None
    if delimiter == " ":
        line = re.sub(r"(?i)\b(dic?e) (?=[12]\b)", r"\1", line.strip())
    names = _names(next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), []))
    header, named = Header(number, delimiter, names), [name for name in names if name]
    if any(map(_FIRST.fullmatch, names)) and any(map(_SECOND.fullmatch, names)):
        return header
    if delimiter == " " or any(name.isdigit() for name in names):
        return None
    if any(map(_TOTAL.fullmatch, names)) and (len(named) > 1 or not re.search(r"[;,|]", line)):
        return header
    return header if len(named) > 1 and not set(names).isdisjoint(_EITHER + _LAST_RESORT) else None


def _rows(data: bytes, header: Header) -> Iterator[tuple[int, list[str]]]:
    lines = ("\n" if COMMENT.match(line.lstrip()) else line for line in islice(lines_in(data), header.line, None))
    if header.delimiter == " ":
        lines = (line.strip() for line in lines)
    reader = csv.reader(lines, delimiter=header.delimiter, skipinitialspace=True, strict=True)
    start = header.line + 1
    try:
        for row in reader:
            filler = not "".join(row).strip(" -=:\t")
            if not filler and not (row[-1][:1].isalpha() and _names(row) == header.names):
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
    first, second = header.find(_FIRST), header.find(_SECOND)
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
    total, found = header.find(_TOTAL), list[tuple[int, Reading]]()
    unclear: list[int] = []
    for names in (_EITHER, _LAST_RESORT):
        if names is _LAST_RESORT and (found or unclear or beside_dice or total is not None):
            break
        for column in (header.names.index(name) for name in names if name in header.names):
            if not _counts_up(rows, column):
                reading = _column_reading(rows, column)
                if reading and not (reading == "two-digit" and wanted == "totals"):
                    found.append((column, reading))
                else:
                    unclear.append(column)
    found += [] if total is None else [(total, "totals")]
    if found or beside_dice:
        return sorted(found, key=lambda each: each[1] == "totals")
    if len(unclear) != 1:
        raise at_line(header.line, "it is not clear which column has the throws", 'Name it "dice" or "total".')
    if not wanted:
        raise either_way()
    return [(unclear[0], "two-digit" if wanted == "pairs" else "totals")]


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
