"""The journal that writes each call to the database before the player sees it."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

from craps_tui.play.game import Game
from craps_tui.play.journal import Entry, Journal
from craps_tui.store import codec
from craps_tui.store.database import cannot_save, connect_to_read, damage_flag, is_damage, transaction
from craps_tui.store.text_files import UnusableFile

Use = Callable[[Callable[[sqlite3.Connection], None]], None]
"""A function that does some work on whichever file is the database now."""


class SavedJournal(Journal):
    """The journal of one saved game. With each entry it writes that game's table and state."""

    def __init__(self, game: Game, db: sqlite3.Connection, path: Path, game_id: int, name: str, use: Use) -> None:
        self.name = name
        self._game = game
        self.lock: sqlite3.Connection | None = None
        self._db, self._path, self._id, self._use = db, path, game_id, use
        # A write that fails is tried again with the next call, so a disk that is freed loses nothing.
        self._unsaved: list[Entry] = []
        self._steps_saved = 0
        self._setup_saved = True
        self._company: str | None = None  # it changes only with a roll, and a bet key need not wait for it
        last = db.execute("SELECT max(position) FROM journal WHERE game = ?", (game_id,)).fetchone()[0]
        self._length: int = last or 0

    def begin(self) -> None:
        self._setup_saved, self._steps_saved, self._company = False, 0, None
        self._save()

    def keep_up(self) -> None:
        self._company = None
        self._save()

    def record(self, entry: Entry, steps_kept: int) -> None:
        self._unsaved.append(entry)
        if entry.throw or not self._game.others:
            self._company = None
        self._steps_saved = min(self._steps_saved, steps_kept)
        self._save()

    def _save(self) -> None:
        try:
            self._use(self._write)
        except (sqlite3.Error, OSError, OverflowError) as error:
            self.trouble = self.trouble or cannot_save(error)
        else:
            self._length += len(self._unsaved)
            self._unsaved.clear()
            self._steps_saved, self._setup_saved, self.trouble = len(self._game.seat.steps), True, None

    def _write(self, db: sqlite3.Connection) -> None:
        with transaction(db):
            if db is not self._db:
                self._move_in(db)
            self._write_changes(db)
        self._db = db

    def _move_in(self, db: sqlite3.Connection) -> None:
        """Put into a new database whatever of this game a salvage lost and memory still has."""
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
            ((key, at, *codec.entry_row(entry)) for at, entry in enumerate(self._unsaved, self._length + 1)),
        )
        db.execute("DELETE FROM steps WHERE game = ? AND position >= ?", (key, self._steps_saved))
        db.executemany(
            "INSERT INTO steps VALUES (?, ?, ?)",
            ((key, at, codec.dump_table(game.seat.steps[at])) for at in range(self._steps_saved, len(game.seat.steps))),
        )
        self._company = self._company or codec.dump_company(game)
        state = codec.dump_state(game, self._company)
        db.execute("UPDATE games SET state = ?, played_at = ? WHERE id = ?", (state, time.time(), key))

    @property
    def length(self) -> int:
        return self._length + len(self._unsaved)

    def entries(self, start: int = 0, stop: int | None = None) -> Iterator[Entry]:
        """The entries, read on a connection of their own so that any thread may ask."""
        columns = codec.ENTRY_COLUMNS
        query = f"SELECT {columns} FROM journal WHERE game = ? AND position > ? AND position <= ? ORDER BY position"
        saved, stop = self._length, self.length if stop is None else stop
        unsaved = self._unsaved[max(start - saved, 0) : max(stop - saved, 0)]
        try:
            with closing(connect_to_read(self._path)) as db:
                yield from map(codec.load_entry, db.execute(query, (self._id, start, min(stop, saved))))
        except (sqlite3.Error, *codec.UNREADABLE) as error:
            cause = (
                "is damaged" if is_damage(error) or isinstance(error, codec.UNREADABLE) else f"cannot be read ({error})"
            )
            raise UnusableFile(f"This game's history in {self._path} {cause}. The file is left as it is.") from None
        yield from unsaved

    def has_gaps(self) -> bool:
        with closing(connect_to_read(self._path)) as db:
            query = "SELECT count(*) FROM journal WHERE game = ? AND position <= ?"
            return bool(db.execute(query, (self._id, self._length)).fetchone()[0] < self._length)

    def close(self) -> None:
        if self.lock:
            if damage_flag(self._path).exists():
                self._save()  # memory may hold the only whole copy
            self.lock.close()
            self.lock = None
