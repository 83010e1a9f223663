"""The journal that writes each call to the database before the player sees it."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from craps_tui.play.game import Game
from craps_tui.play.journal import Entry, Journal
from craps_tui.store import codec
from craps_tui.store.database import cannot_save, connect_to_read, is_damage, transaction
from craps_tui.store.text_files import UnusableFile

UNREADABLE = (ValueError, LookupError, TypeError, AttributeError)


class SavedJournal(Journal):
    def __init__(self, db: sqlite3.Connection, path: Path, game_id: int, name: str) -> None:
        self.name = name
        self.lock: sqlite3.Connection | None = None
        self._db, self._path, self._id = db, path, game_id
        # A write that fails is tried again with the next call, so a disk that is freed loses nothing.
        self._unsaved: list[Entry] = []
        self._steps_saved = 0
        self._setup_saved = True
        last = db.execute("SELECT max(position) FROM journal WHERE game = ?", (game_id,)).fetchone()[0]
        self._length: int = last or 0

    def begin(self, game: Game) -> None:
        self._setup_saved, self._steps_saved = False, 0
        self._save(game)

    def record(self, game: Game, entry: Entry, steps_kept: int) -> None:
        self._unsaved.append(entry)
        self._steps_saved = min(self._steps_saved, steps_kept)
        self._save(game)

    def _save(self, game: Game) -> None:
        try:
            with transaction(self._db):
                self._write(game)
        except (sqlite3.Error, OverflowError) as error:
            self.trouble = self.trouble or cannot_save(error)
        else:
            self._length += len(self._unsaved)
            self._unsaved.clear()
            self._steps_saved, self._setup_saved, self.trouble = len(game.steps), True, None

    def _write(self, game: Game) -> None:
        db, key = self._db, self._id
        if not self._setup_saved:
            db.execute("UPDATE games SET setup = ? WHERE id = ?", (codec.dump_setup(game.setup), key))
        db.executemany(
            f"INSERT INTO journal (game, position, {codec.ENTRY_COLUMNS}) VALUES (?,?,?,?,?,?,?,?,?,?,?,?)",
            ((key, at, *codec.entry_row(entry)) for at, entry in enumerate(self._unsaved, self._length + 1)),
        )
        db.execute("DELETE FROM steps WHERE game = ? AND position >= ?", (key, self._steps_saved))
        db.executemany(
            "INSERT INTO steps VALUES (?, ?, ?)",
            ((key, at, codec.dump_table(game.steps[at])) for at in range(self._steps_saved, len(game.steps))),
        )
        db.execute("UPDATE games SET state = ?, played_at = ? WHERE id = ?", (codec.dump_state(game), time.time(), key))

    def entries(self) -> Iterator[Entry]:
        """Read on a connection of its own, so that any thread may."""
        query = f"SELECT {codec.ENTRY_COLUMNS} FROM journal WHERE game = ? AND position <= ? ORDER BY position"
        length, unsaved = self._length, self._unsaved[:]
        try:
            with closing(connect_to_read(self._path)) as db:
                yield from map(codec.load_entry, db.execute(query, (self._id, length)))
        except (sqlite3.Error, *UNREADABLE) as error:
            cause = "is damaged" if is_damage(error) or isinstance(error, UNREADABLE) else f"cannot be read ({error})"
            raise UnusableFile(f"This game's history in {self._path} {cause}. The file is left as it is.") from None
        yield from unsaved

    def close(self) -> None:
        if self.lock:
            self.lock.close()
