"""Hands, a voice and the crew, without a screen."""

import random
import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from craps_tui.game.chips import chips_for
from craps_tui.rules.catalog import offered_spots
from craps_tui.rules.money import CHIPS
from craps_tui.rules.refusal import NotAllowed, NotUnderstood, Refusal
from craps_tui.training.by_hand.bettor import ByHandBettor
from craps_tui.training.by_hand.mistakes import CrewCorrection, GoodMove, TableMistakeKind
from craps_tui.training.by_hand.speech import speak_to_dealer
from craps_tui.training.practice_visit.report_card import grade_visit
from craps_tui.training.practice_visit.visit import PracticeVisit, VisitStage
from tests.support import CALLS, ROOT, play, rules_of, stakes, strategy_named

FIFTEEN = "minimum=15"


def do(bettor, deeds, visit=None):
    """`$20 come` takes chips and sets them down, `@pass` picks up, `go` lets the dice go, and all else is said."""
    said = None
    for deed in filter(None, map(str.strip, deeds.split(","))):
        amount, _, spot = deed.partition(" ")
        with suppress(CrewCorrection):
            if amount.startswith("$") and spot:
                bettor.put_back_all_chips()
                for chip in chips_for(int(amount[1:]) * 100):
                    bettor.take_chip(chip)
                said = bettor.put_down_or_pick_up(spot)
            elif deed.startswith("@"):
                said = bettor.put_down_or_pick_up(deed[1:])
            elif deed == "go":
                said = visit.take_next_step(visit.game.play) if visit else bettor.close_betting()
            elif deed.startswith("roll"):
                bettor.receive_payouts(
                    bettor.game.call(amount + " " + spot[:3]).events, lambda owed, by=spot[3:]: int(by or 0) * 100
                )
            elif deed.startswith("answer"):
                said = visit.answer(int(spot) - 1)
            else:
                said = speak_to_dealer(bettor, deed)
        if visit:
            visit.advance_if_bought_in()
    return said


def after(calls, deeds):
    bettor = ByHandBettor(play(calls, FIFTEEN))
    return bettor, do(bettor, deeds)


@pytest.mark.parametrize(
    ("calls", "deeds", "bets", "change"),
    [
        ("roll 2 2", "$20 come, place the six", {"place-6": 18}, 2),
        ("roll 2 2", "$25 come, place 6 for $18", {"place-6": 18}, 7),
        ("roll 2 2", "$20 come, the six please", {"place-6": 18}, 2),
        ("roll 2 2", "$40 come, place the six and eight", {"place-6": 18, "place-8": 18}, 4),
        ("roll 2 2", "$70 come, inside", {"place-5": 15, "place-6": 18, "place-8": 18, "place-9": 15}, 4),
        ("roll 3 3", "$25 come, buy the four", {"buy-4": 24}, 0),
        ("roll 3 3", "$42 come, lay 10", {"lay-10": 40}, 1),
        ("roll 3 3", "$5 any-7, hard eight", {"hard-8": 5}, 0),
        ("roll 3 3; come 15; roll 1 4", "$31 come, odds on my five", {"come-5": 15, "come-odds-5": 30}, 1),
        ("roll 2 2; place 6", "roll 2 4, press it", {"place-6": 36}, 3),
    ],
)
def test_a_dealers_bet_is_chips_and_then_a_call(calls, deeds, bets, change):
    bettor, said = after(calls, deeds)
    assert (stakes(bettor.game), bettor.mistakes, bettor.loose_piles) == (bets, [], {})
    assert said.endswith(f"Here's ${change} change.") == bool(change)


@pytest.mark.parametrize(
    ("calls", "deeds", "bets"),
    [
        ("roll 2 2", "$20 come, go", {"come": 20}),
        ("", "$20 come, go", {}),
        ("roll 2 2", "$5 come, go", {}),
        ("", "$5 hard-8, go", {}),
        ("", "$15 dont-pass-odds", {"dont-pass": 15}),
        ("pass 15", "roll 3 4, go", {"pass": 30}),
        ("field 15", "roll 1 1, go", {"field": 45}),
        ("pass 15", "roll 3 4, @pass, go", {"pass": 15}),
        ("pass 15; roll 2 2; odds 15", "roll 2 2, @pass, go", {"pass": 15}),
    ],
)
def test_what_becomes_of_loose_chips(calls, deeds, bets):
    bettor, _ = after(calls, deeds)
    assert (stakes(bettor.game), bettor.rack) == (bets, bettor.game.table.rack)


def test_take_me_down_leaves_the_players_own_bets():
    bettor, _ = after("pass 15; roll 2 2; odds 15; field 15; place 6; hard 8 $1", "take me down")
    assert stakes(bettor.game) == {"pass": 15, "pass-odds": 15, "field": 15}


@pytest.mark.parametrize(
    "said", ["21", "$21", "that should be $21", "It's 21.", "for $21", "21 please", "you owe me twenty one"]
)
def test_a_wrong_payout_is_put_right_by_saying_the_amount(said):
    bettor, _ = after("roll 2 2; place 6", f"roll 2 4-5, {said}")
    assert (bettor.loose_piles["come"].payout, bettor.mistakes) == ((500, 500, 500, 500, 100), [])


@pytest.mark.parametrize("calls", ["", "pass 15"])
def test_take_down_all_is_no_mistake_when_the_dealer_has_nothing(calls):
    bettor, said = after(calls, "take down all")
    assert (said, bettor.mistakes) == ("You don't have any bets that I handle.", [])


@pytest.mark.parametrize("said", ["that is short", "is that right?", "I think that's wrong", "what does the six pay"])
def test_a_doubt_about_a_payout_is_asked_for_its_amount(said):
    bettor, reply = after("roll 2 2; place 6", f"roll 2 4-5, {said}")
    assert (reply, bettor.mistakes) == ("Go ahead and count it. If it's wrong, tell me the right amount.", [])


def test_a_miscount_cannot_be_caught_once_the_dealer_has_said_the_amount():
    bettor, _ = after("roll 2 2; place 6", "roll 2 4-5, $30, $21")
    assert ([each.fault for each in bettor.mistakes], bettor.done_right[GoodMove.CAUGHT]) == (
        [TableMistakeKind.UNDERPAID],
        0,
    )


@pytest.mark.parametrize("said", ["change only", "change please", "chips please", "I'd like to buy some chips"])
def test_the_ways_to_ask_for_chips(said):
    visit = visiting()
    do(visit.bettor, f"go, answer 2, go, @come, {said}", visit)
    assert (visit.bettor.rack, visit.bettor.mistakes) == (30_000, [])


@pytest.mark.parametrize("said", ["thanks", "thank you", "hello", "is that right", "good luck", "help"])
def test_small_talk_is_answered_even_with_the_dice_out(said):
    bettor, reply = after("pass 15", f"go, {said}")
    assert (bool(reply), bettor.mistakes) == (True, [])


# What must have happened before each phrase that the lesson quotes.
TAUGHT = {
    "place the six": ("roll 2 2", "$18 come"),
    "same bet": ("roll 2 2; place 6", "roll 2 4"),
    "press it": ("roll 2 2; place 6", "roll 2 4"),
    "take down my six": ("roll 2 2; place 6", ""),
    "my eight is off": ("roll 2 2; place 8", ""),
    "back on": ("roll 2 2; place 8", "my eight is off"),
    "for the crew": ("", "$5 any-7"),
    "a dollar on the line for the dealers": ("pass 15", "$1 come"),
    "color up": ("", "$100 come"),
    "odds on my five": ("roll 3 3; come 15; roll 1 4", "$30 come"),
}


STICKMAN = {"Aces", "ace-deuce", "yo", "midnight", "Center field", "No field five", "mark it", "seven out, line away"}


def test_every_phrase_that_the_lesson_quotes_is_tried():
    lesson = (ROOT / "craps_tui" / "training" / "lessons.toml").read_text(encoding="utf-8")
    assert set(re.findall(r'\\"(.+?)\\"', lesson)) == {*TAUGHT, "change only", "10 for 1", "for", *STICKMAN}


@pytest.mark.parametrize("said", TAUGHT)
def test_the_crew_takes_what_the_lesson_teaches(said):
    bettor, _ = after(*TAUGHT[said])
    assert speak_to_dealer(bettor, said)
    assert bettor.mistakes == []


def test_chips_to_be_colored_up_may_be_set_in_the_come():
    assert after("", "$100 come, colour up")[1].endswith("$1,000 in chips is 2 purple.")


@pytest.mark.parametrize("by", ["-5", "+1"])
def test_the_engine_never_pays_wrongly(by):
    assert after("roll 2 2; place 6", f"roll 2 4{by}, @come")[0].game.table.net == 2100


DEEDS = st.one_of(
    st.builds(
        "${} {}".format, st.sampled_from([1, 5, 15, 18, 20, 41]), st.sampled_from(["come", "pass", "field", "yo"])
    ),
    st.sampled_from([*(f"@{spot.id}" for spot in offered_spots(rules_of())[::7]), "@come", "@pass", "@pass-odds"]),
    CALLS.filter(lambda call: not call.startswith("roll")),
    st.builds("go, roll {} {}-1".format, st.integers(1, 6), st.integers(1, 6)),
)


@given(st.lists(DEEDS, min_size=30, max_size=60))
def test_no_chip_is_made_or_lost_by_hand(deeds):
    bettor = ByHandBettor(play("", FIFTEEN, bankroll=120))
    for deed in deeds:
        with suppress(Refusal):
            do(bettor, deed)
        assert bettor.rack >= 0
        assert bettor.game.table.buy_ins == 12_000
        assert set(bettor.chips_in_hand) <= set(CHIPS)


ARRIVE = "go, answer 2, go, @come, change only, go"
POINT = f"{ARRIVE}, $15 pass, roll 2 2"
MISTAKES = {
    TableMistakeKind.SIGN: ("go, answer 1", "The dealer refuses bets under the minimum"),
    TableMistakeKind.CASH: ("go, answer 2, go, change only", "Cash anywhere else may be taken as a bet"),
    TableMistakeKind.LATE: (f"{ARRIVE}, $15 pass, go, $15 field", "The crew would give you a warning"),
    TableMistakeKind.BOXES: (f"{POINT}, $18 place-6", "The crew would give you a warning"),
    TableMistakeKind.ODDS_ON_TOP: (f"{POINT}, $15 pass", "You would have won $15 less"),
    TableMistakeKind.CONTRACT: (f"{POINT}, @pass", "You would have to put the $15 back"),
    TableMistakeKind.TOO_LITTLE: (f"{ARRIVE}, $10 pass", "The dealer would hand back your $10"),
    TableMistakeKind.UNEVEN: (f"{POINT}, $20 come, place 6 for $20", "Rounding would cost you $0.33"),
    TableMistakeKind.NOT_ALLOWED: (f"{POINT}, $50 pass-odds", "The dealer wouldn't take the bet"),
    TableMistakeKind.SELF_SERVE: (f"{POINT}, $15 come, field", "The dealer wouldn't take the bet"),
    TableMistakeKind.NO_CHIPS: (f"{POINT}, place the six", "The dealer wouldn't take the bet"),
    TableMistakeKind.UNSAID: (f"{ARRIVE}, $15 pass, $18 come, go", "Your $18 could go on the wrong bet"),
    TableMistakeKind.LEFT_WINNINGS: (f"{ARRIVE}, $15 pass, roll 3 4, go", "That put $15 at risk by accident"),
    TableMistakeKind.UNDERPAID: (f"{ARRIVE}, $15 pass, roll 3 4-5, @pass", "You would have lost $5"),
    TableMistakeKind.OVERPAID: (f"{ARRIVE}, $15 pass, roll 3 4+1, @pass", "You would have to give back $1"),
    TableMistakeKind.MISCOUNTED: (f"{ARRIVE}, $15 pass, roll 3 4, $20", "That holds up the game"),
    TableMistakeKind.DOUBTED: (f"{ARRIVE}, $15 pass, roll 3 4, $15", "Count them before you speak up"),
    TableMistakeKind.OFF_PLAN: (f"{ARRIVE}, $25 pass, go", "Your bets differed by $10"),
    TableMistakeKind.LEFT_BETS: (f"{ARRIVE}, $15 pass, colour up", "You would have left $15 behind"),
}


def visiting(seed=1, rules=FIFTEEN, plan="first-visit"):
    return PracticeVisit(rules_of(rules), strategy_named(plan, rules=rules), random.Random(seed))


# The others blame no skill: there is none of their kind, or they are a slip that must not reopen a step.
BLAMED = {
    TableMistakeKind.BOXES: ("rules", "who handles a bet"),
    TableMistakeKind.ODDS_ON_TOP: ("chips by hand", "odds on 4 and 10"),
    TableMistakeKind.CONTRACT: ("rules", "taking bets down"),
    TableMistakeKind.UNEVEN: ("amounts", "proper on 6 and 8"),
    TableMistakeKind.NOT_ALLOWED: ("rules", "when bets can be made"),
    TableMistakeKind.SELF_SERVE: ("rules", "who handles a bet"),
    TableMistakeKind.OFF_PLAN: ("strategy", "first-visit"),
}


@pytest.mark.parametrize("fault", MISTAKES)
def test_each_mistake_is_on_the_card_with_its_cost_and_only_a_skill_of_its_kind(fault):
    visit, (deeds, cost) = visiting(), MISTAKES[fault]
    do(visit.bettor, deeds, visit)
    card = grade_visit(visit)
    assert [(each.fault, each.cost) for each in card.findings] == [(fault, cost)]
    assert card.skills == ([BLAMED[fault]] if fault in BLAMED else [])


@pytest.mark.parametrize(
    ("deeds", "skill"),
    [
        ("$18 come, place 6, roll 2 4-5, @come", "Place 6 and 8"),
        ("$15 pass-odds, roll 2 2-5, @pass-odds", "odds on 4 and 10"),
    ],
)
def test_a_missed_miscount_blames_the_payout_of_its_bet(deeds, skill):
    visit = visiting()
    do(visit.bettor, f"{POINT}, {deeds}", visit)
    assert grade_visit(visit).skills == [("payouts", skill)]


def careless(visit):
    """Has only the 6 and the 8, never picks anything up, and gives the first answer to all."""
    do(visit.bettor, ARRIVE, visit)
    while visit.stage is VisitStage.PLAYING:
        if visit.question:
            visit.answer(0)
        for number in (6, 8):
            with suppress(Refusal):
                do(
                    visit.bettor,
                    "" if visit.game.table.stake(f"place-{number}") else f"@come, $18 come, place {number}",
                )
        do(visit.bettor, "@come, go, go", visit)
    return {each.fault for each in grade_visit(visit).findings}


def test_the_mistakes_that_take_a_whole_visit():
    assert (
        careless(visiting())
        >= set(TableMistakeKind) - set(MISTAKES)
        == {TableMistakeKind.WRONG_BET, TableMistakeKind.NO_LINE_BET}
    )


@pytest.mark.parametrize("rules", [FIFTEEN, "game=crapless", "odds=none rounding=cent", "minimum=100"])
@pytest.mark.parametrize("plan", ["first-visit", "martingale", "dont-ladder"])
def test_a_visit_is_three_shooters_and_about_twenty_rolls(rules, plan):
    visit = PracticeVisit(rules_of(rules), strategy_named(plan, rules=rules), random.Random(rules))
    sign = "go, answer 1, go, @come, change only, go"
    do(visit.bettor, sign, visit)
    while visit.stage is VisitStage.PLAYING:
        do(visit.bettor, f"{'answer 2, ' * bool(visit.question)}go, go", visit)
    assert (visit.game.counts.shooter, 15 <= visit.turns <= 20) == (3, True)


def test_a_bet_of_the_plan_may_be_left_in_the_come():
    visit = PracticeVisit(rules_of(FIFTEEN), strategy_named("mine", "point: come to 15"), random.Random(1))
    do(visit.bettor, ARRIVE, visit)
    while not visit.game.table.point:
        do(visit.bettor, "go, go", visit)
    do(visit.bettor, "$15 come, go", visit)
    assert (stakes(visit.game), visit.bettor.mistakes) == ({"come": 15}, [])


@pytest.mark.parametrize(
    ("deeds", "tips", "bets", "faults"),
    [
        ("$5 come, a nickel for the crew", 5, {}, []),
        ("$5 come, for the dealers", 5, {}, []),
        ("$3 yo, this is for you", 3, {}, []),
        ("$2 yo, two way yo", 1, {"yo": 1}, []),
        ("tip $5", 0, {}, [TableMistakeKind.NO_CHIPS]),
        ("$16 come, two way pass", 0, {}, [TableMistakeKind.SELF_SERVE]),
    ],
)
def test_a_tip_by_hand_is_chips_and_then_a_call(deeds, tips, bets, faults):
    bettor, _ = after("", deeds)
    assert (-bettor.game.table.net, bettor.tips, stakes(bettor.game)) == (tips * 100, tips * 100, bets)
    assert [mistake.fault for mistake in bettor.mistakes] == faults


@pytest.mark.parametrize(
    "said",
    [
        "you're 5 short",
        "you only paid me 5",
        "you owe me another dollar",
        "that's a dollar too much",
        "I think you gave me too much",
    ],
)
def test_how_far_out_a_payout_is_is_not_taken_for_what_it_should_be(said):
    bettor, reply = after("roll 2 2; place 6", f"roll 2 4-5, {said}")
    assert (reply, bettor.mistakes) == ("Could be. How much should it pay?", [])


def test_words_that_are_not_understood_over_a_payout_get_no_advice_to_bet():
    bettor, _ = after("roll 2 2; place 6", "roll 2 4-5")
    with pytest.raises(NotUnderstood, match="tell me the right amount"):
        speak_to_dealer(bettor, "hang on a tick")


def test_a_come_bet_that_has_its_number_is_not_said_to_be_missing():
    with pytest.raises(NotAllowed, match="Ask for Come 5"):
        play("roll 2 2; come 5; roll 2 3").call("take down my come bet")


@pytest.mark.parametrize("said", ["Can I have my six back", "give me my six back", "I want the 6 back, please"])
def test_asking_for_a_bet_back_takes_it_down(said):
    bettor, _ = after("roll 2 2; place 6; place 8", "")
    speak_to_dealer(bettor, said)
    assert (stakes(bettor.game), bettor.mistakes) == ({"place-8": 18}, [])


@pytest.mark.parametrize(
    ("said", "rack"),
    [
        ("200 in chips", 200),
        ("change for $200, 50 in chips", 250),
        ("200 in chips, change only", 300),
        ("900 in chips", 0),
    ],
)
def test_the_dealer_changes_the_amount_that_was_asked_for(said, rack):
    visit = visiting()
    do(visit.bettor, f"go, answer 2, go, @come, {said}", visit)
    assert (visit.bettor.rack, visit.bettor.cash + visit.bettor.spare_cash) == (rack * 100, (300 - rack) * 100)


def test_buying_too_few_chips_does_not_end_the_visit():
    visit = visiting()
    said = do(visit.bettor, "go, answer 2, go, @come, change for $5, go", visit)
    assert (visit.stage, visit.bettor.rack, "other $295" in said) == (VisitStage.PLAYING, 30_000, True)


def test_repeating_an_amount_that_the_dealer_has_corrected_is_no_mistake():
    assert after("roll 2 2; place 6", "roll 2 4-5, $21, $21")[0].mistakes == []
