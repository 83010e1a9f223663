"""The player's bets as stacks of chips, fitted into their areas so that no amount is covered."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import Literal, NamedTuple

from textual.geometry import Region

from craps_tui.game.chips import Chips, cut_out
from craps_tui.rules import kinds
from craps_tui.rules.bet import Bet
from craps_tui.rules.catalog import ODDS_BEHIND, SPOTS, BetId, is_offered
from craps_tui.rules.money import DOLLAR, Cents
from craps_tui.rules.settlement import is_working
from craps_tui.rules.table import Table
from craps_tui.tui.felt.canvas import Mark, Sprite, beside, filled, stacked, text
from craps_tui.tui.felt.layout import ChipArea
from craps_tui.tui.felt.pieces import (
    DealerButton,
    bare_chip,
    button,
    count_tag,
    on_edge,
    result_tag,
    round_chip,
    small_chip,
    snug_chip,
    standing_on_edge,
    tallied,
)
from craps_tui.tui.felt.view import ByHand, FeltView
from craps_tui.tui.short_amounts import on_a_chip

_BUTTONS: dict[kinds.Kind, tuple[DealerButton, ...]] = {
    kinds.BUY: (DealerButton.BUY,),
    kinds.LAY: (DealerButton.LAY,),
    kinds.LOSE: (DealerButton.LOSE,),
}


class Stack(NamedTuple):
    """What stands at one bet's position. With neither a stake nor a result, it keeps the position free."""

    bet: BetId
    stake: Cents = 0
    buttons: tuple[DealerButton, ...] = ()
    result: Cents = 0
    chips: Chips = ()
    """The chips of a stack that is to be counted, and so does not show its amount."""
    is_cash: bool = False


def stacks_of(view: FeltView) -> dict[BetId, Stack]:
    """The stack at each position that has a bet or a result, or is kept for odds."""
    table, hand = view.table, view.by_hand
    stacks = {bet: Stack(bet, result=net) for bet, net in view.results.items()}
    for bet in table.bets:
        chips = _counted_out(bet, hand) if hand else ()
        stacks[bet.id] = Stack(bet.id, bet.stake, _buttons(bet, table), view.results.get(bet.id, 0), chips)
        odds = ODDS_BEHIND.get(bet.id)
        if odds and bet.spot.number and not hand and is_offered(SPOTS[odds], table.rules):
            stacks.setdefault(odds, Stack(odds))
    return stacks


def loose_stacks(hand: ByHand) -> dict[BetId, list[Stack]]:
    """The chips and cash that lie at each spot and are no bet."""
    loose = {
        bet: [Stack(bet, sum(chips), chips=chips) for chips in stacks if chips] for bet, stacks in hand.lying.items()
    }
    if hand.cash:
        loose["come"] = [Stack("come", hand.cash, is_cash=True)]
    return loose


def _counted_out(bet: Bet, hand: ByHand) -> Chips:
    """The chips that were set down, or the dealer's own if the bet has changed since."""
    chips = hand.stacks.get(bet.id, ())
    return chips if sum(chips) == bet.stake else cut_out(bet.stake)


def _buttons(bet: Bet, table: Table) -> tuple[DealerButton, ...]:
    buttons = _BUTTONS.get(bet.spot.kind, ())
    if bet.working is None:
        return buttons
    if not is_working(bet, table.state, table.rules):
        return DealerButton.OFF, *buttons
    return (DealerButton.ON, *buttons) if bet.working is True else buttons


_VACANCY = 10 * DOLLAR  # an empty odds position is as wide as a chip of this amount


class Piece(NamedTuple):
    stack: Stack
    region: Region
    marks: Sequence[Mark]


class Arrangement(NamedTuple):
    pieces: Sequence[Piece] = ()
    hidden: tuple[BetId, ...] = ()
    """The bets that found no room. The last piece is their count."""
    underlay: Sequence[Mark] = ()


class _Look(NamedTuple):
    chip: Callable[[Cents], Sprite]
    labels: Literal["above", "beside", "on"]
    """Where buttons and results go: above the chip, beside it, or on its upper rim."""
    is_padded: bool = True
    """Whether they have rounded ends."""


_BY_HAND: dict[Callable[[Cents], Sprite], Callable[[Chips], Sprite]]
_BY_HAND = {round_chip: standing_on_edge, snug_chip: standing_on_edge, small_chip: on_edge, bare_chip: tallied}
_RIMLESS = (snug_chip, bare_chip)  # their amounts can reach their edges
_LOOKS = (
    _Look(round_chip, "above"),
    _Look(round_chip, "beside"),
    _Look(round_chip, "beside", is_padded=False),
    _Look(round_chip, "on"),
    _Look(snug_chip, "above", is_padded=False),
    _Look(small_chip, "above"),
    _Look(small_chip, "beside", is_padded=False),
    _Look(bare_chip, "above", is_padded=False),
    _Look(bare_chip, "beside", is_padded=False),
)


@lru_cache(maxsize=512)
def arrange(area: ChipArea, stacks: tuple[Stack, ...]) -> Arrangement:
    for wanted in _ever_plainer(stacks):
        if (pieces := _fit(area.region, area.line, wanted)) is not None:
            return Arrangement(_anchored(area, pieces))
        if area.overflow:
            cell, caption = area.overflow
            if pieces := _fit(cell.shrink((0, 0, 0, len(caption) + 1)), area.line, wanted):
                return Arrangement(pieces, underlay=short_caption(cell, caption, area.line))
    stacks = tuple(stack._replace(result=0) for stack in stacks if stack.stake)
    for count in range(1, len(stacks) + 1):
        for tag in (count_tag(count), count_tag(count, is_short=True)):
            if pieces := _fit(area.region, area.line, stacks[count:], (Stack(stacks[count - 1].bet), tag)):
                return Arrangement(pieces, tuple(stack.bet for stack in stacks[:count]))
    raise AssertionError(f"{area} has no room even for a count")


def short_caption(cell: Region, caption: str, line: int) -> list[Mark]:
    """A cell wiped, and printed again with only this at its left."""
    return [*filled(cell, "plain"), Mark(cell.x, line, caption, "lettering")]


def _anchored(area: ChipArea, pieces: list[Piece]) -> list[Piece]:
    """Pieces moved left from the right end, until the last bet's chip is on the area's anchor."""
    if area.anchor is None or not pieces:
        return pieces
    chip = [mark.region for mark in pieces[0].marks if mark.ink.startswith("chip")]
    x, _, width, _ = Region.from_union(chip) if chip else pieces[0].region
    spare = min(x - 1, *(piece.region.x for piece in pieces)) - area.region.x  # the first cell is for clicking a Buy
    shift = max(min(x + width // 2 - area.anchor, spare), 0)
    return [
        Piece(stack, region.translate((-shift, 0)), [mark._replace(x=mark.x - shift) for mark in marks])
        for stack, region, marks in pieces
    ]


def _ever_plainer(stacks: tuple[Stack, ...]) -> Iterator[tuple[Stack, ...]]:
    """The stacks, with less and less to show. Empty positions give way first, then results, which the log has."""
    yield stacks
    yield tuple(stack for stack in stacks if stack.stake or stack.result)
    standing = tuple(stack._replace(result=0) for stack in stacks if stack.stake)
    if net := sum(stack.result for stack in stacks):
        yield (Stack(next(stack.bet for stack in stacks if stack.result), result=net), *standing)
    yield standing


def _fit(region: Region, line: int, stacks: Sequence[Stack], *more: tuple[Stack, Sprite]) -> list[Piece] | None:
    """The handsomest look that fits on one line, or else on several."""
    nearest = sorted(region.line_range, key=lambda y: abs(y - line))[1:]
    has_result = any(stack.stake and stack.result for stack in stacks)  # only a button is laid on a chip
    for other_rows, look in product(([], nearest), [look for look in _LOOKS if look.labels != "on" or not has_result]):
        drawn = [(stack, *_sprite(stack, look)) for stack in reversed(stacks)] + [(*each, 0) for each in more]
        can_wrap = all(sprite.height == 1 for _, sprite, _ in drawn)
        rows = [line, *other_rows] if can_wrap else [line]
        would_touch = look.chip in _RIMLESS or not (look.is_padded or all(stack.stake for stack in stacks))
        would_touch |= bool(more) or any(stack.chips for stack in stacks)
        if (pieces := _flow(region, rows, drawn, gap=1 if would_touch else 0)) is not None:
            return pieces
    return None


def _flow(region: Region, rows: list[int], drawn: Sequence[tuple[Stack, Sprite, int]], gap: int) -> list[Piece] | None:
    """Pieces laid from right to left, and row after row."""
    line, *other_rows = rows
    right, pieces = region.right, []
    for stack, sprite, amount_row in drawn:
        if right - sprite.width < region.x and other_rows:
            right, line = region.right, other_rows.pop(0)
        place = Region(right - sprite.width, line - amount_row, sprite.width, sprite.height)
        if not region.contains_region(place):
            return None
        pieces.append(Piece(stack, place, sprite.at(place.x, place.y)))
        right = place.x - gap
    return pieces


def _sprite(stack: Stack, look: _Look) -> tuple[Sprite, int]:
    """A stack, and which of its rows has the amount."""
    padded = look.is_padded
    if not stack.stake:
        sprite = result_tag(stack.result, padded) if stack.result else look.chip(_VACANCY)._replace(marks=())
        return sprite, sprite.height // 2
    if stack.is_cash:
        return stacked(text(on_a_chip(stack.stake).center(6), "face"), text(" CASH ", "face")), 0
    chip = _BY_HAND[look.chip](stack.chips) if stack.chips else look.chip(stack.stake)
    labels = [button(kind, padded) for kind in stack.buttons]
    if stack.result:
        labels.insert(0, result_tag(stack.result, padded))
    middle = chip.height // 2
    if not labels:
        return chip, middle
    if look.labels == "beside":
        column = stacked(*labels) if len(labels) <= chip.height else beside(*labels, gap=0)
        would_touch = stack.result and (look.chip in _RIMLESS or stack.chips)
        return beside(column, chip, gap=1 if would_touch else 0), middle
    if look.labels == "on":
        chip = Sprite(chip.width, 2, tuple(mark for mark in chip.at(0, -1) if mark.y >= 0))
        middle = 0
    return stacked(*labels, chip), len(labels) + middle
