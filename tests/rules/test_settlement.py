import pytest

from tests.support import play, stakes


@pytest.mark.parametrize(
    ("rules", "calls", "net"),
    [
        ("", "roll 2 2; place-4 $10; roll 1 3", 18),
        ("", "roll 2 2; place-9 $10; roll 4 5", 14),
        ("", "roll 2 2; buy-6 $25; roll 1 5", 30 - 1),
        ("", "roll 2 2; buy-10 $59; roll 5 5", 118 - 2),
        ("", "roll 2 2; buy-4 $20; roll 3 4", -21),
        ("", "lay-4 $100; roll 3 4", 50 - 2),
        ("", "lay-8 $24; roll 4 4", -25),
        ("", "lose-5 $16; roll 3 4", 10),
        ("", "lose-8 $10; roll 3 4", 8),
        ("", "big-8 $5; roll 4 4", 5),
        ("", "hard-10 $2; roll 5 5", 14),
        ("", "any-7 $2; roll 1 6", 8),
        ("", "any-craps $2; roll 1 2", 14),
        ("", "c-and-e $4; roll 5 6", 30 - 2),
        ("", "horn-high-12 $5; roll 6 6", 60 - 3),
        ("", "hop-2-4 $1; roll 4 2", 15),
        ("", "hop-2-4 $1; roll 1 5", -1),
        ("", "dont-pass $10; roll 4 5; odds max; roll 3 4", 10 + 40),
        ("", "roll 2 2; dont-come $10; roll 6 6; roll 1 1", 10),
        ("", "roll 2 2; dont-come $10; roll 3 3; odds 6 max; off odds; roll 3 4", 10),
        ("", "pass $10; roll 2 2; odds max; off odds; roll 3 4", -10),
        ("", "hard-6 $5; roll 3 4", -5),
        ("hardways=off", "hard-6 $5; roll 3 4", 0),
        ("hardways=off", "hard-6 $5; working hard-6; roll 3 3", 45),
        ("field_two=3 field_twelve=2", "field $5; roll 1 1; roll 6 6", 15 + 10),
        ("hard_hop=33 easy_hop=16", "two $1 + yo $1; roll 1 1; down all; yo $1; roll 5 6", 33 - 1 + 16),
        ("vig=on-win", "roll 2 2; buy-10 $20; roll 3 4", -20),
        ("vig=on-win minimum=1", "lay-4 $1; roll 3 4", 0),
        ("rounding=cent", "lay-6 $10; roll 3 4", 8.33 - 0.41),
        ("game=crapless", "pass $10; roll 5 6; odds max; roll 5 6", 10 + 60),
        ("game=crapless", "roll 2 2; place-2 $6 + buy-12 $20; roll 1 1; roll 6 6", 33 + 119),
        ("game=crapless", "roll 2 2; come $5; roll 1 2; roll 1 2", 5),
        ("small_tall_all=34,33,175", "all-tall $1; roll 4 4; roll 4 5; roll 5 5; roll 5 6; roll 6 6", 33),
    ],
)
def test_what_a_bet_pays(rules, calls, net):
    assert play(calls, rules).table.net == round(net * 100)


@pytest.mark.parametrize(("points", "net"), [(3, -1), (4, 24), (5, 249), (6, 999)])
def test_the_fire_bet_pays_by_distinct_points(points, net):
    made = [f"roll {faces}; roll {faces}" for faces in ("2 2", "2 3", "3 3", "4 4", "4 5", "5 5")[:points]]
    assert play(f"fire $1; {'; '.join(made)}; roll 2 2; roll 3 4").table.net == net * 100


def test_odds_that_were_off_come_home_even_when_a_matching_come_bet_arrives():
    game = play("roll 2 2; come $10; roll 2 3; odds 5 $20; off odds; come $10; roll 1 4")
    assert stakes(game) == {"come-5": 10}


def test_a_call_is_forgotten_when_its_bet_leaves_the_felt():
    assert play("place-6 $6; working place-6; down place-6; place-6 $6; roll 3 4").table.net == 0


def test_a_call_outlasts_a_press():
    assert play("place-6 $6; working place-6; press 6; roll 3 3").table.net == 1400
