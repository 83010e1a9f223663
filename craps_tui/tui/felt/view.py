"""Everything that the felt shows at one moment."""

from collections.abc import Mapping
from typing import NamedTuple

from craps_tui.play.hands import Hand
from craps_tui.rules.catalogue import BetId
from craps_tui.rules.money import Cents
from craps_tui.rules.table import Table


class Flight(NamedTuple):
    """Chips on their way from a bet's position."""

    bet: BetId
    amount: Cents
    to: BetId
    """Another bet's position, or `rail`, or `dealer`."""
    progress: float


class Motion(NamedTuple):
    """What is moving. Each progress runs from 0 to 1."""

    dice: float = 1
    flights: tuple[Flight, ...] = ()
    puck: float = 1
    puck_from: int | None = None


class FeltView(NamedTuple):
    table: Table
    faces: tuple[int, int] | None = None
    results: Mapping[BetId, Cents] = {}
    selected: BetId | None = None
    pointed: BetId | None = None
    """The spot under the mouse, or the one that the arrows are on."""
    lit: frozenset[BetId] = frozenset()
    dims: bool = True
    """Whether spots that cannot be bet now are dimmed. In a drill that would be a clue."""
    more_bets: bool = False
    finished_hand: Hand | None = None
    motion: Motion = Motion()
