"""The record of a game: an entry for each call that changed it, and a summary of each hand."""

from collections.abc import Iterator, MutableSequence, Sequence
from typing import NamedTuple

from craps_tui.rules.dice import Throw
from craps_tui.rules.events import DECISIONS, Events, net_of
from craps_tui.rules.money import Cents
from craps_tui.rules.table import Table


class Counts(NamedTuple):
    """Where a roll comes in the game."""

    roll: int = 0
    shooter: int = 1
    roll_of_hand: int = 0


class Entry(NamedTuple):
    """One call, what came of it, and the money after it."""

    call: str
    events: Events
    point: int | None
    """The point before the call."""
    rack: Cents
    net: Cents
    counts: Counts
    throw: Throw | None = None


class Journal:
    """A journal that forgets. Subclasses keep the entries."""

    name: str | None = None
    """The name that the game is saved under."""
    trouble: str | None = None
    """Why the game is not being saved, if it should be."""
    notices: Sequence[str] = ()
    """What to tell the player once, as the saved game opens."""
    is_disposable = False
    """Whether this program made and named the game, and it has never been played or shared."""

    def begin(self) -> None:
        """Note that the game, which has had no call yet, has a new setup."""

    def keep_up(self) -> None:
        """Note a change that is no call: another player has come or gone."""

    def record(self, entry: Entry, steps_kept: int) -> None:
        """Keep an entry. The first `steps_kept` of the game's steps are as they were."""

    @property
    def length(self) -> int:
        return 0

    def entries(self, start: int = 0, stop: int | None = None) -> Iterator[Entry]:
        """Its entries, or a slice of them."""
        return iter(())

    def has_gaps(self) -> bool:
        """Whether damage has taken some of its entries."""
        return False

    def save_backlog(self) -> None:
        """Try again to save whatever could not be saved before."""

    def close(self) -> None:
        """Save what is left, and let another program have the game."""


class MemoryJournal(Journal):
    """A journal that lasts as long as the program."""

    def __init__(self, trouble: str | None = None) -> None:
        self.trouble = trouble
        self._entries: list[Entry] = []

    def record(self, entry: Entry, steps_kept: int) -> None:
        self._entries.append(entry)

    @property
    def length(self) -> int:
        return len(self._entries)

    def entries(self, start: int = 0, stop: int | None = None) -> Iterator[Entry]:
        return iter(self._entries[start:stop])


class Hand(NamedTuple):
    shooter: int = 1
    rolls: int = 0
    points: int = 0
    """How many points the shooter made."""
    net: Cents = 0
    is_over: bool = False


def add_roll(hands: MutableSequence[Hand], roll: Entry) -> None:
    """Count a roll in the latest hand, or begin the next with it."""
    hand = hands.pop() if hands and hands[-1].shooter == roll.counts.shooter else Hand(roll.counts.shooter)
    kinds = [event.kind for event in roll.events]
    points, net = hand.points + kinds.count("point-made"), hand.net + net_of(roll.events)
    hands.append(Hand(hand.shooter, hand.rolls + 1, points, net, "seven-out" in kinds))


_MINIMUMS = 20


def is_big_win(roll: Events, after: Table) -> bool:
    """Whether a roll won at least 20 minimums, and more than twice the chips that it found on the felt."""
    gone = (event for event in roll if event.kind in (*DECISIONS, "returned") and not event.stays)
    staked = sum(bet.stake for bet in after.bets) + sum(event.stake for event in gone)
    return net_of(roll) >= _MINIMUMS * after.rules.minimum and net_of(roll) > 2 * staked
