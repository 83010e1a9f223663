"""Reading a throw from the chosen columns of each row."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from craps_tui.files.dice_files.columns import (
    SheetColumn,
    ThrowColumns,
    choose_throw_columns,
    columns_by_name,
    is_newest_first,
)
from craps_tui.files.dice_files.errors import BadThrow, LineErrors, NumberedLine, UnreadableDiceFile
from craps_tui.files.dice_files.lines import LETTER_PATTERN, check_line_is_skippable_title
from craps_tui.files.dice_files.numbers import (
    DiceFormat,
    check_total,
    numbers_to_throws,
    scan_cell,
    throw_index,
)
from craps_tui.files.dice_files.sheets import Sheet, SheetRow
from craps_tui.rules.dice import THROWS
from craps_tui.rules.prose import join_words, quoted

_SUMMARY = re.compile(r"(?i)\W*(average|avg|mean|median|(grand )?totals?|sum|count)\W*")
SAMPLE_ROWS = 5000


class DiceLog(NamedTuple):
    """The throws that were read from a dice file, and how they were read."""

    values: bytes
    """The throws as indexes into THROWS if `has_faces` is set, and otherwise as totals."""
    has_faces: bool
    source: str
    """Text that says where the rolls were found, such as "from column 2" or "line by line"."""
    passed_over: Sequence[NumberedLine]
    is_newest_first: bool
    """Whether the file lists the newest throw first. `values` always has the oldest first."""


def rows_to_columns(headings: Sequence[str], rows: Sequence[SheetRow]) -> list[SheetColumn]:
    """Return the rows' cells as columns."""
    cells = ([_cell(row, at) for _, row in rows] for at in range(len(headings)))
    return [SheetColumn(at, headings[at], each if any(each) else ()) for at, each in enumerate(cells)]


def _cell(row: list[str], at: int) -> str:
    return row[at].strip() if at < len(row) else ""


def read_sheet(sheet: Sheet, wanted: str | None, names: Sequence[str]) -> DiceLog | None:
    """Read the throws from a sheet. Return None if it turns out not to be a table of throws."""
    columns = rows_to_columns(sheet.headings, list(islice(sheet.rows(), SAMPLE_ROWS)))
    try:
        chosen = columns_by_name(columns, names, wanted) if names else choose_throw_columns(columns, wanted)
        if not chosen and sheet.is_json:
            raise UnreadableDiceFile(
                "none of the JSON fields seems to hold rolls. Name one or two fields with --dice-columns."
            )
        return (
            read_throws_from_rows(sheet, columns, chosen)
            if chosen and (sheet.is_certain or chosen.dice or names)
            else None
        )
    except UnreadableDiceFile:
        if sheet.is_certain or re.search(r"(?i)dic?e|\bd1", " ".join(sheet.headings)):
            raise
        return None


def read_throws_from_rows(sheet: Sheet, columns: Sequence[SheetColumn], chosen: ThrowColumns) -> DiceLog:
    """Read a throw from the chosen columns of every row. Raise UnreadableDiceFile if any row is bad."""
    read = [*chosen.dice, *(column for column, _ in chosen.throws)]
    others = [column for column in columns if column not in read]
    counter, readings = (
        next((each for each in others if each.numbering_direction), None),
        tuple(r for _, r in chosen.throws),
    )
    faults, values, summary = LineErrors("record" if sheet.is_json else "line"), bytearray(), list[NumberedLine]()
    for line in sheet.above:
        try:
            check_line_is_skippable_title(line.text)
        except BadThrow as misfit:
            faults.add(line.number, misfit)
    for number, row in sheet.rows():
        try:
            if counter and LETTER_PATTERN.match(_cell(row, counter.at)):
                summary.append(NumberedLine(number, ", ".join(filter(None, row))))
                continue
            while summary:  # it was not at the end, after all
                line = summary.pop()
                faults.add(line.number, BadThrow(f"{quoted(line.text)} has a word where the other rows have a number"))
            if len(row) > len(columns) and any(cell.strip()[:1] not in ("", "#") for cell in row[len(columns) :]):
                raise BadThrow("this row has more cells than the header", "Put quotes around any cell with a comma.")
            if others and not counter and _SUMMARY.fullmatch(_cell(row, others[0].at)):
                raise BadThrow("this seems to be a summary, not a roll")
            values.append(_throw_in(readings, *[_cell(row, column.at) for column in read]))
        except BadThrow as misfit:
            faults.add(number, misfit)
    faults.raise_if_any()
    if not values:
        raise UnreadableDiceFile("this file has a header but no rolls. Add a row for each roll.")
    is_reversed = is_newest_first(others)
    throws = bytes(values[::-1] if is_reversed else values)
    has_faces = bool(chosen.dice) or readings[0] != "totals"
    return DiceLog(throws, has_faces, f"from {join_words(read)}", [*sheet.above, *summary], is_reversed)


@lru_cache(maxsize=4096)
def _throw_in(readings: tuple[DiceFormat, ...], *cells: str) -> int:
    """Return the roll in one row of a dice file, or raise BadThrow if its cells disagree.

    `cells` starts with the two dice, if they have columns. The remaining cells are in the formats in `readings`.
    """
    dice = cells[: len(cells) - len(readings)]
    said = [(throw_index(*(_one(scan_cell(cell).values, cell) for cell in dice)), True)] if dice else []
    for cell, reading in zip(cells[len(dice) :], readings, strict=True):
        if cell or not said:
            said.append((_one(numbers_to_throws(scan_cell(cell), reading), cell), reading != "totals"))
    (value, has_faces), *others = said
    for other, other_has_faces in others:
        if has_faces and not other_has_faces:
            check_total(*THROWS[value].faces, other)
        elif other != value and not (has_faces and THROWS[other].faces == THROWS[value].faces):
            raise BadThrow("two columns give different rolls", "Fix the row, or choose one column with --dice-columns.")
    return value


def _one(values: bytes, cell: str) -> int:
    if len(values) != 1:
        raise BadThrow(f"{quoted(cell)} is not a single roll or a single die")
    return values[0]
