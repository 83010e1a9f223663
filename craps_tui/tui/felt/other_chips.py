"""The small chips of other players and the crew, which are fitted around the player's own chips."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from textual.geometry import Region

from craps_tui.game.chips import chips_for
from craps_tui.game.seat import OTHER_POSITIONS
from craps_tui.rules.bet import Bet
from craps_tui.rules.catalog import LINE_BETS, BetId
from craps_tui.rules.money import Cents
from craps_tui.tui.felt.arrangement import draw_short_caption
from craps_tui.tui.felt.canvas import Sprite, TextRun, join_horizontally, join_vertically, text_sprite
from craps_tui.tui.felt.geometry import Cell, cells_of
from craps_tui.tui.felt.layout import ChipArea, FeltLayout
from craps_tui.tui.felt.pieces import CHIP_WIDTH, chip_row_sprite, rounded_label
from craps_tui.tui.felt.view import OtherPlayer
from craps_tui.tui.short_amounts import chip_label

PLAYER_SYMBOLS = "●o*"
"""The symbol for the player at each rail position, for a terminal without color."""
_WIDEST_PLACE, _STRIP = 10, 18
_INK = "crew"


class OtherPlayerBets(NamedTuple):
    """Another player's bets in one chip area."""

    position: int
    bets: tuple[BetId, ...]
    stakes: tuple[Cents, ...]


@lru_cache(maxsize=2)
def other_bets_by_area(
    layout: FeltLayout, others: tuple[OtherPlayer, ...]
) -> dict[ChipArea, tuple[OtherPlayerBets, ...]]:
    """Return the other players' bets, grouped by chip area."""
    found: dict[ChipArea, tuple[OtherPlayerBets, ...]] = {}
    for position, table in ((player.position, player.table) for player in others):
        for area in dict.fromkeys(
            layout.chip_areas_by_bet[bet.id] for bet in table.bets if bet.id in layout.chip_areas_by_bet
        ):
            bets = tuple(filter(table.stake, area.bets))
            found[area] = (*found.get(area, ()), OtherPlayerBets(position, bets, tuple(map(table.stake, bets))))
    return found


def player_name_style(position: int) -> str:
    """Return the style name for the name and dot of the player at a rail position."""
    return f"player-{position}"


def player_chip_style(position: int) -> str:
    """Return the style name for the chips of the player at a rail position."""
    return f"chip-of-{position}"


def player_dot(position: int, has_color: bool) -> Sprite:
    """Return the one-cell symbol for another player's chip."""
    return text_sprite("●" if has_color else PLAYER_SYMBOLS[position], player_name_style(position))


def other_player_chip(position: int, amount: Cents, has_color: bool) -> Sprite:
    """Return a small chip in another player's color. Without color, return their symbol and the amount."""
    if has_color:
        return rounded_label(chip_label(amount), player_chip_style(position))
    return join_horizontally(
        player_dot(position, has_color), text_sprite(chip_label(amount), player_name_style(position)), gap=0
    )


class OtherPlayerChipStyle(NamedTuple):
    """The options that decide how other players' chips are drawn."""

    has_color: bool
    is_by_hand: bool


class PositionedOtherPlayerBets(NamedTuple):
    """Another player's bets in one area, with the text runs that draw them."""

    holding: OtherPlayerBets
    marks: tuple[TextRun, ...]


@lru_cache(maxsize=256)
def free_cells(layout: FeltLayout, area: ChipArea) -> frozenset[Cell]:
    """Return the cells of an area where small chips may go, which are those clear of printed text and the dice."""
    margin = 1 if area.others_region.width > _STRIP else 0
    printed = (mark for zone in layout.zones.values() for mark in (*zone.printing, *zone.tally))
    regions = sorted(
        (mark.region for mark in printed if mark.region.overlaps(area.others_region)), key=lambda each: each.y
    )
    rows = (Region.from_union(list(row)).grow((0, margin, 0, margin)) for _, row in groupby(regions, lambda r: r.y))
    return frozenset(cells_of(area.others_region).difference(*map(cells_of, (*rows, layout.dice_margin))))


@lru_cache(maxsize=256)
def preferred_chip_cells(layout: FeltLayout, area: ChipArea) -> list[Cell]:
    """Return the preferred cell for each other player's chips in an area.

    The cells are to the left of the player's own chips, and as far apart as the printed text allows.
    """
    y = max(area.others_region.y, min(area.line, area.others_region.bottom - 1))
    if area.bets == ("pass-odds",):
        return [(x, y) for x, _ in preferred_chip_cells(layout, layout.chip_areas_by_bet["pass"])]
    yours = area.region.right - CHIP_WIDTH * (2 if area.bets[-1] in LINE_BETS else 1)  # leave room for odds
    free = {x for x, row in free_cells(layout, area) if row == y and x < yours}
    for width in range(_WIDEST_PLACE, 0, -1):
        starts: list[int] = []
        for x in sorted(free):
            if (not starts or x >= starts[-1] + width) and free.issuperset(range(x, x + width)):
                starts.append(x)
        if len(starts) >= len(OTHER_POSITIONS):
            return [(starts[at] + (1 if width > CHIP_WIDTH else 0), y) for at in (0, len(starts) // 2, -1)]
    return [(yours - len(OTHER_POSITIONS) + position, y) for position in OTHER_POSITIONS]


@lru_cache(maxsize=8)
def lay_out_other_players_chips(
    layout: FeltLayout,
    others: tuple[OtherPlayer, ...],
    taken: tuple[Region, ...],
    style: OtherPlayerChipStyle,
    but: ChipArea | None,
) -> list[PositionedOtherPlayerBets]:
    """Lay out the other players' chips, avoiding the `taken` regions. The area `but` is left empty."""
    return [
        tag
        for area, holdings in other_bets_by_area(layout, others).items()
        if area is not but
        for tag in _place_in_area(layout, area, holdings, tuple(filter(area.others_region.overlaps, taken)), style)
    ]


@lru_cache(maxsize=256)
def _place_in_area(
    layout: FeltLayout,
    area: ChipArea,
    holdings: tuple[OtherPlayerBets, ...],
    taken: tuple[Region, ...],
    style: OtherPlayerChipStyle,
) -> list[PositionedOtherPlayerBets]:
    """Lay out the other players' chips in one area. Every player gets a dot before any player gets an amount."""
    free = set(free_cells(layout, area)).difference(*map(cells_of, taken))
    homes: list[Cell] = []
    for holding in holdings[: len(free)]:
        x, y = preferred_chip_cells(layout, area)[holding.position]
        homes.append(min(free, key=lambda cell: (2 * abs(cell[0] - x) + 3 * abs(cell[1] - y), cell)))
        free.remove(homes[-1])
    # By hand, another player's stack in a number's box could be mistaken for the player's own.
    shows_amounts = not style.is_by_hand or area.others_region.width > _STRIP
    found = []
    for holding, home in zip(holdings, sorted(homes), strict=False):  # sorting keeps the players in rail order
        marks = player_dot(holding.position, style.has_color).at(*home)
        for sprite, x in _over(home[0], _in_full(holding, style)) if shows_amounts else ():
            drawn = sprite.at(x, home[1])
            needed = set().union(*(cells_of(mark.region) for mark in drawn)) - {home}
            either_side = {(side, home[1] + row) for side in (x - 1, x + sprite.width) for row in range(sprite.height)}
            if needed <= free and either_side.isdisjoint(homes):
                marks, free = drawn, free - needed - either_side
                break
        found.append(PositionedOtherPlayerBets(holding, tuple(marks)))
    return found


def _over(column: int, sprites: Iterable[Sprite]) -> Iterator[tuple[Sprite, int]]:
    """Yield each (sprite, x position) at which one of the sprites would overlap `column`, rightmost first."""
    return ((sprite, column - shift) for sprite in sprites for shift in range(sprite.width))


def _in_full(holding: OtherPlayerBets, style: OtherPlayerChipStyle) -> Iterator[Sprite]:
    """Yield the ways to draw another player's bets with their amounts, best first."""
    position, _, stakes = holding
    if style.is_by_hand:
        yield join_horizontally(
            player_dot(position, style.has_color),
            join_horizontally(*(chip_row_sprite(chips_for(stake)) for stake in stakes)),
            gap=0,
        )
        return
    chips = [other_player_chip(position, stake, style.has_color) for stake in stakes]
    yield join_horizontally(*chips, gap=0 if style.has_color else 1)
    yield join_vertically(*chips, centered=False)
    if style.has_color:
        bare = [text_sprite(chip_label(stake), player_chip_style(position)) for stake in stakes]
        yield join_horizontally(*bare)
        yield join_vertically(*bare, centered=False)


class CrewChip(NamedTuple):
    """The text runs that draw one of the crew's bets."""

    marks: Sequence[TextRun]
    shortened_captions: Sequence[TextRun] = ()
    """Marks that redraw the bet's cell with a shorter caption, if that was needed to make room."""


def crew_chip(amount: Cents, has_color: bool) -> Sprite:
    """Return a small chip in the crew's color. Without color, the amount starts with "c"."""
    return rounded_label(chip_label(amount) if has_color else f"c{chip_label(amount)}", _INK)


@lru_cache(maxsize=8)
def place_crew_chips(
    layout: FeltLayout, bets: tuple[Bet, ...], taken: tuple[Region, ...], has_color: bool
) -> list[CrewChip]:
    """Lay out the crew's bets on this panel near the player's own chips, avoiding the `taken` regions."""
    chips, blocked = [], set[Cell]().union(*map(cells_of, taken))
    for bet in bets:
        if area := layout.chip_areas_by_bet.get(bet.id):
            chips.append(_chip(layout, area, bet.stake, blocked, has_color))
            blocked.update(*(cells_of(mark.region) for mark in chips[-1].marks))
    return chips


def _chip(layout: FeltLayout, area: ChipArea, stake: Cents, blocked: set[Cell], has_color: bool) -> CrewChip:
    free = set(free_cells(layout, area)).union(cells_of(area.region)) - blocked
    small, dot = crew_chip(stake, has_color), text_sprite("●" if has_color else "c", _INK)
    printed = _printing(layout, area)
    gaps = cells_of(area.others_region).difference(printed, blocked, cells_of(layout.dice_margin))
    for sprite, room in ((rounded_label(f"crew {chip_label(stake)}", _INK), free), (small, free), (small, gaps)):
        if marks := _fit(sprite, area, room):
            return CrewChip(marks)
    if area.overflow:
        cell, caption = area.overflow
        if marks := _fit(small, area, cells_of(cell.shrink((0, 0, 0, len(caption)))) - blocked):
            return CrewChip(marks, draw_short_caption(cell, caption, area.line))
    # With no bare cell left, the dot may hide a letter or a hop's dash, but never a number.
    spare = {cell for cell, char in printed.items() if not char.isdigit()} - blocked
    return CrewChip(_fit(dot, area, free | gaps) or _fit(dot, area, spare) or dot.at(area.region.x, area.line))


def _printing(layout: FeltLayout, area: ChipArea) -> dict[Cell, str]:
    marks = (
        mark for zone in layout.zones.values() for mark in zone.printing if mark.region.overlaps(area.others_region)
    )
    return {(x, mark.y): char for mark in marks for x, char in enumerate(mark.text, mark.x)}


def _fit(sprite: Sprite, area: ChipArea, free: set[Cell]) -> list[TextRun]:
    """Return a sprite's text runs in the free cells nearest to the area's center, or nothing if it does not fit."""
    home = area.center_column - sprite.width // 2
    fits = [(x, y) for x, y in free if all((x + dx, y) in free for dx in range(sprite.width))]
    return sprite.at(*min(fits, key=lambda at: (abs(at[1] - area.line), abs(at[0] - home), at))) if fits else []
