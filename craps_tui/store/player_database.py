"""Access to the player's database. A disk error never stops a game: play goes on, marked as not saved."""

import json
import sqlite3
from collections.abc import Callable
from contextlib import closing, nullcontext, suppress
from typing import Any, TypeVar

from craps_tui.files.text_files import UnusableFile
from craps_tui.game.game import CrapsGame, Setup
from craps_tui.game.journal import MemoryJournal
from craps_tui.store.database import (
    BUSY_TIMEOUT_SECONDS,
    DamagedFileInUse,
    check_for_damage,
    connect,
    connect_read_only_migrated,
    damage_flag_path,
    data_folder_error,
    database_locked_error,
    database_path,
    empty_database,
    exclusive_lock,
    failing_fast_if_locked,
    is_corruption_error,
    is_locked_error,
    locks_folder,
    not_saved_message,
)
from craps_tui.store.salvage import repair_database
from craps_tui.store.saved_games import SavedGames
from craps_tui.store.saved_journal import NotYetSavedJournal, SaveSettings

T = TypeVar("T")
_SALVAGE_SECONDS = 120


class PlayerDatabase:
    """The program's connection to the player's database. It reconnects if the file is replaced."""

    def __init__(self, sync_each_roll: bool = True) -> None:
        self.path = database_path()
        self.storage = SaveSettings(self.path, self.run_with_repair, sync_each_roll)
        self._damage_flag = damage_flag_path(self.path)
        self.notices: list[str] = []
        """Messages to show the player, such as where a damaged database was moved to."""
        self.save_error: str | None = None
        """Why the latest operation could not be saved, or None."""
        self._db: sqlite3.Connection | None = None
        self._file: int | None = None
        self._games: list[CrapsGame] = []
        self._unsaved_rows: list[tuple[str, tuple[object, ...]]] = []
        self._is_locked_out = False
        """Whether a wait for another program's lock has timed out.

        If so, later operations fail fast until a write succeeds.
        """

    def run_with_repair(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Call `work` with the connection, and return its result.

        If the database is damaged, repair it and try again.
        """
        try:
            return self._on_the_current_file(work)
        except sqlite3.DatabaseError as error:
            self._is_locked_out |= is_locked_error(error)
            if not is_corruption_error(error):
                raise
        self._disconnect()
        with closing(exclusive_lock(locks_folder(self.path) / "salvage", _SALVAGE_SECONDS)):
            if not self._has_moved():  # if it has moved, another program has just repaired it
                self.notices.append(repair_database(self.path))
        return self._on_the_current_file(work)

    def _on_the_current_file(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Call `work`, and call it again if another program replaced the database file in the meantime."""
        while True:
            is_flagged = self._damage_flag.exists()
            if self._db is None or self._has_moved() or is_flagged:
                self._disconnect()
                self._file = self._identity()
                self._db = connect(self.path, self._timeout)
                self._file = self._identity()
            if is_flagged:
                check_for_damage(self._db)
                self._damage_flag.unlink(missing_ok=True)
            db, changes = self._db, self._db.total_changes
            with failing_fast_if_locked(db) if self._is_locked_out else nullcontext():
                result = work(db)
            self._is_locked_out &= db.total_changes == changes
            if not self._has_moved():
                return result

    @property
    def _timeout(self) -> float:
        return 0 if self._is_locked_out else BUSY_TIMEOUT_SECONDS

    def _identity(self) -> int | None:
        with suppress(FileNotFoundError, NotADirectoryError):
            return self.path.stat().st_ino
        return None

    def _has_moved(self) -> bool:
        return self._identity() != self._file

    def run_or_default(self, work: Callable[[sqlite3.Connection], T], otherwise: T) -> T:
        """Call `work` with the database connection, and return its result.

        If the database fails, store the message in `save_error` and return `otherwise`.
        """
        try:
            return self.run_with_repair(work)
        except (sqlite3.Error, OSError) as error:
            self.save_error = not_saved_message(error)
            return otherwise

    def run_on_saved_games(self, work: Callable[[SavedGames], T], no_save: bool = False) -> T:
        """Call `work` with the saved games, and return its result. Raise UnusableFile if the database cannot be used.

        This never creates a database. With `no_save`, it does not migrate or repair the file either.
        """
        storage = self.storage._replace(no_save=no_save)

        def checked(db: sqlite3.Connection) -> T:
            check_for_damage(db)
            return work(SavedGames(db, storage))

        if is_a_file := data_folder_error():
            raise UnusableFile(is_a_file)
        try:
            if not self.path.exists():
                with closing(empty_database()) as empty:
                    return checked(empty)
            if not no_save:
                try:
                    return self.run_with_repair(checked)
                except sqlite3.OperationalError as error:
                    if is_locked_error(error):
                        raise
            with closing(connect_read_only_migrated(self.path, no_save=no_save)) as reader:
                return checked(reader) if no_save else work(SavedGames(reader, storage))
        except DamagedFileInUse as error:
            raise UnusableFile(f"Can't open {self.path}: {error}. Close the other program and try again.") from None
        except (sqlite3.Error, OSError) as error:
            if is_locked_error(error):
                raise database_locked_error(self.path) from None
            if no_save and is_corruption_error(error):
                raise UnusableFile(f"{self.path} is damaged. Run this without --no-save to repair it.") from None
            raise UnusableFile(
                f"Can't open {self.path}: {error}. Check that folder, or set CRAPS_HOME to another one."
            ) from None

    def open_game(self, name: str | None, setup: Callable[[], Setup], new: bool = False) -> tuple[CrapsGame, bool]:
        """Resume a saved game or start a new one.

        Return the game, and whether it was resumed. Raise UnusableFile if another program has it locked.
        """

        def work(db: sqlite3.Connection) -> tuple[CrapsGame, bool]:
            games = SavedGames(db, self.storage)
            listing = None if new else games.find(name)
            return (games.resume(listing), True) if listing else (games.start(name, setup(), replace=new), False)

        if opened := self.run_or_default(work, None):
            game, is_resumed = opened
        elif not new and (unsaved := self._resume_without_writing(name)):
            game, is_resumed = unsaved, True
            game.journal.save_error = self.save_error
        else:
            game, is_resumed = CrapsGame(setup(), MemoryJournal(self.save_error)), False
            if self._is_locked_out:
                game.journal = NotYetSavedJournal(game, self.save_error, lambda: self._add_game(game, name, new))
                game.journal.is_disposable = name is None
        self._games.append(game)
        if game.journal.notices:
            self.notices += game.journal.notices
            game.journal.save_state()  # saving drops the notices, so they are told only once
        return game, is_resumed

    def _resume_without_writing(self, name: str | None) -> CrapsGame | None:
        """Return a saved game from a database that cannot be written now, or None if there is no such game."""
        try:
            reader = connect_read_only_migrated(self.path, self._timeout)
            if not (listing := SavedGames(reader, self.storage).find(name)):
                reader.close()
                return None
            if self._is_locked_out:  # the game is saved as soon as the other program lets go
                return SavedGames(reader, self.storage).resume(listing)
            # A read-only folder has no room for the game's lock, so the game must never begin to save.
            return SavedGames(reader, SaveSettings(self.path, lambda work: work(reader))).read(listing)
        except (sqlite3.Error, OSError) as error:
            if is_locked_error(error):
                raise database_locked_error(self.path) from None
        return None

    def _add_game(self, game: CrapsGame, name: str | None, replace: bool) -> None:
        try:
            self.run_or_default(lambda db: SavedGames(db, self.storage).add(game, name, replace), None)
        except UnusableFile as error:  # another program has taken its name meanwhile
            game.journal.save_error = f"Not saved: {error}"

    def close_game(self, game: CrapsGame) -> None:
        """Close a game that the player has left. Delete it if it was never named or played."""
        journal = game.journal
        if journal.save_error and not journal.is_disposable:
            return  # it stays open, so that its backlog can still be saved

        def delete(db: sqlite3.Connection) -> None:
            games = SavedGames(db, self.storage)
            if listing := games.find(journal.name):
                games.delete(listing)

        journal.close()
        if journal.is_disposable and journal.name:
            with suppress(UnusableFile):  # another program has just opened it
                self.run_or_default(delete, None)

    def _all_rows(self, table: str) -> list[Any]:
        """Return a table's rows, even from a read-only database. Raise UnusableFile if a lock prevents reading."""
        query = f"SELECT * FROM {table}"
        if (rows := self.run_or_default(lambda db: db.execute(query).fetchall(), None)) is not None:
            return rows
        try:
            with closing(connect_read_only_migrated(self.path, self._timeout)) as reader:
                return reader.execute(query).fetchall()
        except (sqlite3.Error, OSError) as error:
            if is_locked_error(error):
                raise database_locked_error(self.path) from None
        return []

    def preferences(self) -> dict[str, Any]:
        """Return the player's preferences by key. Raise UnusableFile if another program has the database locked."""
        preferences = {}
        for key, value in self._all_rows("preferences"):
            with suppress(ValueError):
                preferences[key] = json.loads(value)
        return preferences

    def save_preference(self, key: str, value: object) -> None:
        """Save a preference. If that fails, it is tried again later."""
        self._unsaved_rows.append(("REPLACE INTO preferences VALUES (?, ?)", (key, json.dumps(value))))
        self._save_rows()

    def skills(self) -> list[Any]:
        """Return the rows of the skills table, or no rows if it cannot be read."""
        with suppress(UnusableFile):  # practice goes on without them
            return self._all_rows("skills")
        return []

    def save_skill(self, row: tuple[object, ...]) -> None:
        """Save a row of the skills table. If that fails, it is tried again later."""
        self._unsaved_rows.append(("REPLACE INTO skills VALUES (?, ?, ?, ?, ?, ?)", row))
        self._save_rows()

    def _save_rows(self) -> None:
        def write(db: sqlite3.Connection) -> bool:
            for statement, values in self._unsaved_rows:
                db.execute(statement, values)
            return True

        if len(self._unsaved_rows) > 0 and self.run_or_default(write, False):
            self._unsaved_rows, self.save_error = [], None

    def retry_failed_saves(self) -> None:
        """Retry saving any bets, rolls, preferences and practice results that failed to save earlier."""
        for game in self._games:
            game.journal.retry_failed_saves()
        self._save_rows()

    def close(self) -> None:
        """Save whatever is still unsaved, close every game, and disconnect."""
        self.retry_failed_saves()
        for game in self._games:
            game.journal.close()
        self._disconnect()

    def _disconnect(self) -> None:
        if self._db:
            self._db.close()
            self._db = None
