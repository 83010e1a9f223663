import json
import random
import sqlite3
import subprocess
import time
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path, PureWindowsPath

import pytest
from hypothesis import given

from craps_tui.files.export import export_script_lines
from craps_tui.files.text_files import UnusableFile
from craps_tui.game.dice_source import DiceSource
from craps_tui.game.game import CrapsGame, Setup
from craps_tui.store.database import sqlite_uri
from craps_tui.store.player_database import PlayerDatabase
from tests.support import CRAPS, LONG, SCRIPTS, house_rules, share_of, try_calls

NAMES = map(str, count())


@contextmanager
def opened(name, setup=None, new=False):
    with closing(PlayerDatabase()) as home:
        game, _ = home.open_game(name, lambda: setup or Setup(), new)
        with closing(game.journal):
            yield game


def whole(game):
    return game.setup, game.seat, game.dice, game.counts, game.log


@given(house_rules(), SCRIPTS)
def test_save_then_resume_gives_the_same_game(rules, calls):
    name, setup = next(NAMES), Setup(rules, dice=DiceSource(3))
    for part in (calls[:10], calls[10:]):
        with opened(name, setup) as game:
            try_calls(game, part)
    unbroken = try_calls(CrapsGame(setup), calls)
    with opened(name) as resumed:
        assert whole(resumed) == whole(unbroken)
        assert list(resumed.journal.entries()) == list(unbroken.journal.entries())


@given(house_rules(), SCRIPTS)
def test_export_then_replay_gives_the_same_table(craps, rules, calls):
    game, name = try_calls(CrapsGame(Setup(rules, 77_700, dice=DiceSource(3))), calls), next(NAMES)
    assert craps("run", "--game", name, stdin="\n".join(export_script_lines(game))).status == 0
    with opened(name) as replayed:
        assert (replayed.seat.steps, replayed.seat.cursor, replayed.recent) == (
            game.seat.steps,
            game.seat.cursor,
            game.recent,
        )


def test_recorded_throws_outlast_their_file(craps, tmp_path):
    (dice := tmp_path / "dice").write_text("1 2\n3 4\n")
    craps("run", "--game", "g", "--dice", dice, stdin="roll")
    dice.unlink()
    second, third = craps("run", "--game", "g", "--json", stdin="roll\nroll").lines
    assert second["dice"] == [3, 4]
    assert "ran out" in third["error"]


def test_a_game_that_went_on_with_random_dice_still_does_when_it_is_resumed():
    with opened("g", Setup(dice=DiceSource(recorded=bytes([0])))) as game:
        game.call("roll")
        game.dice = game.dice._replace(go_on=True)
        game.call("roll")
    with opened("g") as resumed:
        assert resumed.call("roll").counts.roll == 3


def test_a_second_program_is_told_at_once_and_another_game_is_free():
    with opened("mine"):
        for new in (False, True):
            with pytest.raises(UnusableFile, match="open in another program"), opened("mine", new=new):
                pass
        with opened("yours") as other:
            assert other.run("pass 10").journal.save_error is None


def test_new_keeps_the_old_game(craps):
    craps("run", "--game", "trip", stdin="pass 10")
    craps("run", "--game", "trip", "--new", stdin="pass 20")
    assert {game["name"]: game["rack"] for game in craps("games", "--json").lines[0]} == {"trip": 980, "trip (1)": 990}


@pytest.mark.parametrize("name", ["../../x", "'; DROP TABLE games; --", "[/bold]", "{}", "骰子 🎲", "%", "a\x1b[2Jb"])
def test_a_name_is_text(craps, home, name):
    craps("run", "--game", name, stdin="field 5; roll 1 1")
    assert [game["name"] for game in craps("games", "--json").lines[0]] == [name]
    assert name.replace("\x1b", "?") in craps("stats", "--game", name).out
    assert [path.name for path in home.parent.iterdir()] == ["home"]
    assert craps("games", "--delete", name).status == 0
    assert craps("games", "--json").lines == [[]]


@pytest.mark.parametrize(
    ("saved", "given", "has"),
    [
        ("--dice first", "--dice reordered", "different dice"),
        ("--dice first", "--dice longer", "different dice"),
        ("--dice longer", "--dice first", "different dice"),
        ("", "--dice first", "different dice"),
        ("--seed 1", "--seed 1 --dice first", "different dice"),
        ("--dice first", "--seed 1", "no seed"),
        ("", "--seed 0", "no seed"),
        ("--seed 0", "--seed 1", "the seed 0"),
        ("--bankroll 500", "--bankroll 1000", "a bankroll of $500"),
        ("--rule minimum=10", "--table standard", "minimum=10"),
        ("", "--with pass", "no other players"),
        ("--with pass", "--with iron-cross", "pass at the table"),
        ("--with pass --with iron-cross", "--with pass", "pass and iron-cross at the table"),
        ("--dice first", "--dice respelled", None),
        ("--dice first --seed 1 --bankroll 500 --rule minimum=10 --with pass", "", None),
        ("--with pass --with iron-cross", "--with iron-cross --with pass", None),
    ],
)
def test_a_saved_game_resumes_only_with_flags_that_agree(craps, tmp_path, monkeypatch, saved, given, has):
    monkeypatch.chdir(tmp_path)
    files = {"first": "1 2\n3 4", "reordered": "3 4\n1 2", "longer": "1 2\n3 4\n5 6", "respelled": "1-2\n3-4"}
    for name, throws in files.items():
        Path(name).write_text(throws)
    craps("run", "--game", "g", *saved.split(), stdin="roll")
    done = craps("run", "--game", "g", *given.split(), stdin="roll")
    assert (done.status, f'"g" has {has}.' in done.err) == ((2, True) if has else (0, False))
    assert [game["rolls"] for game in craps("games", "--json").lines[0]] == [1 if has else 2]


@pytest.mark.parametrize("flags", ["--bankroll 5", "--seed 2", "--rule minimum=10", "--table crapless"])
def test_a_flag_that_contradicts_the_saved_game(craps, flags):
    craps("run", "--game", "g", "--seed", 1)
    done = craps("run", "--game", "g", *flags.split())
    assert (done.status, "--new" in done.err) == (2, True)
    assert craps("run", "--game", "g", "--seed", 1, "--bankroll", 1000, "--table", "standard").status == 0


@pytest.mark.parametrize("spoil", [lambda data: b"not a database" * 99, lambda data: data[: len(data) // 3]])
def test_a_damaged_database_is_set_aside_whole(craps, home, spoil):
    craps("run", "--game", "g", stdin="pass 10")
    (home / "craps.db").write_bytes(damaged := spoil((home / "craps.db").read_bytes()))
    done = craps("run", "--game", "g", stdin="pass 10")
    [kept] = home.glob("craps-damaged-*.db")
    assert (done.status, str(kept) in done.err, kept.read_bytes()) == (0, True, damaged)


def test_one_damaged_game_leaves_the_others(craps, home):
    for name in "ab":
        craps("run", "--game", name)
    with closing(sqlite3.connect(home / "craps.db")) as db, db:
        db.execute("UPDATE games SET state = '{' WHERE name = 'a'")
    assert "damaged" in craps("run", "--game", "a").err
    assert [game["name"] for game in craps("games", "--json").lines[0]] == ["b"]


def test_a_newer_database_is_refused_untouched(craps, home):
    craps("run", "--game", "g")
    with closing(sqlite3.connect(home / "craps.db")) as db:
        db.execute("PRAGMA user_version = 99")
    before = (home / "craps.db").read_bytes()
    done = craps("run", "--game", "g", stdin="pass 10")
    assert (done.status, "newer version" in done.err, (home / "craps.db").read_bytes()) == (1, True, before)


def test_a_full_disk_is_said_and_nothing_is_lost_once_it_is_freed():
    with closing(PlayerDatabase()) as home:
        game, _ = home.open_game("g", Setup)
        home.run_with_repair(lambda db: db.execute("PRAGMA max_page_count = 1"))
        game.run(*["field 5; roll 1 1"] * 60)
        assert "the disk is full" in game.journal.save_error
        home.run_with_repair(lambda db: db.execute("PRAGMA max_page_count = 100000"))
        assert game.run("pass 5").journal.save_error is None
        game.journal.close()
    with opened("g") as resumed:
        assert whole(resumed) == whole(game)
        assert len(list(resumed.journal.entries())) == 121


def test_a_folder_that_cannot_be_written_is_said_and_play_goes_on(craps, home):
    home.write_text("a file, where the folder should be")
    done = craps("run", "--game", "g", "--json", stdin="pass 10")
    assert "Not saved" in done.err
    assert (done.lines[0]["ok"], done.lines[0]["saved"], done.status) == (True, False, 1)


def test_a_script_that_cannot_begin_leaves_no_game(craps):
    assert craps("run", "--game", "g", "--rule", "minimum=10", stdin="table minimum=25").status == 2
    assert craps("games", "--json").lines == [[]]


def test_looking_makes_no_files(craps, home):
    assert [craps(command).status for command in ("games", "stats", "export", "run")] == [0, 1, 1, 0]
    assert not home.exists()


@pytest.mark.long_run
def test_a_kill_at_any_moment_loses_no_acknowledged_call(tmp_path):
    chance, script = random.Random(1), tmp_path / "script"
    script.write_text("field $5\nplace-6 $6\nundo\nhard-4 $1\nroll\n" * 2000)
    command = [*CRAPS, "run", script, "--json", "--game", "g", "--seed", "1", "--bankroll", "1000000"]
    saved, kills = [], 50 if LONG else 5
    for _ in range(kills):
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as program:
            lines = [program.stdout.readline() for _ in range(chance.randrange(8))]
            time.sleep(chance.random() * (0.004 if lines else 0.15))
            program.kill()
            lines += program.stdout.readlines()
        acknowledged = []
        for line in lines:
            with suppress(ValueError):
                acknowledged.append(json.loads(line))
        with opened("g", Setup(bankroll=10**8, dice=DiceSource(1))) as game:
            before, saved = len(saved), [entry.call for entry in game.journal.entries()]
            calls = [reply["call"] for reply in acknowledged if reply["ok"]]
            assert saved[before : before + len(calls)] == calls
            assert len(saved) - before - len(calls) <= 1
            assert CrapsGame(game.setup).run(*saved).table == game.table
    assert len(saved) > 3 * kills


PAGE = 4096
THREE_GAMES = {"a": 985, "b": 975, "c": 965}


def three_games(craps, home):
    for name, rack in THREE_GAMES.items():
        script = "field 5; roll 2 2; roll 2 3\n" * 40 + f"pass {1000 - rack}"
        craps("run", "--game", name, stdin=script)
    return (home / "craps.db").read_bytes()


def readable_games(path):
    """Those whose own row and whose table or whole history SQLite can still read."""

    def can_read(query, *values):
        with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(f"file:{path}?immutable=1", uri=True)) as db:
            return db.execute(query, values).fetchall()

    keys = [key for key in (1, 2, 3) if can_read("SELECT * FROM games WHERE id = ?", key)]
    has_rows = (
        can_read(f"SELECT * FROM {table} WHERE game = ?", key) for key in keys for table in ("steps", "journal")
    )
    return {"abc"[key - 1] for key, *found in zip(keys, has_rows, has_rows, strict=True) if any(found)}


LOOKS = [("games",), ("games", "--delete", "b"), ("stats", "--game", "c")]


@pytest.mark.long_run
@pytest.mark.parametrize("command", LOOKS)
def test_a_zeroed_page_costs_only_what_it_held(craps, home, command):
    sound, counts = three_games(craps, home), set()
    # The first page holds the schema, without which no game can be read.
    for start in (0, *share_of(range(PAGE, len(sound), PAGE), LOOKS.index(command), len(LOOKS))):
        for path in home.glob("craps*"):
            path.unlink()
        (home / "craps.db").write_bytes(damaged := sound[:start] + bytes(PAGE) + sound[start + PAGE :])
        readable = readable_games(home / "craps.db")
        told = craps(*command).err
        [kept] = home.glob("craps-damaged-*.db")
        assert (kept.read_bytes(), str(kept) in told) == (damaged, True)
        assert all(f'"{name}"' in told.partition("Lost")[0] for name in readable)
        expected = {name: THREE_GAMES[name] for name in readable - {command[-1]} | (readable & {"c"})}
        assert {game["name"]: game["rack"] for game in craps("games", "--json").lines[0]} == expected
        counts.add(len(readable))
    assert counts == {0, 3}


def test_rows_beyond_a_damaged_page_are_carried_over(craps, home):
    sound = three_games(craps, home)
    start = sound.index(b"roll 2 3", len(sound) // 2) // PAGE * PAGE
    (home / "craps.db").write_bytes(sound[:start] + bytes(PAGE) + sound[start + PAGE :])
    assert "part of the history of" in craps("games").err
    exports = [craps("export", "--game", name) for name in THREE_GAMES]
    assert [done.out.splitlines()[-1] for done in exports] == ["pass $15", "pass $25", "pass $35"]
    assert any("incomplete" in done.err for done in exports)


def zero_a_page(home, page):
    with (home / "craps.db").open("r+b") as file:
        file.seek(page * PAGE)
        file.write(bytes(PAGE))


@contextmanager
def held_open():
    """Windows' answer to renaming a file that another program has open."""

    def refuse(path, target):
        raise PermissionError

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "rename", refuse)
        yield


@pytest.mark.parametrize("calls", ["", "field 20"], ids=["quits at once", "plays on"])
def test_damage_that_another_program_could_not_mend_is_mended_by_the_one_that_is_playing(craps, home, calls):
    three_games(craps, home)
    with closing(PlayerDatabase()) as playing:
        game, _ = playing.open_game("a", Setup)
        with closing(sqlite3.connect(home / "craps.db")) as db:
            [(page,)] = db.execute("SELECT rootpage - 1 FROM sqlite_master WHERE name = 'games'")
        zero_a_page(home, page)
        with held_open():
            assert "Close the other program" in craps("games").err
        game.run(calls)
    assert [each["rack"] for each in craps("games", "--json").lines[0]] == [965 if calls else 985]


def test_a_game_says_that_it_is_not_saved_while_damage_cannot_be_mended(craps, home):
    three_games(craps, home)
    with opened("a") as game:
        zero_a_page(home, 0)
        with held_open():
            craps("games")
            assert "Not saved: the saved games are damaged" in game.run("field 20").journal.save_error
        assert game.run("field 5").journal.save_error is None


@pytest.mark.parametrize("page", [0, 1, 6])
def test_a_program_that_is_playing_goes_on_in_the_new_file(craps, home, page):
    three_games(craps, home)
    with opened("a") as game:
        zero_a_page(home, page)
        assert "damaged" in subprocess.run([*CRAPS, "games"], capture_output=True, text=True, check=False).stderr
        assert game.run("field 20").journal.save_error is None
    assert craps("run", "--game", "a", "--json", stdin="status").lines[0]["bets"] == {"pass": 15, "field": 20}


@pytest.mark.parametrize("how", ["dump", "vacuum"])
def test_a_backup_opens_as_usual(craps, home, how):
    craps("run", "--game", "g", stdin="pass 10")
    with closing(sqlite3.connect(home / "craps.db")) as db, closing(sqlite3.connect(home / "copy")) as copy:
        if how == "dump":
            copy.executescript("".join(db.iterdump()))
        else:
            db.execute("VACUUM INTO ?", (str(home / "copy"),))
    (home / "copy").replace(home / "craps.db")
    done = craps("run", "--game", "g", "--json", stdin="pass 5")
    assert (done.lines[0]["bets"], done.err) == ({"pass": 15}, "")
    with closing(sqlite3.connect(home / "craps.db")) as db:
        assert db.execute("PRAGMA journal_mode").fetchone() == ("wal",)


def test_side_files_that_were_left_read_only_are_made_writable(craps, home):
    craps("run", "--game", "g")
    (home / "craps.db-shm").touch(0o444)
    with opened("g"):
        assert (home / "craps.db-shm").stat().st_mode & 0o200


@pytest.mark.parametrize("command", [("games",), ("run", "--game", "g")])
def test_a_home_that_is_a_file_is_called_one(craps, home, command):
    home.write_text("")
    assert "is a file, but CRAPS_HOME must be a folder" in craps(*command).err


@pytest.mark.parametrize(
    ("path", "uri"),
    [(r"\\nas\me\craps.db", "file:////nas/me/craps.db"), (r"C:\a b?\craps.db", "file:///C:/a%20b%3F/craps.db")],
)
def test_a_windows_path_makes_a_uri_with_no_host(path, uri):
    assert sqlite_uri(PureWindowsPath(path)) == uri
