"""A roll as a short show: the dice tumble, then chips travel. The game has already moved on underneath."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from craps_tui.play.journal import Entry
from craps_tui.rules.dice import FACES
from craps_tui.rules.table import Table
from craps_tui.tui.felt.view import Flight

FRAME_SECONDS = 0.04
_TUMBLES, _STEPS = 4, 9


class Frame(NamedTuple):
    before: Table | None = None
    """The table to show while the result is still a secret."""
    faces: tuple[int, int] | None = None
    flights: tuple[Flight, ...] = ()


def frames(before: Table, roll: Entry, tumble: bool) -> Iterator[Frame]:
    for _ in range(_TUMBLES if tumble else 0):
        yield from [Frame(before, (random.choice(FACES), random.choice(FACES)))] * 2
    moves = [event for event in roll.events if event.kind == "moved"]
    for step in range(_STEPS if moves else 0):
        yield Frame(flights=tuple(Flight(event.bet, event.to, event.stake, step / _STEPS) for event in moves))
