"""From the chosen columns of each row to a throw."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from craps_tui.files.dice_files.columns import Column, ThrowColumns, choose, is_newest_first, named
from craps_tui.files.dice_files.faults import Faults, Line, Misfit, Unreadable
from craps_tui.files.dice_files.lines import LETTER, check_is_a_title
from craps_tui.files.dice_files.numbers import (
    Reading,
    check_total,
    place_of,
    read_as,
    scan_cell,
)
from craps_tui.files.dice_files.sheets import Row, Sheet
from craps_tui.rules.dice import THROWS
from craps_tui.rules.prose import listed, quoted

_SUMMARY = re.compile(r"(?i)\W*(average|avg|mean|median|(grand )?totals?|sum|count)\W*")
SAMPLE = 5000


class Log(NamedTuple):
    """What was read from a file of rolls, and how."""

    values: bytes
    """Places in THROWS, or totals."""
    has_faces: bool
    source: str
    """Where in the file they were."""
    passed_over: Sequence[Line]
    is_newest_first: bool
    """Whether the file has them in that order. `values` is always oldest first."""


def columns_of(headings: Sequence[str], rows: Sequence[Row]) -> list[Column]:
    cells = ([_cell(row, at) for _, row in rows] for at in range(len(headings)))
    return [Column(at, headings[at], each if any(each) else ()) for at, each in enumerate(cells)]


def _cell(row: list[str], at: int) -> str:
    return row[at].strip() if at < len(row) else ""


def read_sheet(sheet: Sheet, wanted: str | None, names: Sequence[str]) -> Log | None:
    columns = columns_of(sheet.headings, list(islice(sheet.rows(), SAMPLE)))
    try:
        chosen = named(columns, names, wanted) if names else choose(columns, wanted)
        if not chosen and sheet.is_json:
            raise Unreadable("no field of its records holds throws. Name one or two with --dice-columns A[,B].")
        return read_rows(sheet, columns, chosen) if chosen and (sheet.is_certain or chosen.dice or names) else None
    except Unreadable:
        if sheet.is_certain or re.search(r"(?i)dic?e|\bd1", " ".join(sheet.headings)):
            raise
        return None


def read_rows(sheet: Sheet, columns: Sequence[Column], chosen: ThrowColumns) -> Log:
    read = [*chosen.dice, *(column for column, _ in chosen.throws)]
    others = [column for column in columns if column not in read]
    counter, readings = next((each for each in others if each.counts), None), tuple(r for _, r in chosen.throws)
    faults, values, summary = Faults("record" if sheet.is_json else "line"), bytearray(), list[Line]()
    for line in sheet.above:
        try:
            check_is_a_title(line.text)
        except Misfit as misfit:
            faults.add(line.number, misfit)
    for number, row in sheet.rows():
        try:
            if counter and LETTER.match(_cell(row, counter.at)):
                summary.append(Line(number, ", ".join(filter(None, row))))
                continue
            while summary:  # it was not at the end, after all
                line = summary.pop()
                faults.add(line.number, Misfit(f"{quoted(line.text)} has a word where the other rows have a number"))
            if len(row) > len(columns) and any(cell.strip()[:1] not in ("", "#") for cell in row[len(columns) :]):
                raise Misfit("this row has more cells than the header", "Put quotes round any cell with a comma.")
            if others and not counter and _SUMMARY.fullmatch(_cell(row, others[0].at)):
                raise Misfit("this seems to be a summary, not a throw")
            values.append(_throw_in(readings, *[_cell(row, column.at) for column in read]))
        except Misfit as misfit:
            faults.add(number, misfit)
    faults.refuse_if_any()
    if not values:
        raise Unreadable("it has a header but no throws. Add a row for each throw.")
    is_reversed = is_newest_first(others)
    throws = bytes(values[::-1] if is_reversed else values)
    has_faces = bool(chosen.dice) or readings[0] != "totals"
    return Log(throws, has_faces, f"from {listed(read)}", [*sheet.above, *summary], is_reversed)


@lru_cache(maxsize=4096)
def _throw_in(readings: tuple[Reading, ...], *cells: str) -> int:
    """The throw that a row's cells agree on. They are two dice, if the file has those, and one for each reading."""
    dice = cells[: len(cells) - len(readings)]
    said = [(place_of(*(_one(scan_cell(cell).values, cell) for cell in dice)), True)] if dice else []
    for cell, reading in zip(cells[len(dice) :], readings, strict=True):
        if cell or not said:
            said.append((_one(read_as(scan_cell(cell), reading), cell), reading != "totals"))
    (value, has_faces), *others = said
    for other, other_has_faces in others:
        if has_faces and not other_has_faces:
            check_total(*THROWS[value].faces, other)
        elif other != value and not (has_faces and THROWS[other].faces == THROWS[value].faces):
            raise Misfit("two columns give different throws", "Correct it, or choose one with --dice-columns.")
    return value


def _one(values: bytes, cell: str) -> int:
    if len(values) != 1:
        raise Misfit(f"{quoted(cell)} is not one throw or one die")
    return values[0]
