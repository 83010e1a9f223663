"""Fitting chips into their area, as a dealer tidies a crowded box: nothing ever covers an amount."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from textual.geometry import Region

from craps_tui.play.chips import Chips
from craps_tui.rules.catalogue import BetId
from craps_tui.rules.money import DOLLAR, Cents
from craps_tui.tui.felt.canvas import Mark, Sprite, beside, filled, stacked, text
from craps_tui.tui.felt.layout import ChipArea
from craps_tui.tui.felt.pieces import (
    bare_chip,
    button,
    on_edge,
    result_tag,
    round_chip,
    small_chip,
    standing_on_edge,
    tallied,
)
from craps_tui.tui.short_amounts import shortened

_VACANCY = 10 * DOLLAR  # an empty odds position is as wide as a chip of this amount


class Stack(NamedTuple):
    """What stands at one bet's position. With neither a stake nor a result, it keeps the position free."""

    bet: BetId
    stake: Cents = 0
    buttons: tuple[str, ...] = ()
    result: Cents = 0
    chips: Chips = ()
    """Where it is to be counted, and does not show its amount."""
    is_spelt: bool = False
    is_cash: bool = False


class Piece(NamedTuple):
    stack: Stack
    region: Region
    marks: Sequence[Mark]


class Arrangement(NamedTuple):
    pieces: Sequence[Piece] = ()
    hidden: tuple[BetId, ...] = ()
    """The bets that found no room. The last piece is their `+N`."""
    underlay: Sequence[Mark] = ()


class _Look(NamedTuple):
    chip: Callable[[Cents], Sprite]
    labels: str
    """Buttons and results go `above` the chip, `beside` it, or `on` its upper rim."""
    is_padded: bool = True
    """Whether they have rounded ends."""


_BY_COLOUR: dict[Callable[[Cents], Sprite], Callable[[Chips, bool], Sprite]]
_BY_COLOUR = {round_chip: standing_on_edge, small_chip: on_edge, bare_chip: tallied}
_LOOKS = (
    _Look(round_chip, "above"),
    _Look(round_chip, "beside"),
    _Look(round_chip, "beside", is_padded=False),
    _Look(round_chip, "on"),
    _Look(small_chip, "above"),
    _Look(small_chip, "beside", is_padded=False),
    _Look(bare_chip, "above", is_padded=False),
    _Look(bare_chip, "beside", is_padded=False),
)


@lru_cache(maxsize=512)
def arrange(area: ChipArea, stacks: tuple[Stack, ...]) -> Arrangement:
    for wanted in _ever_plainer(stacks):
        if (pieces := _fit(area.region, area.line, wanted)) is not None:
            return Arrangement(pieces)
        if area.overflow:
            cell, caption = area.overflow
            if pieces := _fit(cell.shrink((0, 0, 0, len(caption) + 1)), area.line, wanted):
                underlay = [*filled(cell, "plain"), Mark(cell.x, area.line, caption, "lettering")]
                return Arrangement(pieces, underlay=underlay)
    stacks = tuple(stack._replace(result=0) for stack in stacks if stack.stake)
    for count in range(1, len(stacks) + 1):
        more = text(f"+{count}", "button")
        if pieces := _fit(area.region, area.line, stacks[count:], (Stack(stacks[count - 1].bet), more)):
            return Arrangement(pieces, tuple(stack.bet for stack in stacks[:count]))
    raise AssertionError(f"{area} has no room even for a count")


def _ever_plainer(stacks: tuple[Stack, ...]) -> Iterator[tuple[Stack, ...]]:
    """Empty positions give way first, and then results, which the log has too."""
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
        would_touch = look.chip is bare_chip or not (look.is_padded or all(stack.stake for stack in stacks))
        would_touch |= any(stack.chips for stack in stacks)
        if (pieces := _flow(region, rows, drawn, gap=would_touch)) is not None:
            return pieces
    return None


def _flow(region: Region, rows: list[int], drawn: Sequence[tuple[Stack, Sprite, int]], gap: int) -> list[Piece] | None:
    """From right to left, and row after row."""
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
        return stacked(text(f" {shortened(stack.stake, 4)} ", "face"), text(" CASH ", "face")), 0
    chip = _BY_COLOUR[look.chip](stack.chips, stack.is_spelt) if stack.chips else look.chip(stack.stake)
    labels = [button(word, padded) for word in stack.buttons]
    labels[:0] = [result_tag(stack.result, padded)] if stack.result else []
    middle = chip.height // 2
    if not labels:
        return chip, middle
    if look.labels == "beside":
        column = stacked(*labels) if len(labels) <= chip.height else beside(*labels, gap=0)
        return beside(column, chip, gap=0), middle
    if look.labels == "on":
        chip = Sprite(chip.width, 2, tuple(mark for mark in chip.at(0, -1) if mark.y >= 0))
        middle = 0
    return stacked(*labels, chip), len(labels) + middle
