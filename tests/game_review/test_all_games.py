"""The record across games, and each game's own statistics."""

import sqlite3
from contextlib import closing

import pytest
from rich.console import Console

from craps_tui.game_review import all_games
from craps_tui.reports.charts import NetChart, Series

GAMES = {
    "first": "any seven $60; roll 1 1; tip $5",
    "second": "hard 6 $11; roll 3 3; roll 3 4",
    "third": "pass $100; roll 2 2; roll 2 2; roll 3 3; roll 3 3; roll 4 4; roll 3 4",
    "fourth": "roll 2 2; place 6 for $66; roll 3 4",
    "empty": "",
}


@pytest.fixture
def played(craps):
    for name, calls in GAMES.items():
        assert craps("run", "--game", name, stdin=calls).status == 0


def test_the_totals_are_the_sums_of_each_games_statistics(craps, played):
    [record], each = (
        craps("stats", "--all", "--json").lines,
        [craps("stats", "--game", n, "--json").lines[0] for n in GAMES],
    )
    for key in ("rolls", "net", "expected", "tips"):
        assert record[key] == pytest.approx(sum(game[key] for game in each))
    assert (record["games"], record["rolls"], record["net"], record["tips"]) == (5, 11, -65 + 88 + 100 - 66, 5)
    assert (record["longest_hand"], record["most_points"], record["largest_win"]) == (6, 2, 100)
    edges = [game["edge"] for game in record["by_game"]]
    assert edges == [pytest.approx(edge, abs=1e-4) for edge in (1 / 6, 1 / 11, 7 / 495, 1 / 66)] + [None]


def test_the_report_says_whether_the_player_is_improving(craps, played):
    report = " ".join(craps("stats", "--all").out.split())
    assert f"Yes. The house edge on your bets fell from {12 / 82:.1%}" in report
    assert ("Best game +$100 in third" in report, "Worst game -$66 in fourth" in report) == (True, True)


def test_only_a_game_that_changed_is_read_again(craps, played, monkeypatch):
    craps("stats", "--all")
    craps("run", "--game", "first", stdin="field $10; roll 1 2")
    craps("games", "--delete", "fourth")
    read, summarize = [], all_games.summarize_game
    monkeypatch.setattr(all_games, "summarize_game", lambda game: read.append(game.journal.name) or summarize(game))
    [record] = craps("stats", "--all", "--json").lines
    assert (read, record["games"], record["net"]) == (["first"], 4, -55 + 88 + 100)


def test_a_damaged_game_is_left_out_and_counted(craps, played, home):
    with closing(sqlite3.connect(home / "craps.db")) as db, db:
        db.execute("UPDATE games SET state = '{' WHERE name = 'third'")
    [record] = craps("stats", "--all", "--json").lines
    assert (record["games"], record["damaged"], "1 damaged game" in craps("stats", "--all").out) == (4, 1, True)


def test_no_games_and_a_contradiction(craps):
    assert craps("stats", "--all", "--json").lines[0]["games"] == 0
    assert craps("stats", "--all", "--game", "mine").status == 2


def test_a_games_high_low_sevens_average_and_numbers(craps):
    calls = "pass $10; roll 2 2; rebuy $500; place 6 for $12; place 8 for $24; roll 3 3; tip $1; roll 3 4; roll 3 4"
    craps("run", "--game", "mine", stdin=calls)
    [stats] = craps("stats", "--json").lines
    assert (stats["high"], stats["low"], stats["rolls_per_seven"]) == (14, 14 - 1 - 46, 2)
    assert stats["average_on_table"] == (10 + 46 + 46 + 0) / 4
    assert {bet: totals["net"] for bet, totals in stats["by_bet"].items()} == {
        "place-6": 2,
        "place-8": -24,
        "pass": -10,
    }
    assert stats["bets"]["Place"]["net"] == -22


@pytest.mark.parametrize("height", [7, 8, 12, 14])
@pytest.mark.parametrize(("low", "high"), [(-98, 0), (0, 40), (-7, 150), (-150, 7), (-33, 61), (0, 0)])
def test_a_net_of_zero_is_drawn_on_the_zero_line(height, low, high):
    with (console := Console(width=60)).capture() as chart:
        console.print(NetChart([0, 0, 0], 2, [Series([100 * low, 100 * high, 0])], height))
    [row] = [line for line in chart.get().splitlines() if "▀▀▀" in line or "▄▄▄" in line]
    assert row.lstrip().startswith("$0")
