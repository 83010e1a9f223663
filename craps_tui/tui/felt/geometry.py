"""The felt's measurements: the rail, and how the terminal's rows and columns are divided among the betting areas."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from textual.geometry import Region, Size

from craps_tui.game.seat import OTHER_POSITIONS, YOU
from craps_tui.rules.house import HouseRules
from craps_tui.tui.felt.canvas import DrawMode, TextRun

RACK_WIDTH = 24
_EIGHTHS = " ▁▂▃▄▅▆▇█"
_UP, _DOWN, _LEFT, _RIGHT = 1, 2, 4, 8
_JOINTS = " │││─╯╮┤─╰╭├─┴┬┼"
Cell = tuple[int, int]
SMALLEST_FELT, LARGEST_FELT = Size(80, 17), Size(190, 39)
_ROOM_FOR_THREE = 66  # columns for three other players' racks, left of the player's own
_BOX_WIDTH = 11  # two round chips and a line
# Each band's smallest height, from the top of the felt to the rail. A "line" band is the row of a printed line.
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
    """The wooden rail along the left and bottom of the table, which holds the players' racks."""

    cloth: Region
    """The region of felt inside the rail."""
    side: int
    """The width of the rail's left side, in columns."""
    rows: int
    bend: int
    """The radius of the rail's corner, in rows."""
    rack_x: int
    """The column where the player's rack starts."""

    def contains(self, x: int, y: int) -> bool:
        """Return whether a cell is on the rail rather than on the felt."""
        return y >= self.cloth.bottom or x < self.cloth.x

    def draw_empty_rail(self) -> Iterator[TextRun]:
        """Yield the text runs for the empty rail."""
        cloth, left = self.cloth, self.cloth.x - self.side
        for y in range(cloth.bottom + self.rows):
            yield TextRun(0, y, " " * left, "room")
            yield _wood(left, y, self.side + (cloth.width if y >= cloth.bottom else 0))
        yield from self._curve(cloth.x, cloth.bottom, self.bend, "rail")
        yield from self._curve(left, cloth.bottom + self.rows, self.bend + self.rows - 0.5, "room")

    def _curve(self, left: int, bottom: int, radius: float, outside: str) -> Iterator[TextRun]:
        """Yield the text runs that fill the corner outside a quarter circle. A cell is half as wide as it is tall."""
        for column in range(int(2 * radius)):
            height = radius - sqrt(radius**2 - (radius - (column + 0.5) / 2) ** 2)
            whole, part = divmod(round(8 * height), 8)
            for y in range(bottom - whole, bottom):
                yield _wood(left + column, y, 1) if outside == "rail" else TextRun(left + column, y, " ", "room")
            if part:
                yield TextRun(left + column, bottom - whole - 1, _EIGHTHS[part], outside, DrawMode.BLOCK)

    def rack_region(self, position: int) -> Region:
        """Return the part of the rail that belongs to the player at a position."""
        if position == YOU:
            return Region(self.rack_x, self.cloth.bottom, RACK_WIDTH, self.rows)
        start = self.cloth.x + 2 * self.bend - 1
        width = (self.rack_x - start - (len(" You") if self.rows == 1 else 1)) // len(OTHER_POSITIONS)
        return Region(start + position * width, self.cloth.bottom, width, self.rows)


def _wood(x: int, y: int, width: int) -> TextRun:
    """Return a strip of the wooden rail. Its grain is visible only in a terminal without color."""
    return TextRun(x, y, "░" * width, "grain", paper="rail")


class Box(NamedTuple):
    """A rectangle outlined on the felt, given by the positions of its four sides."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def inside(self) -> Region:
        return Region.from_corners(self.left + 1, self.top + 1, self.right, self.bottom)


Shape = tuple[Box, ...]
"""An outline made of boxes that touch. Lines that the boxes share are not drawn."""


def allocate_space(least: Mapping[str, int], wishes: Iterable[Mapping[str, int]], room: int) -> dict[str, int]:
    """Divide `room` among named parts, and return the size of each.

    Each part starts at its size in `least`. Each set of increases in `wishes` is then applied, in order, if it fits.
    """
    sizes = dict(least)
    for wish in wishes:
        if sum(sizes.values()) + sum(wish.values()) <= room:
            sizes |= {name: sizes[name] + more for name, more in wish.items()}
    return sizes


def interpolate_size(width: int, at_widths: Mapping[int, int]) -> int:
    """Return a size for any terminal width, interpolated from the sizes at a few known widths."""
    for (narrow, small), (wide, big) in pairwise(at_widths.items()):
        if width <= wide:
            return small + (big - small) * max(width - narrow, 0) // (wide - narrow)
    return at_widths[max(at_widths)]


def split_evenly(start: int, end: int, count: int) -> list[tuple[int, int]]:
    """Return the (start, end) pairs that divide a span into `count` equal parts."""
    return list(pairwise(start + (end - start) * at // count for at in range(count + 1)))


def cells_of(region: Region) -> set[Cell]:
    """Return the (x, y) position of every cell in a region."""
    return {(x, y) for y in region.line_range for x in region.column_range}


def rightmost_columns(region: Region, width: int) -> Region:
    """Return the rightmost `width` columns of a region."""
    return Region(region.right - width, region.y, width, region.height)


def middle_row(region: Region) -> int:
    """Return a region's middle row, or the upper of its two middle rows."""
    return region.y + (region.height - 1) // 2


def draw_outlines(shapes: Iterable[Shape]) -> list[TextRun]:
    """Return the box-drawing text runs for some shapes, with their lines joined where they meet."""
    arms: dict[tuple[int, int], int] = defaultdict(int)
    for shape in shapes:
        strokes = Counter(stroke for box in shape for stroke in _strokes(box))
        for (x, y, across), count in strokes.items():
            if count == 1:  # a line that two boxes share is inside the shape
                arms[x, y] |= _RIGHT if across else _DOWN
                arms[(x + 1, y) if across else (x, y + 1)] |= _LEFT if across else _UP
    return list(_runs(sorted((y, x, _JOINTS[joint]) for (x, y), joint in arms.items())))


def _strokes(box: Box) -> Iterator[tuple[int, int, bool]]:
    yield from ((x, y, True) for y in (box.top, box.bottom) for x in range(box.left, box.right))
    yield from ((x, y, False) for x in (box.left, box.right) for y in range(box.top, box.bottom))


def _runs(cells: Sequence[tuple[int, int, str]]) -> Iterator[TextRun]:
    start = 0
    for end, (y, x, _) in enumerate(cells, 1):
        if end == len(cells) or cells[end][:2] != (y, x + 1):
            yield TextRun(cells[start][1], y, "".join(glyph for *_, glyph in cells[start:end]), "line")
            start = end


class FeltGrid(NamedTuple):
    """The named grid lines that the felt's boxes are drawn along, for one terminal size."""

    columns: dict[str, int]
    """The column of each vertical line, by name."""
    rows: dict[str, int]
    """The first row of each horizontal band, by name."""
    heights: dict[str, int]
    stickman: Box
    """The box that holds the center bets."""
    rail: Rail

    def box(self, left: str, top: str, right: str, bottom: str) -> Box:
        """Return the box between four named lines."""
        return Box(self.columns[left], self.rows[top], self.columns[right], self.rows[bottom])

    def region_between(self, left: int, right: int, first: str, last: str = "") -> Region:
        """Return the region between two columns, from the top of the strip named `first` to the bottom of `last`."""
        last = last or first
        return Region.from_corners(left + 1, self.rows[first], right, self.rows[last] + self.heights[last])


def build_felt_grid(size: Size, rules: HouseRules) -> FeltGrid:
    """Return the grid for a felt of this size, giving any spare rows to the areas that need them most."""
    least, wishes = _BANDS, _MORE_ROWS
    if rules.crapless:
        least = least | _WITHOUT_THE_BAR
        wishes = tuple(wish for wish in wishes if wish not in _NO_USE_WITHOUT_THE_BAR)
    heights = allocate_space(least, wishes, size.height)
    heights["apron"] += size.height - sum(heights.values())
    rows = {band: sum(list(heights.values())[:at]) for at, band in enumerate(heights)}

    width = min(size.width, LARGEST_FELT.width)
    margin = (size.width - width) // 2

    def across(small: int, middling: int, large: int) -> int:
        return interpolate_size(width, {80: small, 120: middling, 190: large})

    edge = margin + across(2, 5, 7)
    arm = edge + across(4, 5, 7)
    corner = across(7, 9, 11)
    boxes = arm if rules.crapless else arm + corner
    right = margin + width - 1 - across(0, 1, 1)
    center = right - interpolate_size(width, {80: 23, 120: 30, 160: 46, 190: 52})
    end = center - across(1, 3, 3)
    # The stickman's box is beside the numbers if that leaves them room, and otherwise under them.
    is_beside = end - boxes >= _BOX_WIDTH * len(rules.numbers)
    stickman = Box(center, 0 if is_beside else rows["come"], right, rows["rail"] - 1)
    columns = {"edge": edge, "arm": arm, "boxes": boxes, "big": arm + corner, "field": arm + 2 * corner}
    columns |= {"end": end, "boxes end": end if is_beside else right}

    side = across(1, 2, 3)
    cloth = Region.from_corners(margin + side, 0, size.width, rows["rail"])
    rack_x = max(end - RACK_WIDTH // 2 - 2, margin + min(width - RACK_WIDTH - 1, _ROOM_FOR_THREE))
    return FeltGrid(
        columns, rows, heights, stickman, Rail(cloth, side, heights["rail"], min(heights["apron"], 3) + 1, rack_x)
    )
