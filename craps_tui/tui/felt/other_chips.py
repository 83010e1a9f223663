"""Other players' chips, drawn small in each player's color, or as a dot where there is no room."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from textual.geometry import Region

from craps_tui.game.chips import cut_out
from craps_tui.game.seat import OTHER_POSITIONS
from craps_tui.rules.bet import Bet
from craps_tui.rules.catalog import LINE_BETS, BetId
from craps_tui.rules.money import Cents
from craps_tui.tui.felt.arrangement import short_caption
from craps_tui.tui.felt.canvas import Mark, Sprite, beside, stacked, text
from craps_tui.tui.felt.geometry import Cell, cells_of
from craps_tui.tui.felt.layout import ChipArea, Layout
from craps_tui.tui.felt.pieces import CHIP_WIDTH, lozenge, on_edge
from craps_tui.tui.felt.view import OtherPlayer
from craps_tui.tui.short_amounts import on_a_chip

DOTS = "●o*"
"""Each position's mark, for a terminal without color."""
_WIDEST_PLACE, _STRIP = 10, 18
_INK = "crew"


class Holding(NamedTuple):
    """One player's bets in one area."""

    position: int
    bets: tuple[BetId, ...]
    stakes: tuple[Cents, ...]


@lru_cache(maxsize=2)
def holdings_by_area(layout: Layout, others: tuple[OtherPlayer, ...]) -> dict[ChipArea, tuple[Holding, ...]]:
    found: dict[ChipArea, tuple[Holding, ...]] = {}
    for position, table in ((player.position, player.table) for player in others):
        for area in dict.fromkeys(layout.area_of[bet.id] for bet in table.bets if bet.id in layout.area_of):
            bets = tuple(filter(table.stake, area.bets))
            found[area] = (*found.get(area, ()), Holding(position, bets, tuple(map(table.stake, bets))))
    return found


def ink_of(position: int) -> str:
    return f"player-{position}"


def chip_ink_of(position: int) -> str:
    return f"chip-of-{position}"


def dot(position: int, has_color: bool) -> Sprite:
    """A player's chip in one cell."""
    return text("●" if has_color else DOTS[position], ink_of(position))


def other_chip(position: int, amount: Cents, has_color: bool) -> Sprite:
    """A small chip in a player's color, or without color their mark and the amount."""
    if has_color:
        return lozenge(on_a_chip(amount), chip_ink_of(position))
    return beside(dot(position, has_color), text(on_a_chip(amount), ink_of(position)), gap=0)


class Manner(NamedTuple):
    """How other players' chips are drawn."""

    has_color: bool
    is_by_hand: bool


class Tag(NamedTuple):
    """A holding as it is drawn."""

    holding: Holding
    marks: tuple[Mark, ...]


@lru_cache(maxsize=256)
def bare_felt(layout: Layout, area: ChipArea) -> frozenset[Cell]:
    """The shared room, less what is printed there, the gaps inside that, and a cell all round the dice."""
    margin = 1 if area.shared.width > _STRIP else 0
    printed = (mark for zone in layout.zones.values() for mark in (*zone.printing, *zone.tally))
    regions = sorted((mark.region for mark in printed if mark.region.overlaps(area.shared)), key=lambda each: each.y)
    rows = (Region.from_union(list(row)).grow((0, margin, 0, margin)) for _, row in groupby(regions, lambda r: r.y))
    return frozenset(cells_of(area.shared).difference(*map(cells_of, (*rows, layout.round_the_dice))))


@lru_cache(maxsize=256)
def places(layout: Layout, area: ChipArea) -> list[Cell]:
    """Each position's cell, left of yours and spread as widely as the printing allows."""
    y = max(area.shared.y, min(area.line, area.shared.bottom - 1))
    if area.bets == ("pass-odds",):
        return [(x, y) for x, _ in places(layout, layout.area_of["pass"])]
    yours = area.region.right - CHIP_WIDTH * (2 if area.bets[-1] in LINE_BETS else 1)  # with odds, or that word
    free = {x for x, row in bare_felt(layout, area) if row == y and x < yours}
    for width in range(_WIDEST_PLACE, 0, -1):
        starts: list[int] = []
        for x in sorted(free):
            if (not starts or x >= starts[-1] + width) and free.issuperset(range(x, x + width)):
                starts.append(x)
        if len(starts) >= len(OTHER_POSITIONS):
            return [(starts[at] + (1 if width > CHIP_WIDTH else 0), y) for at in (0, len(starts) // 2, -1)]
    return [(yours - len(OTHER_POSITIONS) + position, y) for position in OTHER_POSITIONS]


@lru_cache(maxsize=8)
def tags(
    layout: Layout, others: tuple[OtherPlayer, ...], taken: tuple[Region, ...], manner: Manner, but: ChipArea | None
) -> list[Tag]:
    """Everyone's chips in every area but one, clear of what is taken."""
    return [
        tag
        for area, holdings in holdings_by_area(layout, others).items()
        if area is not but
        for tag in _tags_in(layout, area, holdings, tuple(filter(area.shared.overlaps, taken)), manner)
    ]


@lru_cache(maxsize=256)
def _tags_in(
    layout: Layout, area: ChipArea, holdings: tuple[Holding, ...], taken: tuple[Region, ...], manner: Manner
) -> list[Tag]:
    """One area's chips. Everyone gets a dot before anyone gets an amount."""
    free = set(bare_felt(layout, area)).difference(*map(cells_of, taken))
    homes: list[Cell] = []
    for holding in holdings[: len(free)]:
        x, y = places(layout, area)[holding.position]
        homes.append(min(free, key=lambda cell: (2 * abs(cell[0] - x) + 3 * abs(cell[1] - y), cell)))
        free.remove(homes[-1])
    # By hand, a stack in a box could be taken for yours.
    shows_amounts = not manner.is_by_hand or area.shared.width > _STRIP
    found = []
    for holding, home in zip(holdings, sorted(homes), strict=False):  # pushed aside, they still keep their order
        marks = dot(holding.position, manner.has_color).at(*home)
        for sprite, x in _over(home[0], _in_full(holding, manner)) if shows_amounts else ():
            drawn = sprite.at(x, home[1])
            needed = set().union(*(cells_of(mark.region) for mark in drawn)) - {home}
            either_side = {(side, home[1] + row) for side in (x - 1, x + sprite.width) for row in range(sprite.height)}
            if needed <= free and either_side.isdisjoint(homes):
                marks, free = drawn, free - needed - either_side
                break
        found.append(Tag(holding, tuple(marks)))
    return found


def _over(column: int, sprites: Iterable[Sprite]) -> Iterator[tuple[Sprite, int]]:
    """Each sprite with each left edge at which it covers a column, the rightmost first."""
    return ((sprite, column - shift) for sprite in sprites for shift in range(sprite.width))


def _in_full(holding: Holding, manner: Manner) -> Iterator[Sprite]:
    """The ways to draw a holding with its amounts, the handsomest first."""
    position, _, stakes = holding
    if manner.is_by_hand:
        yield beside(dot(position, manner.has_color), beside(*(on_edge(cut_out(stake)) for stake in stakes)), gap=0)
        return
    chips = [other_chip(position, stake, manner.has_color) for stake in stakes]
    yield beside(*chips, gap=0 if manner.has_color else 1)
    yield stacked(*chips, centered=False)
    if manner.has_color:
        bare = [text(on_a_chip(stake), chip_ink_of(position)) for stake in stakes]
        yield beside(*bare)
        yield stacked(*bare, centered=False)


class CrewChip(NamedTuple):
    marks: Sequence[Mark]
    underlay: Sequence[Mark] = ()
    """Its cell with a shorter caption, where that made the room."""


def crew_chip(amount: Cents, has_color: bool) -> Sprite:
    """A small chip in the crew's color, or without color their mark and the amount."""
    return lozenge(on_a_chip(amount) if has_color else f"c{on_a_chip(amount)}", _INK)


@lru_cache(maxsize=8)
def crew_chips(layout: Layout, bets: tuple[Bet, ...], taken: tuple[Region, ...], has_color: bool) -> list[CrewChip]:
    """The chips of those bets that are on this panel, clear of what is taken."""
    chips, blocked = [], set[Cell]().union(*map(cells_of, taken))
    for bet in bets:
        if area := layout.area_of.get(bet.id):
            chips.append(_chip(layout, area, bet.stake, blocked, has_color))
            blocked.update(*(cells_of(mark.region) for mark in chips[-1].marks))
    return chips


def _chip(layout: Layout, area: ChipArea, stake: Cents, blocked: set[Cell], has_color: bool) -> CrewChip:
    free = set(bare_felt(layout, area)).union(cells_of(area.region)) - blocked
    small, dot = crew_chip(stake, has_color), text("●" if has_color else "c", _INK)
    printed = _printing(layout, area)
    gaps = cells_of(area.shared).difference(printed, blocked, cells_of(layout.round_the_dice))
    for sprite, room in ((lozenge(f"crew {on_a_chip(stake)}", _INK), free), (small, free), (small, gaps)):
        if marks := _fit(sprite, area, room):
            return CrewChip(marks)
    if area.overflow:
        cell, caption = area.overflow
        if marks := _fit(small, area, cells_of(cell.shrink((0, 0, 0, len(caption)))) - blocked):
            return CrewChip(marks, short_caption(cell, caption, area.line))
    # With no bare cell left, the dot may hide a letter or a hop's dash, but never a number.
    spare = {cell for cell, char in printed.items() if not char.isdigit()} - blocked
    return CrewChip(_fit(dot, area, free | gaps) or _fit(dot, area, spare) or dot.at(area.region.x, area.line))


def _printing(layout: Layout, area: ChipArea) -> dict[Cell, str]:
    marks = (mark for zone in layout.zones.values() for mark in zone.printing if mark.region.overlaps(area.shared))
    return {(x, mark.y): char for mark in marks for x, char in enumerate(mark.text, mark.x)}


def _fit(sprite: Sprite, area: ChipArea, free: set[Cell]) -> list[Mark]:
    """A sprite in the free cells nearest to the area's home, or nothing if there is no room."""
    home = area.home - sprite.width // 2
    fits = [(x, y) for x, y in free if all((x + dx, y) in free for dx in range(sprite.width))]
    return sprite.at(*min(fits, key=lambda at: (abs(at[1] - area.line), abs(at[0] - home), at))) if fits else []
