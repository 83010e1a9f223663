"""The rail that bends round the table's corner, and the rack of chips in its groove."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from textual.geometry import Region

from craps_tui.rules.money import CHIPS, DOLLAR, Cents
from craps_tui.tui.felt.canvas import Mark, Pen, in_a_row
from craps_tui.tui.short_amounts import shortened

GROOVE = 24
_ON_EDGE = {100 * DOLLAR: "edge-100"}  # black would not show in the groove
_EIGHTHS = " ▁▂▃▄▅▆▇█"


class Rail(NamedTuple):
    cloth: Region
    """The felt inside it. The rail is to its left and below it."""
    side: int
    rows: int
    bend: int
    """How many rows the corner takes to turn."""
    rack_x: int
    """Where the player's groove begins."""

    def holds(self, x: int, y: int) -> bool:
        return y >= self.cloth.bottom or x < self.cloth.x

    def woodwork(self) -> Iterator[Mark]:
        cloth, left = self.cloth, self.cloth.x - self.side
        for y in range(cloth.bottom + self.rows):
            yield Mark(0, y, " " * left, "room")
            yield _wood(left, y, self.side + (cloth.width if y >= cloth.bottom else 0))
        yield from self._curve(cloth.x, cloth.bottom, self.bend, "rail")
        yield from self._curve(left, cloth.bottom + self.rows, self.bend + self.rows - 0.5, "room")

    def _curve(self, left: int, bottom: int, radius: float, outside: str) -> Iterator[Mark]:
        """What lies beyond a quarter circle, to an eighth of a cell. A cell is half as wide as it is tall."""
        for column in range(int(2 * radius)):
            height = radius - sqrt(radius**2 - (radius - (column + 0.5) / 2) ** 2)
            whole, part = divmod(round(8 * height), 8)
            for y in range(bottom - whole, bottom):
                yield _wood(left + column, y, 1) if outside == "rail" else Mark(left + column, y, " ", "room")
            if part:
                yield Mark(left + column, bottom - whole - 1, _EIGHTHS[part], outside, Pen.BLOCK)

    @lru_cache(maxsize=4)  # noqa: B019 - a Rail is a small value
    def rack(self, money: Cents) -> list[Mark]:
        """The player's chips on edge, with their name."""
        y, counts = self.cloth.bottom, [min(count, GROOVE) for count in colour_up(money)]
        while sum(counts) > GROOVE - 2:
            counts[counts.index(max(counts))] -= 1
        piles = [
            ("▊" * count, _ON_EDGE.get(chip, f"chip-{chip // DOLLAR}"))
            for chip, count in zip(CHIPS, counts, strict=True)
        ]
        marks = [Mark(self.rack_x, y, " " * GROOVE, "groove")]
        marks += [mark._replace(pen=Pen.BLOCK, paper="groove") for mark in in_a_row(self.rack_x + 1, y, piles)]
        if self.rows == 1:
            return [*marks, Mark(self.rack_x - 5, y, " You ", "lettering")]
        return [*marks, Mark(self.rack_x - 1, y + 1, f" You {shortened(money, 12)} ", "lettering")]


def _wood(x: int, y: int, width: int) -> Mark:
    """The grain is the wood's own colour, so it shows only where there is no colour."""
    return Mark(x, y, "░" * width, "grain", paper="rail")


def colour_up(rack: Cents) -> list[int]:
    """How many of each chip. Like a player, it keeps some small chips to bet with."""
    counts = []
    for chip, larger in pairwise(CHIPS):
        kept = rack % larger + (larger if rack >= larger and chip > DOLLAR else 0)
        counts.append(kept // chip)
        rack -= kept
    return [*counts, rack // CHIPS[-1]]
