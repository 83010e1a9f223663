"""Saving a game as it is played. Each bet and roll is written to the database before the player sees its result."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from craps_tui.files.text_files import UnusableFile
from craps_tui.game.game import CrapsGame
from craps_tui.game.journal import Journal, JournalEntry, MemoryJournal
from craps_tui.store import codec
from craps_tui.store.database import (
    connect_read_only,
    damage_flag_path,
    database_locked_error,
    is_corruption_error,
    is_locked_error,
    not_saved_message,
    transaction,
)


class SaveSettings(NamedTuple):
    """Where games are saved, and whether saving waits for the disk."""

    path: Path
    use: Callable[[Callable[[sqlite3.Connection], None]], None]
    """A function that calls its argument with a connection to the current database file."""
    sync_each_roll: bool = True
    """Whether each roll waits for the disk. If not, the game is synced once, when it is closed."""
    no_save: bool = False


class SavedJournal(Journal):
    """A game's history of bets and rolls, stored in the database.

    Each new entry also saves the game's current state.
    """

    def __init__(self, game: CrapsGame, db: sqlite3.Connection, storage: SaveSettings, game_id: int, name: str) -> None:
        self.name = name
        self._game = game
        self.lock: sqlite3.Connection | None = None
        self._db, self._storage, self._id = db, storage, game_id
        # A write that fails is tried again with the next call, so nothing is lost if the disk recovers.
        self._unsaved: list[JournalEntry] = []
        self._has_unsynced_roll = False
        self._played_at = time.time()
        self._steps_saved = 0
        self._setup_saved = True
        self._other_players_json: str | None = None  # cached JSON of the other players, who change only on a roll
        last = db.execute("SELECT max(position) FROM journal WHERE game = ?", (game_id,)).fetchone()[0]
        self._length: int = last or 0

    def write_new_game(self, entries: list[JournalEntry]) -> None:
        """Write a game's table and its entries so far, inside the transaction that adds the game."""
        self._unsaved = entries
        self._write_changes(self._db)
        self._mark_saved()

    def save_setup(self) -> None:
        self._setup_saved, self._steps_saved = False, 0
        self.save_state()

    def save_state(self) -> None:
        self._other_players_json = None
        self._save_change()

    def record(self, entry: JournalEntry, steps_kept: int) -> None:
        self._unsaved.append(entry)
        self._has_unsynced_roll |= entry.throw is not None
        if entry.throw or not self._game.others:
            self._other_players_json = None
        self._steps_saved = min(self._steps_saved, steps_kept)
        self._save_change()

    def _save_change(self) -> None:
        self._played_at = time.time()
        self.is_disposable &= not (self.length or self._game.extras)
        self._save(self._storage.sync_each_roll)

    def retry_failed_saves(self) -> None:
        if self.save_error and self.lock:
            self._save(self._storage.sync_each_roll)

    def _save(self, sync_rolls: bool) -> None:
        try:
            self._storage.use(lambda db: self._write(db, sync_rolls and self._has_unsynced_roll))
        except (sqlite3.Error, OSError, OverflowError) as error:
            self.save_error = self.save_error or not_saved_message(error)
        else:
            self._has_unsynced_roll &= not sync_rolls
            self._mark_saved()

    def _mark_saved(self) -> None:
        self._length += len(self._unsaved)
        self._unsaved.clear()
        self._steps_saved, self._setup_saved, self.save_error = len(self._game.seat.steps), True, None

    def _write(self, db: sqlite3.Connection, sync: bool) -> None:
        with transaction(db, sync):
            if db is not self._db:
                self._restore_after_repair(db)
            self._write_changes(db)
        self._db = db

    def _restore_after_repair(self, db: sqlite3.Connection) -> None:
        """Write this game's rows to a database that replaced the old one, in case the repair lost them."""
        game = self._game
        for name in (self.name, f"{self.name} ({self._id})"):
            row = (self._id, name, codec.dump_setup(game.setup), "", 0)
            db.execute("INSERT OR IGNORE INTO games VALUES (?, ?, ?, ?, ?)", row)
        (self.name,) = db.execute("SELECT name FROM games WHERE id = ?", (self._id,)).fetchone()
        if game.setup.dice.recorded is not None:
            db.execute("REPLACE INTO recorded_dice VALUES (?, ?)", (self._id, game.setup.dice.recorded))
        self._steps_saved = 0

    def _write_changes(self, db: sqlite3.Connection) -> None:
        game, key = self._game, self._id
        if not self._setup_saved:
            db.execute("UPDATE games SET setup = ? WHERE id = ?", (codec.dump_setup(game.setup), key))
        db.executemany(
            f"REPLACE INTO journal (game, position, {codec.ENTRY_COLUMNS}) VALUES (?,?,?,?,?,?,?,?,?,?,?,?)",
            ((key, at, *codec.entry_to_row(entry)) for at, entry in enumerate(self._unsaved, self._length + 1)),
        )
        db.execute("DELETE FROM steps WHERE game = ? AND position >= ?", (key, self._steps_saved))
        db.executemany(
            "INSERT INTO steps VALUES (?, ?, ?)",
            ((key, at, codec.dump_table(game.seat.steps[at])) for at in range(self._steps_saved, len(game.seat.steps))),
        )
        self._other_players_json = self._other_players_json or codec.dump_other_players(game)
        state = codec.dump_state(game, self._other_players_json)
        db.execute("UPDATE games SET state = ?, played_at = ? WHERE id = ?", (state, self._played_at, key))

    @property
    def length(self) -> int:
        return self._length + len(self._unsaved)

    def entries(self, start: int = 0, stop: int | None = None) -> Iterator[JournalEntry]:
        """Yield the entries from `start` to `stop`. This opens its own connection, so any thread can call it."""
        columns = codec.ENTRY_COLUMNS
        query = f"SELECT {columns} FROM journal WHERE game = ? AND position > ? AND position <= ? ORDER BY position"
        saved, stop = self._length, self.length if stop is None else stop
        unsaved = self._unsaved[max(start - saved, 0) : max(stop - saved, 0)]
        with self._reading() as db:
            yield from map(codec.load_entry, db.execute(query, (self._id, start, min(stop, saved))))
        yield from unsaved

    def has_gaps(self) -> bool:
        with self._reading() as db:
            query = "SELECT count(*) FROM journal WHERE game = ? AND position <= ?"
            return bool(db.execute(query, (self._id, self._length)).fetchone()[0] < self._length)

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        path = self._storage.path
        try:
            with closing(connect_read_only(path, no_save=self._storage.no_save)) as db:
                yield db
        except (sqlite3.Error, *codec.DECODE_ERRORS) as error:
            if is_locked_error(error):
                raise database_locked_error(path) from None
            cause = (
                "is damaged"
                if is_corruption_error(error) or isinstance(error, codec.DECODE_ERRORS)
                else f"cannot be read ({error})"
            )
            raise UnusableFile(f"This game's history in {path} {cause}. The file has not been changed.") from None

    def close(self) -> None:
        if self.lock:
            # After damage, memory may hold the only whole copy.
            if self.save_error or self._has_unsynced_roll or damage_flag_path(self._storage.path).exists():
                self._steps_saved = 0  # SQLite syncs only a commit that writes something
                self._save(sync_rolls=True)
            self.lock.close()
            self.lock = None


class NotYetSavedJournal(MemoryJournal):
    """The in-memory history of a game that started while the database was locked.

    After each change, it calls `add_game` to try saving the game.
    """

    def __init__(self, game: CrapsGame, save_error: str | None, add_game: Callable[[], None]) -> None:
        super().__init__(save_error)
        self._game, self._add_game = game, add_game
        self._is_closed = False

    def save_state(self) -> None:
        self.is_disposable &= not (self.length or self._game.extras)
        self.retry_failed_saves()

    def record(self, entry: JournalEntry, steps_kept: int) -> None:
        super().record(entry, steps_kept)
        self.save_state()

    def retry_failed_saves(self) -> None:
        if self._game.journal is self and not self._is_closed:
            self._add_game()

    def close(self) -> None:
        if not self.is_disposable:
            self.retry_failed_saves()
        self._is_closed = True
        if self._game.journal is not self:
            self._game.journal.close()
