"""The record of a game: an entry for each call that changed it, and a summary of each hand."""

from collections.abc import Iterator, MutableSequence, Sequence
from typing import NamedTuple

from craps_tui.rules.dice import Throw
from craps_tui.rules.events import DECISION_KINDS, Events, net_of
from craps_tui.rules.money import Cents
from craps_tui.rules.table import Table


class RollCounts(NamedTuple):
    """A roll's position in the game: its number, its shooter's number, and its number within that shooter's hand."""

    roll: int = 0
    shooter: int = 1
    roll_of_hand: int = 0


class JournalEntry(NamedTuple):
    """One call, the events that it caused, and the player's money afterward."""

    call: str
    events: Events
    point: int | None
    """The point before the call."""
    rack: Cents
    net: Cents
    counts: RollCounts
    throw: Throw | None = None


class Journal:
    """The interface for recording a game. This base class records nothing."""

    name: str | None = None
    """The name that the game is saved under."""
    save_error: str | None = None
    """Why the game is not being saved, or None if all is well."""
    notices: Sequence[str] = ()
    """What to tell the player once, as the saved game opens."""
    is_disposable = False
    """Whether the game can be deleted: this launch created and named it, and it was never played or shared."""

    def save_setup(self) -> None:
        """Record that the game's setup changed."""

    def save_state(self) -> None:
        """Save a change that did not come from a call, such as a player sitting down."""

    def record(self, entry: JournalEntry, steps_kept: int) -> None:
        """Record an entry. The first `steps_kept` tables in the undo history have not changed."""

    @property
    def length(self) -> int:
        return 0

    def entries(self, start: int = 0, stop: int | None = None) -> Iterator[JournalEntry]:
        """Return the entries from `start` up to `stop`."""
        return iter(())

    def has_gaps(self) -> bool:
        """Return whether any entries were lost to a damaged database."""
        return False

    def save_backlog(self) -> None:
        """Try again to save whatever could not be saved before."""

    def close(self) -> None:
        """Save anything that is unsaved, and release the game so that another program can open it."""


class MemoryJournal(Journal):
    """A journal that is kept in memory until the program exits."""

    def __init__(self, trouble: str | None = None) -> None:
        self.save_error = trouble
        self._entries: list[JournalEntry] = []

    def record(self, entry: JournalEntry, steps_kept: int) -> None:
        self._entries.append(entry)

    @property
    def length(self) -> int:
        return len(self._entries)

    def entries(self, start: int = 0, stop: int | None = None) -> Iterator[JournalEntry]:
        return iter(self._entries[start:stop])


class Hand(NamedTuple):
    """A summary of one shooter's turn with the dice."""

    shooter: int = 1
    rolls: int = 0
    points: int = 0
    """How many points the shooter made."""
    net: Cents = 0
    is_over: bool = False


def add_roll_to_hands(hands: MutableSequence[Hand], roll: JournalEntry) -> None:
    """Add a roll to the latest hand's summary, or start a new hand with it."""
    hand = hands.pop() if hands and hands[-1].shooter == roll.counts.shooter else Hand(roll.counts.shooter)
    kinds = [event.kind for event in roll.events]
    points, net = hand.points + kinds.count("point-made"), hand.net + net_of(roll.events)
    hands.append(Hand(hand.shooter, hand.rolls + 1, points, net, "seven-out" in kinds))


_MINIMUMS = 20


def is_big_win(roll: Events, after: Table) -> bool:
    """Return whether a roll won at least 20 table minimums and more than twice what the player had bet."""
    gone = (event for event in roll if event.kind in (*DECISION_KINDS, "returned") and not event.stays)
    staked = sum(bet.stake for bet in after.bets) + sum(event.stake for event in gone)
    return net_of(roll) >= _MINIMUMS * after.rules.minimum and net_of(roll) > 2 * staked
