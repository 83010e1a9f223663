"""A plan of the felt: the same data draws it, and answers clicks and arrow keys."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from typing import Literal

from textual.geometry import Offset, Region

from craps_tui.rules.catalogue import BetId
from craps_tui.tui.marks import Mark, centred

_UP, _DOWN, _LEFT, _RIGHT = 1, 2, 4, 8
_WALL = " │││─┘┐┤─└┌├─┴┬┼"


@dataclass(frozen=True, eq=False)
class Berth:
    """Where one bet sits."""

    bet: BetId
    region: Region
    """What a click hits, and what the selection lights."""
    slot: Region
    """The row that has its chips."""
    label: str = ""
    """Written in the slot, where it gives way to the chips."""
    lettering: tuple[Mark, ...] = ()
    look: Literal["inline", "beside", "centred", "shared"] = "inline"
    """`inline` chips go to the right edge, `beside` ones next to the label. `shared` is a bet and its odds."""
    progress: Offset | None = None
    """Where a side bet shows its numbers."""


@dataclass(eq=False)
class Plan:
    """One panel at one size. It is built up box by box, and then finished."""

    width: int
    height: int
    berths: dict[BetId, Berth] = field(default_factory=dict)
    lettering: list[Mark] = field(default_factory=list)
    puck: dict[int | None, Offset] = field(default_factory=dict)
    """The middle of the puck, for each point and for OFF."""
    numerals: dict[int, list[Mark]] = field(default_factory=dict)
    signpost: Region = field(default_factory=Region)
    """Where the money on the other panel is listed."""
    _walls: dict[int, list[int]] = field(default_factory=dict)

    def add(self, *berths: Berth) -> None:
        self.berths |= {berth.bet: berth for berth in berths}

    def box(self, left: int, top: int, right: int, bottom: int) -> Region:
        """Draw four walls, and return the inside."""
        for y in range(top, bottom + 1):
            row = self._walls.setdefault(y, [0] * self.width)
            for x in (left, right):
                row[x] |= (_UP if y > top else 0) | (_DOWN if y < bottom else 0)
            for x in range(left, right) if y in (top, bottom) else ():
                row[x] |= _RIGHT
                row[x + 1] |= _LEFT
        return Region(left + 1, top + 1, right - left - 1, bottom - top - 1)

    def finish(self) -> "Plan":
        walls = [Mark(0, y, "".join([_WALL[bits] for bits in row]), "wall") for y, row in self._walls.items()]
        self.lettering[:0] = walls
        return self

    def berth_at(self, x: int, y: int, shown: Callable[[BetId], bool]) -> BetId | None:
        # Odds lie within the region of their line bet, so the later berth wins.
        for berth in reversed(self.berths.values()):
            if berth.region.contains(x, y) and shown(berth.bet):
                return berth.bet
        # A click on a box's number means the Place bet, as a chip tossed there would.
        for number, marks in self.numerals.items():
            place = self.berths.get(f"place-{number}")
            if place and x in place.region.column_range and marks[0].y <= y < place.region.y:
                return place.bet
        return None

    def neighbour(self, bet: BetId, dx: int, dy: int, shown: Callable[[BetId], bool]) -> BetId:
        """The nearest spot in a direction, or the same one at the edge."""
        here = self._footprint(bet)

        def distances() -> Iterator[tuple[int, float, BetId]]:
            for other in filter(shown, self.berths):
                there = self._footprint(other)
                gap_x = max(there.x - here.right, here.x - there.right) + 1
                gap_y = max(there.y - here.bottom, here.y - there.bottom) + 1
                along, across = (gap_x, 12 * gap_y) if dx else (3 * gap_y, 4 * gap_x)
                (x, y), (from_x, from_y) = there.center, here.center
                if along > 0 and (x - from_x) * dx + (y - from_y) * dy > 0:
                    yield along + max(across, 0), abs(x - from_x) + abs(y - from_y), other

        return min(distances(), default=(0, 0, bet))[2]

    def _footprint(self, bet: BetId) -> Region:
        """A berth's region, short of any odds that lie within it."""
        region, odds = self.berths[bet].region, self.berths.get(f"{bet}-odds")
        if odds and region.overlaps(odds.region):
            return region._replace(width=odds.region.x - region.x)
        return region


def cuts(start: int, end: int, least: Sequence[int]) -> list[tuple[int, int]]:
    """Pairs of walls from `start` to `end`, with at least this much room inside each and the rest shared out."""
    spare, count = end - start - sum(least) - len(least), len(least)
    sizes = [size + 1 + spare * (at + 1) // count - spare * at // count for at, size in enumerate(least)]
    return list(pairwise(accumulate(sizes, initial=start)))


def tiles(region: Region, columns: int, rows: int) -> list[Region]:
    """A region cut into a grid of one height, row by row, with a column of space before each tile."""
    across = cuts(region.x, region.right - (region.width > 8 * columns), [0] * columns)
    height, spare = divmod(region.height, rows)
    tops = [region.y + spare // 2 + row * height for row in range(rows)]
    return [Region(left + 1, top, right - left - 1, height) for top in tops for left, right in across]


def row_of(region: Region, row: int) -> Region:
    return Region(region.x, region.y + row, region.width, 1)


def inline(bet: BetId, region: Region, label: str) -> Berth:
    """A label with its chips beside it."""
    return Berth(bet, region, row_of(region, (region.height - 1) // 2), label)


def titled(bet: BetId, region: Region, title: str, pays: str = "", ink: str = "title") -> Berth:
    """A title with its chips under it; on one row where there is only one."""
    if region.height < 2:
        return Berth(bet, region, region, title, look="beside")
    top = (region.height - 2) // 2
    text = f"{title} {pays}" if len(title) + len(pays) < region.width else title
    start = centred(region.x, region.width, region.y + top, text.rstrip(), "label")
    return Berth(bet, region, row_of(region, top + 1), "", (start, start._replace(text=title, ink=ink)), "centred")
