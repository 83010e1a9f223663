"""The one SQLite database: where it is, its format, and what to do when it cannot be used."""

import os
import sqlite3
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePath
from urllib.parse import quote

from platformdirs import user_data_path

from craps_tui.store.text_files import UnusableFile

FORMAT_VERSION = 3
APPLICATION_ID = int.from_bytes(b"CRAP")
SIDE_FILES = ("-wal", "-shm")
_TABLES = {"games", "recorded_dice", "steps", "journal", "preferences", "skills"}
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
)
_STAMPS = (f"PRAGMA application_id = {APPLICATION_ID}", f"PRAGMA user_version = {FORMAT_VERSION}")


class Damaged(sqlite3.DatabaseError):
    """The file is not one of our databases, or fails SQLite's own check."""


class HeldOpen(sqlite3.DatabaseError):
    """The file is damaged, and Windows will not let it be replaced while another program has it open."""

    def __init__(self) -> None:
        super().__init__("the saved games are damaged, and another program has them open")


def data_folder() -> Path:
    if home := os.environ.get("CRAPS_HOME"):
        return Path(home).expanduser()
    return user_data_path("craps-tui", appauthor=False)


def database_path() -> Path:
    return data_folder() / "craps.db"


def locks_folder(database: Path) -> Path:
    return database.with_name("locks")


def damage_flag(database: Path) -> Path:
    """The file whose presence tells a program that is playing, and has not noticed, that its database is damaged."""
    return locks_folder(database) / "damaged"


def check_for_damage(db: sqlite3.Connection) -> None:
    if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise Damaged("it fails its check")


def why_home_is_no_folder() -> str | None:
    is_a_file = data_folder().is_file()
    return f"{data_folder()} is a file, and CRAPS_HOME must name a folder. Set it to one." if is_a_file else None


def is_damage(error: BaseException) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return isinstance(error, Damaged) or code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def cannot_save(error: BaseException) -> str:
    """Why nothing can be written, in plain words."""
    if is_a_file := why_home_is_no_folder():
        return f"Not saved: {is_a_file}"
    if isinstance(error, HeldOpen):
        return f"Not saved: {error}. Close the other program."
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
    _unlock_side_files(path)
    db = sqlite3.connect(path, timeout=_PATIENCE, isolation_level=None)
    try:
        if _version(db, path) != FORMAT_VERSION or db.execute("PRAGMA journal_mode").fetchone() != ("wal",):
            _bring_up_to_date(db, path)
        # In WAL mode this survives any crash of the program, without waiting for the disk on each key.
        db.execute("PRAGMA synchronous = NORMAL")
        db.execute("PRAGMA cache_size = 64")  # pages; play only ever adds to the end
        db.execute("PRAGMA foreign_keys = ON")
    except BaseException:
        db.close()
        raise
    return db


def _unlock_side_files(path: Path) -> None:
    """Make the side files writable. SQLite gives them the database's mode, so a read-only spell leaves them so."""
    with suppress(OSError):
        for part in (path.with_name(path.name + suffix) for suffix in SIDE_FILES):
            if part.exists() and path.stat().st_mode & ~part.stat().st_mode & stat.S_IWUSR:
                part.chmod(part.stat().st_mode | stat.S_IWUSR)


def uri_of(path: PurePath) -> str:
    """The path as a URI. SQLite refuses a host in one, so a UNC path keeps its server in the path."""
    text = path.as_posix()
    return f"file://{'' if text.startswith('/') else '/'}{quote(os.fsencode(text), safe='/:')}"


def connect_to_read(path: Path) -> sqlite3.Connection:
    """Open the database without writing to it, even in a read-only folder."""
    uri = uri_of(path.absolute())
    db = sqlite3.connect(f"{uri}?mode=ro", uri=True, timeout=_PATIENCE, isolation_level=None)
    try:
        _version(db, path)
    except sqlite3.OperationalError:
        # WAL needs a file beside the database even to read. Where none can be made, none can be writing either.
        db.close()
        db = sqlite3.connect(f"{uri}?immutable=1", uri=True, isolation_level=None)
        _version(db, path)
    return db


def empty_database() -> sqlite3.Connection:
    db = sqlite3.connect(":memory:", isolation_level=None)
    db.executescript(";".join(_SCHEMA))
    return db


def _version(db: sqlite3.Connection, path: Path) -> int | None:
    """The format's version: None for an empty database, and 0 for one that a dump and restore has left unstamped."""
    version, owner, names = db.execute(
        "SELECT *, (SELECT group_concat(name) FROM sqlite_master) FROM pragma_user_version, pragma_application_id"
    ).fetchone()
    if version > FORMAT_VERSION:
        raise UnusableFile(
            f"{path} was saved by a newer version of craps (format {version}; this one reads {FORMAT_VERSION}). "
            "It is untouched. Upgrade craps, or play with --no-save."
        )
    if names and not (owner in (0, APPLICATION_ID) and _TABLES.issubset(names.split(","))):
        raise Damaged("not a craps database")
    return int(version) if names else None


def _bring_up_to_date(db: sqlite3.Connection, path: Path) -> None:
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
        # Each format only adds to the JSON of the one before, and a game gains what it lacks as it is read.
        for statement in (*(_SCHEMA if _version(db, path) is None else ()), *_STAMPS):
            db.execute(statement)


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def exclusive_lock(path: Path, patience: float = 0) -> sqlite3.Connection:
    """An exclusive transaction on an empty database: a lock that works on every system and dies with us."""
    path.parent.mkdir(exist_ok=True)
    lock = sqlite3.connect(path, timeout=patience, isolation_level=None)
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error:
        lock.close()
        raise
    return lock
