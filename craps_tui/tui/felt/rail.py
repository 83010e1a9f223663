"""The rail that bends round the table's corner."""

from collections.abc import Iterator
from math import sqrt
from typing import NamedTuple

from textual.geometry import Region

from craps_tui.game.seat import OTHER_POSITIONS, YOU
from craps_tui.tui.felt.canvas import Mark, Pen

GROOVE = 24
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

    def place_of(self, position: int) -> Region:
        """A player's part of the rail."""
        if position == YOU:
            return Region(self.rack_x, self.cloth.bottom, GROOVE, self.rows)
        start = self.cloth.x + 2 * self.bend - 1
        width = (self.rack_x - start - (len(" You") if self.rows == 1 else 1)) // len(OTHER_POSITIONS)
        return Region(start + position * width, self.cloth.bottom, width, self.rows)


def _wood(x: int, y: int, width: int) -> Mark:
    """A length of rail. Its grain is the wood's own color, so it shows only where there is no color."""
    return Mark(x, y, "░" * width, "grain", paper="rail")
