"""Saved games under --no-save, another program's lock, a power cut, and other users' eyes."""

import os
import re
import shutil
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest

from craps_tui.game.game import Setup
from craps_tui.store.database import connect_read_only
from craps_tui.store.player_database import PlayerDatabase
from tests.support import CRAPS, DATA
from tests.terminal import Terminal

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no file modes and no pty")
TWO_HANDS = "pass 10; roll 2 2; roll 3 4; pass 10; roll 2 2; roll 3 4"
LOOKS = ("games", "stats", "review", "export")


def rolls_by_game(craps, *flags):
    return {game["name"]: game["rolls"] for game in craps("games", "--json", *flags).lines[0]}


def files_in(folder):
    return {
        path: (path.stat().st_mode, path.stat().st_mtime_ns, path.is_file() and path.read_bytes())
        for path in (folder, *folder.rglob("*"))
    }


def play_and_crash(calls):
    """Leave these calls of the game "g" in the write-ahead log alone."""
    script = (
        "import os; from craps_tui.game.game import Setup; from craps_tui.store.player_database import PlayerDatabase\n"
        f"home = PlayerDatabase(); home.open_game('g', Setup)[0].run({calls!r}); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


# --no-save


@pytest.mark.parametrize("words", ["--no-save games --delete g", "games --delete g --no-save"])
def test_no_save_refuses_to_delete(craps, home, words):
    craps("run", "--game", "g", stdin=TWO_HANDS)
    before, done = files_in(home), craps(*words.split())
    assert (done.status, "Remove one of them" in done.err, files_in(home)) == (2, True, before)


@pytest.mark.parametrize("state", ["closed", "crashed", "old format", "damaged", "empty"])
def test_no_save_changes_nothing_on_disk(craps, home, state):
    craps("run", "--game", "g", stdin=TWO_HANDS)
    database = home / "craps.db"
    if state == "crashed":
        play_and_crash("roll 1 1")
    elif state == "old format":
        shutil.copy(DATA / "saved" / "format-1.db", database)
    elif state != "closed":
        database.write_bytes(b"not a database" * 99 if state == "damaged" else b"")
    database.chmod(0o644)
    before = files_in(home)
    for words in (*LOOKS, "tables", "lab", "run", "train progress --json", "train lesson --plain --bankroll 500"):
        done = craps("--no-save", *words.split(), stdin="pass 10")
        assert files_in(home) == before, words
        if words in LOOKS and state == "damaged":
            assert (done.status, "without --no-save to repair" in done.err) == (1, True)
        elif words in LOOKS and state != "empty":
            assert (done.status, done.err) == (0, "")


def test_no_save_reads_the_rolls_that_are_only_in_the_log(craps):
    craps("run", "--game", "g", stdin=TWO_HANDS)
    play_and_crash("roll 1 1")
    assert rolls_by_game(craps, "--no-save") == {"g": 5}
    with subprocess.Popen([*CRAPS, "run", "--game", "g", "--json"], stdin=-1, stdout=-1, text=True) as playing:
        print("roll 2 1", file=playing.stdin, flush=True)
        playing.stdout.readline()
        assert craps("stats", "--json", "--no-save").lines[0]["rolls"] == 6


# Another program's lock


@contextmanager
def locked(home, exclusive=False):
    with closing(sqlite3.connect(home / "craps.db", isolation_level=None)) as other:
        if exclusive:
            other.execute("PRAGMA locking_mode = EXCLUSIVE")
        other.execute("BEGIN IMMEDIATE")
        yield


@pytest.mark.parametrize(
    "words",
    [
        *LOOKS,
        "games --no-save",
        "games --delete g",
        "run --game g",
        "train progress --json",
        "host --listen 127.0.0.1 --port 0",
    ],
)
def test_a_database_that_cannot_be_read_is_an_error_after_one_wait(craps, home, waits, words):
    craps("run", "--game", "g", stdin=TWO_HANDS)
    play_and_crash("roll 1 1")
    with locked(home, exclusive=True):
        done = craps(*words.split(), stdin="pass 10")
    assert (done.status, done.out, "Another program has locked" in done.err, waits) == (1, "", True, [5000])
    assert rolls_by_game(craps) == {"g": 5}


def test_a_log_that_cannot_be_read_is_never_ignored(craps, home):
    craps("run", "--game", "g", stdin=TWO_HANDS)
    play_and_crash("roll 1 1")
    (home / "craps.db-shm").unlink()
    if sys.platform == "win32":  # there, SQLite makes a new -shm file and can read the log
        with closing(connect_read_only(home / "craps.db", no_save=True)) as db:
            assert any("roll 1 1" in line for line in db.iterdump())
    else:
        with pytest.raises(sqlite3.OperationalError):
            connect_read_only(home / "craps.db", no_save=True)


def test_listing_games_does_not_wait_for_a_writer(craps, home, waits):
    for name in "ab":
        craps("run", "--game", name, stdin=TWO_HANDS)
    with locked(home):
        assert (rolls_by_game(craps), waits) == ({"a": 4, "b": 4}, [])


@pytest.mark.parametrize("name", ["resumed", "new"])
@pytest.mark.parametrize("then", ["call", "retry", "quit"])
def test_a_write_lock_is_waited_for_once_and_the_backlog_is_saved(craps, home, waits, name, then):
    craps("run", "--game", "resumed")
    with closing(PlayerDatabase()) as playing:
        with locked(home):
            game, _ = playing.open_game(name, Setup)
            game.run(TWO_HANDS, "field 5; place 6 $12; undo")
            playing.save_preference("theme", "midnight")
            playing.save_skill(("payouts", "odds", 1, 2, 3, 4))
            assert ("has locked" in game.journal.save_error, waits) == (True, [5000])
        {"call": lambda: game.run("redo; undo"), "retry": playing.retry_failed_saves, "quit": playing.close}[then]()
        assert (game.journal.save_error, rolls_by_game(craps)[name]) == (None, 4)
    with closing(PlayerDatabase()) as later:
        resumed, _ = later.open_game(name, Setup)
        assert (resumed.seat, resumed.table.rack) == (game.seat, 100 * (1000 - 10 - 10 - 5))
        assert resumed.journal.length == (11 if then == "call" else 9)
        assert (later.preferences()["theme"], later.skills()) == ("midnight", [("payouts", "odds", 1, 2, 3, 4)])


def test_a_second_lock_is_waited_for_again(home, waits):
    with closing(PlayerDatabase()) as playing:
        game, _ = playing.open_game("g", Setup)
        for _ in range(2):
            with locked(home):
                game.run("field 5; field 5")
            game.run("field 5")
    assert waits == [5000, 5000]


def test_a_game_that_is_left_during_a_lock_is_saved_later_and_stays_the_older_one(craps, home, waits):
    with closing(PlayerDatabase()) as playing:
        first, _ = playing.open_game("first", Setup)
        second, _ = playing.open_game("second", Setup)
        with locked(home):
            playing.close_game(first.run(TWO_HANDS))
        second.run("roll 1 1")
    assert list(rolls_by_game(craps).items()) == [("second", 1), ("first", 4)]


def test_a_script_succeeds_if_the_lock_is_gone_by_its_end(craps, home, waits, monkeypatch):
    def lines(stream):
        with locked(home):
            yield TWO_HANDS

    monkeypatch.setattr("craps_tui.cli.run.script_lines", lines)
    done = craps("run", "--game", "g", "--json")
    assert (done.status, done.lines[-1]["saved"], done.err.splitlines()[-1]) == (0, False, "Saving is working again.")
    assert rolls_by_game(craps) == {"g": 4}


# A power cut

needs_strace = pytest.mark.skipif(not shutil.which("strace"), reason="strace shows when a program syncs")


def traced(log, words):
    return ["strace", "-f", "-y", "-s", "300", "-e", "trace=fsync,fdatasync,write", "-o", log, *CRAPS, *words.split()]


def syncs_and_replies(log):
    """Return the trace in order, from the first reply: s for a sync of the log, b for a bet, r for a roll."""
    patterns = {
        "s": r"sync\(\d+<.*craps\.db-wal>",
        "b": r'write\(1<.*call\\": \\"field',
        "r": r'write\(1<.*call\\": \\"roll',
    }
    lines = log.read_text().splitlines()
    return "".join(key for line in lines for key, text in patterns.items() if re.search(text, line)).lstrip("s")


@pytest.fixture
def another_reader(craps, home):
    """The last connection to close syncs everything, which would hide a missing sync."""
    craps("run", "--game", "other")
    with closing(sqlite3.connect(home / "craps.db")) as db:
        db.execute("SELECT * FROM games").fetchall()
        yield


@needs_strace
@pytest.mark.usefixtures("another_reader")
@pytest.mark.parametrize(
    ("words", "order"), [("run --game g", "brbrs"), ("host --listen 127.0.0.1 --port 0", "bsrbsr")], ids=["run", "host"]
)
def test_a_host_syncs_each_roll_before_showing_it_and_a_script_once(tmp_path, words, order):
    command = traced(tmp_path / "trace", f"{words} --json")
    subprocess.run(command, input="field 5\nroll\n" * 2, text=True, capture_output=True, check=True)
    assert syncs_and_replies(tmp_path / "trace") == order


@needs_strace
@pytest.mark.usefixtures("another_reader")
def test_the_prompt_syncs_each_roll_before_showing_it(tmp_path):
    with Terminal(traced(tmp_path / "trace", "run --game g --json")) as terminal:
        terminal.wait_for("> ")
        terminal.send("field 5; roll; field 5; roll\nquit\n")
        assert terminal.wait_for_exit() == 0
    assert syncs_and_replies(tmp_path / "trace") == "bsrbsr"


def test_by_default_a_roll_is_committed_with_a_full_sync_and_a_bet_is_not():
    with closing(PlayerDatabase()) as home:
        game, statements = home.open_game("g", Setup)[0], []
        home.run_with_repair(lambda db: db.set_trace_callback(statements.append))
        game.run("pass 10; roll 2 2; odds 10")
    seen = [each.removeprefix("PRAGMA synchronous = ") for each in statements if re.match("COMMIT|.*nous =", each)]
    assert seen == ["COMMIT", "FULL", "COMMIT", "1", "COMMIT"]


# Other users


@pytest.fixture
def open_umask():
    before = os.umask(0)
    yield
    os.umask(before)


def open_to_others(paths):
    return [path.name for path in paths if stat.S_IMODE(path.stat().st_mode) & 0o077]


@posix_only
@pytest.mark.usefixtures("open_umask")
def test_new_files_are_private(home):
    with closing(PlayerDatabase()) as playing:
        playing.open_game("g", Setup)[0].run("pass 10")
        assert {"craps.db", "craps.db-wal", "craps.db-shm"} < {path.name for path in home.iterdir()}
        assert open_to_others([home, *home.rglob("*")]) == []


@posix_only
@pytest.mark.parametrize("words", ["games", "run --game g"])
def test_existing_files_are_made_private_and_the_players_folder_is_left_alone(craps, home, words):
    craps("run", "--game", "g")
    (home / "craps-damaged-20250101-120000-1.db").touch()
    (home / "notes.txt").touch()
    with closing(sqlite3.connect(home / "craps.db")) as db:
        db.execute("SELECT * FROM games").fetchall()
        for path in (home, *home.rglob("*")):
            path.chmod(0o755 if path.is_dir() else 0o664)
        assert craps(*words.split()).status == 0
        assert (home / "craps.db-wal").exists()
        assert open_to_others([home, *home.rglob("*")]) == ["home", "notes.txt"]


@posix_only
@pytest.mark.usefixtures("open_umask")
def test_a_repaired_database_and_the_damaged_one_are_private(craps, home):
    home.mkdir()
    (home / "craps.db").write_bytes(b"not a database" * 99)
    assert "has been kept as" in craps("games").err
    assert open_to_others(home.rglob("*")) == []
