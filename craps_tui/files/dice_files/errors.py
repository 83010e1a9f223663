"""The errors that a dice file can have, and their messages."""

import re
from typing import NamedTuple

from craps_tui.rules.prose import quoted

MAX_ERRORS_LISTED = 10
PAIRS_OR_TOTALS_ERROR = (
    "these numbers could be pairs of dice or totals. Add --dice-format pairs or --dice-format totals."
)
MONTH_PATTERN = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_WAS_A_PAIR = re.compile(
    rf"""(?ix) \W* ( 0?[1-6][-/.\ ]+{MONTH_PATTERN} | {MONTH_PATTERN}[-/.\ ]+0?[1-6]
    | 0?[1-6][-/.]0?[1-6][-/.]\d{{2,4}} | \d{{4}}-0[1-6]-0[1-6].* | 4\d{{4}} ) \W* """
)


class UnreadableDiceFile(Exception):
    """The dice file cannot be read. The message gives the cause and the fix."""


class BadThrow(Exception):
    """One line or cell is not a throw. The code that catches this adds the line number."""

    def __init__(self, fault: str, way_out: str = "Fix the line, or put # in front of it to skip it.") -> None:
        super().__init__(fault)
        self.way_out = way_out


def bad_throw_error(text: str) -> BadThrow:
    """Return the error for text that is not a throw. It says so if a spreadsheet turned the throw into a date."""
    if _WAS_A_PAIR.fullmatch(text):
        fault = f"{quoted(text)} is a date. Spreadsheets often turn a roll like 5-4 into a date"
        return BadThrow(fault, "Enter the rolls again in a column formatted as text, or give each die a column.")
    return BadThrow(f"cannot read {quoted(text)} as a roll")


class NumberedLine(NamedTuple):
    """A line of a file, with its line number."""

    number: int
    text: str


class LineErrors:
    """A collection of bad lines, so that one error message can list several."""

    def __init__(self, unit: str = "line") -> None:
        self._unit = unit
        self._found: list[tuple[int, BadThrow]] = []

    def add(self, number: int, misfit: BadThrow) -> None:
        """Record a bad line. Raise UnreadableDiceFile at once if there are more than can be listed."""
        self._found.append((number, misfit))
        if len(self._found) > MAX_ERRORS_LISTED:
            self.raise_if_any()

    def raise_if_any(self) -> None:
        """Raise UnreadableDiceFile if any bad line was recorded."""
        if self._found:
            shown = sorted(self._found[:MAX_ERRORS_LISTED], key=lambda each: each[0])
            lines = [f"{self._unit} {number}: {misfit}." for number, misfit in shown]
            if len(self._found) > MAX_ERRORS_LISTED:
                lines.append("There are more errors after these.")
            raise UnreadableDiceFile("\n".join([*lines, *dict.fromkeys(misfit.way_out for _, misfit in shown)]))
