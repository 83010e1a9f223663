"""Other casinos' rules: how they are written, what they pay, and what follows from them."""

import json
import random
from fractions import Fraction

import pytest
from hypothesis import given

from craps_tui.files.rule_values import (
    RULE_KEYS,
    format_rule_settings,
    parse_rule_settings,
    rules_from_values,
    rules_to_values,
)
from craps_tui.game.game import Setup
from craps_tui.game_review.mistakes import better_bets, mistakes_on_table
from craps_tui.odds.edges import edge_row
from craps_tui.odds.expectation import expected_value
from craps_tui.rules.amounts import maximum_stake
from craps_tui.rules.catalog import SPOTS
from craps_tui.rules.house import HouseRules
from craps_tui.rules.rule_types import BadRule, PayoutRangeType
from craps_tui.rules.side_bets import SIDE_BETS
from craps_tui.store.codec import dump_setup, load_setup
from craps_tui.training.drills.catalog import make_drill
from craps_tui.tui.table_questions import RULE_FORM_SECTIONS
from tests.support import house_rules, play, rules_of, stakes


@pytest.mark.parametrize(
    "written", [7.5, "7.5", "15:2", "15 to 2", "15-to-2", "17 for 2", "8.5 FOR 1", Fraction(15, 2)]
)
def test_a_payout_as_a_felt_prints_it(written):
    assert rules_from_values({"any_craps": written}).any_craps == Fraction(15, 2)


@pytest.mark.parametrize("wrong", ["x?", -1, "1:0", [[]], {"a": 1}, 10**30, float("nan")])
@pytest.mark.parametrize("key", RULE_KEYS)
def test_a_bad_value_names_its_key_and_gives_an_example_that_works(key, wrong):
    with pytest.raises(BadRule, match=f"^{key} ") as error:
        rules_from_values({key: wrong})
    example = parse_rule_settings(str(error.value).partition("For example: ")[2])
    assert list(example) == [key]
    assert getattr(HouseRules(**example), key) == example[key]


@given(house_rules())
def test_rules_come_back_as_they_were_written(rules):
    assert rules_from_values(json.loads(json.dumps(rules_to_values(rules)))) == rules
    assert rules_of(format_rule_settings(rules)) == rules
    assert load_setup(dump_setup(Setup(rules)), None).rules == rules


def test_a_saved_setup_has_every_rule():
    usual, barred = (json.loads(dump_setup(Setup(rules_of(each))))["rules"] for each in ("", "bar=2"))
    assert tuple(usual) == RULE_KEYS
    assert barred == usual | {"bar": 2}


@pytest.mark.parametrize(
    ("rules", "roll", "limit"),
    [
        ("odds=10-20-30x", "2 2", 50),
        ("odds=10-20-30x", "4 4", 150),
        ("odds=10-20-30x game=crapless", "6 6", 50),
        ("odds=full-double", "3 3", 15),  # $12.50, rounded up to a proper amount
        ("odds=full-double game=crapless", "5 6", 10),
    ],
)
def test_the_odds_limit_for_five_dollars(rules, roll, limit):
    assert maximum_stake(play(f"pass $5; roll {roll}", rules).table, "pass-odds") == limit * 100


@pytest.mark.parametrize(
    ("way", "stake", "vig"), [("down", 39, 1), ("nearest", 29, 1), ("nearest", 30, 2), ("up", 21, 2)]
)
def test_the_cost_of_a_buy_is_a_third_of_its_rounded_vig(way, stake, vig):
    assert expected_value("buy-4", 4, stake * 100, rules_of(f"vig=on-win vig_rounding={way}")) == pytest.approx(
        -vig * 100 / 3
    )


def test_the_hour_of_an_automatic_buy_is_at_the_stake_of_its_edge():
    row = edge_row(SPOTS["place-4"], rules_of("auto_buy=true"))
    assert (row.stake, row.hourly_cost) == (2000, 833)  # $1 of vig on each of 100 x 3/36 wins


def test_a_place_bet_to_win_counts_on_the_automatic_buy():
    assert stakes(play("place the 4 to win $49", "auto_buy=true")) == {"place-4": 25}


@pytest.mark.parametrize("call", ["place-4 $25", "place-4 $26", "place-5 $15", "place-5 $22", "place-6 $30"])
def test_an_automatic_buy_that_pays_evenly_is_no_mistake(call):
    assert mistakes_on_table(play(call, "auto_buy=true vig=on-win").table, {}) == ()


@pytest.mark.parametrize(
    ("number", "stake", "roll", "win"), [(5, 25, "2 3", 36), (9, 35, "4 5", 51), (5, 27, "1 4", 39)]
)
def test_an_automatic_buy_is_not_blamed_for_rounding(number, stake, roll, win):
    game = play("roll 2 2", "auto_buy=true")
    notes = [event.text for event in game.call(f"place-{number} ${stake}").events if event.kind == "note"]
    mistakes = [each.kind for each in mistakes_on_table(game.table, {})]
    assert game.run(f"roll {roll}").table.net == win * 100
    assert (notes, mistakes) == ([], [])


def test_a_place_bet_that_is_too_small_to_be_bought_still_loses_to_rounding():
    game = play(rules="auto_buy=true")
    assert "paid $0.80 short" in game.call("place-5 $7").events[-1].text  # $9.80 is paid as $9, and a Buy would pay $9
    [misplay] = mistakes_on_table(game.table, {})
    assert (misplay.kind, misplay.saving) == ("rounding", pytest.approx(80 * 4 / 10))
    assert [wager.amount for wager in better_bets(misplay, game.table.rules)] == [500]


@pytest.mark.parametrize(
    ("call", "rule"), [("any-7 $6", "prop_minimum=5"), ("any-7 $6", "without=hop"), ("place-4 $100", "without=buy")]
)
def test_the_review_suggests_only_what_the_table_books(call, rule):
    assert len(mistakes_on_table(play(call).table, {})) == 1
    assert mistakes_on_table(play(call, rule).table, {}) == ()


def test_a_split_bet_notes_what_its_parts_lose_to_rounding():
    events = play(rules="any_craps=7.5").call("c-and-e $2").events
    assert events[-1].text == "Wins are rounded down, so $2 on C & E is paid $0.50 short. Bet $4 instead."


@pytest.mark.parametrize(
    ("rules", "stake", "vig"),
    [
        *[("vig_rounding=down", stake, vig) for stake, vig in ((5, 100), (39, 100), (40, 200))],
        *[("vig_rounding=nearest", stake, vig) for stake, vig in ((5, 100), (29, 100), (30, 200))],
        *[("vig_rounding=up", stake, vig) for stake, vig in ((5, 100), (20, 100), (21, 200))],
        ("vig_rounding=up rounding=cent", 5, 25),
    ],
)
def test_the_vig_on_each_side_of_its_rounding(rules, stake, vig):
    table = play(f"buy-4 ${stake}; lay-4 ${2 * stake}", rules).table
    assert [bet.vig for bet in table.bets] == [vig, vig]


def test_only_buy_4_and_buy_10_pay_their_vig_on_a_win():
    bets = " + ".join(f"buy-{number} $20" for number in (2, 4, 5, 8, 10, 12))
    table = play(bets, "vig=4-10-on-win game=crapless").table
    assert {bet.number: bet.vig for bet in table.bets} == {2: 100, 4: 0, 5: 100, 8: 100, 10: 0, 12: 100}


@pytest.mark.parametrize(
    ("calls", "net", "rack"),
    [
        ("buy-10 $20; roll 5 5", 39, 1019),
        ("buy-4 $20; roll 3 4", -20, 980),
        ("buy-5 $20; roll 3 4", -21, 979),
        ("lay-4 $40; roll 2 2", -41, 959),
        ("lay-10 $40; roll 3 4", 19, 1019),
        ("buy-4 $20; move 4 to 5", 0, 979),
        ("buy-5 $20; move 5 to 10", 0, 980),
    ],
)
def test_the_money_at_a_table_where_the_4_and_10_pay_on_a_win(calls, net, rack):
    table = play(f"roll 3 3; {calls}", "vig=4-10-on-win").table
    assert (table.net, table.rack) == (net * 100, rack * 100)


def test_the_form_offers_every_choice_of_every_rule():
    offered = {ask.key: tuple(ask.choices) for asks in RULE_FORM_SECTIONS.values() for ask in asks}
    choices = {
        "vig": ("up-front", "on-win", "buy-on-win", "4-10-on-win"),
        "vig_rounding": ("down", "nearest", "up"),
        "rounding": ("dollar", "cent"),
        "hardways": ("working", "off"),
        "game": ("standard", "crapless"),
    }
    assert {key: offered[key] for key in choices} == choices


def test_a_drill_says_how_this_table_rounds_the_vig():
    question = make_drill("amounts", rules_of("vig_rounding=up")).question("the price of a Buy", 2, random.Random(1))
    assert "rounded up" in question.explanation[-1]


def test_a_payout_that_could_not_be_read_back_is_refused():
    finest = rules_from_values({"any_craps": "70000:9999"})
    assert rules_from_values(rules_to_values(finest)) == finest
    with pytest.raises(BadRule, match="any_craps must be a simpler payout"):
        rules_from_values({"any_craps": "700.01:100"})


def test_a_mistake_quotes_false_as_a_file_spells_it():
    with pytest.raises(BadRule, match='not "false"'):
        rules_from_values({"fire": False})


@pytest.mark.parametrize(("written", "is_allowed"), [("7:6", True), ("6:5", True), (1, False), ("5:4", False)])
def test_a_payouts_bounds_can_be_any_payouts(written, is_allowed):
    payout = PayoutRangeType("7:6", Fraction(6, 5))
    error = None if is_allowed else "must be between 7:6 and the true odds, 6:5."
    assert payout.find_error(payout.parse(written)) == error


@pytest.mark.parametrize("bet", SIDE_BETS, ids=lambda bet: bet.id)
def test_a_side_bet_is_called_by_its_name(bet):
    assert stakes(play(f"{bet.name} $5")) == {bet.id: 5}
