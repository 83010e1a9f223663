"""Reading logs that are rows of cells: CSV, other delimited text, and JSON records."""

import csv
import json
import re
from collections.abc import Callable, Iterator
from io import StringIO
from itertools import islice
from typing import NamedTuple

from craps_tui.files.dice_files.errors import NumberedLine, UnreadableDiceFile
from craps_tui.files.dice_files.lines import LETTER_PATTERN
from craps_tui.files.dice_files.numbers import COMMENT_PATTERN

_HEADER_WITHIN = 100
SheetRow = tuple[int, list[str]]
"""A row's line number, and its cells."""


class Sheet(NamedTuple):
    """A file's headings and rows."""

    headings: list[str]
    rows: Callable[[], Iterator[SheetRow]]
    """A function that reads the rows from the start. A large file is read twice instead of being kept in memory."""
    above: list[NumberedLine] = []
    is_json: bool = False
    is_certain: bool = True
    """Whether the first line is certainly a header. Words separated only by spaces may be a title."""


def parse_json_sheet(text: str) -> Sheet | None:
    """Return JSON records as a sheet, or None if the text is not JSON."""
    if not re.match(r'(\s*(#|//|```).*\n)*+[\s\[]*\{\s*"', text):
        return None
    text = re.sub(r"(?m)^[ \t]*(#|//|```).*", "", text)
    try:
        is_one_a_line = re.match(r"\s*\{.*\}\s*\n\s*\{", text)
        data = json.loads(f"[{','.join(filter(str.strip, text.splitlines()))}]" if is_one_a_line else text)
    except (ValueError, RecursionError) as error:
        raise UnreadableDiceFile(f"this file is not valid JSON: {error}. Fix it and try again.") from None
    name = "dice"
    if isinstance(data, dict):  # a lone record, or a title with a list of them
        lists = [(key, value) for key, value in data.items() if isinstance(value, list) and key != name]
        name, data = lists[0] if len(lists) == 1 else (name, [data])
    records = [_flat(name, each) for each in data]
    headings = list(dict.fromkeys(key for record in records for key in record))
    return Sheet(headings, lambda: enumerate(([r.get(key, "") for key in headings] for r in records), 1), is_json=True)


def _flat(name: str, value: object) -> dict[str, str]:
    if isinstance(value, dict):
        return {key: cell for field, each in value.items() for key, cell in _flat(field, each).items()}
    return {name: "" if value is None else str(value)}


def parse_csv_sheet(text: str) -> Sheet | None:
    """Return delimited text as a sheet, or None if it has no header: a line of names above a row of numbers."""
    lines = [NumberedLine(n, line.strip("\n")) for n, line in enumerate(islice(StringIO(text), _HEADER_WITHIN), 1)]
    lines = [line for line in lines if re.search(r"\w|[⚀-⚅]", line.text) and len(line.text) < 10_000]
    for at, (number, line) in enumerate(lines):
        under = next((each.text for each in lines[at + 1 :] if not COMMENT_PATTERN.match(each.text.lstrip())), "")
        for delimiter in "\t;,| ":
            headings = _split(re.sub(r"(?i)\b(dic?e) (?=[12]\b)", r"\1", line) if delimiter == " " else line, delimiter)
            if _is_header(headings, _split(under, delimiter), delimiter):
                above = [each for each in lines[:at] if not COMMENT_PATTERN.match(each.text.lstrip())]
                return Sheet(headings, _rows_under(text, number, delimiter), above, is_certain=delimiter != " ")
    return None


def _split(line: str, delimiter: str) -> list[str]:
    line = line.strip() if delimiter == " " else line
    return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])]


def _is_header(cells: list[str], under: list[str], delimiter: str) -> bool:
    names = [cell for cell in cells if cell]
    if not any(map(LETTER_PATTERN.search, names)) or any(re.fullmatch(r"[\W\d]*\d[\W\d]*", name) for name in names):
        return False
    if names[0].startswith("#") and (names[0] != "#" or delimiter == " "):
        return False
    # One name among empty cells is a spreadsheet's title, unless it follows a column of row numbers.
    has_columns = len(names) > 1 or (len(cells) == 2 and not cells[0])
    has_numbers = any(re.match(r"\W*[\d⚀-⚅]", cell) for cell in under)
    return has_columns and has_numbers and (len(under) == len(cells) if delimiter == " " else len(under) > 1)


def _rows_under(text: str, header: int, delimiter: str) -> Callable[[], Iterator[SheetRow]]:
    def rows() -> Iterator[SheetRow]:
        first, *_ = islice(StringIO(text), header - 1, header)
        lines = islice(StringIO(text), header, None)
        kept = ("" if line == first or COMMENT_PATTERN.match(line.lstrip()) else line for line in lines)
        tidy = (line.strip() for line in kept) if delimiter == " " else kept
        reader, start = csv.reader(tidy, delimiter=delimiter, skipinitialspace=True, strict=True), header + 1
        try:
            for row in reader:
                if "".join(row).strip(" -=:\t"):
                    yield start, row
                start = header + reader.line_num + 1
        except csv.Error as error:
            raise UnreadableDiceFile(f"line {start}: {error}. Check the quotation marks on that line.") from None

    return rows
