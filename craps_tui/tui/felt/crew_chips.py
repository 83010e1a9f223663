"""The crew's chips: small, lettered as theirs, and as near to yours as there is bare felt."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from textual.geometry import Region

from craps_tui.rules.bet import Bet
from craps_tui.rules.money import Cents
from craps_tui.tui.felt.canvas import Mark, Sprite, text
from craps_tui.tui.felt.geometry import Cell, cells_of
from craps_tui.tui.felt.layout import ChipArea, Layout
from craps_tui.tui.felt.other_chips import bare_felt
from craps_tui.tui.felt.pieces import lozenge
from craps_tui.tui.short_amounts import on_a_chip

_INK = "crew"


@lru_cache(maxsize=8)
def crew_chips(layout: Layout, bets: tuple[Bet, ...], taken: tuple[Region, ...]) -> list[Mark]:
    """The chips of those bets that are on this panel, clear of what is taken."""
    marks: list[Mark] = []
    for bet in bets:
        if area := layout.area_of.get(bet.id):
            marks += _chip(layout, area, bet.stake, (*taken, *(mark.region for mark in marks)))
    return marks


def _chip(layout: Layout, area: ChipArea, stake: Cents, taken: Sequence[Region]) -> list[Mark]:
    free = set(bare_felt(layout, area)).union(cells_of(area.region)).difference(*map(cells_of, taken))
    for sprite in _sprites(stake):
        if fits := [(x, y) for x, y in free if all((x + dx, y) in free for dx in range(sprite.width))]:
            return sprite.at(*_nearest(fits, (area.home - sprite.width // 2, area.line)))
    # With no bare cell left, their mark goes on the line at the area's left.
    return text("c", _INK).at(area.region.x - 1, area.line)


def _nearest(cells: list[Cell], to: Cell) -> Cell:
    return min(cells, key=lambda cell: (abs(cell[1] - to[1]), abs(cell[0] - to[0]), cell))


def _sprites(stake: Cents) -> Iterator[Sprite]:
    """The ways to draw a stake, the plainest to read first."""
    amount = on_a_chip(stake).strip()
    yield lozenge(f"crew {amount}", _INK)
    yield from (text(label, _INK) for label in (f"crew {amount}", f"c{amount}", "c"))
