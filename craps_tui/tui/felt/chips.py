"""How a bet is drawn in its slot. Where room is short the label gives way first, and the stake last."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from craps_tui.rules.catalogue import SPOTS
from craps_tui.rules.money import Cents
from craps_tui.tui.felt.plan import Berth
from craps_tui.tui.marks import Mark, in_a_row, ink_of_chip, ink_of_result, squeezed, squeezed_gain

Piece = tuple[str, str]
"""Text and its ink."""
Form = tuple[list[Piece], list[Piece]]
"""What goes to the left of a slot, and to the right."""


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
    forms = _forms(label, stack, width)
    left, right = next(((left, right) for left, right in forms if _width(*left, *right) <= width), ([], []))
    if berth.look in ("centred", "beside"):
        pieces = _spaced([*left, *right], width)
        indent = (width - _width(*pieces)) // 2 if berth.look == "centred" else 0
        marks = in_a_row(x + indent, y, pieces)
    else:
        room = width - _width(*right)
        marks = in_a_row(x, y, _spaced(left, room)) + in_a_row(x + room, y, right)
    return (*lettering, *marks, *_progress(berth, stack))


def _forms(label: Piece, stack: Stack, width: int) -> Iterator[Form]:
    """The ways to fill a slot, from the fullest to the barest."""
    if not stack.stake:
        yield from _with_no_chips(label, stack.result, width)
        return
    if stack.result:
        yield from _with_the_result(stack, width)
    yield from _with_the_label(label, stack, width)


def _with_no_chips(label: Piece, result: Cents, width: int) -> Iterator[Form]:
    if not result:
        yield [label], []
        return
    gain, ink = squeezed_gain(result, width), ink_of_result(result)
    yield from (([label], [(text, ink)]) for text in _padded_or_not(gain))
    yield [], [(gain, ink)]


def _with_the_result(stack: Stack, width: int) -> Iterator[Form]:
    chip = squeezed(stack.stake, width)
    gains = f" {squeezed_gain(stack.result, width)} ", squeezed_gain(stack.result, width - len(chip))
    for gain, stake in product(gains, _padded_or_not(chip)):
        yield [(gain, ink_of_result(stack.result)), *_tag(stack, short=True)], [(stake, ink_of_chip(stack.stake))]


def _with_the_label(label: Piece, stack: Stack, width: int) -> Iterator[Form]:
    (name, name_ink), ink = label, ink_of_chip(stack.stake)
    # A box's small label can go, since its row says the same. A title such as HARD 10 has to stay.
    brief = "" if name.islower() else name.replace("HARD ", "H").replace("HORN HIGH ", "HH")
    for text, short, stake in product((name, brief), (False, True), _padded_or_not(squeezed(stack.stake, width))):
        around_the_tag = "" if not stack.standing else "  " if text else " "
        yield [(text, name_ink), *_tag(stack, short), (around_the_tag, "plain")], [(stake, ink)]
    tag = _tag(stack, short=True)
    for notes in ([(brief, name_ink), *tag], [(text[:1], "tag") for text, _ in tag]):
        yield notes, [(squeezed(stack.stake, width - _width(*notes)), ink)]


def _padded_or_not(text: str) -> tuple[str, str]:
    return f" {text} ", text


def _tag(stack: Stack, short: bool) -> list[Piece]:
    text = "ON" if short and stack.standing == "working" else stack.standing.upper()
    return [(text, "tag")] if text else []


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
    right = [*_flat_and_odds(flat.stake, odds.stake, width - _width(*tag)), *tag]
    spare = width - _width(*right)
    note = (squeezed_gain(flat.result + odds.result, spare), "won") if flat.result > 0 else (berth.label, "label")
    return (*in_a_row(x, y, [note] if _width(note) <= spare else []), *in_a_row(x + spare, y, right))


def _flat_and_odds(flat: Cents, odds: Cents, width: int) -> list[Piece]:
    """Each has half the room, and the odds may take what the flat bet leaves of its half."""
    room = width - len("+")
    for_odds = max(room - len(squeezed(flat, room // 2)), room // 2)
    behind = squeezed(odds, for_odds + len("$")).removeprefix("$")
    if len(behind) > room - len("$5"):
        behind = squeezed(odds, room // 2).removeprefix("$")
    return [(squeezed(flat, room - len(behind)), ink_of_chip(flat)), (f"+{behind}", ink_of_chip(odds))]
