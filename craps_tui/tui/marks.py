"""A mark is a piece of text at a place, in a named ink. The inks' colours are in styles/inks.tcss."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len

from craps_tui.rules.money import CHIPS, DOLLAR, Cents, dollars

INKS = """
    accent key strong muted win loss coach alarm chosen
    wall title spot label closed tag number red lit lit-spot selected-spot won lost
    puck-on puck-off rim-on rim-off die die-edge
    chip-1 chip-5 chip-25 chip-100 chip-500 stack-1 stack-5 stack-25 stack-100 stack-500
"""


class Mark(NamedTuple):
    x: int
    y: int
    text: str
    ink: str = "plain"
    key: str = ""
    """The key that a click on it presses."""
    wash: bool = False
    """It colours the background and leaves the text."""


def centred(x: int, width: int, y: int, text: str, ink: str = "plain") -> Mark:
    return Mark(x + (width - len(text)) // 2, y, text, ink)


def in_a_row(x: int, y: int, pieces: Iterable[tuple[str, str]]) -> list[Mark]:
    """Pieces of text and ink, one after another."""
    marks = []
    for text, ink in pieces:
        if text:
            marks.append(Mark(x, y, text, ink))
        x += cell_len(text)
    return marks


def first_that_fits(width: int, *wordings: str) -> str:
    return next((text for text in wordings if cell_len(text) <= width), wordings[-1])


def ink_of_gain(amount: Cents) -> str:
    return "win" if amount > 0 else "loss" if amount < 0 else "muted"


def ink_of_result(result: Cents) -> str:
    """For a win or a loss on the felt."""
    return "won" if result > 0 else "lost"


def ink_of_chip(amount: Cents) -> str:
    """The colour of the largest chip in the amount."""
    return f"chip-{max(chip for chip in CHIPS if chip <= max(amount, DOLLAR)) // DOLLAR}"


@lru_cache(maxsize=256)
def squeezed(amount: Cents, width: int, sign: str = "") -> str:
    """An amount in as many digits as fit: `$1,250`, `$1250`, `1250`, `1.2k`, `1k`."""
    full, whole = dollars(abs(amount)), abs(amount) // DOLLAR
    if len(sign + full) <= width:
        return sign + full
    wordings = [full.replace(",", ""), full.replace(",", "")[1:], str(whole)]
    for size, letter in ((10**3, "k"), (10**6, "M"), (10**9, "B"), (10**12, "T")):
        if whole >= size // 10 and whole >= 1000:
            tenths = f"{whole * 10 // size / 10:g}".removeprefix("0")
            wordings += [f"${tenths}{letter}", f"{tenths}{letter}", *([f"{whole // size}{letter}"] * (whole >= size))]
    return first_that_fits(width, *(sign + text for text in wordings), min((sign + w for w in wordings), key=len))


def squeezed_gain(amount: Cents, width: int) -> str:
    return squeezed(amount, width, "+" if amount > 0 else "-" if amount < 0 else "")
