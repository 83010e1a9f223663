"""The data for an empty felt at one size: what is printed, which bet each cell belongs to, and where chips go."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from typing import NamedTuple

from textual.geometry import NULL_REGION, Region

from craps_tui.rules.catalog import BetId
from craps_tui.tui.felt.canvas import TextRun
from craps_tui.tui.felt.geometry import Cell, Rail, Shape, cells_of, draw_outlines


class ClickableBetZone(NamedTuple):
    """The part of the felt where a click makes one bet, with the text that is printed there."""

    bet: BetId
    regions: tuple[Region, ...]
    printing: Sequence[TextRun] = ()
    name: str = ""
    """The name to show in the bet's outline, for a bet that has no printed name."""
    tally: Sequence[TextRun] = ()
    """The text runs for a side bet's numbers, which light up as they are rolled."""


class ChipArea(NamedTuple):
    """The space for the chips of one or more bets. Chips fill it from the right, and cover no printed number."""

    bets: tuple[BetId, ...]
    """The bets whose chips go here, from left to right."""
    region: Region
    line: int
    """The row that the chips' amounts are drawn on."""
    others_region: Region
    """Where other players' chips for these bets may go. It never overlaps that of another area."""
    bets_above: tuple[BetId, ...] = ()
    """The bets in the row above. While they have no chips, this area may use that row for buttons."""
    overflow: tuple[Region, str] | None = None
    """A larger region to use if the chips don't fit, and the shorter caption to print at its left."""
    anchor: int | None = None
    """The column to center the last bet's chip on, if possible. If it is None, chips go at the right end."""

    @property
    def center_column(self) -> int:
        """The column that a single chip is centered on."""
        return self.region.right - 3 if self.anchor is None else self.anchor


@dataclass(eq=False)
class FeltLayout:
    """The layout of an empty felt at one size, for either the main panel or the "more bets" panel."""

    rail: Rail
    shapes: list[Shape] = field(default_factory=list)
    printing: list[TextRun] = field(default_factory=list)
    """The printed text that does not belong to any one bet."""
    zones: dict[BetId, ClickableBetZone] = field(default_factory=dict)
    """Each bet's zone. Where two zones overlap, the one that was added later gets the click."""
    areas: list[ChipArea] = field(default_factory=list)
    puck_places: dict[int | None, Region] = field(default_factory=dict)
    """The region for the puck, by point. The key None is its place when it is OFF."""
    dice_lane: Region = NULL_REGION
    """The strip that the dice roll along. They stop at its left end."""
    dice_margin: Region = NULL_REGION
    """The region of the resting dice, with a margin of one cell."""
    banner_region: Region = NULL_REGION
    """Where a banner is drawn."""
    progress: Region = NULL_REGION
    """Where to show the progress of side bets that are on the other panel."""
    panel_link: Region = NULL_REGION
    """Where to draw the label that switches to the other panel."""

    def add(self, zone: ClickableBetZone, area: ChipArea | None = None) -> None:
        """Add a bet's clickable zone to the layout, along with its chip area if it does not share one."""
        self.zones[zone.bet] = zone
        if area:
            self.areas.append(area)

    @cached_property
    def backdrop(self) -> list[TextRun]:
        """The text runs that never change: the rail, the lines and the printed text."""
        printed = (mark for zone in self.zones.values() for mark in (*zone.printing, *zone.tally))
        return [*self.rail.draw_empty_rail(), *draw_outlines(self.shapes), *self.printing, *printed]

    @cached_property
    def chip_areas_by_bet(self) -> dict[BetId, ChipArea]:
        """The chip area of each bet on this panel."""
        return {bet: area for area in self.areas for bet in area.bets}

    @cached_property
    def _bets_by_cell(self) -> dict[Cell, BetId]:
        regions = ((zone.bet, region) for zone in self.zones.values() for region in zone.regions)
        return {cell: bet for bet, region in regions for cell in cells_of(region)}

    def bet_at(self, x: int, y: int) -> BetId | None:
        """Return the bet whose zone contains a cell, or None."""
        return self._bets_by_cell.get((x, y))


class ArrowKeyMap:
    """The position of each bet, for moving the selection with the arrow keys."""

    def __init__(self, areas: Iterable[ChipArea], is_a_stop: Callable[[BetId], bool]) -> None:
        self._stops = {
            bet: (area.region.right - 3 - at * min(area.region.width / 4, 4), area.line)
            for area in areas
            for at, bet in enumerate(filter(is_a_stop, reversed(area.bets)))
        }

    def neighbor(self, bet: BetId, dx: int, dy: int) -> BetId:
        """Return the nearest bet in a direction, or the same bet if there is none that way."""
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
