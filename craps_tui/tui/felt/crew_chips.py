"""The crew's chips: small, in their own color, and as near to yours as there is bare felt."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Region

from craps_tui.rules.bet import Bet
from craps_tui.rules.money import Cents
from craps_tui.tui.felt.arrangement import short_caption
from craps_tui.tui.felt.canvas import Mark, Sprite, text
from craps_tui.tui.felt.geometry import Cell, cells_of
from craps_tui.tui.felt.layout import ChipArea, Layout
from craps_tui.tui.felt.other_chips import bare_felt
from craps_tui.tui.felt.pieces import lozenge
from craps_tui.tui.short_amounts import on_a_chip

_INK = "crew"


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
