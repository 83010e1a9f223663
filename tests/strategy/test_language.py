"""The faces, the last number, hits and "it", in the lab and at the table."""

from contextlib import closing

import pytest

from craps_tui.game.game import CrapsGame, Setup
from craps_tui.lab.study import analyze_strategy
from craps_tui.store.player_database import PlayerDatabase
from craps_tui.strategy.parsing import BadStrategy, parse_strategy
from craps_tui.strategy.runner import SessionLimits
from tests.lab.test_lab import RULES, check_the_fast_paths
from tests.support import play, stakes, strategy_named


def following(text, before=""):
    game = play(before) if before else CrapsGame()
    game.set_auto_bet(strategy_named("mine", text))
    return game


def after(game, calls):
    return game.run(calls)


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("rolled hard 8", True),
        ("rolled easy 8", False),
        ("rolled 4-4 and rolled a pair", True),
        ("rolled 5-3 or 2-6", False),
        ("rolled easy 6 or 8", False),
        ("rolled 9 or hard 8 and hard 8 = 0", True),
        ("the point = 6 and 6 = the point and the last number - 8 = 0", True),
        ("place the last number = 2 min and place the point = 0", True),
        ("won place and hits of it = 1 and hits of place-8 = 1 and hits of place-6 = 0", True),
        ("hits = 2 and last = 3 and hits of place the last number < hits", True),
        ("not lost dc and extra < 2", True),
        ("not(point 4)and(hits + 1) * 2 = 6", True),
        ("c and e = 0 and not won c and e", True),
    ],
)
def test_conditions(condition, holds):
    text = f"let hits = 2\nlet last = 3\nlet extra = 0\n{condition}: yo $1"
    assert ("yo" in stakes(following(text, "roll 3 3; place 8 $12; roll 4 4"))) == holds


@pytest.mark.parametrize(
    ("condition", "says"),
    [
        ("rolled hard 5", "no hard 5"),
        ("rolled 4-7", '"4-4"'),
        ("hits of place > 1", "one bet"),
        ("lost place and hits of it = 0", "is erased when it loses"),
        ("won place the point", '"the last number"'),
        ("the last number", "Compare it"),
        ("point and", "missing"),
        ("(point", "closing parenthesis is missing"),
        ("net + 1", "needs to be compared"),
        ("1 < 2 < 3", "out of place"),
    ],
)
def test_mistakes(condition, says):
    with pytest.raises(BadStrategy, match=says):
        parse_strategy("", f"{condition}: stop", RULES)


@pytest.mark.parametrize(
    ("text", "before", "bets"),
    [
        ("won place: press it", "roll 3 3; place 9 $10; field 5; roll 4 5", {"place-9": 20, "field": 5}),
        ("won field: press it", "roll 3 3; place 9 $10; field 5; roll 4 5", {"place-9": 10, "field": 10}),
        ("lost field and won place: press it", "roll 2 2; place 6 $6; field 5; roll 3 3", {"place-6": 12}),
        ("lost hard: it to $2", "roll 2 2; hard 6 $1; place 6 $6; roll 2 4", {"place-6": 6, "hard-6": 2}),
        ("lost hard: put it back up", "roll 2 2; hard 6 $1; field 5; roll 2 4", {"hard-6": 1}),
        ("always: place the last number to $30", "roll 2 2; roll 4 5; roll 5 6", {"place-9": 30}),
        ("always: place 6 and the last number to $30", "roll 2 4", {"place-6": 30}),
    ],
)
def test_calls(text, before, bets):
    assert stakes(following(text, before)) == bets


SHOW_HITS = "let n = 0\nalways: n = hits of place-6"
TWO_HITS = "roll 2 2; place 6 $6; roll 3 3; roll 3 3"


@pytest.mark.parametrize(
    ("calls", "hits"),
    [
        ("press 6", 3),
        ("down 6; place 6", 1),
        ("down 6; undo", 3),
        ("down 6; undo; redo; place 6", 1),
        ("roll 3 4; roll 2 2; place 6", 1),
        ("move 6 to 8", 0),
    ],
)
def test_hits_among_the_players_own_bets(calls, hits):
    game = after(following(SHOW_HITS), f"{TWO_HITS}; {calls}; roll 3 3")
    assert game.auto_bet.memory.variables == (hits,)


@pytest.mark.parametrize(
    ("turn", "calls", "hits"),
    [
        ("down 6; place 6 $6", "status", 1),
        ("down 6; place 6 $12", "status", 1),
        ("down 6; place 6 $12", "undo", 3),
        ("down 6; place 6 $12", "undo; field 5", 3),
        ("down 6; place 6 $12", "undo; redo", 1),
        ("down 6", "undo", 3),
        ("down 6; place 6 $3000", "status", 3),  # the rack cannot pay, so the turn is left out
    ],
)
def test_hits_after_a_turn_that_takes_the_bet_down_are_saved(turn, calls, hits):
    with closing(PlayerDatabase()) as home:
        game = home.open_game("mine", Setup)[0]
        game.set_auto_bet(strategy_named("mine", f"{SHOW_HITS}\nrolls = 3: {turn}"))
        after(game, TWO_HITS)
    with closing(PlayerDatabase()) as home:
        game = after(home.open_game("mine", Setup)[0], f"{calls}; roll 3 3")
        assert game.auto_bet.memory.variables == (hits,)


def test_another_player_counts_hits():
    game = CrapsGame()
    game.add_computer_player(
        strategy_named("other", "point and 6 = 0: place 6 $6\nwon place and hits of it = 2: press it")
    )
    game.run("roll 2 2; roll 3 3; roll 3 3; roll 3 3")
    assert game.others[0].table.stake("place-6") == 1200


@pytest.mark.parametrize(
    "text",
    [
        "point and place bets = 0: place 6 and 9 to min\nalways: field to min\nwon place and hits of it = 2: press it",
        "point and 6 = 0: place 6 min\nhits of place-6 >= 2: down 6; place 6 $12",
        "point and place bets = 0: place the last number to $30\nlost place the last number: it to $60",
        "rolled easy 6 or 4-4 or 5: hard 6 and 8 to $2\nlost hard: it to $3; down hard 4 + field to $5",
    ],
)
def test_the_paths_agree(text):
    check_the_fast_paths(parse_strategy("", text, RULES), SessionLimits(120, 10**7))


def test_the_exact_figures_tell_a_hard_eight_from_an_easy_one():
    # One roll in 36 is followed by $18 in the Field, which loses 1/36.
    strategy = parse_strategy("", "rolled hard 8: field to $18\nelse: down field", RULES)
    assert analyze_strategy(
        strategy, RULES, SessionLimits(5, 10**6), 1, with_trip=False
    ).loss_per_roll == pytest.approx(1800 / 36 / 36)
