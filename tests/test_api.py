"""The public API, as a user of it would call it."""

import os
import subprocess
import sys
from itertools import repeat

import pytest

import craps_tui
from craps_tui import Bet, CrapsApp, Outcome, Point, Refusal, Table, Throw, lab_figures, new_game
from craps_tui.rules.actions import Roll
from craps_tui.rules.engine import apply
from tests.support import share_of


def test_a_game_is_played_in_cents():
    game = new_game(table="fifteen-dollar", bankroll=500, dice=[(2, 2), Throw(1, 3)], odds="10x")
    for call in ("pass 15", "roll", "odds max"):
        game.call(call)
    assert game.table.rack == (500 - 15 - 150) * 100
    assert [(event.kind, event.bet, event.amount) for event in game.call("roll")] == [
        ("won", "pass", 1500),
        ("won", "pass-odds", 30_000),
        ("point-made", "", 0),
    ]


@pytest.mark.parametrize("call", ["roll", "come 10", "gibberish", "pass 5; field 5", "pass 5\nfield 5", ""])
def test_a_refusal_changes_nothing(call):
    game = new_game(dice=[])
    with pytest.raises(Refusal):
        game.call(call)
    assert game.table == Table()


def test_house_rules_are_in_dollars():
    rules = new_game(minimum=10, put_bets=False, fire=(6, 29, 149, 299)).table.rules
    assert (rules.minimum, rules.put_bets, rules.fire) == (1000, False, (6, 29, 149, 299))


def test_a_seed_is_the_command_lines(craps):
    game = new_game(seed=7)
    game.call("field 5")
    assert game.call("roll")[0].net == 100 * craps("run", "--seed", 7, "--json", stdin="field 5; roll").lines[1]["net"]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ({"table": "crapples"}, 'Did you mean "crapless"'),
        ({"minimun": 5}, 'Did you mean "minimum"'),
        ({"seed": 1.5}, "whole number"),
        ({"bankroll": 0}, "whole dollars"),
        ({"dice": [(0, 3)]}, "1 to 6"),
        ({"dice": [7]}, "pairs of faces"),
        ({"dice": repeat((1, 1))}, "at most"),
    ],
)
def test_a_bad_argument_says_what_is_wrong(arguments, said):
    with pytest.raises(ValueError, match=said):
        new_game(**arguments)


@pytest.mark.parametrize(
    ("bet", "throw", "won"),
    [
        (Bet("place-6", 600, Outcome("Place 6", 7, 6)), (2, 4), 700),
        (Bet("hard-8", 100, Outcome("Hard 8", 9)), (4, 4), 900),
        (Bet("come-5", 500, Outcome("Come", 1)), (3, 4), -500),
        (Bet("pass", 500, Outcome("Pass", 1)), (3, 4), -500),
        (Bet("pass-odds", 500, Outcome("Odds", 2)), (1, 3), 1000),
    ],
)
def test_a_bet_made_by_hand_settles_as_its_id_says(bet, throw, won):
    assert apply(Table(state=Point(4), bets=(bet,)), Roll(Throw(*throw)))[1][0].net == won


def test_the_labs_figures():
    figures = lab_figures("always: field to $18", rolls=10, runs=10, field_twelve=2)
    assert (figures.is_exact, figures.loss_per_roll, figures.mean) == (True, pytest.approx(100), pytest.approx(-1000))
    with pytest.raises(ValueError, match="line 2"):
        lab_figures("always: field\nlost field 3 times: stop")


def test_textual_and_numpy_load_only_when_used():
    code = "import sys, craps_tui; craps_tui.new_game().call('roll'); "
    code += "sys.exit(bool({'textual', 'numpy'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_every_name_is_there():
    assert [name for name in craps_tui.__all__ if not hasattr(craps_tui, name)] == []


async def picture():
    game = new_game(seed=3)
    game.call("make em all 1")
    async with CrapsApp(game, animate=False).run_test(size=(120, 40)) as pilot:
        await pilot.press("p", "space", "+", "k")
        table = pilot.app.export_screenshot()
        await pilot.press("T", "enter", "down", "down", "enter")
        return table, pilot.app.export_screenshot()


@pytest.mark.long_run
@pytest.mark.parametrize("setting", share_of(["NO_COLOR=1", "NO_COLOR=", "COLORTERM=", "TEXTUAL_THEME=nord"], 0, 2))
async def test_an_app_touches_nothing_and_its_picture_is_always_the_same(monkeypatch, home, setting):
    usual = await picture()
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv(*setting.split("="))
    environment = dict(os.environ)
    assert await picture() == usual
    assert (dict(os.environ), home.exists()) == (environment, False)
