"""The published figures for craps, derived from the engine."""

from fractions import Fraction

import pytest

from craps_tui.odds.edges import edge_row
from craps_tui.odds.expectation import bet_expectation
from craps_tui.rules.catalog import SPOTS
from craps_tui.rules.dice import THROWS
from craps_tui.rules.states import ComeOut
from tests.support import play, rules_of

EDGES = {
    "": """pass 7/495, come 7/495, dont-pass 3/220, dont-come 3/220, place-4 1/15, place-5 1/25, place-6 1/66,
        lose-4 1/33, lose-5 1/40, lose-6 1/55, buy-4 1/21, buy-5 1/21, buy-6 1/21, lay-4 1/41, lay-5 1/31, lay-6 1/25,
        pass-odds 0, dont-pass-odds 0, come-odds-5 0, dont-come-odds-8 0, hard-4 1/9, hard-6 1/11, big-6 1/11,
        field 1/36, any-7 1/6, any-craps 1/9, three 1/9, yo 1/9, c-and-e 1/9, two 5/36, twelve 5/36, hi-lo 5/36,
        horn 1/8, world 2/15, repeater-2 9/49, repeater-12 9/49, repeater-4 16/81""",
    "vig=on-win": "buy-4 1/60, buy-5 1/50, buy-6 1/44",
    "field_twelve=2": "field 1/18",
    "game=crapless": "pass 373/6930",
    # Each below is (ways to lose - ways to win x the payout) / ways to be decided.
    "auto_buy=true": "place-4 1/60, place-5 1/50, place-6 1/66",  # $20 wins $39 and $29; the 6 is better placed
    "auto_buy=true game=crapless": "place-2 1/140",  # $20 wins $119
    "vig=on-win vig_rounding=up": "buy-4 1/60, buy-6 1/44",  # 5% of $20 is whole
    "bar=2": "dont-pass 3/220, dont-come 3/220",
    "odds=full-double": "pass-odds 0",
    "any_seven=4.5": "any-7 1/12, world 7/60",
    "any_craps=7.5": "any-craps 1/18, c-and-e 1/12",
    "hard_four=15:2 hard_six=9 for 1": "hard-4 1/18, hard-10 1/18, hard-6 2/11, hard-8 2/11",
    "two_twelve=30 for 1 three_eleven=15 for 1": "two 1/6, yo 1/6, horn 1/6, hop-1-1 5/36, hop-5-6 1/9",
    "hard_hop=30.5 easy_hop=33 to 2": "hop-2-2 1/8, twelve 1/8, hi-lo 1/8, hop-2-3 1/36, three 1/36",
    "minimum=100": "buy-4 1/21, place-6 1/66",
}


@pytest.mark.parametrize(
    ("rules", "bet", "edge"), [(rules, *row.split()) for rules, rows in EDGES.items() for row in rows.split(",")]
)
def test_house_edge(rules, bet, edge):
    assert edge_row(SPOTS[bet], rules_of(rules)).edge == Fraction(edge)


@pytest.mark.parametrize(("bet", "edge"), [("fire", "20.7628"), ("all-small", "18.30"), ("make-em-all", "20.61")])
def test_side_bet_edge(bet, edge):
    assert round(100 * edge_row(SPOTS[bet], rules_of()).edge, len(edge) - 3) == Fraction(edge)


@pytest.mark.parametrize(("total", "times", "pays"), [(3, 3, 49), (9, 5, 79), (6, 6, 89)])
def test_a_repeater_must_beat_the_7_so_many_times(total, times, pays):
    ways = 6 - abs(total - 7)
    assert edge_row(SPOTS[f"repeater-{total}"], rules_of()).edge == 1 - (pays + 1) * Fraction(ways, ways + 6) ** times


@pytest.mark.parametrize(("made", "paid"), [(2, -1), (3, 6), (4, 29), (5, 149), (6, 299)])
def test_a_fire_table_of_four_steps(made, paid):
    points = ["roll 1 3", "roll 1 4", "roll 1 5", "roll 2 6", "roll 3 6", "roll 4 6"][:made]
    game = play("fire 1", "fire=[6,29,149,299]").run(*(f"{roll}; {roll}" for roll in points), "roll 2 2; roll 3 4")
    assert game.table.net == paid * 100


def after_each_come_out(bet):
    return [play(f"{bet} $10; roll {throw.first} {throw.second}") for throw in THROWS]


@pytest.mark.parametrize(("bet", "edge"), [("pass", "7/1870"), ("dont-pass", "3/1100")])
def test_edge_with_full_odds(bet, edge):
    result = wagered = 0
    for game in after_each_come_out(bet):
        table = game.run("odds max").table if game.table.point else None
        wagered += table.on_felt if table else 1000
        result += (
            sum(bet_expectation(b, table.state, table.rules).value for b in table.bets) if table else game.table.net
        )
    assert Fraction(-result, wagered) == Fraction(edge)


def test_the_length_of_a_pass_bet_and_of_a_hand():
    table = play("pass $10").table
    rolls = bet_expectation(table.bets[0], ComeOut(), table.rules).rolls
    on_a_point = [game.table for game in after_each_come_out("pass") if game.table.point]
    # An even-money bet that loses with chance q is worth 1 - 2q of its stake.
    seven_out = sum((1 - bet_expectation(t.bets[0], t.state, t.rules).value / 1000) / 2 for t in on_a_point) / len(
        THROWS
    )
    assert rolls == Fraction(557, 165)
    assert rolls / seven_out == Fraction(1671, 196)


def test_edge_a_roll_and_cost_an_hour():
    row = edge_row(SPOTS["place-6"], rules_of("minimum=10"))
    assert row.per_roll == Fraction(1, 66) * Fraction(11, 36)
    assert (row.stake, row.hourly_cost) == (1200, round(1200 * 100 / 216))
