"""A layout at one size: what is printed, which bet owns each cell, and where the arrow keys lead."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from typing import NamedTuple

from textual.geometry import NULL_REGION, Region

from craps_tui.rules.catalog import BetId
from craps_tui.tui.felt.canvas import Mark
from craps_tui.tui.felt.geometry import Cell, Rail, Shape, cells_of, lines


class Zone(NamedTuple):
    """The part of the felt where a click means one bet."""

    bet: BetId
    regions: tuple[Region, ...]
    printing: Sequence[Mark] = ()
    name: str = ""
    """The name in its outline, if nothing is printed for it."""
    tally: Sequence[Mark] = ()
    """A side bet's numbers, which light up as they are rolled."""


class ChipArea(NamedTuple):
    """Room for the chips of some bets, which stand at its right end. It holds no number and no large letter."""

    bets: tuple[BetId, ...]
    """Its bets, from left to right."""
    region: Region
    line: int
    """The row that amounts are on."""
    shared: Region
    """Where other players' chips for these bets may stand. No two areas share a cell of it."""
    lender: tuple[BetId, ...] = ()
    """The bets of the row above, which is free for buttons while none of them has chips."""
    overflow: tuple[Region, str] | None = None
    """More room, at the cost of a printed word: the region, and the shorter caption to put at its left."""
    anchor: int | None = None
    """The column that the last bet's chip stands on, as nearly as there is room. With none, it is at the right end."""

    @property
    def home(self) -> int:
        """The column for the middle of a lone chip."""
        return self.region.right - 3 if self.anchor is None else self.anchor


@dataclass(eq=False)
class Layout:
    rail: Rail
    shapes: list[Shape] = field(default_factory=list)
    printing: list[Mark] = field(default_factory=list)
    """The printing that belongs to no one bet."""
    zones: dict[BetId, Zone] = field(default_factory=dict)
    """The zones by bet. Where two overlap, the later has the cell."""
    areas: list[ChipArea] = field(default_factory=list)
    puck_places: dict[int | None, Region] = field(default_factory=dict)
    """The puck's room, by the point."""
    dice_lane: Region = NULL_REGION
    """Where the dice stop: at its left end."""
    round_the_dice: Region = NULL_REGION
    """The dice at rest, and the cells that touch them."""
    plaque: Region = NULL_REGION
    """Room for a banner."""
    progress: Region = NULL_REGION
    """Room for the progress of side bets that are on the other panel."""
    signpost: Region = NULL_REGION
    """Room for the way to the other panel."""

    def add(self, zone: Zone, area: ChipArea | None = None) -> None:
        self.zones[zone.bet] = zone
        if area:
            self.areas.append(area)

    @cached_property
    def backdrop(self) -> list[Mark]:
        printed = (mark for zone in self.zones.values() for mark in (*zone.printing, *zone.tally))
        return [*self.rail.woodwork(), *lines(self.shapes), *self.printing, *printed]

    @cached_property
    def area_of(self) -> dict[BetId, ChipArea]:
        return {bet: area for area in self.areas for bet in area.bets}

    @cached_property
    def _bets_by_cell(self) -> dict[Cell, BetId]:
        regions = ((zone.bet, region) for zone in self.zones.values() for region in zone.regions)
        return {cell: bet for bet, region in regions for cell in cells_of(region)}

    def bet_at(self, x: int, y: int) -> BetId | None:
        return self._bets_by_cell.get((x, y))


class Arrows:
    """The stops of the arrow keys. The bets of one area stand in its order, whether or not they have chips."""

    def __init__(self, areas: Iterable[ChipArea], is_a_stop: Callable[[BetId], bool]) -> None:
        self._stops = {
            bet: (area.region.right - 3 - at * min(area.region.width / 4, 4), area.line)
            for area in areas
            for at, bet in enumerate(filter(is_a_stop, reversed(area.bets)))
        }

    def neighbor(self, bet: BetId, dx: int, dy: int) -> BetId:
        """The nearest stop in a direction, or the same one at the edge."""
        if bet not in self._stops:
            return next(iter(self._stops))
        x, y = self._stops[bet]

        def cost(other: BetId) -> float:
            across, down = self._stops[other][0] - x, self._stops[other][1] - y
            along = across * dx + down * dy
            if along <= 0:
                return inf
            return along + 10 * abs(down) if dx else 2 * along + abs(across)

        nearest = min(self._stops, key=cost)
        return nearest if cost(nearest) < inf else bet
