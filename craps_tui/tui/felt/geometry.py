"""The rail that bends round the table's corner."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from textual.geometry import Region, Size

from craps_tui.game.seat import OTHER_POSITIONS, YOU
from craps_tui.rules.house import HouseRules
from craps_tui.tui.felt.canvas import Mark, Pen

GROOVE = 24
_EIGHTHS = " ▁▂▃▄▅▆▇█"
_UP, _DOWN, _LEFT, _RIGHT = 1, 2, 4, 8
_JOINTS = " │││─╯╮┤─╰╭├─┴┬┼"
Cell = tuple[int, int]
SMALLEST, LARGEST = Size(80, 17), Size(190, 39)
_ROOM_FOR_THREE = 66  # other players, to the left of your rack
_BOX_WIDTH = 11  # two round chips and a line
# Rows from the far side to the rail. A band named for a line is that line's own row.
_BANDS = {
    "top": 1, "behind": 1, "back line": 0, "numeral": 1, "in box": 1, "above front": 0, "front line": 1,
    "below front": 0, "come": 3, "come line": 1, "field": 1, "field line": 1, "bar": 1, "bar line": 1,
    "pass": 1, "pass line": 1, "apron": 1, "rail": 1,
}  # fmt: skip
_WITHOUT_THE_BAR = {"field": 3, "field line": 0, "bar": 0}
_MORE_ROWS: tuple[dict[str, int], ...] = (
    {"numeral": 2},
    {"pass": 2},
    {"back line": 1},
    {"in box": 2},
    {"above front": 1, "below front": 1},
    {"field": 2},
    *({band: 1} for band in ("apron", "rail", "behind", "bar")),
    *({band: 1} for band in ("behind", "bar", "above front", "field", "come", "apron", "in box", "come", "apron")),
)
_NO_USE_WITHOUT_THE_BAR = ({"field": 2}, {"bar": 1})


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


class Box(NamedTuple):
    """The columns and rows that a rectangle's four lines are on."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def inside(self) -> Region:
        return Region.from_corners(self.left + 1, self.top + 1, self.right, self.bottom)


Shape = tuple[Box, ...]
"""An outline, made of boxes that touch."""


def spend(least: Mapping[str, int], wishes: Iterable[Mapping[str, int]], room: int) -> dict[str, int]:
    """Sizes that begin at their least. Each wish in turn is added to them, if all of it fits in the room."""
    sizes = dict(least)
    for wish in wishes:
        if sum(sizes.values()) + sum(wish.values()) <= room:
            sizes |= {name: sizes[name] + more for name, more in wish.items()}
    return sizes


def between(width: int, at_widths: Mapping[int, int]) -> int:
    """A size that is known at a few widths, at any width."""
    for (narrow, small), (wide, big) in pairwise(at_widths.items()):
        if width <= wide:
            return small + (big - small) * max(width - narrow, 0) // (wide - narrow)
    return at_widths[max(at_widths)]


def cuts(start: int, end: int, count: int) -> list[tuple[int, int]]:
    """Pairs of lines that part a span evenly."""
    return list(pairwise(start + (end - start) * at // count for at in range(count + 1)))


def cells_of(region: Region) -> set[Cell]:
    return {(x, y) for y in region.line_range for x in region.column_range}


def right_end(region: Region, width: int) -> Region:
    return Region(region.right - width, region.y, width, region.height)


def middle_row(region: Region) -> int:
    return region.y + (region.height - 1) // 2


def lines(shapes: Iterable[Shape]) -> list[Mark]:
    """The outlines of shapes, joined where they meet."""
    arms: dict[tuple[int, int], int] = defaultdict(int)
    for shape in shapes:
        strokes = Counter(stroke for box in shape for stroke in _strokes(box))
        for (x, y, across), count in strokes.items():
            if count == 1:  # one that two boxes share is inside the shape
                arms[x, y] |= _RIGHT if across else _DOWN
                arms[(x + 1, y) if across else (x, y + 1)] |= _LEFT if across else _UP
    return list(_runs(sorted((y, x, _JOINTS[joint]) for (x, y), joint in arms.items())))


def _strokes(box: Box) -> Iterator[tuple[int, int, bool]]:
    yield from ((x, y, True) for y in (box.top, box.bottom) for x in range(box.left, box.right))
    yield from ((x, y, False) for x in (box.left, box.right) for y in range(box.top, box.bottom))


def _runs(cells: Sequence[tuple[int, int, str]]) -> Iterator[Mark]:
    start = 0
    for end, (y, x, _) in enumerate(cells, 1):
        if end == len(cells) or cells[end][:2] != (y, x + 1):
            yield Mark(cells[start][1], y, "".join(glyph for *_, glyph in cells[start:end]), "line")
            start = end


class Grid(NamedTuple):
    columns: dict[str, int]
    """Where each upright line is."""
    rows: dict[str, int]
    """Where each band begins."""
    heights: dict[str, int]
    stickman: Box
    rail: Rail

    def box(self, left: str, top: str, right: str, bottom: str) -> Box:
        return Box(self.columns[left], self.rows[top], self.columns[right], self.rows[bottom])

    def band(self, left: int, right: int, first: str, last: str = "") -> Region:
        """What lies between two upright lines, from one band through another."""
        last = last or first
        return Region.from_corners(left + 1, self.rows[first], right, self.rows[last] + self.heights[last])


def grid_for(size: Size, rules: HouseRules) -> Grid:
    least, wishes = _BANDS, _MORE_ROWS
    if rules.crapless:
        least = least | _WITHOUT_THE_BAR
        wishes = tuple(wish for wish in wishes if wish not in _NO_USE_WITHOUT_THE_BAR)
    heights = spend(least, wishes, size.height)
    heights["apron"] += size.height - sum(heights.values())
    rows = {band: sum(list(heights.values())[:at]) for at, band in enumerate(heights)}

    width = min(size.width, LARGEST.width)
    margin = (size.width - width) // 2

    def across(small: int, middling: int, large: int) -> int:
        return between(width, {80: small, 120: middling, 190: large})

    edge = margin + across(2, 5, 7)
    arm = edge + across(4, 5, 7)
    corner = across(7, 9, 11)
    boxes = arm if rules.crapless else arm + corner
    right = margin + width - 1 - across(0, 1, 1)
    center = right - between(width, {80: 23, 120: 30, 160: 46, 190: 52})
    end = center - across(1, 3, 3)
    # The stickman's box is beside the numbers if that leaves them room, and otherwise under them.
    is_beside = end - boxes >= _BOX_WIDTH * len(rules.numbers)
    stickman = Box(center, 0 if is_beside else rows["come"], right, rows["rail"] - 1)
    columns = {"edge": edge, "arm": arm, "boxes": boxes, "big": arm + corner, "field": arm + 2 * corner}
    columns |= {"end": end, "boxes end": end if is_beside else right}

    side = across(1, 2, 3)
    cloth = Region.from_corners(margin + side, 0, size.width, rows["rail"])
    rack_x = max(end - GROOVE // 2 - 2, margin + min(width - GROOVE - 1, _ROOM_FOR_THREE))
    return Grid(
        columns, rows, heights, stickman, Rail(cloth, side, heights["rail"], min(heights["apron"], 3) + 1, rack_x)
    )
