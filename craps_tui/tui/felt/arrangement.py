"""Fitting the player's stacks of chips into their areas of the felt, so that no amount is covered."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import Literal, NamedTuple

from textual.geometry import Region

from craps_tui.game.chips import Chips, chips_for
from craps_tui.rules import kinds
from craps_tui.rules.bet import Bet
from craps_tui.rules.catalog import ODDS_FOR_FLAT_BET, SPOTS, BetId, is_offered
from craps_tui.rules.money import DOLLAR, Cents
from craps_tui.rules.settlement import is_working
from craps_tui.rules.table import Table
from craps_tui.tui.felt.canvas import Sprite, TextRun, fill_region, join_horizontally, join_vertically, text_sprite
from craps_tui.tui.felt.layout import ChipArea
from craps_tui.tui.felt.pieces import (
    DealerButton,
    amount_only_chip,
    chip_count_sprite,
    chip_row_sprite,
    dealer_button_sprite,
    hidden_bets_label,
    narrow_round_chip,
    round_chip,
    small_chip,
    tall_chip_row_sprite,
    win_or_loss_label,
)
from craps_tui.tui.felt.view import ByHandChipsView, FeltView
from craps_tui.tui.short_amounts import chip_label

_BUTTONS: dict[kinds.BetKind, tuple[DealerButton, ...]] = {
    kinds.BUY: (DealerButton.BUY,),
    kinds.LAY: (DealerButton.LAY,),
    kinds.LOSE: (DealerButton.LOSE,),
}


class BetStack(NamedTuple):
    """The stack of chips to draw for one bet. An empty stack just reserves space."""

    bet: BetId
    stake: Cents = 0
    buttons: tuple[DealerButton, ...] = ()
    result: Cents = 0
    """What the bet won or lost on the latest roll."""
    chips: Chips = ()
    """The individual chips, when the player must count them. Such a stack does not show its amount."""
    is_cash: bool = False


def stacks_by_bet(view: FeltView) -> dict[BetId, BetStack]:
    """Return the stack to draw for each bet that is up or was just decided, plus empty stacks where odds could go."""
    table, hand = view.table, view.by_hand
    stacks = {bet: BetStack(bet, result=net) for bet, net in view.results.items()}
    for bet in table.bets:
        chips = _counted_out(bet, hand) if hand else ()
        stacks[bet.id] = BetStack(bet.id, bet.stake, _buttons(bet, table), view.results.get(bet.id, 0), chips)
        odds = ODDS_FOR_FLAT_BET.get(bet.id)
        if odds and bet.spot.number and not hand and is_offered(SPOTS[odds], table.rules):
            stacks.setdefault(odds, BetStack(odds))
    return stacks


def loose_stacks(hand: ByHandChipsView) -> dict[BetId, list[BetStack]]:
    """Return the chips and cash at each spot that are not part of a bet."""
    loose = {
        bet: [BetStack(bet, sum(chips), chips=chips) for chips in stacks if chips]
        for bet, stacks in hand.loose_stacks.items()
    }
    if hand.cash:
        loose["come"] = [BetStack("come", hand.cash, is_cash=True)]
    return loose


def _counted_out(bet: Bet, hand: ByHandChipsView) -> Chips:
    chips = hand.stacks.get(bet.id, ())
    return chips if sum(chips) == bet.stake else chips_for(bet.stake)


def _buttons(bet: Bet, table: Table) -> tuple[DealerButton, ...]:
    buttons = _BUTTONS.get(bet.spot.kind, ())
    if bet.working is None:
        return buttons
    if not is_working(bet, table.state, table.rules):
        return DealerButton.OFF, *buttons
    return (DealerButton.ON, *buttons) if bet.working is True else buttons


_EMPTY_ODDS_AMOUNT = 10 * DOLLAR  # an empty odds position is as wide as a chip of this amount


class PlacedStack(NamedTuple):
    """A stack with the region that it occupies and the text runs that draw it."""

    stack: BetStack
    region: Region
    marks: Sequence[TextRun]


class StackArrangement(NamedTuple):
    """The positions of all the chip stacks in one area of the felt."""

    pieces: Sequence[PlacedStack] = ()
    hidden: tuple[BetId, ...] = ()
    """The bets that did not fit. If there are any, the last piece shows how many."""
    shortened_captions: Sequence[TextRun] = ()
    """Marks that redraw the area with a shorter caption, to make room for the chips."""


class _StackStyle(NamedTuple):
    chip: Callable[[Cents], Sprite]
    labels: Literal["above", "beside", "on"]
    """Where buttons and results go: above the chip, beside it, or on its upper rim."""
    is_padded: bool = True
    """Whether the labels have rounded ends."""


_BY_HAND: dict[Callable[[Cents], Sprite], Callable[[Chips], Sprite]]
_BY_HAND = {
    round_chip: tall_chip_row_sprite,
    narrow_round_chip: tall_chip_row_sprite,
    small_chip: chip_row_sprite,
    amount_only_chip: chip_count_sprite,
}
_RIMLESS = (narrow_round_chip, amount_only_chip)  # their amounts can reach their edges
_STACK_STYLES = (
    _StackStyle(round_chip, "above"),
    _StackStyle(round_chip, "beside"),
    _StackStyle(round_chip, "beside", is_padded=False),
    _StackStyle(round_chip, "on"),
    _StackStyle(narrow_round_chip, "above", is_padded=False),
    _StackStyle(small_chip, "above"),
    _StackStyle(small_chip, "beside", is_padded=False),
    _StackStyle(amount_only_chip, "above", is_padded=False),
    _StackStyle(amount_only_chip, "beside", is_padded=False),
)


@lru_cache(maxsize=512)
def arrange_stacks(area: ChipArea, stacks: tuple[BetStack, ...]) -> StackArrangement:
    """Fit stacks into an area. If they don't fit, draw them smaller, then drop details, and finally hide some."""
    for wanted in _with_less_detail(stacks):
        if (pieces := _fit(area.region, area.line, wanted)) is not None:
            return StackArrangement(_anchored(area, pieces))
        if area.overflow:
            cell, caption = area.overflow
            if pieces := _fit(cell.shrink((0, 0, 0, len(caption) + 1)), area.line, wanted):
                return StackArrangement(pieces, shortened_captions=draw_short_caption(cell, caption, area.line))
    stacks = tuple(stack._replace(result=0) for stack in stacks if stack.stake)
    for count in range(1, len(stacks) + 1):
        for tag in (hidden_bets_label(count), hidden_bets_label(count, is_short=True)):
            if pieces := _fit(area.region, area.line, stacks[count:], (BetStack(stacks[count - 1].bet), tag)):
                return StackArrangement(pieces, tuple(stack.bet for stack in stacks[:count]))
    raise AssertionError(f"{area} has no room even for a count")


def draw_short_caption(cell: Region, caption: str, line: int) -> list[TextRun]:
    """Return the text runs that erase a cell and print a short caption at its left."""
    return [*fill_region(cell, "plain"), TextRun(cell.x, line, caption, "lettering")]


def _anchored(area: ChipArea, pieces: list[PlacedStack]) -> list[PlacedStack]:
    """Shift the stacks left so that the last bet's chip is as close as possible to the area's `anchor` column."""
    if area.anchor is None or not pieces:
        return pieces
    chip = [mark.region for mark in pieces[0].marks if mark.ink.startswith("chip")]
    x, _, width, _ = Region.from_union(chip) if chip else pieces[0].region
    spare = min(x - 1, *(piece.region.x for piece in pieces)) - area.region.x  # the first cell is for clicking a Buy
    shift = max(min(x + width // 2 - area.anchor, spare), 0)
    return [
        PlacedStack(stack, region.translate((-shift, 0)), [mark._replace(x=mark.x - shift) for mark in marks])
        for stack, region, marks in pieces
    ]


def _with_less_detail(stacks: tuple[BetStack, ...]) -> Iterator[tuple[BetStack, ...]]:
    """Yield the stacks with less detail each time: first without the reserved spaces, then without the results."""
    yield stacks
    yield tuple(stack for stack in stacks if stack.stake or stack.result)
    standing = tuple(stack._replace(result=0) for stack in stacks if stack.stake)
    if net := sum(stack.result for stack in stacks):
        yield (BetStack(next(stack.bet for stack in stacks if stack.result), result=net), *standing)
    yield standing


def _fit(
    region: Region, line: int, stacks: Sequence[BetStack], *more: tuple[BetStack, Sprite]
) -> list[PlacedStack] | None:
    """Return the stacks placed in the best style that fits, preferring a single row. Return None if no style fits."""
    nearest = sorted(region.line_range, key=lambda y: abs(y - line))[1:]
    has_result = any(stack.stake and stack.result for stack in stacks)  # a result may not overlap a chip
    for other_rows, look in product(
        ([], nearest), [look for look in _STACK_STYLES if look.labels != "on" or not has_result]
    ):
        drawn = [(stack, *_sprite(stack, look)) for stack in reversed(stacks)] + [(*each, 0) for each in more]
        can_wrap = all(sprite.height == 1 for _, sprite, _ in drawn)
        rows = [line, *other_rows] if can_wrap else [line]
        would_touch = look.chip in _RIMLESS or not (look.is_padded or all(stack.stake for stack in stacks))
        would_touch |= bool(more) or any(stack.chips for stack in stacks)
        if (pieces := _flow(region, rows, drawn, gap=1 if would_touch else 0)) is not None:
            return pieces
    return None


def _flow(
    region: Region, rows: list[int], drawn: Sequence[tuple[BetStack, Sprite, int]], gap: int
) -> list[PlacedStack] | None:
    """Return the sprites placed from right to left, wrapping onto further rows. Return None if they don't fit."""
    line, *other_rows = rows
    right, pieces = region.right, []
    for stack, sprite, amount_row in drawn:
        if right - sprite.width < region.x and other_rows:
            right, line = region.right, other_rows.pop(0)
        place = Region(right - sprite.width, line - amount_row, sprite.width, sprite.height)
        if not region.contains_region(place):
            return None
        pieces.append(PlacedStack(stack, place, sprite.at(place.x, place.y)))
        right = place.x - gap
    return pieces


def _sprite(stack: BetStack, look: _StackStyle) -> tuple[Sprite, int]:
    """Return a stack's sprite, and the index of the row that shows its amount."""
    padded = look.is_padded
    if not stack.stake:
        sprite = (
            win_or_loss_label(stack.result, padded)
            if stack.result
            else look.chip(_EMPTY_ODDS_AMOUNT)._replace(marks=())
        )
        return sprite, sprite.height // 2
    if stack.is_cash:
        return join_vertically(text_sprite(chip_label(stack.stake).center(6), "face"), text_sprite(" CASH ", "face")), 0
    chip = _BY_HAND[look.chip](stack.chips) if stack.chips else look.chip(stack.stake)
    labels = [dealer_button_sprite(kind, padded) for kind in stack.buttons]
    if stack.result:
        labels.insert(0, win_or_loss_label(stack.result, padded))
    middle = chip.height // 2
    if not labels:
        return chip, middle
    if look.labels == "beside":
        column = join_vertically(*labels) if len(labels) <= chip.height else join_horizontally(*labels, gap=0)
        would_touch = stack.result and (look.chip in _RIMLESS or stack.chips)
        return join_horizontally(column, chip, gap=1 if would_touch else 0), middle
    if look.labels == "on":
        chip = Sprite(chip.width, 2, tuple(mark for mark in chip.at(0, -1) if mark.y >= 0))
        middle = 0
    return join_vertically(*labels, chip), len(labels) + middle
