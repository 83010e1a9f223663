"""Other players' chips: a dot at each one's position, with the amounts if there is room. They give way to all else."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from textual.geometry import Region

from craps_tui.play.chips import cut_out
from craps_tui.play.seat import OTHER_POSITIONS
from craps_tui.rules.catalogue import LINE_BETS, BetId
from craps_tui.rules.money import Cents
from craps_tui.tui.felt.canvas import Mark, Sprite, beside, text
from craps_tui.tui.felt.geometry import Cell, cells_of
from craps_tui.tui.felt.layout import ChipArea, Layout
from craps_tui.tui.felt.pieces import CHIP_WIDTH, chip_label, on_edge

DOTS = "●o*"
"""By position. They differ in shape, so that no colour is needed."""
_WIDEST_PLACE, _STRIP = 10, 18


def ink_of(position: int) -> str:
    return f"player-{position}"


class Holding(NamedTuple):
    """What one player has in one area."""

    position: int
    bets: tuple[BetId, ...]
    stakes: tuple[Cents, ...]


class Tag(NamedTuple):
    holding: Holding
    marks: tuple[Mark, ...]


@lru_cache(maxsize=256)
def _bare_felt(layout: Layout, area: ChipArea) -> frozenset[Cell]:
    """The shared room, less what is printed there and the gaps inside that."""
    margin = area.shared.width > _STRIP
    printed = (mark for zone in layout.zones.values() for mark in (*zone.printing, *zone.tally))
    regions = sorted((mark.region for mark in printed if mark.region.overlaps(area.shared)), key=lambda each: each.y)
    rows = (Region.from_union(list(row)).grow((0, margin, 0, margin)) for _, row in groupby(regions, lambda r: r.y))
    return frozenset(cells_of(area.shared).difference(*map(cells_of, rows)))


@lru_cache(maxsize=256)
def places(layout: Layout, area: ChipArea) -> list[Cell]:
    """Each position's cell, left of yours and spread as widely as the printing allows."""
    y = max(area.shared.y, min(area.line, area.shared.bottom - 1))
    if area.bets == ("pass-odds",):
        return [(x, y) for x, _ in places(layout, layout.area_of["pass"])]
    yours = area.region.right - CHIP_WIDTH * (2 if area.bets[-1] in LINE_BETS else 1)  # with odds, or that word
    free = {x for x, row in _bare_felt(layout, area) if row == y and x < yours}
    for width in range(_WIDEST_PLACE, 0, -1):
        starts: list[int] = []
        for x in sorted(free):
            if (not starts or x >= starts[-1] + width) and free.issuperset(range(x, x + width)):
                starts.append(x)
        if len(starts) >= len(OTHER_POSITIONS):
            return [(starts[at] + (width > CHIP_WIDTH), y) for at in (0, len(starts) // 2, -1)]
    return [(yours - len(OTHER_POSITIONS) + position, y) for position in OTHER_POSITIONS]


@lru_cache(maxsize=256)
def tags(
    layout: Layout, area: ChipArea, holdings: tuple[Holding, ...], taken: tuple[Region, ...], is_spelt: bool | None
) -> list[Tag]:
    """Everyone gets a dot before anyone gets an amount. Unless `is_spelt` is None, amounts are chips to count."""
    free = set(_bare_felt(layout, area)).difference(*map(cells_of, taken))
    dots: list[Cell] = []
    for holding in holdings[: len(free)]:
        x, y = places(layout, area)[holding.position]
        dots.append(min(free, key=lambda cell: (2 * abs(cell[0] - x) + 3 * abs(cell[1] - y), cell)))
        free.remove(dots[-1])
    found = []
    for holding, (x, y) in zip(holdings, sorted(dots), strict=False):  # pushed aside, they still keep their order
        ink = ink_of(holding.position)
        marks: tuple[Mark, ...] = (Mark(x, y, DOTS[holding.position], ink),)
        # In a box, a stack with no amount could be taken for yours.
        for sprite in _in_full(holding, is_spelt) if is_spelt is None or area.shared.width > _STRIP else ():
            drawn = tuple(sprite.at(x, y))
            needed = set().union(*(cells_of(mark.region) for mark in drawn)) - {(x, y)}
            if needed <= free and {(x - 1, y), (x + sprite.width, y)}.isdisjoint(dots):
                marks, free = drawn, free - needed
                break
        found.append(Tag(holding, marks))
    return found


def _in_full(holding: Holding, is_spelt: bool | None) -> Iterator[Sprite]:
    dot, ink = DOTS[holding.position], ink_of(holding.position)
    if is_spelt is not None:
        yield beside(text(dot, ink), beside(*(on_edge(cut_out(stake), is_spelt) for stake in holding.stakes)), gap=0)
        return
    first, *rest = map(chip_label, holding.stakes)
    for rows in ([" ".join([dot + first, *rest])], [dot + first, *(f" {label}" for label in rest)]):
        yield Sprite(len(rows[0]), len(rows), tuple(Mark(0, y, row, ink, paper="shade") for y, row in enumerate(rows)))
