"""The one SQLite database: where it is, its format, and what to do when it cannot be used."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_data_path

from craps_tui.store.text_files import UnusableFile

FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"CRAP")
_PATIENCE = 5.0  # seconds to wait for another program's write

_SCHEMA = (
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE,
        setup TEXT NOT NULL, state TEXT NOT NULL, played_at REAL NOT NULL)""",
    "CREATE TABLE recorded_dice (game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE, throws BLOB NOT NULL)",
    """CREATE TABLE steps (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, position INTEGER NOT NULL,
        layout TEXT NOT NULL, PRIMARY KEY (game, position)) WITHOUT ROWID""",
    """CREATE TABLE journal (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, position INTEGER NOT NULL,
        call TEXT NOT NULL, events TEXT NOT NULL, point INTEGER, rack INTEGER NOT NULL, net INTEGER NOT NULL,
        roll INTEGER NOT NULL, shooter INTEGER NOT NULL, roll_of_hand INTEGER NOT NULL,
        die1 INTEGER, die2 INTEGER, PRIMARY KEY (game, position)) WITHOUT ROWID""",
    "CREATE TABLE preferences (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
    """CREATE TABLE skills (
        drill TEXT NOT NULL, skill TEXT NOT NULL, box INTEGER NOT NULL,
        asked INTEGER NOT NULL, correct INTEGER NOT NULL, asked_at REAL NOT NULL, PRIMARY KEY (drill, skill))""",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)


class Damaged(sqlite3.DatabaseError):
    """The file is a sound database, but not one of ours."""


def data_folder() -> Path:
    if home := os.environ.get("CRAPS_HOME"):
        return Path(home).expanduser()
    return user_data_path("craps-tui", appauthor=False)


def database_path() -> Path:
    return data_folder() / "craps.db"


def is_damage(error: BaseException) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return isinstance(error, Damaged) or code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def cannot_save(error: BaseException) -> str:
    """Why nothing can be written, in plain words."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    reasons = {
        sqlite3.SQLITE_FULL: "the disk is full",
        sqlite3.SQLITE_READONLY: "it is read-only",
        sqlite3.SQLITE_CANTOPEN: "it is read-only or cannot be opened",
        sqlite3.SQLITE_IOERR: "the disk is full or failing",
        sqlite3.SQLITE_BUSY: "another program has the database locked",
    }
    reason = reasons.get(code) or str(getattr(error, "strerror", None) or error).lower()
    return f"Not saved: {reason} ({data_folder()}). Mend that, or set CRAPS_HOME to another folder."


def connect(path: Path) -> sqlite3.Connection:
    """Open the database for writing, and make it if it is not there."""
    path.parent.mkdir(parents=True, exist_ok=True)
    db = sqlite3.connect(path, timeout=_PATIENCE, isolation_level=None)
    try:
        if not _has_our_format(db, path):
            _create(db, path)
        # In WAL mode this survives any crash of the program, without waiting for the disk on each key.
        db.execute("PRAGMA synchronous = NORMAL")
        db.execute("PRAGMA foreign_keys = ON")
    except BaseException:
        db.close()
        raise
    return db


def connect_to_read(path: Path) -> sqlite3.Connection:
    """Open the database without writing to it, even in a read-only folder."""
    uri = path.absolute().as_uri()
    db = sqlite3.connect(f"{uri}?mode=ro", uri=True, timeout=_PATIENCE, isolation_level=None)
    try:
        _has_our_format(db, path)
    except sqlite3.OperationalError:
        # WAL needs a file beside the database even to read. Where none can be made, none can be writing either.
        db.close()
        db = sqlite3.connect(f"{uri}?immutable=1", uri=True, isolation_level=None)
        _has_our_format(db, path)
    return db


def empty_database() -> sqlite3.Connection:
    db = sqlite3.connect(":memory:", isolation_level=None)
    db.executescript(";".join(_SCHEMA))
    return db


def _has_our_format(db: sqlite3.Connection, path: Path) -> bool:
    """True for a database of this format and False for an empty one."""
    version, owner, tables = db.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version, pragma_application_id"
    ).fetchone()
    if version > FORMAT_VERSION:
        raise UnusableFile(
            f"{path} was saved by a newer version of craps (format {version}; this one reads {FORMAT_VERSION}). "
            "It is untouched. Upgrade craps, or play with --no-save."
        )
    if tables and (owner, version) != (APPLICATION_ID, FORMAT_VERSION):
        raise Damaged("not a craps database")
    return bool(tables)


def _create(db: sqlite3.Connection, path: Path) -> None:
    deadline = time.monotonic() + _PATIENCE
    while True:
        try:
            db.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:
            # SQLite does not wait here when two programs start at the same moment.
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
    with transaction(db):
        if not _has_our_format(db, path):
            for statement in _SCHEMA:
                db.execute(statement)


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def set_aside(path: Path) -> str:
    """Move a damaged database out of the way, and say where it went."""
    stamp, attempt = time.strftime("%Y%m%d-%H%M%S"), 1
    while (kept := path.with_name(f"craps-damaged-{stamp}-{attempt}.db")).exists():
        attempt += 1
    for suffix in ("-wal", "-shm", ""):
        if (part := path.with_name(path.name + suffix)).exists():
            part.rename(kept.with_name(kept.name + suffix))
    return f"The saved games were damaged. The file is set aside, whole, as {kept}"
