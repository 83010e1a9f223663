"""Opening the SQLite database: its location, its format, its locks and its errors."""

import os
import sqlite3
import stat
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from pathlib import Path, PurePath
from urllib.parse import quote

from craps_tui.files.own_files import data_folder
from craps_tui.files.text_files import UnusableFile
from craps_tui.store.migration import migrate_games

FORMAT_VERSION = 4
APPLICATION_ID = int.from_bytes(b"CRAP")
SIDE_FILES = ("-wal", "-shm", "-journal")
_TABLES = {"games", "recorded_dice", "steps", "journal", "preferences", "skills"}
BUSY_TIMEOUT_SECONDS = 5.0
_GROUP_AND_OTHERS = stat.S_IRWXG | stat.S_IRWXO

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


class DatabaseDamaged(sqlite3.DatabaseError):
    """The file is not a craps database, or fails SQLite's integrity check."""


class DamagedFileInUse(sqlite3.DatabaseError):
    """The file is damaged, and Windows will not let it be replaced while another program has it open."""

    def __init__(self) -> None:
        super().__init__("the saved games are damaged, and another program has them open")


def database_path() -> Path:
    return data_folder() / "craps.db"


def locks_folder(database: Path) -> Path:
    return database.with_name("locks")


def damage_flag_path(database: Path) -> Path:
    """Return the path of the file that, if it exists, tells other running programs that the database is damaged."""
    return locks_folder(database) / "damaged"


def check_for_damage(db: sqlite3.Connection) -> None:
    """Raise DatabaseDamaged if the database fails SQLite's integrity check."""
    if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise DatabaseDamaged("the database failed its integrity check")


def data_folder_error() -> str | None:
    """Return an error message if CRAPS_HOME names a file instead of a folder, and otherwise None."""
    is_a_file = data_folder().is_file()
    return (
        f"{data_folder()} is a file, but CRAPS_HOME must be a folder. Set CRAPS_HOME to a folder."
        if is_a_file
        else None
    )


def _error_code(error: BaseException) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def is_corruption_error(error: BaseException) -> bool:
    """Return whether an error means that the database is damaged."""
    return isinstance(error, DatabaseDamaged) or _error_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def is_locked_error(error: BaseException) -> bool:
    """Return whether an error means that another program has locked the database."""
    return _error_code(error) == sqlite3.SQLITE_BUSY


def database_locked_error(path: Path) -> UnusableFile:
    """Return the error to show the player when another program has locked the database."""
    return UnusableFile(f"Another program has locked your saved games ({path}). Close that program and try again.")


def not_saved_message(error: BaseException) -> str:
    """Return the message that tells the player why an error prevented saving."""
    if is_a_file := data_folder_error():
        return f"Not saved: {is_a_file}"
    if isinstance(error, DamagedFileInUse):
        return f"Not saved: {error}. Close the other program."
    if is_locked_error(error):
        return "Not saved: another program has locked your saved games. Saving will resume when you close it."
    reasons = {
        sqlite3.SQLITE_FULL: "the disk is full",
        sqlite3.SQLITE_READONLY: "the save file is read-only",
        sqlite3.SQLITE_CANTOPEN: "the save file is read-only or can't be opened",
        sqlite3.SQLITE_IOERR: "the disk is full or failing",
    }
    reason = reasons.get(_error_code(error)) or str(getattr(error, "strerror", None) or error).lower()
    return f"Not saved: {reason} ({data_folder()}). Fix that, or set CRAPS_HOME to another folder."


def connect(path: Path, timeout: float = BUSY_TIMEOUT_SECONDS) -> sqlite3.Connection:
    """Open the database for writing. Create it if it is missing, and migrate it if its format is old."""
    _create_private_file(path)
    _repair_permissions(path)
    db = sqlite3.connect(path, timeout=timeout, isolation_level=None)
    try:
        if _version(db, path) != FORMAT_VERSION or db.execute("PRAGMA journal_mode").fetchone() != ("wal",):
            _bring_up_to_date(db, path, timeout)
        # In WAL mode this survives any crash of the program, without waiting for the disk on each key.
        db.execute("PRAGMA synchronous = NORMAL")
        db.execute("PRAGMA fullfsync = ON")  # on macOS an ordinary sync stops at the drive's cache
        db.execute("PRAGMA cache_size = 64")  # pages; a game only appends, so it needs few
        db.execute("PRAGMA foreign_keys = ON")
    except BaseException:
        db.close()
        raise
    return db


def _side_file(path: Path, suffix: str) -> Path:
    return Path(os.path.realpath(path) + suffix)  # SQLite follows a link, and puts them beside its target


def _create_private_file(path: Path) -> None:
    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    # Never open a file that exists: closing it would drop this process's SQLite locks on it.
    with suppress(OSError):  # SQLite reports a file that it cannot make
        Path(os.path.realpath(path)).touch(0o600, exist_ok=False)


def _repair_permissions(path: Path) -> None:
    """Make the database files private to this user, since they hold join codes and seat tokens."""
    side_files = [_side_file(path, suffix) for suffix in SIDE_FILES]
    locks = locks_folder(path)
    for file in (path, *side_files, *path.parent.glob("craps-damaged-*"), locks, *locks.glob("*")):
        with suppress(OSError):  # it is missing, or someone else's
            mode = file.stat().st_mode
            # SQLite gives side files the database's mode, so they stay read-only after it no longer is.
            writable = path.stat().st_mode & stat.S_IWUSR if file in side_files else 0
            if (wanted := mode & ~_GROUP_AND_OTHERS | writable) != mode:
                file.chmod(stat.S_IMODE(wanted))


def sqlite_uri(path: PurePath) -> str:
    """Return a path as a SQLite file URI. This handles Windows network paths, whose host name SQLite would refuse."""
    text = path.as_posix()
    return f"file://{'' if text.startswith('/') else '/'}{quote(os.fsencode(text), safe='/:')}"


def connect_read_only(path: Path, timeout: float = BUSY_TIMEOUT_SECONDS, no_save: bool = False) -> sqlite3.Connection:
    """Open the database read-only, even in a read-only folder.

    Raise sqlite3.Error if its latest changes can't be read. With `no_save`, SQLite's own -wal and -shm files are not
    created or changed either.
    """
    logs = [log for suffix in ("-wal", "-journal") if (log := _side_file(path, suffix)).exists()]
    if logs or not no_save:
        try:
            return _open_to_read(path, f"readonly_shm={no_save:d}", timeout)
        except sqlite3.OperationalError as error:
            lacks_side_files = _error_code(error) in (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY)
            if not lacks_side_files or any(log.stat().st_size for log in logs):
                raise
    # This ignores locks and logs, which is right only because everything is in the main file.
    return _open_to_read(path, "immutable=1", timeout)


def connect_read_only_migrated(
    path: Path, timeout: float = BUSY_TIMEOUT_SECONDS, no_save: bool = False
) -> sqlite3.Connection:
    """Open the database as `connect_read_only` does. If its format is old, return a migrated copy in memory."""
    db = connect_read_only(path, timeout, no_save)
    if _version(db, path) == FORMAT_VERSION:
        return db
    copy = sqlite3.connect(":memory:", isolation_level=None)
    with closing(db):
        db.execute("BEGIN")
        _version(db, path)  # takes the read lock, for which `backup` would wait without end
        db.backup(copy)
    _migrate(copy, path)
    copy.execute("PRAGMA query_only = ON")  # a change to the copy would seem to have been saved
    return copy


def _open_to_read(path: Path, option: str, timeout: float) -> sqlite3.Connection:
    db = sqlite3.connect(
        f"{sqlite_uri(path.absolute())}?mode=ro&{option}", uri=True, timeout=timeout, isolation_level=None
    )
    try:
        is_empty = _version(db, path) is None
    except BaseException:
        db.close()
        raise
    if is_empty:
        db.close()
        return empty_database()
    return db


def empty_database() -> sqlite3.Connection:
    """Return a new database in memory, with its tables but no rows."""
    db = sqlite3.connect(":memory:", isolation_level=None)
    db.executescript(";".join((*_SCHEMA, *_STAMPS)))
    return db


def _version(db: sqlite3.Connection, path: Path) -> int | None:
    """Return the database's format version, which is None if it is empty and 0 if it was restored from a dump.

    Raise UnusableFile if the format is newer than this program's, and DatabaseDamaged if it is not a craps database.
    """
    version, owner, names = db.execute(
        "SELECT *, (SELECT group_concat(name) FROM sqlite_master) FROM pragma_user_version, pragma_application_id"
    ).fetchone()
    if version > FORMAT_VERSION:
        raise UnusableFile(
            f"{path} was saved by a newer version of craps (it uses format {version}, and this "
            f"version reads up to {FORMAT_VERSION}). "
            "The file has not been changed. Upgrade craps, or play with --no-save."
        )
    if names and not (owner in (0, APPLICATION_ID) and _TABLES.issubset(names.split(","))):
        raise DatabaseDamaged("not a craps database")
    return int(version) if names else None


def _bring_up_to_date(db: sqlite3.Connection, path: Path, timeout: float) -> None:
    deadline = time.monotonic() + timeout
    while True:
        try:
            db.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:
            # SQLite does not wait here when two programs start at the same moment.
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
    _migrate(db, path)


def _migrate(db: sqlite3.Connection, path: Path) -> None:
    """Create the tables or convert the games, and mark the database as current, all in one transaction."""
    with transaction(db):
        version = _version(db, path)  # another program may have done this while we waited for the lock
        if version is None:
            for statement in _SCHEMA:
                db.execute(statement)
        elif version < FORMAT_VERSION:
            migrate_games(db)
        for statement in _STAMPS:
            db.execute(statement)


@contextmanager
def transaction(db: sqlite3.Connection, sync: bool = False) -> Iterator[None]:
    """Commit the block's changes together. With `sync`, wait until they and all earlier ones are on the disk."""
    with _pragma(db, "synchronous", "FULL") if sync else nullcontext():
        db.execute("BEGIN IMMEDIATE")
        with db:
            yield


def failing_fast_if_locked(db: sqlite3.Connection) -> AbstractContextManager[None]:
    """Return a context manager in which a locked database raises an error immediately instead of waiting."""
    return _pragma(db, "busy_timeout", "0")


@contextmanager
def _pragma(db: sqlite3.Connection, name: str, value: str) -> Iterator[None]:
    (before,) = db.execute(f"PRAGMA {name}").fetchone()
    db.execute(f"PRAGMA {name} = {value}")
    try:
        yield
    finally:
        db.execute(f"PRAGMA {name} = {before}")


def exclusive_lock(path: Path, patience: float = 0) -> sqlite3.Connection:
    """Take a lock that lasts until the returned connection closes or this program ends. Wait up to `patience` seconds.

    The lock is an exclusive transaction on an empty database, which works the same on every system.
    """
    _create_private_file(path)
    lock = sqlite3.connect(path, timeout=patience, isolation_level=None)
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error:
        lock.close()
        raise
    return lock
