"""From table units to cells. A table unit is the space between two named lines of the layout."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from textual.geometry import Region

from craps_tui.tui.felt.canvas import Mark

_UP, _DOWN, _LEFT, _RIGHT = 1, 2, 4, 8
_JOINTS = " │││─╯╮┤─╰╭├─┴┬┼"


class Box(NamedTuple):
    """The columns and rows that a rectangle's four lines are on."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def inside(self) -> Region:
        return Region.from_corners(self.left + 1, self.top + 1, self.right, self.bottom)


Cell = tuple[int, int]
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
