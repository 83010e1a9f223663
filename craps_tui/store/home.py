"""The player's stored things. Trouble with the disk never stops a game: it goes on, marked as not saved."""

import json
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from typing import Any, TypeVar

from craps_tui.play.game import Game, Setup
from craps_tui.play.journal import MemoryJournal
from craps_tui.store.database import (
    cannot_save,
    connect,
    connect_to_read,
    database_path,
    empty_database,
    is_damage,
    set_aside,
)
from craps_tui.store.saved_games import SavedGames
from craps_tui.store.text_files import UnusableFile

T = TypeVar("T")


class Home:
    def __init__(self) -> None:
        self.path = database_path()
        self.notices: list[str] = []
        """What the player should be told, such as where a damaged database went."""
        self.trouble: str | None = None
        self._db: sqlite3.Connection | None = None

    def use(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Do some work on the database. If that proves damaged, set it aside and work on a new one."""
        try:
            self._db = self._db or connect(self.path)
            return work(self._db)
        except sqlite3.DatabaseError as error:
            if not is_damage(error):
                raise
        self.close()
        self.notices.append(set_aside(self.path))
        self._db = connect(self.path)
        return work(self._db)

    def attempt(self, work: Callable[[sqlite3.Connection], T], otherwise: T) -> T:
        """Like `use`, for work that the player can do without."""
        try:
            return self.use(work)
        except (sqlite3.Error, OSError) as error:
            self.trouble = cannot_save(error)
            return otherwise

    def games(self, work: Callable[[SavedGames], T]) -> T:
        """Look at or change the saved games, without making a database where there is none."""
        try:
            if not self.path.exists():
                with closing(empty_database()) as empty:
                    return work(SavedGames(empty, self.path))
            try:
                return self.use(lambda db: work(SavedGames(db, self.path)))
            except sqlite3.OperationalError:
                return work(SavedGames(connect_to_read(self.path), self.path))
        except (sqlite3.Error, OSError) as error:
            raise UnusableFile(f"Cannot use {self.path}: {error}. Check the folder, or set CRAPS_HOME.") from None

    def open_game(self, name: str | None, setup: Callable[[], Setup], new: bool = False) -> tuple[Game, bool]:
        """The game to play, and whether it was resumed."""

        def work(db: sqlite3.Connection) -> tuple[Game, bool]:
            games = SavedGames(db, self.path)
            listing = None if new else games.find(name)
            return (games.resume(listing), True) if listing else (games.start(name, setup(), replace=new), False)

        if opened := self.attempt(work, None):
            return opened
        game = None
        if not new:
            with suppress(sqlite3.Error, OSError):
                games = SavedGames(connect_to_read(self.path), self.path)
                game = games.read(listing) if (listing := games.find(name)) else None
        if game:
            game.journal.trouble = self.trouble
            return game, True
        return Game(setup(), MemoryJournal(self.trouble)), False

    def preferences(self) -> dict[str, Any]:
        preferences = {}
        rows: list[tuple[str, str]] = self.attempt(lambda db: db.execute("SELECT * FROM preferences").fetchall(), [])
        for key, value in rows:
            with suppress(ValueError):
                preferences[key] = json.loads(value)
        return preferences

    def remember(self, key: str, value: object) -> None:
        self.attempt(lambda db: db.execute("REPLACE INTO preferences VALUES (?, ?)", (key, json.dumps(value))), None)

    def skills(self) -> list[Any]:
        return self.attempt(lambda db: db.execute("SELECT * FROM skills").fetchall(), [])

    def save_skill(self, row: tuple[object, ...]) -> None:
        self.attempt(lambda db: db.execute("REPLACE INTO skills VALUES (?, ?, ?, ?, ?, ?)", row), None)

    def close(self) -> None:
        if self._db:
            self._db.close()
            self._db = None
