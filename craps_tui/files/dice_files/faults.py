"""What can be wrong with a log, and how it is told."""

import re
from typing import NamedTuple

from craps_tui.rules.prose import quoted

MOST_LISTED = 10
EITHER_WAY = "these numbers could be pairs of dice or totals. Say which with --dice-format pairs|totals."
MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_WAS_A_PAIR = re.compile(
    rf"""(?ix) \W* ( 0?[1-6][-/.\ ]+{MONTH} | {MONTH}[-/.\ ]+0?[1-6]
    | 0?[1-6][-/.]0?[1-6][-/.]\d{{2,4}} | \d{{4}}-0[1-6]-0[1-6].* | 4\d{{4}} ) \W* """
)


class Unreadable(Exception):
    """The file cannot be read. The message has the cause and the way out."""


class Misfit(Exception):
    """One line or cell is not a throw. Whoever catches it knows the line."""

    def __init__(self, fault: str, way_out: str = "Correct the line, or put # before it.") -> None:
        super().__init__(fault)
        self.way_out = way_out


def cannot_read(text: str) -> Misfit:
    if _WAS_A_PAIR.fullmatch(text):
        fault = f"{quoted(text)} is a date: a spreadsheet turns a throw such as 5-4 into one"
        return Misfit(fault, "Enter the throws again in a column formatted as text, or give each die a column.")
    return Misfit(f"cannot read {quoted(text)} as throws")


class Line(NamedTuple):
    number: int
    text: str


class Faults:
    """Bad lines, gathered so that one refusal lists several."""

    def __init__(self, unit: str = "line") -> None:
        self._unit = unit
        self._found: list[tuple[int, Misfit]] = []

    def add(self, number: int, misfit: Misfit) -> None:
        self._found.append((number, misfit))
        if len(self._found) > MOST_LISTED:
            self.refuse_if_any()

    def refuse_if_any(self) -> None:
        if self._found:
            shown = sorted(self._found[:MOST_LISTED], key=lambda each: each[0])
            lines = [f"{self._unit} {number}: {misfit}." for number, misfit in shown]
            if len(self._found) > MOST_LISTED:
                lines.append("There are more.")
            raise Unreadable("\n".join([*lines, *dict.fromkeys(misfit.way_out for _, misfit in shown)]))
