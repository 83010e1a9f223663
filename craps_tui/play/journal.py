"""The record of a game: one entry for each call that changed it."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from craps_tui.rules.dice import Throw
from craps_tui.rules.events import Events
from craps_tui.rules.money import Cents

if TYPE_CHECKING:
    from craps_tui.play.game import Game


class Counts(NamedTuple):
    """Where a roll comes in the game."""

    roll: int = 0
    shooter: int = 1
    roll_of_hand: int = 0


class Entry(NamedTuple):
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
    """Why the game is not being saved, while it should be and is not."""

    def begin(self, game: "Game") -> None:
        """Note how a game that has had no call yet is set up."""

    def keep_up(self, game: "Game") -> None:
        """Note a change that is no call: another player has come or gone."""

    def record(self, game: "Game", entry: Entry, steps_kept: int) -> None:
        """Keep an entry. The first `steps_kept` of the game's steps are as they were."""

    def entries(self) -> Iterator[Entry]:
        return iter(())

    def has_gaps(self) -> bool:
        """Whether damage has taken some of its entries."""
        return False

    def close(self) -> None:
        """Let another program have the game."""


class MemoryJournal(Journal):
    def __init__(self, trouble: str | None = None) -> None:
        self.trouble = trouble
        self._entries: list[Entry] = []

    def record(self, game: "Game", entry: Entry, steps_kept: int) -> None:
        self._entries.append(entry)

    def entries(self) -> Iterator[Entry]:
        return iter(self._entries[:])
