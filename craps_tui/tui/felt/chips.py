"""How a bet is drawn in its slot. Where room is short the label gives way first, and the stake last."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from craps_tui.rules.catalogue import SPOTS
from craps_tui.rules.money import Cents
from craps_tui.tui.felt.plan import Berth
from craps_tui.tui.marks import Mark, in_a_row, ink_of_chip, squeezed, squeezed_gain

Piece = tuple[str, str]


class Stack(NamedTuple):
    """What there is to show on one spot."""

    stake: Cents = 0
    standing: str = ""
    """ "off", "working" or nothing."""
    result: Cents = 0
    """What the latest roll won or lost here."""
    hits: frozenset[int] = frozenset()


NOTHING = Stack()


@lru_cache(maxsize=1024)
def berth_marks(berth: Berth, stack: Stack, is_open: bool) -> tuple[Mark, ...]:
    lettering = berth.lettering if is_open else tuple(mark._replace(ink="closed") for mark in berth.lettering)
    label = berth.label, "closed" if not is_open else "label" if berth.label.islower() else "spot"
    x, y, width, _ = berth.slot
    left, right = next((w for w in _wordings(label, stack, width) if _width(*w[0], *w[1]) <= width), ([], []))
    if berth.look in ("centred", "beside"):
        pieces = _spaced([*left, *right], width)
        marks = in_a_row(x + (width - _width(*pieces)) // 2 * (berth.look == "centred"), y, pieces)
    else:
        marks = in_a_row(x, y, _spaced(left, width - _width(*right))) + in_a_row(x + width - _width(*right), y, right)
    return (*lettering, *marks, *_progress(berth, stack))


def _wordings(label: Piece, stack: Stack, width: int) -> Iterator[tuple[list[Piece], list[Piece]]]:
    """What goes to the left and to the right of a slot, from the fullest form to the barest."""
    lit = "won" if stack.result > 0 else "lost"
    if not stack.stake:
        result = [(squeezed_gain(stack.result, width), lit)] if stack.result else []
        yield [label], [(f" {text} ", ink) for text, ink in result]
        yield [label], result
        yield [], result
        return
    ink = ink_of_chip(stack.stake)
    chip = squeezed(stack.stake, width)
    if stack.result:
        for gain in (f" {squeezed_gain(stack.result, width)} ", squeezed_gain(stack.result, width - len(chip))):
            for stake in (f" {chip} ", chip):
                yield [(gain, lit), *_tag(stack, short=True)], [(stake, ink)]
    # A box's small label can go, since its row says the same. A title such as HARD 10 has to stay.
    names = (
        (label[0], "") if label[0].islower() else (label[0], label[0].replace("HARD ", "H").replace("HORN HIGH ", "HH"))
    )
    for name in names:
        gap = (" " * (bool(name) + 1 if stack.standing else 0), "plain")
        for short in (False, True):
            for stake in (f" {chip} ", chip):
                yield [(name, label[1]), *_tag(stack, short), gap], [(stake, ink)]
    notes = [(names[1], label[1]), *_tag(stack, short=True)]
    yield notes, [(squeezed(stack.stake, width - _width(*notes)), ink)]
    tag = _tag(stack, short=True)
    yield [(text[:1], "tag") for text, _ in tag], [(squeezed(stack.stake, width - len(tag)), ink)]


def _tag(stack: Stack, short: bool) -> list[Piece]:
    return (
        [("ON" if short and stack.standing == "working" else stack.standing.upper(), "tag")] if stack.standing else []
    )


def _width(*pieces: Piece) -> int:
    return sum(len(text) for text, _ in pieces)


def _spaced(pieces: list[Piece], room: int) -> list[Piece]:
    """With a space between the pieces, if there is room."""
    said = [piece for piece in pieces if piece[0].strip()]
    spaced = [each for piece in said for each in ((" ", "plain"), piece)][1:]
    return spaced if _width(*spaced) <= room else said


def _progress(berth: Berth, stack: Stack) -> list[Mark]:
    if berth.progress is None:
        return []
    totals = SPOTS[berth.bet].totals
    return in_a_row(*berth.progress, ((f"[{n}]", "won") if n in stack.hits else (f" {n} ", "label") for n in totals))


@lru_cache(maxsize=256)
def shared_marks(berth: Berth, flat: Stack, odds: Stack) -> tuple[Mark, ...]:
    """A travelled bet and its odds on one row: `come$10+20`."""
    x, y, width, _ = berth.slot
    if not odds.stake:
        return berth_marks(berth, flat._replace(result=flat.result + odds.result), True)
    tag = _tag(odds, short=True)
    room = width - _width(*tag) - 1
    behind = squeezed(odds.stake, max(room - len(squeezed(flat.stake, room // 2)), room // 2) + 1).removeprefix("$")
    behind = behind if len(behind) <= room - 2 else squeezed(odds.stake, room // 2).removeprefix("$")
    chips = [
        (squeezed(flat.stake, room - len(behind)), ink_of_chip(flat.stake)),
        (f"+{behind}", ink_of_chip(odds.stake)),
    ]
    spare = width - _width(*chips, *tag)
    note = (squeezed_gain(flat.result + odds.result, spare), "won") if flat.result > 0 else (berth.label, "label")
    right = [*chips, *tag]
    return (*in_a_row(x, y, [note] if len(note[0]) <= spare else []), *in_a_row(x + spare, y, right))
