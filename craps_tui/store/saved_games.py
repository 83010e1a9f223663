"""The saved games: listing, starting, resuming and deleting them."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from craps_tui.files.text_files import UnusableFile
from craps_tui.game.game import LOG_LENGTH, CrapsGame, Setup
from craps_tui.game.journal import JournalEntry
from craps_tui.rules.prose import did_you_mean, printable, quoted
from craps_tui.store import codec
from craps_tui.store.database import exclusive_lock, failing_fast_if_locked, locks_folder, transaction
from craps_tui.store.saved_journal import SavedJournal, SaveSettings


class GameListing(NamedTuple):
    """A saved game's id, its name, and when it was last played."""

    id: int
    name: str
    played_at: float


class ReviewTotals(NamedTuple):
    """A cached summary of a game's review: its bets' average loss, and what better bets would have saved, in cents.

    It covers the first `entries` entries of the game's history.
    """

    entries: int = 0
    cost: float = 0
    savings: float = 0


def list_games(db: sqlite3.Connection) -> list[GameListing]:
    """Return the saved games, the most recently played first."""
    return [
        GameListing(*row)
        for row in db.execute("SELECT id, name, played_at FROM games ORDER BY played_at DESC, id DESC")
    ]


class SavedGames:
    """The games in one database."""

    def __init__(self, db: sqlite3.Connection, storage: SaveSettings) -> None:
        self._db, self._storage, self._path = db, storage, storage.path

    def listings(self) -> list[GameListing]:
        """Return the saved games, the most recently played first."""
        return list_games(self._db)

    def find(self, name: str | None) -> GameListing | None:
        """Return the game with this name, or the latest game if `name` is None.

        Return None if there is no such game.
        """
        return next((listing for listing in self.listings() if name in (None, listing.name)), None)

    def find_network_game(self, code: str | None) -> GameListing | None:
        """Return the latest saved game from the friend's table with this join code, or None.

        If `code` is None, look for the latest game that the player hosted.
        """
        query = """SELECT id, name, played_at FROM games WHERE CASE WHEN json_valid(state)
            THEN (json_extract(state, '$.shared.secret') = '') = (:code IS NULL)
            AND json_extract(state, '$.shared.code') = coalesce(:code, json_extract(state, '$.shared.code')) END
            ORDER BY played_at DESC, id DESC"""
        return next((GameListing(*row) for row in self._db.execute(query, {"code": code}).fetchall()), None)

    def require(self, name: str | None) -> GameListing:
        """Return the game with this name, or the latest game if `name` is None. Raise UnusableFile if there is none."""
        if listing := self.find(name):
            return listing
        if name is None:
            raise UnusableFile('There is no saved game yet. Start one with "craps".')
        names = (printable(listing.name) for listing in self.listings())
        hint = did_you_mean(name, names, 'Run "craps games" to see your games.')
        raise UnusableFile(f"There is no saved game named {quoted(name)}. {hint}")

    def start(self, name: str | None, setup: Setup, replace: bool = True) -> CrapsGame:
        """Save and return a new game. An older game with the same name is renamed."""
        game = CrapsGame(setup)
        game.journal.is_disposable = name is None
        self.add(game, name, replace)
        return game

    def add(self, game: CrapsGame, name: str | None, replace: bool) -> None:
        """Save a game that so far exists only in memory, and set it up to save itself after every change."""
        setup = game.setup
        with transaction(self._db, sync=game.counts.roll > 0):
            if name is not None and (old := self.find(name)):
                if not replace:
                    raise _in_use(name)  # another program made it a moment ago
                self._lock(old).close()
                self._db.execute("UPDATE games SET name = ? WHERE id = ?", (self._free_name(f"{name} ({{}})"), old.id))
            name = self._free_name("game {}") if name is None else name
            row = (name, codec.dump_setup(setup))
            key = self._db.execute("INSERT INTO games VALUES (NULL, ?, ?, '', 0)", row).lastrowid or 0
            self._forget_totals(key)  # after a repair, a lost game's id can be used again
            if setup.dice.recorded is not None:
                self._db.execute("INSERT INTO recorded_dice VALUES (?, ?)", (key, setup.dice.recorded))
            journal = SavedJournal(game, self._db, self._storage, key, name)
            journal.write_new_game(list(game.journal.entries()))
            journal.lock = self._lock(GameListing(key, name, 0))
        journal.is_disposable = game.journal.is_disposable
        game.journal = journal

    def resume(self, listing: GameListing) -> CrapsGame:
        """Lock a game and return it for playing. No other program can play it until its journal is closed."""
        lock = self._lock(listing)
        try:
            return self.read(listing, lock)
        except BaseException:
            lock.close()
            raise

    def read(self, listing: GameListing, lock: sqlite3.Connection | None = None) -> CrapsGame:
        """Load a game, even while another program is playing it. Raise UnusableFile if it is damaged."""
        db, key = self._db, (listing.id,)
        db.execute("BEGIN")  # read one snapshot, even while another program is writing
        try:
            setup, state = db.execute("SELECT setup, state FROM games WHERE id = ?", key).fetchone()
            recorded = db.execute("SELECT throws FROM recorded_dice WHERE game = ?", key).fetchone()
            game = CrapsGame(codec.load_setup(setup, recorded[0] if recorded else None))
            game.journal = journal = SavedJournal(game, db, self._storage, listing.id, listing.name)
            journal.lock = lock
            steps = db.execute("SELECT layout FROM steps WHERE game = ? ORDER BY position", key)
            game.seat.steps = [codec.load_table_json(layout, game.setup.rules) for (layout,) in steps]
            for roll in reversed(list(self._latest_hands(listing))):
                game.log_roll(roll)
            codec.restore_state(game, state)
            journal.notices = codec.load_notices(state)
        except codec.DECODE_ERRORS:
            raise UnusableFile(
                f"The game {quoted(listing.name)} in {self._path} is damaged. It has not been changed, "
                "and your other games are fine. Start a new game with --new."
            ) from None
        finally:
            db.rollback()
        return game

    def _latest_hands(self, listing: GameListing) -> Iterator[JournalEntry]:
        """Yield a game's recent rolls, newest first. After LOG_LENGTH rolls, stop at a shooter's first roll."""
        query = f"SELECT {codec.ENTRY_COLUMNS} FROM journal WHERE game = ? AND die1 ORDER BY position DESC"
        for read, roll in enumerate(map(codec.load_entry, self._db.execute(query, (listing.id,))), 1):
            yield roll
            if read >= LOG_LENGTH and roll.counts.roll_of_hand == 1:
                return

    def cached_review_totals(self, listing: GameListing) -> ReviewTotals:
        """Return the cached summary of a game's review, or zeros if none is stored."""
        row = self._db.execute("SELECT value FROM preferences WHERE key = ?", (_totals_key(listing.id),)).fetchone()
        with suppress(TypeError, ValueError):
            entries, cost, savings = json.loads(row[0])
            return ReviewTotals(int(entries), float(cost), float(savings))
        return ReviewTotals()

    def cache_review_totals(self, listing: GameListing, totals: ReviewTotals) -> None:
        """Cache the totals from a game's review. Do nothing if the database is locked or read-only."""
        self._cache(_totals_key(listing.id), totals)

    def cached_summary(self, listing: GameListing) -> tuple[list[float], list[Any]]:
        """Return a version stamp for a saved game, and its cached summary, which is empty if missing or out of date."""
        (entries,) = self._db.execute("SELECT count(*) FROM journal WHERE game = ?", (listing.id,)).fetchone()
        version = [listing.played_at, entries]
        row = self._db.execute("SELECT value FROM preferences WHERE key = ?", (_summary_key(listing.id),)).fetchone()
        with suppress(TypeError, ValueError):
            cached_version, values = json.loads(row[0])
            return version, list(values) if cached_version == version else []
        return version, []

    def cache_summary(self, listing: GameListing, version: list[float], values: Sequence[object]) -> None:
        """Cache a game's summary. `version` is the stamp that `cached_summary` returned."""
        self._cache(_summary_key(listing.id), [version, values])

    def _cache(self, key: str, value: object) -> None:
        with failing_fast_if_locked(self._db), suppress(sqlite3.OperationalError):
            self._db.execute("REPLACE INTO preferences VALUES (?, ?)", (key, json.dumps(value)))

    def longest_hand(self) -> int:
        """Return the most rolls in any hand of any saved game."""
        return self._db.execute("SELECT max(roll_of_hand) FROM journal").fetchone()[0] or 0

    def _forget_totals(self, game_id: int) -> None:
        self._db.execute("DELETE FROM preferences WHERE key IN (?, ?)", (_totals_key(game_id), _summary_key(game_id)))

    def delete(self, listing: GameListing) -> None:
        """Delete a game. Raise UnusableFile if another program is playing it."""
        self._lock(listing).close()
        with transaction(self._db):
            self._db.execute("DELETE FROM games WHERE id = ?", (listing.id,))
            self._forget_totals(listing.id)
        self._lock_path(listing).unlink(missing_ok=True)

    def _free_name(self, pattern: str) -> str:
        taken = {listing.name for listing in self.listings()}
        before, _, after = pattern.rpartition("{}")
        return next(name for n in count(1) if (name := f"{before}{n}{after}") not in taken)

    def _lock_path(self, listing: GameListing) -> Path:
        return locks_folder(self._path) / str(listing.id)

    def _lock(self, listing: GameListing) -> sqlite3.Connection:
        try:
            return exclusive_lock(self._lock_path(listing))
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise _in_use(listing.name) from None
            raise


def _totals_key(game_id: int) -> str:
    return f"totals {game_id}"


def _summary_key(game_id: int) -> str:
    return f"summary {game_id}"


def _in_use(name: str) -> UnusableFile:
    return UnusableFile(
        f"The game {quoted(name)} is open in another program. Close it there, or choose another game with --game NAME."
    )
