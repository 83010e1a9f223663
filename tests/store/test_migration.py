"""The migration to format 4.

formats-1-2-3.db is marked as format 3, and the releases themselves wrote its games:

- "first", by 1.0: roll 2 2; place 6 $12; roll 3 4; field 5; roll 2 3
- "second", by 1.1: pass 10; roll 2 2, with the strategy CHATTY at the rail
- "told": the same, and then opened by 1.2, which reported the two calls that it did not understand
- "third", by 1.2: pass 10; roll 2 2, with a strategy that says "come 10 and 20 odds; place 6 to $6" on a point
"""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from craps_tui.game.game import Setup
from craps_tui.network.session import membership_of
from craps_tui.store import migration
from craps_tui.store.player_database import PlayerDatabase
from tests.store.test_safety import files_in, locked, rolls_by_game
from tests.support import DATA

CHATTY = """# Bets the dice up
let n = 0
come-out: pass to $10; $30 dice up  # both
rolled 6: pass the dice
else point: field to $5
always: n += 1
"""
ROLLS = {"first": 3, "second": 1, "told": 1, "third": 1}


@pytest.fixture(autouse=True)
def database(home):
    home.mkdir()
    return shutil.copy(DATA / "saved" / "formats-1-2-3.db", home / "craps.db")


def sql(database, statement, *values):
    with closing(sqlite3.connect(database)) as db, db:
        return db.execute(statement, values).fetchall()


def player_in(database, game):
    return json.loads(sql(database, "SELECT state FROM games WHERE name = ?", game)[0][0])["players"][0]


def make_read_only(monkeypatch, database):
    """Open the database as SQLite opens a file without write permission. File modes do not stop root."""
    connect = sqlite3.connect

    def read_only(path, **options):
        return (
            connect(f"{path.as_uri()}?mode=ro", uri=True, **options) if path == database else connect(path, **options)
        )

    monkeypatch.setattr(sqlite3, "connect", read_only)


@pytest.mark.parametrize("mark", [3, 0], ids=["marked 3", "restored from a dump"])
def test_every_game_is_converted_whatever_the_mark(craps, database, mark):
    sql(database, f"PRAGMA user_version = {mark}")
    assert (rolls_by_game(craps), sql(database, "PRAGMA user_version")) == (ROLLS, [(4,)])
    assert craps("run", "--game", "first", "--json", stdin="same layout").lines[0]["bets"] == {"place-6": 12}


def test_the_player_is_told_once_as_the_game_opens(craps):
    notice = 'chatty will skip "$30 dice up" and "pass the dice", which this version no longer understands'
    assert craps("games").err == ""
    assert notice in craps("run", "--game", "second").err
    assert craps("run", "--game", "second").err == ""


def test_a_game_of_format_3_gains_its_opening_bets_and_is_then_left_alone(craps, database):
    query = "SELECT id, setup, played_at, state FROM games WHERE name = 'third'"
    *row, state = sql(database, query)[0]
    assert rolls_by_game(craps) == ROLLS
    *same_row, new_state = sql(database, query)[0]
    assert (same_row, json.loads(new_state)["counts"]) == (row, json.loads(state)["counts"])
    assert json.loads(new_state)["openings"] == [{"pass": 1000}, {}, {}]
    sql(database, "PRAGMA user_version = 3")
    assert (rolls_by_game(craps), sql(database, query)[0][-1]) == (ROLLS, new_state)


def test_what_was_reported_before_is_not_told_again(craps, database):
    assert "skipped" in player_in(database, "told")
    assert (craps("run", "--game", "told").err, "skipped" in player_in(database, "told")) == ("", False)


def test_a_call_becomes_a_comment_and_the_rest_plays_on(craps, database):
    assert player_in(database, "second")["text"] == CHATTY
    _, status = craps("run", "--game", "second", "--json", stdin="roll 3 4; status").lines
    assert status["players"][0]["bets"] == {"pass": 10}
    lines = player_in(database, "second")["text"].splitlines()
    assert lines[2] == "come-out: pass to $10  # no longer understood: $30 dice up # both"
    assert lines[3].endswith("# no longer understood: pass the dice")


def test_a_rule_with_no_call_left_still_holds_back_its_else(craps):
    calls = "roll 3 3; status; roll 2 3; status"
    _, after_six, _, after_five = craps("run", "--game", "second", "--json", stdin=calls).lines
    assert ["field" in line["players"][0]["bets"] for line in (after_six, after_five)] == [False, True]


@pytest.mark.parametrize(
    ("text", "variables", "bets"),
    [
        ("whenever: yo to $1\nelse: field to $5", [1, 7], {}),
        ("let a = what\nlet b = 7\nalways: yo to $b\na > 0: field to $5", [7], {"yo": 7}),
    ],
)
def test_a_line_that_cannot_be_read_becomes_a_comment(craps, database, text, variables, bets):
    change = "json_set(state, '$.players[0].text', ?, '$.players[0].memory.variables', json('[1,7]'))"
    sql(database, f"UPDATE games SET state = {change} WHERE name = 'second'", text)
    _, status = craps("run", "--game", "second", "--json", stdin="roll 3 4; status").lines
    player = player_in(database, "second")
    assert (status["players"][0]["bets"], player["memory"]["variables"]) == (bets, variables)
    assert player["text"].startswith(f"# no longer understood: {text.splitlines()[0]}\n")


def test_an_auto_bet_strategy_is_converted_too(craps, database):
    orders = player_in(database, "second") | {"net_at_start": 0, "is_due": False}
    sql(
        database,
        "UPDATE games SET state = json_set(state, '$.orders', json(?)) WHERE name = 'first'",
        json.dumps(orders),
    )
    done = craps("run", "--game", "first", "--json", stdin="roll 1 1; status")
    assert ("no longer understands" in done.err, done.lines[-1]["bets"]) == (True, {"field": 5})


def test_a_migration_that_fails_changes_nothing(craps, database, monkeypatch):
    before, convert = sql(database, "SELECT * FROM games"), migration._add_lost_bets

    def fail_at_the_last_game(db, game_id, state):
        if game_id == len(ROLLS):
            raise KeyboardInterrupt
        convert(db, game_id, state)

    monkeypatch.setattr(migration, "_add_lost_bets", fail_at_the_last_game)
    with pytest.raises(KeyboardInterrupt), closing(PlayerDatabase()) as home:
        home.preferences()
    assert (sql(database, "SELECT * FROM games"), sql(database, "PRAGMA user_version")) == (before, [(3,)])


def test_a_damaged_game_does_not_stop_the_others(craps, database):
    sql(database, "UPDATE games SET state = '{' WHERE name = 'second'")
    assert set(rolls_by_game(craps)) == set(ROLLS) - {"second"}
    assert sql(database, "SELECT state FROM games WHERE name = 'second'") == [("{",)]


def test_games_that_are_salvaged_are_converted(craps, database):
    [(page,)] = sql(database, "SELECT rootpage - 1 FROM sqlite_master WHERE name = 'journal'")
    with database.open("r+b") as file:
        file.seek(page * 4096)
        file.write(bytes(4096))
    assert ("has been kept as" in craps("games").err, rolls_by_game(craps)) == (True, ROLLS)


def test_no_save_migrates_in_memory(craps, home):
    before = files_in(home)
    assert (rolls_by_game(craps, "--no-save"), files_in(home)) == (ROLLS, before)


def test_a_read_only_database_is_migrated_in_memory(craps, database, monkeypatch):
    sql(database, "INSERT INTO preferences VALUES ('chip', '25')")
    sql(database, "INSERT INTO skills VALUES ('payouts', 'odds', 1, 2, 3, 4)")
    before = database.read_bytes()
    make_read_only(monkeypatch, database)
    done = craps("run", "--game", "first", "--json", stdin="same layout")
    assert (done.lines[0]["bets"], done.lines[0]["saved"], "read-only" in done.err) == ({"place-6": 12}, False, True)
    assert (craps("games", "--delete", "first").status, rolls_by_game(craps)) == (1, ROLLS)
    with closing(PlayerDatabase()) as home:
        assert (home.preferences(), home.skills()) == ({"chip": 25}, [("payouts", "odds", 1, 2, 3, 4)])
    assert database.read_bytes() == before


@pytest.mark.parametrize("then", ["call", "quit"])
def test_a_game_that_opens_under_a_write_lock_is_saved_afterwards(craps, home, waits, then):
    with closing(PlayerDatabase()) as playing:
        with locked(home):
            game, is_resumed = playing.open_game("first", Setup)
            game.run("same layout; roll 1 1")
            assert (is_resumed, "has locked" in game.journal.save_error, waits) == (True, True, [5000])
        assert "open in another program" in craps("run", "--game", "first").err
        if then == "call":
            assert game.run("field 5; undo").journal.save_error is None
    assert rolls_by_game(craps) == ROLLS | {"first": 4}
    assert craps("run", "--game", "first", "--json", stdin="status").lines[0]["bets"] == {"place-6": 12}


def test_tables_that_were_shared_in_release_1_2_keep_their_code_seats_dice_and_interface(craps, database):
    """1.2 wrote hosted.db: Hal hosted with --listen 127.0.0.1 --real-dice, Ann joined, and Hal typed in a roll."""
    shutil.copy(DATA / "saved" / "hosted.db", database)
    [(before,)] = sql(database, "SELECT json_extract(state, '$.shared') FROM games")
    with closing(PlayerDatabase()) as home:
        membership = membership_of(home.open_game(None, Setup)[0])
        assert home.preferences()["listen"] == "127.0.0.1"
    assert (membership.code, list(membership.guests[0])) == (
        json.loads(before)["code"],
        json.loads(before)["guests"][0],
    )
    assert (membership.guests[0][0], membership.dice) == ("Ann", "real")
