"""A database from each released format opens whole. These files are never rewritten."""

import shutil
import sqlite3
from contextlib import closing
from fractions import Fraction
from hashlib import blake2b

import pytest

from craps_tui.game.game import Setup
from craps_tui.game_review.replay import GameReplay
from craps_tui.game_review.review import build_review
from craps_tui.rules.house import HouseRules
from craps_tui.store.player_database import PlayerDatabase
from craps_tui.store.profile import Profile
from tests.support import DATA

TRIP = """bankroll $500; fire $1; all-small $1; pass $10; roll 2 2; roll 2 2; roll 3 3; pass-odds to $20; come $10;
field $5; roll 2 3; buy-4 $20; place-8 $6; off place-8; rebuy $100; hard-6 $5; undo"""


def test_format_1(craps, home):
    home.mkdir()
    shutil.copy(DATA / "saved" / "format-1.db", home / "craps.db")
    table, *calls = craps("export", "--game", "trip").out.splitlines()
    assert ("odds=2x" in table, calls) == (True, [call.strip() for call in TRIP.split(";")])
    assert [craps("stats", "--game", "trip", "--json").lines[0][key] for key in ("rolls", "net")] == [4, 10 - 5]

    script = "status\nredo\nrebet\nroll 1 1; roll 1 2\nroll"
    status, redo, rebet, _, all_small, seeded = craps("run", "--game", "trip", "--json", stdin=script).lines
    bets = {"fire": 1, "all-small": 1, "pass": 10, "pass-odds": 20, "come-5": 10, "buy-4": 20, "place-8": 6}
    assert (status["bets"], status["off"], status["point"], status["rack"]) == (bets, ["place-8"], 6, 600 + 5 - 69)
    assert (redo["bets"]["hard-6"], rebet["call"]) == (5, "field to $5")
    assert all_small["events"][0] | {"kind": "won", "bet": "all-small", "amount": 30} == all_small["events"][0]
    first, second = divmod(int.from_bytes(blake2b(b"7:0", digest_size=16).digest()) % 36, 6)
    assert seeded["dice"] == [first + 1, second + 1]

    recorded = craps("run", "--game", "recorded 🎲", "--json", stdin="roll; roll").lines
    assert [(line["dice"], line["rack"]) for line in recorded] == [([3, 4], 999), ([6, 6], 999)]

    with closing(PlayerDatabase()) as opened:
        profile = Profile(opened)
        assert [profile.preference(key) for key in ("chip", "theme", "coach", "chapter")] == [
            25,
            "midnight",
            False,
            "Odds",
        ]
        assert profile.records == {("payouts", "odds on 5 and 9"): (2, 5, 3, 1_798_000_000)}


def test_a_game_of_format_1_remembers_its_seven_out(craps, home):
    craps("run", "--game", "g", stdin="roll 2 2; place 6 $12; roll 3 4; field 5; roll 2 3")
    with closing(sqlite3.connect(home / "craps.db")) as db, db:
        db.execute("UPDATE games SET state = json_remove(state, '$.seven_out', '$.lost_stakes')")
        db.execute("PRAGMA user_version = 1")
    assert craps("run", "--game", "g", "--json", stdin="same layout").lines[0]["bets"] == {"place-6": 12}
    with closing(sqlite3.connect(home / "craps.db")) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (4,)


def test_format_2_and_its_review(craps, home):
    """Don't Pass for $30 is taken down from the 4; Big 6 for $12 and Place 8 for $10 are each decided twice."""
    home.mkdir()
    shutil.copy(DATA / "saved" / "format-2.db", home / "craps.db")
    [review] = craps("review", "--json").lines
    assert (review["game"], review["rolls"], review["net"]) == ("evening", 5, 12 + 11 - 12 - 10 + 10)
    assert [tuple(each.values()) for each in review["mistakes"]] == [
        ("gave-up", "dont-pass", 1, 2, 10, "same bet"),
        ("cheaper-bet", "big-6", 2, 2, 1.82, "place-6 $12"),
        ("rounding", "place-8", 2, 3, 0.61, "place-8 $12"),
    ]
    [status] = craps("run", "--game", "evening", "--json", stdin="status").lines
    assert (status["bets"], status["off"]) == ({"lay-10": 40, "pass": 10}, ["lay-10"])
    assert [player["name"] for player in status["players"]] == ["iron-cross"]


@pytest.mark.parametrize(("version", "name"), [(1, "trip"), (2, "evening")])
def test_an_older_format_becomes_4_and_takes_tips(craps, home, version, name):
    home.mkdir()
    shutil.copy(DATA / "saved" / f"format-{version}.db", home / "craps.db")
    history = craps("export", "--game", name).out
    before, _ = craps("run", "--game", name, "--json", stdin="status; $2 yo for the crew").lines
    [after] = craps("run", "--game", name, "--json", stdin="status").lines
    assert (before["crew"], after["crew"], after["bets"]) == ({}, {"yo": 2}, before["bets"])
    assert (after["rack"], after["net"]) == (before["rack"] - 2, before["net"] - 2)
    assert craps("export", "--game", name).out == f"{history}yo $2 for the crew\n"
    with closing(sqlite3.connect(home / "craps.db")) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (4,)


def test_format_3_and_its_tips(craps, home):
    """tip $5; $6 two way pass; roll 2 2; $10 two way hard six; roll 3 3; $6 place 8 for the crew; tip $2; undo"""
    home.mkdir()
    shutil.copy(DATA / "saved" / "format-3.db", home / "craps.db")
    tips = 5 + 1 + 5 + 6  # and $5 on the hard six won $47, at 19:2
    [review] = craps("review", "--json").lines
    assert (review["game"], review["tips"], review["net"]) == ("generous", tips, 47 - tips)
    status, redo, roll = craps("run", "--game", "generous", "--json", stdin="status; redo; roll 2 2").lines
    assert (status["bets"], status["crew"]) == ({"pass": 5, "hard-6": 5}, {"pass": 1, "place-8": 6})
    assert (redo["net"], roll["net"], roll["crew"]) == (47 - tips - 2, 47 - tips - 2 + 5, {"place-8": 6})


def test_format_3_and_its_house_rules(craps, home):
    home.mkdir()
    shutil.copy(DATA / "saved" / "format-3.db", home / "craps.db")
    with closing(PlayerDatabase()) as opened:
        game, _ = opened.open_game("generous", Setup)
    assert game.table.rules == HouseRules(
        odds="full-double",
        auto_buy=True,
        vig_rounding="up",
        bar=2,
        any_craps=Fraction(15, 2),
        hard_six=Fraction(19, 2),
        two_twelve=29,
        prop_minimum=500,
        prop_maximum=5000,
        side_maximum=2500,
        without=("big", "fire"),
    )
    [*_, roll] = craps("run", "--game", "generous", "--json", stdin="place-10 $25; roll 4 6").lines
    assert [event["amount"] for event in roll["events"] if event.get("bet") == "place-10"] == [2 * 25 - 2]


def test_a_game_of_format_1_is_reviewed_and_replayed(craps, home):
    home.mkdir()
    shutil.copy(DATA / "saved" / "format-1.db", home / "craps.db")
    [review], [figures] = (craps(command, "--game", "trip", "--json").lines for command in ("review", "stats"))
    assert (review["net"], review["luck"], review["cost"]) == (5, figures["luck"], -figures["expected"])
    with closing(PlayerDatabase()) as opened:
        game, _ = opened.open_game("trip", Setup)
        table = GameReplay(game.journal, build_review(game.journal.entries(), game.setup)).past_roll(4).before
    stakes = {"fire": 1, "all-small": 1, "pass": 10, "pass-odds": 20, "come": 10, "field": 5}
    assert ({bet.id: bet.stake // 100 for bet in table.bets}, table.point) == (stakes, 6)


def test_format_4(craps, home):
    """At a $10 table with iron-cross at the rail: pass 10; roll 2 2; place 6 $12; roll 3 4; tip $1; pass 15"""
    home.mkdir()
    shutil.copy(DATA / "saved" / "format-4.db", home / "craps.db")
    status, layout = craps("run", "--game", "current", "--json", stdin="status; same layout").lines
    assert (status["rack"], [player["name"] for player in status["players"]]) == (1000 - 22 - 1 - 15, ["iron-cross"])
    assert layout["bets"] == {"pass": 15, "place-6": 12}
    assert "minimum=10 " in craps("export", "--game", "current").out
