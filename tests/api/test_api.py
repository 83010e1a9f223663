"""The public API, as a user of it would call it."""

import os
import subprocess
import sys
from itertools import repeat

import numpy as np
import pytest

import craps_tui
from craps_tui import Bet, CrapsApp, Outcome, OutOfDice, Point, Refusal, Table, Throw, lab_figures, new_game, review
from craps_tui.rules.actions import Roll
from craps_tui.rules.engine import apply
from tests.support import share_of
from tests.tui.player import playing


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
        await pilot.press("T", "down", "down", "enter")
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


def test_a_bot_sees_the_dice_of_a_file_until_they_run_out(tmp_path):
    (path := tmp_path / "rolls.txt").write_text("2 2\n6 1\n")
    for dice in (path, str(path)):
        game = new_game(dice=dice)
        assert game.last_throw is None
        game.call("roll")
        game.call("field 5")
        assert game.last_throw == Throw(2, 2)
        game.call("roll")
        with pytest.raises(OutOfDice):
            game.call("roll")
        assert (game.last_throw, issubclass(OutOfDice, Refusal)) == (Throw(6, 1), True)


async def test_other_players_stand_at_the_rail():
    async with playing(CrapsApp(new_game(players=["iron-cross", "pass"])), (120, 40)) as player:
        assert ("Cross" in player.text, "Pat even" in player.text) == (True, True)


def test_a_review_has_the_figures_of_the_command():
    game = new_game(dice=[(2, 2), (3, 3)])
    for call in ("roll", "big 6 $12", "roll", "tip $1"):
        game.call(call)
    figures = review(game)
    # Big 6 loses one part in 11, and Place 6 one in 66: $1.09 and $0.18.
    assert (figures.rolls, figures.net, figures.cost, figures.tips, figures.luck) == (2, 1100, 109, 100, 1309)
    assert [(each.kind, each.bet, each.saving) for each in figures.mistakes] == [("cheaper-bet", "big-6", 91)]


def test_a_built_in_strategy_is_priced_by_name_with_the_figures_of_its_simulated_runs():
    field = lab_figures("Field", rolls=1, runs=10_000, seed=1)
    # $5 at 1/36. Its results' mean square is 25 × (20 + 14 + 4 + 9) / 36, so they stray by $5.71.
    assert (field.reason, round(field.expected, 2), field.stderr) == (None, -13.89, pytest.approx(5.71, rel=0.03))
    assert "how much money you have" in lab_figures("ride-the-net", rolls=5, runs=10).reason


def test_numpys_integers_are_good_values():
    n = np.int64
    game = new_game(bankroll=n(50), seed=n(1), dice=np.array([[2, 2]]), minimum=n(10), fire=np.array([24, 249, 999]))
    game.call("roll")
    assert (game.table.rack, game.table.point, game.table.rules.minimum) == (5000, 4, 1000)
    assert lab_figures("pass", rolls=n(2), runs=np.int32(5), goal=n(5), seed=n(3)).is_exact


BAD = [None, 1.5, "", "x" * 5000, "a\0b", b"\xff", [[]], {"a": 1}, object(), float("nan"), -(10**5000)]


@pytest.mark.parametrize("key", ["table", "bankroll", "seed", "dice", "players", "minimum", "odds", "fire", "without"])
def test_a_new_game_with_any_value_works_or_is_a_value_error(key):
    refused = 0
    for value in BAD:
        try:
            new_game(**{key: value}).call("status")
        except ValueError:
            refused += 1
    assert refused >= len(BAD) - 3


@pytest.mark.parametrize("key", ["strategy", "table", "bankroll", "rolls", "runs", "goal", "seed"])
def test_the_lab_with_any_value_works_or_is_a_value_error(key):
    refused = 0
    for value in BAD:
        try:
            lab_figures(**{"strategy": "field", "rolls": 1, "runs": 1} | {key: value})
        except ValueError:
            refused += 1
    assert refused >= len(BAD) - 2


@pytest.mark.parametrize("wrong", [lambda: review("x"), lambda: CrapsApp(3), lambda: new_game().call(3)])
def test_a_wrong_kind_of_game_or_call_is_a_value_error(wrong):
    with pytest.raises(ValueError, match=" not "):
        wrong()


def test_there_is_room_for_three_players():
    with pytest.raises(ValueError, match="up to 3"):
        new_game(players=["pass"] * 4)


@pytest.mark.parametrize("method", ["bet", "stake"])
@pytest.mark.parametrize(
    ("typo", "advice"),
    [
        ("place6", 'Did you mean "place-6"'),
        ("Place 8", 'Did you mean "place-8"'),
        ("Pass line", 'Did you mean "pass"'),
        ("hop-3-2", 'Did you mean "hop-2-3"'),
        ("dont_pass", 'Did you mean "dont-pass"'),
        ("fields", 'Did you mean "field"'),
        ("hard-5", 'Did you mean "hard-'),
        *[(wrong, "Bet ids look like") for wrong in ("nonsense", "", 6, None, [])],
    ],
)
def test_an_id_that_is_no_bet_is_an_error_with_advice(method, typo, advice):
    game = new_game()
    game.call("place 6 $12")
    with pytest.raises(ValueError, match=advice):
        getattr(game.table, method)(typo)


@pytest.mark.parametrize("bet", ["place-6", "place-2", "dont-pass", "fire"])
def test_a_real_bet_that_is_not_up_is_no_error_even_where_it_is_not_offered(bet):
    table = new_game(without=["fire"]).table
    assert (table.bet(bet), table.stake(bet)) == (None, 0)
