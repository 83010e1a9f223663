"""A game's figures, against arithmetic. Money is in cents."""

import pytest

from craps_tui.game.statistics import BetTotals, compute_statistics
from craps_tui.reports.stats import shooters_report
from tests.support import play

# What each cent of a line bet is worth when it is made.
PASS, DONT = -7 / 495, -3 / 220
POINT_IS_5 = "roll 2 3"


def figures_of(calls):
    game = play(calls)
    return compute_statistics(game.journal.entries(), game.table.rules, game.setup.bankroll)


@pytest.mark.parametrize(
    ("calls", "bet", "expected"),
    [
        # A Don't bet on the 4 wins 6 times in 9, and on the 6, 6 times in 11. Taking it down gives that up.
        ("dont-pass $30; roll 2 2; down dont-pass", "dont-pass", 3000 * (DONT - 1 / 3)),
        ("dont-pass $30; roll 2 2; dont-pass to $21", "dont-pass", 900 * (DONT - 1 / 3)),
        (f"{POINT_IS_5}; dont-come $22; roll 3 3; down dont-come-6", "dont-come-6", 2200 * (DONT - 1 / 11)),
        # The part that stays up is charged when it is decided.
        ("dont-pass $30; roll 2 2; dont-pass to $21; roll 3 4", "dont-pass", 3000 * DONT - 900 / 3),
        # A put bet on the 4 wins 3 times in 9.
        ("pass $10; roll 2 2; pass $30; roll 3 4", "pass", 1000 * PASS - 3000 / 3),
        (f"{POINT_IS_5}; come-6 $22; roll 3 3", "come-6", -2200 / 11),
    ],
)
def test_changing_a_line_bet_that_has_its_number_has_its_own_cost(calls, bet, expected):
    figures = figures_of(calls)
    [tally] = figures.by_kind.values()
    assert (figures.by_bet[bet].expected, tally.expected) == pytest.approx((expected, expected))
    assert figures.expected == round(expected)


@pytest.mark.parametrize(
    "calls",
    [
        "dont-pass $30; down dont-pass",
        "dont-pass $30; roll 2 2; odds $60; down odds",
        "lay-4 $40; roll 2 3; down lay-4",
        f"{POINT_IS_5}; come $10; roll 3 3",
    ],
)
def test_other_changes_cost_nothing(calls):
    assert figures_of(calls).by_kind == {}


def test_each_kind_adds_up_its_decisions():
    figures = figures_of("field $36; roll 2 2; place-6 $66; place-8 $66; roll 3 3; roll 3 4")
    assert figures.by_kind == {
        "Field": BetTotals(2, 7200, 0, pytest.approx(-200)),  # an edge of 1/36
        "Place": BetTotals(3, 19_800, 7700 - 13_200, pytest.approx(-300)),  # 1/66
    }
    assert {bet: totals.expected for bet, totals in figures.by_bet.items()} == pytest.approx(
        {"field": -200, "place-6": -200, "place-8": -100}
    )
    assert figures.bankrolls == [100_000, 103_600, 107_700, 94_500]
    assert figures.expectations == pytest.approx([0, -100, -300, -500])
    assert (figures.net, figures.expected, figures.luck) == (-5500, -500, -5000)


def test_tips_come_out_of_the_net_and_are_not_bad_luck():
    figures = figures_of("tip $5; field $36; roll 2 2; tip $2; tip $1")
    assert (figures.tips, figures.net, figures.luck) == (800, 3600 - 800, 3600 + 100)


def test_rolls_points_and_shooters_are_counted():
    figures = figures_of("roll 2 2; roll 1 3; roll 3 3; roll 3 4; roll 4 4")
    assert (figures.rolls, figures.points_set, figures.points_made) == (5, 3, 1)
    assert figures.totals == {4: 2, 6: 1, 7: 1, 8: 1}
    assert (figures.longest_hand, [hand.rolls for hand in figures.finished_hands]) == (4, [4])


def test_a_game_with_no_rolls_has_no_figures():
    figures = figures_of("pass $10")
    assert (figures.rolls, figures.longest_hand, figures.net, figures.luck) == (0, 0, 0, 0)


@pytest.mark.parametrize(
    ("calls", "ending"),
    [
        ("roll 2 2", "The longest turn was 1 roll."),
        ("roll 2 2; roll 2 2; roll 3 3; roll 3 4; roll 4 4", "Points made: 1 of 2."),
    ],
)
def test_a_point_still_in_play_is_not_reported_as_missed(calls, ending):
    assert shooters_report(figures_of(calls)).renderables[0].endswith(ending)
