"""A Horn whose four parts are not whole dollars."""

import pytest

from craps_tui import lab_figures
from craps_tui.rules.dice import Throw
from craps_tui.training.drills.explanations import explain_payout
from craps_tui.tui import quick_calls
from tests.support import play, stakes


@pytest.mark.parametrize(
    ("rules", "stake", "roll", "cents"),
    [
        ("", 25, "6 6", 16_800),  # $6.25 x 30 - $18.75 = $168.75
        ("", 25, "1 2", 7500),  # $6.25 x 15 - $18.75
        ("", 25, "3 4", -2500),
        ("", 5, "1 1", 3300),  # $33.75
        ("", 6, "1 1", 4000),  # $40.50
        ("", 7, "5 6", 2100),
        ("rounding=cent", 25, "6 6", 16_875),
        ("rounding=cent two_twelve=30.5", 5, "6 6", 3437),  # $38.125 - $3.75
    ],
)
def test_it_is_split_evenly_and_its_win_is_rounded_once(rules, stake, roll, cents):
    game = play(f"horn ${stake}; roll {roll}", rules)
    assert (game.table.net, stakes(game)) == (cents, {"horn": stake} if cents > 0 else {})


def test_the_dealer_says_what_rounding_takes():
    assert (
        play().call("horn $25").events[-1].text
        == "Wins are rounded down, so $25 on Horn is paid $0.75 short. Bet $24 or $28 instead."
    )


def test_a_drill_explains_the_win():
    game = play("horn $25")
    before, [win] = game.table, game.call("roll 6 6").events
    assert explain_payout(win, before, Throw(6, 6)) == (
        "Horn: the $6.25 on the 12 wins $187.50 at 30:1. "
        "The other $18.75 loses, which leaves $168.75, rounded down to $168."
    )


def test_the_lab_counts_the_rounding():
    # In 36 rolls, $5 wins $33 twice and $15 four times, and loses 30 times.
    figures = lab_figures("always: horn to $5", rolls=3, runs=10)
    assert figures.loss_per_roll == pytest.approx((30 * 500 - 2 * 3300 - 4 * 1500) / 36)


def test_the_keys_add_and_remove_chips_on_it():
    game = play("horn $5")
    game.call(quick_calls.call_to_add_chip(game.table, "horn", 100))
    assert stakes(game) == {"horn": 9}
    game.call(quick_calls.call_to_remove_chip(game.table, "horn", 100))
    assert stakes(game) == {"horn": 5}


def test_a_saved_game_keeps_it_and_its_export_plays_the_same(craps):
    craps("run", "--game", "x", stdin="horn $25; roll 6 6")
    resumed = craps("run", "--game", "x", "--json", stdin="roll 5 6").lines[-1]
    replayed = craps("run", "--json", stdin=craps("export", "--game", "x").out).lines[-1]
    assert [(each["rack"], each["bets"]) for each in (resumed, replayed)] == [(975 + 168 + 75, {"horn": 25})] * 2
