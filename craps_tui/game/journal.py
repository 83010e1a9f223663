"""A game's history: one entry for each bet or roll, and a summary of each shooter's turn (hand)."""

from collections.abc import Iterator, MutableSequence, Sequence
from typing import NamedTuple

from craps_tui.rules.dice import Throw
from craps_tui.rules.events import DECISION_KINDS, Events, net_profit_of
from craps_tui.rules.money import Cents
from craps_tui.rules.table import Table


class RollPosition(NamedTuple):
    """A roll's place in the game, such as roll 30 overall, by shooter 4, and that shooter's roll 2."""

    roll: int = 0
    shooter: int = 1
    roll_of_hand: int = 0


class JournalEntry(NamedTuple):
    """One bet, roll or other request in a game's history, with its events and the player's money afterward."""

    call: str
    events: Events
    point: int | None
    """The point before the call."""
    rack: Cents
    net: Cents
    counts: RollPosition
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
        """Save a change that is not a bet or a roll, such as another player joining."""

    def record(self, entry: JournalEntry, steps_kept: int) -> None:
        """Add an entry to the journal. `steps_kept` is how many undo steps are unchanged since the last save."""

    @property
    def length(self) -> int:
        return 0

    def entries(self, start: int = 0, stop: int | None = None) -> Iterator[JournalEntry]:
        """Return the entries from `start` up to `stop`."""
        return iter(())

    def has_gaps(self) -> bool:
        """Return whether any entries were lost to a damaged database."""
        return False

    def retry_failed_saves(self) -> None:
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


def add_roll_to_hand_summaries(hands: MutableSequence[Hand], roll: JournalEntry) -> None:
    """Add a roll to the latest hand's summary, or start a new hand with it."""
    hand = hands.pop() if hands and hands[-1].shooter == roll.counts.shooter else Hand(roll.counts.shooter)
    kinds = [event.kind for event in roll.events]
    points, net = hand.points + kinds.count("point-made"), hand.net + net_profit_of(roll.events)
    hands.append(Hand(hand.shooter, hand.rolls + 1, points, net, "seven-out" in kinds))


_MINIMUMS = 20


def is_big_win(roll: Events, after: Table) -> bool:
    """Return whether a roll won at least 20 table minimums and more than twice what the player had bet."""
    gone = (event for event in roll if event.kind in (*DECISION_KINDS, "returned") and not event.stays)
    staked = sum(bet.stake for bet in after.bets) + sum(event.stake for event in gone)
    return net_profit_of(roll) >= _MINIMUMS * after.rules.minimum and net_profit_of(roll) > 2 * staked
