"""Logs with a header: CSV, TSV, and their kin."""

import csv
import re
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from craps_tui.rules.dice import THROWS
from craps_tui.rules.prose import quoted
from craps_tui.store.dice_files.findings import Findings, Unreadable, at_line, either_way
from craps_tui.store.dice_files.numbers import Misfit, Reading, check_total, choose_reading, place_of, read_as, scan
from craps_tui.store.text_files import lines_in

_HEADER_WITHIN = 100
_SAMPLE = 5000
_FIRST = re.compile(r"(die|dice|d|face)(1|a|one)|(first|1st|left)(die|dice)?")
_SECOND = re.compile(r"(die|dice|d|face)(2|b|two)|(second|2nd|right)(die|dice)?")
_TOTAL = re.compile(r"(dice|roll)?(total|sum)s?")
# Columns that may hold the throws, likeliest first. "Roll" is as often a count.
_EITHER = ("dice", "pair", "pairs", "faces", "diceroll", "throw", "rolled", "roll", "rolls", "result", "outcome")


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
    return header if len(named) > 1 and not set(names).isdisjoint(_EITHER) else None


def _rows(data: bytes, header: Header) -> Iterator[tuple[int, list[str]]]:
    lines = ("\n" if line.lstrip().startswith("#") else line for line in islice(lines_in(data), header.line, None))
    if header.delimiter == " ":
        lines = (line.strip() for line in lines)
    reader = csv.reader(lines, delimiter=header.delimiter, skipinitialspace=True, strict=True)
    start = header.line + 1
    try:
        for row in reader:
            filler = not "".join(row).strip(" -=:\t")
            if not filler and not (row[-1][:1].isalpha() and _names(row) == header.names):
                if any(cell.strip() and cell.strip()[0] != "#" for cell in row[len(header.names) :]):
                    raise at_line(
                        start, "this row has more cells than the header", "Put quotes around any with commas."
                    )
                yield start, row
            start = header.line + reader.line_num + 1
    except csv.Error as error:
        raise at_line(start, error, "Check its quotes.") from None


def _cell(row: list[str], at: int) -> str:
    text = row[at].partition("#")[0].strip() if at < len(row) else ""
    if not text:
        raise Misfit("a throw is missing")
    return text


def _number(row: list[str], at: int) -> int:
    values = scan(text := _cell(row, at)).values
    if len(values) != 1 or text.startswith("-"):
        raise Misfit(f"{quoted(text)} is not one whole number")
    return values[0]


def read_columns(data: bytes, header: Header, wanted: str | None) -> Findings:
    first, second, total = (header.find(pattern) for pattern in (_FIRST, _SECOND, _TOTAL))
    dice = (first, second) if first is not None and second is not None else None
    reading: Reading
    column, reading = (0, "pairs") if dice else _choose_column(data, header, total, wanted)
    values = bytearray()
    for number, row in _rows(data, header):
        try:
            if dice:
                throws = bytes([place_of(_number(row, dice[0]), _number(row, dice[1]))])
            else:
                throws = read_as(scan(_cell(row, column)), reading)
            if len(throws) != 1:
                raise Misfit(f"{quoted(row[column])} is not one throw")
            if reading != "totals" and total is not None and "".join(row[total : total + 1]).strip():
                check_total(THROWS[throws[0]].first, THROWS[throws[0]].second, _number(row, total))
        except Misfit as fault:
            raise at_line(number, fault) from None
        values += throws
    if not values:
        raise Unreadable("it has a header but no throws. Add a row for each throw.")
    above = (line.strip() for line in islice(lines_in(data), header.line - 1))
    return Findings(bytes(values), reading, sum(bool(re.match(r"[^#]*\w", line)) for line in above))


def _choose_column(data: bytes, header: Header, total: int | None, wanted: str | None) -> tuple[int, Reading]:
    rows = [row for _, row in islice(_rows(data, header), _SAMPLE)]
    columns = [header.names.index(name) for name in _EITHER if name in header.names]
    readings = {column: _column_reading(rows, column) for column in columns if not _counts_up(rows, column)}
    for column, reading in readings.items():
        if reading in ("pairs", "two-digit") and wanted != "totals":
            return column, reading
    if total is not None:
        return total, "totals"
    totals = [column for column, reading in readings.items() if reading == "totals"]
    if len(totals) == 1 or (readings and wanted):
        return (totals or list(readings))[0], "two-digit" if wanted == "pairs" else "totals"
    if len(readings) == 1:
        raise either_way()
    raise at_line(header.line, "it is not clear which column has the throws", 'Name it "dice" or "total".')


def _column_reading(rows: list[list[str]], column: int) -> Reading | None:
    cells = []
    for row in rows:
        try:
            cells.append(scan(_cell(row, column)))
        except Misfit:
            continue  # named, with its line, when the rows are read
    return choose_reading(cells) if cells else None


def _counts_up(rows: list[list[str]], column: int) -> bool:
    """Whether the column numbers the rows, perhaps afresh for each shooter."""
    cells = ["".join(row[column : column + 1]).strip() for row in rows]
    if not all(cell.isascii() and cell.isdigit() and len(cell) < 9 for cell in cells):
        return False
    counts = list(map(int, cells))
    steps = sum(after in (before + 1, 1) for before, after in pairwise(counts))
    return steps == len(counts) - 1 and (steps > 2 or counts[0] < 2)
