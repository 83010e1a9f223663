"""The other players' bets, gathered by the area that they stand in."""

from functools import lru_cache
from typing import NamedTuple

from craps_tui.rules.catalogue import BetId
from craps_tui.rules.money import Cents
from craps_tui.tui.felt.layout import ChipArea, Layout
from craps_tui.tui.felt.view import OtherPlayer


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
