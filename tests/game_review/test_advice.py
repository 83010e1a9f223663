"""The review's advice, against arithmetic."""

import pytest

from craps_tui.game_review.review import build_review
from craps_tui.game_review.summary import summarize_review
from craps_tui.game_review.wording import exit_summary
from tests.support import play


def review_of(calls, rules=""):
    game = play(calls, rules, bankroll=100_000)
    return build_review(game.journal.entries(), game.setup)


def advice_for(calls, rules=""):
    return summarize_review(review_of(calls, rules)).advice


def savings(calls, rules=""):
    return [(sorted(advice.bets), advice.saving) for advice in advice_for(calls, rules)]


CARELESS = "roll 2 2" + "; horn to 20; any seven to 10; big 6 to 10; roll 3 3" * 20


def test_the_expensive_bets_come_before_a_small_fix():
    horn, seven, big = advice_for(CARELESS)
    assert (horn.saving, horn.text) == (400_00 // 8, "Skip the Horn. You bet $400 on it, and the house edge is 12.5%.")
    assert (seven.saving, seven.bets) == (round(200_00 / 6), ("any-7",))
    assert (big.saving, big.bets) == (round(200_00 * (1 / 11 - 1 / 66)), ("big-6",))
    assert big.text == "Bet $12 on Place 6 instead of Big 6. You bet $200 there in all."


def test_the_summary_on_quitting_gives_the_top_advice():
    assert exit_summary(review_of(CARELESS))[-1].startswith("Skip the Horn.")


def test_the_hardways_the_hops_and_small_tall_all_are_each_one_group():
    calls = "small $10; tall $10; hard 6 $11; hard 4 $9; hop-2-3 $9; hop-1-1 $36; roll 3 4"
    small_or_tall_wins = 0.026353909248646  # the chance that five given totals all come before a 7
    assert savings(calls) == [
        (["hop-1-1", "hop-2-3"], 500 + 100),
        (["all-small", "all-tall"], round(2000 * (1 - 31 * small_or_tall_wins))),
        (["hard-4", "hard-6"], 100 + 100),
    ]


def test_a_group_is_added_up_before_small_savings_are_dropped():
    assert savings("hard 6 $5; roll 3 4") == []  # 45 cents
    assert savings("hard 6 $5; hard 8 $1; roll 3 4") == [(["hard-6", "hard-8"], round(600 / 11))]
    assert savings("any seven $3; roll 1 1") == [(["any-7"], 50)]


@pytest.mark.parametrize(("rules", "expected"), [("field_twelve=3", []), ("field_twelve=2", [(["field"], 1000)])])
def test_a_bet_is_skipped_only_if_its_edge_is_above_five_percent(rules, expected):
    assert savings("field $180; roll 3 4", rules) == expected


def test_a_fix_that_leaves_a_high_edge_gives_way_to_skipping():
    review = review_of("any seven $30; roll 1 1")  # three hops would cost 11.1%
    assert [finding.saving for finding in review.findings] == [round(3000 * (1 / 6 - 1 / 9))]
    assert [(advice.fix, advice.saving) for advice in review.advice] == [(None, 500)]


def test_a_fix_has_the_saving_of_its_mistake():
    review = review_of("roll 3 3; place 4 for $100; roll 3 4")
    [advice], [mistake] = summarize_review(review).advice, review.findings
    assert (advice.saving, mistake.saving) == (round(10_000 / 15 - 500),) * 2  # the Buy costs only its $5 vig
    assert advice.text.startswith("Bet $100 on Buy 4 instead of Place 4")


def test_the_edge_is_of_the_price_with_its_vig():
    """$5 is 5.3% of the $95 bet, but exactly 5% of its $100 price."""
    assert savings("roll 3 3; buy 4 for $95; roll 3 4", "vig_rounding=up") == []


def test_good_play_gets_no_advice():
    assert savings("pass 500; roll 3 3; odds max; come 100; place 8 for $600; roll 3 4") == []


def test_a_dont_bet_that_was_taken_down_is_worth_advice():
    assert savings("dp 30; roll 2 2; down dont-pass; roll 1 1") == [(["dont-pass"], 1000)]


@pytest.mark.parametrize("amount", range(5, 120, 7))
@pytest.mark.parametrize("rules", ["", "vig=on-win"])
def test_a_suggested_buy_is_never_an_odd_amount(amount, rules):
    review = summarize_review(review_of(f"roll 3 3; place 9 for ${amount}; place 4 for ${amount}; roll 3 4", rules))
    for mistake in review.mistakes:
        bet, suggested = mistake.better.split(" $")
        step = {"buy-9": 10}.get(bet, 5)
        assert (int(suggested) % step, abs(int(suggested) - amount) < step) == (0, True)


def test_the_command_lists_every_group_in_json_and_three_in_words(craps):
    craps("run", "--game", "mine", stdin=f"{CARELESS}; hard 8 $22; roll 2 6")
    [review] = craps("review", "--json").lines
    assert [(each["bets"], each["saving"]) for each in review["advice"]][::3] == [(["horn"], 50), (["hard-8"], 2)]
    assert set(review["advice"][0]) == {"text", "saving", "bets"}
    assert ("Skip the Horn" in craps("review").out, "hardways" in craps("review").out) == (True, False)
