"""The player's stored things. Trouble with the disk never stops a game: it goes on, marked as not saved."""

import json
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from typing import Any, TypeVar

from craps_tui.play.game import Game, Setup
from craps_tui.play.journal import Journal, MemoryJournal
from craps_tui.rules.prose import listed, quoted
from craps_tui.store.database import (
    HeldOpen,
    cannot_save,
    check_for_damage,
    connect,
    connect_to_read,
    damage_flag,
    database_path,
    empty_database,
    exclusive_lock,
    is_damage,
    locks_folder,
    why_home_is_no_folder,
)
from craps_tui.store.salvage import salvage
from craps_tui.store.saved_games import SavedGames
from craps_tui.store.text_files import UnusableFile

T = TypeVar("T")
_SALVAGE_SECONDS = 120


class Home:
    """The one connection to the player's database, which follows the file when it is replaced."""

    def __init__(self) -> None:
        self.path = database_path()
        self._damage_flag = damage_flag(self.path)
        self.notices: list[str] = []
        """What the player should be told, such as where a damaged database went."""
        self.trouble: str | None = None
        self._db: sqlite3.Connection | None = None
        self._file: int | None = None
        self._journal = Journal()  # of the game that was opened last

    def use(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Do some work on the database. If that proves damaged, salvage it and work on the new one."""
        try:
            return self._on_the_current_file(work)
        except sqlite3.DatabaseError as error:
            if not is_damage(error):
                raise
        self._disconnect()
        with closing(exclusive_lock(locks_folder(self.path) / "salvage", _SALVAGE_SECONDS)):
            if not self._has_moved():  # or another program has just done it
                self.notices.append(salvage(self.path))
        return self._on_the_current_file(work)

    def _on_the_current_file(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Do the work, and again if another program has meanwhile set the file aside, as it may at any moment."""
        while True:
            is_flagged = self._damage_flag.exists()
            if self._db is None or self._has_moved() or is_flagged:
                self._disconnect()
                self._file = self._identity()
                self._db = connect(self.path)
                self._file = self._identity()
            if is_flagged:
                check_for_damage(self._db)
                self._damage_flag.unlink(missing_ok=True)
            result = work(self._db)
            if not self._has_moved():
                return result

    def _identity(self) -> int | None:
        with suppress(FileNotFoundError, NotADirectoryError):
            return self.path.stat().st_ino
        return None

    def _has_moved(self) -> bool:
        return self._identity() != self._file

    def attempt(self, work: Callable[[sqlite3.Connection], T], otherwise: T) -> T:
        """Do work that the player can do without. If it fails, note the trouble and return `otherwise`."""
        try:
            return self.use(work)
        except (sqlite3.Error, OSError) as error:
            self.trouble = cannot_save(error)
            return otherwise

    def games(self, work: Callable[[SavedGames], T]) -> T:
        """Look at or change the saved games, without making a database where there is none."""

        def checked(db: sqlite3.Connection) -> T:
            check_for_damage(db)
            return work(SavedGames(db, self.path, self.use))

        if is_a_file := why_home_is_no_folder():
            raise UnusableFile(is_a_file)
        try:
            if not self.path.exists():
                with closing(empty_database()) as empty:
                    return work(SavedGames(empty, self.path, self.use))
            try:
                return self.use(checked)
            except sqlite3.OperationalError:
                return work(SavedGames(connect_to_read(self.path), self.path, self.use))
        except HeldOpen as error:
            raise UnusableFile(f"Cannot use {self.path}: {error}. Close the other program, and try again.") from None
        except (sqlite3.Error, OSError) as error:
            raise UnusableFile(f"Cannot use {self.path}: {error}. Check the folder, or set CRAPS_HOME.") from None

    def open_game(self, name: str | None, setup: Callable[[], Setup], new: bool = False) -> tuple[Game, bool]:
        """The game to play, and whether it was resumed."""

        def work(db: sqlite3.Connection) -> tuple[Game, bool]:
            games = SavedGames(db, self.path, self.use)
            listing = None if new else games.find(name)
            return (games.resume(listing), True) if listing else (games.start(name, setup(), replace=new), False)

        if opened := self.attempt(work, None):
            self._journal = opened[0].journal
            self._tell_of_skipped_calls(opened[0])
            return opened
        game = None
        if not new:
            with suppress(sqlite3.Error, OSError):
                # It has no lock, so it must not begin to save if the file becomes writable.
                reader = connect_to_read(self.path)
                games = SavedGames(reader, self.path, lambda work: work(reader))
                game = games.read(listing) if (listing := games.find(name)) else None
        if game:
            game.journal.trouble = self.trouble
            return game, True
        return Game(setup(), MemoryJournal(self.trouble)), False

    def _tell_of_skipped_calls(self, game: Game) -> None:
        for plan in (seat.plan for seat in game.others if seat.plan and not seat.plan.is_skip_told):
            calls = listed(map(quoted, plan.skipped))
            self.notices.append(
                f"{plan.strategy.name} says {calls}, which is no longer understood and will be skipped."
            )
            plan.is_skip_told = True
            game.journal.keep_up()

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
        self._journal.close()
        self._disconnect()

    def _disconnect(self) -> None:
        if self._db:
            self._db.close()
            self._db = None
