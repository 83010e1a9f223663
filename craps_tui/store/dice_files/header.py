"""Finding the line that names a log's columns."""

import csv
import re
from itertools import islice
from typing import NamedTuple

from craps_tui.rules.prose import quoted
from craps_tui.store.dice_files.findings import at_line
from craps_tui.store.text_files import lines_in

_HEADER_WITHIN = 100
FIRST = re.compile(r"(die|dice|d|face)(1|a|one)|(first|1st|left|red)(die|dice)?")
SECOND = re.compile(r"(die|dice|d|face)(2|b|two)|(second|2nd|right|green|white|blue)(die|dice)?")
TOTAL = re.compile(r"(dice|roll)?(total|sum)s?")
# Columns that may hold the throws, likeliest first. "Roll" is as often a count.
EITHER = ("dice", "pair", "pairs", "faces", "diceroll", "throw", "numberrolled", "rolled", "roll", "rolls")
_RESULTS = ("result", "outcome")  # these are as often money
LAST_RESORT = (*_RESULTS, "number", "value")


class Header(NamedTuple):
    line: int
    delimiter: str
    names: list[str]

    def find(self, pattern: re.Pattern[str]) -> int | None:
        places = [at for at, name in enumerate(self.names) if pattern.fullmatch(name)]
        if len(places) > 1:
            raise at_line(self.line, f"two columns are named {quoted(self.names[places[1]])}", "Rename one.")
        return places[0] if places else None


def names_in(cells: list[str]) -> list[str]:
    return [re.sub(r"[\W_]", "", re.sub(r"roll #|^\s?#\s?$", "row", cell.lower())) for cell in cells]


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
    names = names_in(next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), []))
    header, named = Header(number, delimiter, names), [name for name in names if name]
    if any(map(FIRST.fullmatch, names)) and any(map(SECOND.fullmatch, names)):
        return header
    if delimiter == " " or any(name.isdigit() for name in names):
        return None
    # One name among empty cells is a spreadsheet's title, unless it follows a column of row numbers.
    has_columns = len(named) > 1 or (len(names) == 2 and not names[0])
    if any(map(TOTAL.fullmatch, names)) and (has_columns or not re.search(r"[;,|]", line)):
        return header
    return header if has_columns and not set(names).isdisjoint(EITHER + _RESULTS) else None
