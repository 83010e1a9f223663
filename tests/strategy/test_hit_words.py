"""The words for hits, the ladder and the remainder."""

import pytest

from craps_tui.lab.chain import CannotBuildMarkovChain, build_markov_chain
from craps_tui.lab.study import analyze_strategy
from craps_tui.strategy.parsing import BadStrategy
from craps_tui.strategy.runner import SessionLimits
from tests.lab.test_lab import RULES, check_the_fast_paths
from tests.support import play, stakes, strategy_named

OPEN = "point and place bets = 0: place 6 and 8 to $18\n"


def auto_bet(text, rolls, before=""):
    game = play(before)
    game.set_auto_bet(strategy_named("mine", text))
    return game.run("; ".join(f"roll {faces[0]} {faces[1]}" for faces in rolls.split()))


@pytest.mark.parametrize(
    ("rule", "rolls", "six", "eight"),
    [
        ("first hit: press it", "22 33 44 33", 36, 18),
        ("second hit: press it", "22 33 44 33", 18, 36),
        ("second hit: press it", "22 33 34 22 44 11", 18, 18),  # a new shooter starts the count again
        ("every other hit: press it a unit", "22 33 33 23 44 44 44", 24, 24),
        ("tenth hit: press it", "22" + " 33" * 11, 36, 18),
        ("won place: ladder 18 30 42", "22 33 33 33 44", 42, 30),
        ("won place: ladder $12-$24, $1,200", "22 33", 24, 18),
    ],
)
def test_what_a_rule_does_on_hits(rule, rolls, six, eight):
    bets = stakes(auto_bet(OPEN + rule, rolls))
    assert (bets.get("place-6", 0), bets.get("place-8", 0)) == (six, eight)


@pytest.mark.parametrize(
    ("rule", "rolls", "value"),
    [
        ("always: x = rolls since 7", "", 0),
        ("always: x = rolls since 7", "11 22 33", 3),
        ("always: x = rolls since 7", "11 34 33", 1),
        ("seven out: x += 1", "34 22 34 34 33 16", 2),
        ("point: buy 4 to $20; place 4 to $5\nalways: x = shooter hits", "33 22 22", 2),  # two wins are one hit
        ("always: x = -7 % 3", "", 2),
        ("always: x = 7 % -3", "", -2),
        ("always: x = 7 % 0", "", 0),
        ("always: x = 1 + 2 * 7%4", "", 3),
        ("always: x += 5; x %= 4", "11", 2),
    ],
)
def test_values(rule, rolls, value):
    assert auto_bet(f"let x = 0\n{rule}", rolls).auto_bet.memory.variables == (value,)


def test_a_strategy_that_starts_in_the_middle_of_a_hand_knows_its_hits():
    game = auto_bet("third hit: press it", "33", before="roll 2 2; place 6 $6; roll 3 3; roll 3 3")
    assert stakes(game) == {"place-6": 12}


def test_a_variable_named_ladder_keeps_its_meaning():
    assert stakes(auto_bet("let ladder = 5\nalways: ladder += 5; field to $ladder", "")) == {"field": 10}


@pytest.mark.parametrize("call", ["ladder", "ladder up", "ladder 18 thirty", "ladder 1.5", "opening bets"])
def test_calls_that_are_refused(call):
    with pytest.raises(BadStrategy, match="line 1"):
        strategy_named("mine", f"won place: {call}")


@pytest.mark.parametrize(
    "rule",
    [
        "every other hit: ladder 18 30\nthird hit: down 8",
        "won place and hits of it % 2 = 1: it to $24\nwon place and hits of it % 2 = 0: it to $18",
        "rolls since 7 % 3 = 2 and rolls since 7 > 3: field to $5",
        "let n = 0\nseven out: n += 1\nn % 3 = 0: field to $5",
    ],
)
def test_the_engines_agree_and_the_figures_are_exact(rule):
    strategy = strategy_named("mine", OPEN + rule)
    check_the_fast_paths(strategy, SessionLimits(150, 10**7), most_states=3000)


def test_a_bet_that_only_grows_is_given_up_on_early():
    turns = []
    with pytest.raises(CannotBuildMarkovChain, match="Place 6 bet keeps growing"):
        build_markov_chain(strategy_named("mine", "always: place 6 $6"), RULES, 10**5, watch=turns.append)
    assert len(turns) < 1000


def test_a_bet_that_grows_to_a_low_maximum_is_still_exact():
    rules = "maximum=372 odds=none"
    strategy = strategy_named("mine", "point 4: place 6 $6", rules)
    assert build_markov_chain(strategy, play(rules=rules).table.rules, 10**5).is_still_betting.sum() > 60


def test_how_sessions_end():
    # A $5 Field bet wins on 16 throws of 36 and loses on 20, and either result stops this strategy.
    found = analyze_strategy(
        strategy_named("mine", "net != 0: stop\nalways: field to $5"), RULES, SessionLimits(9, 10**4), 10_000, 1
    )
    for figures, tolerance in ((found.exact, 1e-9), (found.simulated.figures, 0.02)):
        assert (figures.stopped_ahead, figures.stopped_behind) == pytest.approx((16 / 36, 20 / 36), abs=tolerance)
        assert figures.median_rolls == 1


def test_the_dealer_says_which_rule_fired_and_celebrates_the_goal():
    game = auto_bet(f"net >= 40: stop\n{OPEN}first hit: press it", "22 33")
    assert game.auto_bet_report == 'Rule "first hit": Place 6 up to $36.'
    assert game.run("roll 4 4").auto_bet_report == "Nice! Your strategy quits $42 ahead. Auto-bet is off."
