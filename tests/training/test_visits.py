"""The course's two visits, and who passes them."""

import random
from contextlib import suppress

import pytest

from craps_tui.rules.money import LARGEST_AMOUNT
from craps_tui.rules.refusal import NotAllowed
from craps_tui.training.by_hand.mistakes import CrewCorrection, GoodMove, Severity
from craps_tui.training.practice_visit.instructions import HintKind, hint_for, stickman_announcement, visit_instructions
from craps_tui.training.practice_visit.report_card import FailureReason, grade_visit
from craps_tui.training.practice_visit.visit import PracticeVisit
from tests.support import rules_of, strategy_named
from tests.training import visitors

SEEDS = range(8)
every_plan = pytest.mark.parametrize("plan", ["pass", "pass-single-odds", "first-visit"])
both_visits = pytest.mark.parametrize("is_guided", [True, False], ids=["guided", "alone"])


def visit_of(plan="first-visit", is_guided=False, seed=1, cash=100_000, rules="minimum=15"):
    return PracticeVisit(rules_of(rules), strategy_named(plan, rules=rules), random.Random(seed), cash, is_guided)


@every_plan
@both_visits
def test_one_who_knows_it_all_passes_with_no_mistake(plan, is_guided):
    visits = [visit_of(plan, is_guided, seed) for seed in SEEDS]
    for visit in visits:
        visitors.knows_it_all(visit)
    assert all(grade_visit(visit).is_passed and not visit.bettor.mistakes for visit in visits)
    assert all(visit.bettor.done_right[GoodMove.CAUGHT] for visit in visits)


@every_plan
@both_visits
def test_one_who_guesses_does_not_pass(plan, is_guided):
    for seed in SEEDS:
        visitors.guesses(visit := visit_of(plan, is_guided, seed), random.Random(seed))
        assert (visit.is_finished, grade_visit(visit).is_passed) == (True, False)


@every_plan
@pytest.mark.parametrize(
    ("is_guided", "shortfall"), [(True, FailureReason.NOTHING_CAUGHT), (False, FailureReason.MISTAKES)]
)
def test_one_who_copies_the_hints_does_all_but_count_and_does_not_pass(plan, is_guided, shortfall):
    for seed in SEEDS:
        visitors.copies_the_hints(visit := visit_of(plan, is_guided, seed))
        card = grade_visit(visit)
        assert (card.failure_reason, set(card.severity_counts)) == (shortfall, {Severity.MISCOUNT})


@pytest.mark.parametrize("cash", [100, 1500, LARGEST_AMOUNT, None])
@pytest.mark.parametrize("rules", ["minimum=1", "minimum=15", "minimum=500", "game=crapless"])
def test_with_any_money_a_visit_can_be_passed_and_holds_a_miscount(rules, cash):
    for seed in range(4):
        visitors.knows_it_all(visit := visit_of("pass", seed=seed, cash=cash, rules=rules))
        assert grade_visit(visit).is_passed
        assert visit.bettor.done_right[GoodMove.CAUGHT]


@pytest.mark.parametrize(("cash", "is_lent"), [(100, True), (30_000, False)])
def test_money_is_lent_only_where_it_would_not_last(cash, is_lent):
    visit = visit_of("pass", cash=cash)
    assert ("lent" in visit_instructions(visit)[0], visit.cash > cash) == (is_lent, is_lent)


@pytest.mark.parametrize(("slips", "is_passed"), [(2, True), (3, False)])
def test_two_slips_pass_and_reopen_no_step_however_often_each_is_repeated(slips, is_passed):
    def slip(visitor):
        if not visitor.visit.game.table.point or len(visitor.bettor.mistakes) == slips:
            return
        for _ in range(3):
            with suppress(CrewCorrection):
                visitor.say("place the six")

    visitors.knows_it_all(visit := visit_of("pass"), slip)
    card = grade_visit(visit)
    assert (card.is_passed, card.severity_counts) == (is_passed, {Severity.MANNERS: slips})
    assert card.skills == ([] if is_passed else [("chips by hand", "Place 6 and 8")])


@both_visits
def test_leaving_early_never_passes(is_guided):
    assert grade_visit(visit_of(is_guided=is_guided)).failure_reason is FailureReason.LEFT_EARLY


def test_the_hint_for_a_payout_has_no_figure_in_it():
    visit = visit_of(is_guided=True)
    visitor = visitors.Visitor(visit)
    while not visit.bettor.has_payout_to_check:
        visitors.do_as_hinted(visitor)
    hint = hint_for(visit)
    assert (hint.move, any(map(str.isdigit, str(hint)))) == (HintKind.COUNT, False)


@pytest.mark.parametrize(
    ("reds", "move"), [(0, HintKind.SET_DOWN), (1, HintKind.RACK), (3, HintKind.CARRY), (4, HintKind.RACK)]
)
def test_a_hint_allows_for_the_chips_in_hand(reds, move):
    visit = visit_of(is_guided=True)
    visitor = visitors.Visitor(visit)
    while not visit.wanted:
        visitors.do_as_hinted(visitor)
    for _ in range(reds):
        visit.bettor.take_chip(500)
    assert hint_for(visit).move is move


@both_visits
def test_only_in_a_guided_visit_does_the_crew_prompt(is_guided):
    visit = visit_of(is_guided=is_guided)
    visitor = visitors.Visitor(visit)
    while not visit.wanted:
        visitors.do_as_hinted(visitor)
    assert ("Make your Pass line bets" in stickman_announcement(visit)) == is_guided


def test_a_minimum_that_no_hand_could_hold_is_refused():
    with pytest.raises(NotAllowed, match="Choose a cheaper table"):
        visit_of("pass", cash=None, rules="minimum=1000000000 maximum=1000000000")


@every_plan
@both_visits
def test_naming_every_payout_without_counting_the_chips_does_not_pass(plan, is_guided):
    for seed in SEEDS:
        visitors.knows_it_all(visit := visit_of(plan, is_guided, seed), counts_chips=False)
        reason = FailureReason.NOTHING_ACCEPTED if is_guided else FailureReason.MISTAKES
        assert grade_visit(visit).failure_reason is reason
