"""Repairing a damaged database, by copying whatever can still be read into a new one."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from craps_tui.game.game import CrapsGame
from craps_tui.game.journal import Journal
from craps_tui.rules.prose import join_words, quoted
from craps_tui.rules.refusal import Refusal
from craps_tui.store import codec
from craps_tui.store.database import SIDE_FILES, DamagedFileInUse, connect, damage_flag_path, locks_folder, transaction
from craps_tui.store.migration import migrate_games

_LONGEST_GAP = 5000  # give up after this many missing keys in a row
_Row = tuple[Any, ...]


def repair_database(path: Path) -> str:
    """Replace a damaged database with a new one, keeping the old file. Return a message that says what was lost."""
    fresh = path.with_name("craps-salvage.db")
    for suffix in (*SIDE_FILES, ""):
        fresh.with_name(fresh.name + suffix).unlink(missing_ok=True)
    with closing(sqlite3.connect(path, isolation_level=None)) as old:
        with suppress(sqlite3.DatabaseError):
            old.execute("BEGIN IMMEDIATE")  # a program that is playing waits, and then finds the new file
        with closing(connect(fresh)) as new, transaction(new):
            told = _Salvage(old, new).copy_all(_highest_lock(path))
            migrate_games(new)  # the damaged database may have an older format
        try:
            kept = _set_aside(path)
        except PermissionError:  # Windows renames no file that is open
            old.close()
            try:
                kept = _set_aside(path)
            except PermissionError:
                fresh.unlink()
                damage_flag_path(path).touch()
                raise DamagedFileInUse from None
        fresh.replace(path)
    return f"Your saved games were damaged. {told} The damaged file has been kept as {kept}"


def _highest_lock(path: Path) -> int:
    return max((int(lock.name) for lock in locks_folder(path).glob("*") if lock.name.isdecimal()), default=0)


def _set_aside(path: Path) -> Path:
    stamp, attempt = time.strftime("%Y%m%d-%H%M%S"), 1
    while (kept := path.with_name(f"craps-damaged-{stamp}-{attempt}.db")).exists():
        attempt += 1
    for suffix in ("", *SIDE_FILES):
        if (part := path.with_name(path.name + suffix)).exists():
            part.rename(kept.with_name(kept.name + suffix))
    return kept


class _Salvage:
    """A helper that copies the readable rows of a damaged database into a new one."""

    def __init__(self, old: sqlite3.Connection, new: sqlite3.Connection) -> None:
        self._old, self._new = old, new
        self._lost: list[str] = []

    def copy_all(self, highest_id: int) -> str:
        """Copy everything that can be read. Return sentences that list what was kept and what was lost."""
        games, is_whole = self._rows("games", "id")
        kept = [quoted(game[1]) for game in games if self._carry_game(game)]
        if not is_whole:
            names = {name for (name,) in self._scan("SELECT name FROM games ORDER BY name")[0]} - {g[1] for g in games}
            self._lost += map(quoted, sorted(names)) if names else ["any other games" if games else "all games"]
        for table, what in (("preferences", "your preferences"), ("skills", "your progress in the drills")):
            rows, is_whole = self._scan(f"SELECT * FROM {table}")
            self._insert(table, rows)
            if not is_whole:
                self._lost.append(what)
        # A program that is still playing keeps its game's id, so no new game may take it.
        self._new.execute("DELETE FROM sqlite_sequence")
        self._new.execute(
            "INSERT INTO sqlite_sequence VALUES ('games', ?)", (max([highest_id, *(g[0] for g in games)]),)
        )
        return f"Recovered: {join_words(kept or ['no games'])}. Lost: {join_words(self._lost or ['nothing'])}."

    def _carry_game(self, game: _Row) -> bool:
        key, name = game[:2]
        journal, has_history = self._rows("journal", "position", key)
        steps, has_table = self._rows("steps", "position", key)
        dice, has_dice = self._scan("SELECT * FROM recorded_dice WHERE game = ?", key)
        if not (has_table and steps):
            steps = list(_replayed_steps(game, journal)) if has_history else []
        if not steps:
            self._lost.append(quoted(name))
            return False
        for table, rows in (("games", [game]), ("steps", steps), ("journal", journal), ("recorded_dice", dice)):
            self._insert(table, rows)
        if not has_history:
            self._lost.append(f"part of the history of {quoted(name)}")
        if not has_dice:
            self._lost.append(f"any recorded dice for {quoted(name)}")
        return True

    def _scan(self, query: str, *values: object) -> tuple[list[_Row], bool]:
        """Return a query's rows up to any damage, and whether all of them were read."""
        rows: list[_Row] = []
        try:
            for row in self._old.execute(query, values):
                rows.append(row)
        except sqlite3.DatabaseError:
            return rows, False
        return rows, True

    def _rows(self, table: str, key: str, game: int | None = None) -> tuple[list[_Row], bool]:
        """Return a table's readable rows, and whether every row was readable.

        If a full scan fails, rows are fetched one key at a time.
        """
        query = f"SELECT * FROM {table} WHERE {'1' if game is None else f'game = {game:d}'}"
        rows, is_whole = self._scan(f"{query} ORDER BY {key}")
        if is_whole:
            return rows, True
        rows, at, latest = [], 0, 0
        while at - latest < _LONGEST_GAP:
            if found := self._scan(f"{query} AND {key} = ?", at)[0]:
                rows += found
                latest = at
            at += 1
        return rows, False

    def _insert(self, table: str, rows: list[_Row]) -> None:
        if rows:
            self._new.executemany(f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", rows)


def _replayed_steps(game: _Row, journal: list[_Row]) -> Iterator[_Row]:
    """Yield the rows of a game's lost undo steps, rebuilt by replaying its journal."""
    with suppress(Refusal, *codec.DECODE_ERRORS):
        replay = CrapsGame(codec.load_setup(game[2], None).for_playing_alone(), Journal()).run(
            *(row[2] for row in journal)
        )
        yield from ((game[0], at, codec.dump_table(table)) for at, table in enumerate(replay.seat.steps))
