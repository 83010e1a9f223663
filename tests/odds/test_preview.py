import pytest

from craps_tui.odds.explain import explain_bet
from craps_tui.odds.preview import expected_value_of_all_bets, preview_next_roll
from craps_tui.rules.catalog import offered_spots
from craps_tui.rules.dice import Throw
from tests.support import play

BUSY = "pass 10; roll 5 3; odds 50; come 10; roll 4 1; odds 5 $20; place 6 $12; buy 4 $20; hard 8 $5; come 10"


def test_what_each_total_would_do():
    prospects = preview_next_roll(play(BUSY).table)
    assert [each.net // 100 for each in prospects] == [-10, -10, 39, 40, 14, -118, 65, 0, 0, 10, -10]
    assert [each.exceptions for each in prospects if each.exceptions] == [((Throw(4, 4), 11500),)]


def test_a_hop_is_an_exception_to_its_total():
    seven = preview_next_roll(play("hop 1 6 $1").table)[5]
    assert (seven.net, seven.exceptions) == (-100, ((Throw(1, 6), 1500),))


def test_the_expected_result_of_a_layout():
    assert expected_value_of_all_bets(play("place 6 $66; field $36").table) == -200
    assert expected_value_of_all_bets(play("dp 30; roll 2 2; odds max").table) == 1000
    assert expected_value_of_all_bets(play("place 6 $66; 6 off").table) == 0


def test_a_spot_explains_itself():
    buy, lay = explain_bet(play().table, "buy-4"), explain_bet(play().table, "lay-5")
    price = "The $1 fee is due up front. In a casino, the dealer handles it."
    assert f"Wins on the 4 before a 7. Pays 2:1 minus a fee, so $20 wins $39. {price}" in buy
    assert f"Wins on a 7 before the 5. Pays 2:3, so $30 wins $20. {price}" in lay


@pytest.mark.parametrize("game", [play(), play(BUSY), play("roll 1 1", "game=crapless")])
def test_every_spot_fits_one_line(game):
    for spot in offered_spots(game.table.rules):
        assert len(spot.name) + 2 + len(explain_bet(game.table, spot.id)[-1]) <= 78, spot.id
