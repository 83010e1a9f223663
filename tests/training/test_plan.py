import re
from dataclasses import replace

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from craps_tui import lab_figures
from craps_tui.lab.risk_of_ruin import risk_of_ruin
from craps_tui.rules.refusal import NotAllowed
from craps_tui.strategy.built_in import built_in_strategies, load_built_in_strategy
from craps_tui.training.plan import choose_plan, describe_plan
from craps_tui.training.pocket_card import pocket_card
from tests.support import house_rules, play, rules_of, stakes

RICH = 1_000_000_000


def plan_at(settings, bankroll):
    return choose_plan(rules_of(settings), bankroll * 100)


def lab(name, bankroll, **rules):
    return lab_figures(built_in_strategies()[name], bankroll=bankroll, rolls=200, runs=1, seed=1, **rules)


def card(settings, bankroll):
    """The card, with its wrapped lines joined."""
    return " ".join(" ".join(pocket_card(plan_at(settings, bankroll))).split())


@pytest.mark.parametrize(
    ("bankroll", "name", "rules"),
    [
        (300, "pass", {}),
        (400, "pass-single-odds", {}),
        (700, "first-visit", {}),
        (750, "first-visit", {"game": "crapless"}),
    ],
)
def test_the_plan_has_the_labs_exact_figures(bankroll, name, rules):
    plan = choose_plan(replace(rules_of("minimum=15"), **rules), bankroll * 100)
    figures = lab(name, bankroll, minimum=15, **rules)
    assert plan.strategy.name == name
    assert plan.chance_of_ruin == pytest.approx(figures.broke, abs=1e-9)
    assert plan.cost_per_hour == pytest.approx(100 * figures.loss_per_roll)
    assert plan.likely_net_range() == (figures.percentiles[5], figures.percentiles[95])


@pytest.mark.parametrize("bankroll", [300, 400, 700])
def test_what_to_bring_is_the_least_that_fits(bankroll):
    plan = plan_at("minimum=15", bankroll)
    name, bring = plan.strategy.name, plan.bankroll_needed // 100
    assert lab(name, bring, minimum=15).broke <= 0.1 < lab(name, bring - 1, minimum=15).broke
    assert plan_at("minimum=15", bring).strategy.name == name


@pytest.mark.parametrize(("bankroll", "rolls", "chance"), [(499, 1, 1), (500, 1, 0), (500, 2, 4 / 36), (1000, 2, 0)])
def test_going_broke_in_a_roll_or_two(bankroll, rolls, chance):
    rules = rules_of()
    assert risk_of_ruin(load_built_in_strategy("pass", rules), rules, rolls).chance_of_going_broke(
        bankroll
    ) == pytest.approx(chance)


def test_an_hour_of_the_pass_line_costs_its_edge_on_each_decision():
    assert plan_at("minimum=15", 300).cost_per_hour == pytest.approx(1500 * 7 / 495 * 100 / (557 / 165))


@pytest.mark.parametrize(
    ("settings", "name", "orders"),
    [
        ("odds=none", "pass", "$5 on the Pass line when the puck is OFF, and make no other bets."),
        ("maximum=5", "pass-single-odds", "when the puck is OFF. When it's ON, add single odds."),
        (
            "maximum=6",
            "first-visit",
            "single odds, $6 on the 6 and $6 on the 8 (unless that number is the point).",
        ),
    ],
)
def test_no_plan_has_a_bet_that_the_table_refuses(settings, name, orders):
    plan = plan_at(settings, RICH)
    assert (plan.strategy.name, plan.next_larger_plan()) == (name, None)
    assert describe_plan(plan.strategy, plan.rules).endswith(orders)


def test_there_is_no_plan_above_the_highest_minimum():
    with pytest.raises(NotAllowed, match="up to \\$500"):
        plan_at("minimum=501", RICH)


@pytest.mark.long_run
@given(house_rules(), st.sampled_from([1, 40, 300, RICH]))
@example(rules_of("minimum=500 game=crapless"), RICH)
@example(rules_of("minimum=500"), 1)
@example(rules_of("minimum=1"), 1)
def test_the_card_is_forty_plain_columns_and_names_only_the_plans_bets(rules, bankroll):
    plan = choose_plan(rules, bankroll * 100)
    lines = pocket_card(plan)
    assert [line for line in lines if len(line) > 40 or not line.isascii()] == []
    text = " ".join(lines)
    assert ("Place 6:" in text) == (plan.strategy.name == "first-visit")
    assert ("Odds on" in text) == (plan.strategy.name != "pass")


@pytest.mark.parametrize(
    "said",
    [
        "When the puck is OFF, bet $15 on the Pass line.",
        "If the point is 5 or 9, put $16 in odds behind your bet.",
        "The Pass line wins $15 if the come-out roll is 7 or 11,",
        "Odds on 4 or 10: $15 wins $30. - Odds on 5 or 9: $16 wins $24. - Odds on 6 or 8: $15 wins $18.",
        "Place 6: $18 wins $21. - Place 8: $18 wins $21.",
        "after 2 hours, or when your $700 is gone.",
    ],
)
def test_the_card_of_the_fullest_plan(said):
    assert said in card("minimum=15", 700)


def test_a_crapless_card_has_its_own_points_and_no_winning_11():
    text = card("minimum=15 game=crapless", RICH)
    assert "come-out roll is 7, or if" in text
    assert "Odds on 2 or 12: $15 wins $90. - Odds on 3 or 11: $15 wins $45." in text


def test_the_table_understands_the_bets_that_the_card_says_to_call():
    place, same, down = re.findall(r'"(.+?)"', card("minimum=15", 700))[1:4]
    game = play("roll 2 2", "minimum=15").run(place, "roll 3 3", same)
    assert stakes(game) == {"place-6": 18}
    assert stakes(game.run(down)) == {}


@pytest.mark.parametrize(("bankroll", "other_bets"), [(300, "odds|[Pp]lace"), (400, "[Pp]lace|6 and 8")])
def test_the_card_describes_no_other_plan(bankroll, other_bets):
    assert not re.search(other_bets, card("minimum=15", bankroll))


def test_where_no_plan_fits_the_card_first_says_what_would_do():
    before_the_bets = card("minimum=15", 100).split("WHAT TO BET")[0]
    assert f"Bring ${plan_at('minimum=15', 300).bankroll_needed // 100} if" in before_the_bets


def test_money_that_does_not_cover_a_bet_is_told_so():
    assert "$14 isn't enough for one bet" in card("minimum=15", 14)
    assert "for one bet" not in card("minimum=15", 15)


@pytest.mark.parametrize(("bankroll", "name"), [(1, None), (100, None), (300, "pass"), (700, "first-visit")])
def test_the_card_as_json(craps, bankroll, name):
    [printed] = craps("train", "card", "--json", "--rule", "minimum=15", "--bankroll", bankroll).lines
    figures = lab(name or "pass", bankroll, minimum=15)
    assert printed == {
        "plan": name,
        "broke": pytest.approx(figures.broke, abs=1e-9),
        "cost_per_hour": round(figures.loss_per_roll, 2),
        "bring": plan_at("minimum=15", bankroll).bankroll_needed / 100,
    }


def test_the_command_prints_the_card(craps):
    printed = craps("train", "card", "--rule", "minimum=10", "--bankroll", 500).out
    assert " ".join(printed.split()) == card("minimum=10", 500)
