"""What a reader makes of a file."""

from typing import NamedTuple

from craps_tui.store.dice_files.numbers import Reading


class Findings(NamedTuple):
    values: bytes
    """Places in THROWS, or totals."""
    reading: Reading
    titles: int
    """How many lines of words were passed over."""


class Unreadable(Exception):
    """The file cannot be read; the message has the line or the cause."""


def at_line(number: int, fault: object, advice: str | None = None) -> Unreadable:
    return Unreadable(f"line {number}: {fault}. {advice or 'Correct it, or put # before it.'}")


def either_way() -> Unreadable:
    return Unreadable("these numbers could be pairs of dice or totals. Say which with --dice-format pairs|totals.")
