import pytest

from craps_tui.rules.refusal import NotAllowed
from tests.support import play, stakes


@pytest.mark.parametrize(
    ("rules", "setup", "call", "says"),
    [
        ("", "", "dont-come $10", "until there's a point"),
        ("", "roll 2 2", "dont-come-6 $10", "can't pick the number"),
        ("", "dont-pass $10; roll 2 2", "dont-pass to $4", "minimum"),
        ("", "pass $10; roll 2 2", "off pass", "always on"),
        ("", "", "down place-6", "no Place 6"),
        ("", "pass $10; roll 2 2", "down all", "has to stay up until the 4 or a 7"),
        ("", "roll 2 2", "fire $1", "first roll"),
        ("", "fire $1; roll 3 4", "down fire", "has to stay up"),
        ("", "", "horn $3", "$4"),
        ("", "", "world $7", "$5 or $10"),
        ("", "", "place-2 $10", "can't be a point"),
        ("", "", "place-6 $600 + place-8 $600", "$1,200"),
        ("", "", "rebuy $0", "$1"),
        ("maximum=100", "", "lay-4 $202", "$201"),
        ("maximum=100", "", "lose-4 $223", "$222"),
        ("maximum=100", "hard-4 $100", "hard-4 $1", "$100"),
        ("odds=none", "pass $10; roll 2 2", "odds max", "doesn't allow odds"),
        ("odds=2x", "dont-pass $5; roll 3 3", "odds $13", "$12"),
        ("odds_minimum=5", "pass $5; roll 3 3", "odds $4", "$5"),
        ("game=crapless", "", "lay-4 $40", "crapless"),
        ("game=crapless", "", "fire $1", "crapless"),
        ("game=crapless", "pass $10; roll 1 1", "odds $11", "$10"),
    ],
)
def test_a_refusal_says_why(rules, setup, call, says):
    with pytest.raises(NotAllowed) as refusal:
        play(setup, rules).call(call)
    assert says in str(refusal.value)


@pytest.mark.parametrize(
    ("rules", "bet", "opening"),
    [
        ("", "buy-4", 20),
        ("", "lay-4", 40),
        ("", "lose-4", 11),
        ("", "horn-high-2", 5),
        ("minimum=25", "buy-5", 26),
        ("minimum=25", "place-8", 30),
        ("minimum=25", "lay-6", 30),
        ("maximum=10", "buy-4", 10),
        ("game=crapless", "place-11", 8),
    ],
)
def test_opening_amounts(rules, bet, opening):
    assert stakes(play(bet, rules)) == {bet: opening}


def notes(game, call):
    return [event.text for event in game.call(call).events if event.kind == "note"]


def test_an_improper_amount_is_taken_with_a_note():
    assert notes(play(), "place-6 $10") == [
        "Wins are rounded down, so $10 on Place 6 is paid $0.67 short. Bet $6 or $12 instead."
    ]
    assert notes(play(), "place-6 $12") == []


def test_a_note_names_no_amount_that_the_table_would_refuse():
    assert notes(play(rules="minimum=10"), "place-6 $10")[0].endswith("Bet $12 instead.")


def test_a_put_bet_is_noted():
    assert "put bet" in notes(play("roll 2 2"), "pass $10")[0]


def test_a_call_is_priced_as_a_whole():
    assert stakes(play("place-6 $12; place-8 $12 + down place-6", bankroll=12)) == {"place-8": 12}
