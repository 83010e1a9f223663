import pytest

from craps_tui.game_review.coach import Coach
from tests.support import play


def tips(calls, rules="", coach=None):
    game, coach = play(rules=rules), coach or Coach()
    entries = (game.call(call) for call in calls.split(";"))
    return [tip.text for entry in entries if (tip := coach.advise(game.table, entry))]


@pytest.mark.parametrize(
    ("rules", "calls", "says"),
    [
        ("", "roll 2 2; place 6 $10", "Bet $6 or $12 instead."),
        ("", "pass 10; roll 2 3; roll 1 1; roll 1 1", "add odds to your Pass line bet. They pay 3:2"),
        ("", "pass 10; roll 2 2; buy 4", "Odds on your Pass line bet have no house edge, so they beat your Buy 4 bet"),
        ("", "roll 2 2; big 6", "Try $6 on Place 6. It wins on the same rolls, and saves $0.38 on average."),
        ("", "roll 3 3; place 4 $25", "Try $25 on Buy 4. It wins on the same rolls, and saves $0.67 on average."),
        ("", "roll 2 2; buy 6", "Try $18 on Place 6"),
        (
            "vig=on-win",
            "roll 2 2; place 5 $20",
            "Try $20 on Buy 5. It wins on the same rolls, and saves $0.40 on average.",
        ),
        (
            "",
            "any 7 $1; any 7 $1",
            "Any Seven is expensive. The house edge is 16.67%, compared with 1.41% on the Pass line.",
        ),
        ("", "hard 8 $1; hard 4 $1", "Hard 8 is expensive. The house edge is 9.09%"),
        ("", "yo $1; horn", "Yo is expensive. The house edge is 11.11%"),
        ("", "all small $1; all tall $1", "All Small is expensive. The house edge is 18.30%"),
        ("", "dp 10; roll 2 3; roll 1 1", "add odds to your Don't Pass bet"),
        ("", "pass 10; dp 10", "cancel"),
        ("", "dp 10; roll 2 2; no action", "wins 6 times in 9. Taking it down costs you $3.33"),
        ("", "roll 2 2; place 6; lose 6", "Your Place 6 and Place to Lose 6 bets cancel"),
        ("", "place 6; place 8", "Place bets are off on the come-out"),
        ("", "roll 2 2; place 6; 6 off; roll 3 3; roll 3 3", "still turned off"),
    ],
)
def test_the_coach_says_it_once(rules, calls, says):
    [tip] = tips(calls, rules)
    assert says in tip


@pytest.mark.parametrize(
    ("rules", "calls"),
    [
        ("", "pass 10; roll 2 2; odds max; place 6 and 8; roll 3 3; roll 1 1; roll 1 1"),
        ("", "roll 3 3; place 4 $10; place 5 $20"),
        ("odds=none", "pass 10; roll 2 3; roll 1 1"),
        ("odds=none", "pass 10; roll 2 3; place 5 $10"),
        # Each of these loses $1 on average, and so would the Buy with the smaller edge: its vig.
        ("", "roll 3 3; place 4 $15"),
        ("", "roll 3 3; place 5 $25"),
    ],
)
def test_the_coach_is_silent_on_good_play(rules, calls):
    assert tips(calls, rules) == []


def test_that_a_bet_is_expensive_is_said_once_ever_and_other_things_once_a_sitting():
    calls, remembered = "hard 8 $1; any 7 $1; all small $1; pass 10; dp 10", []
    first = tips(calls, coach=Coach((), remembered.extend))
    second = tips(calls, coach=Coach(remembered))
    assert ["expensive" in tip for tip in first] == [True, False]
    assert second == first[1:]
