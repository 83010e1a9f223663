import random

import pytest

from craps_tui.rules.actions import Roll, Wager
from craps_tui.rules.dice import Throw
from craps_tui.rules.refusal import NotAllowed, NotUnderstood
from craps_tui.store.profile import Profile
from craps_tui.training.drills.catalog import make_drill
from craps_tui.training.drills.question import DrillQuestion, ExpectedBets
from craps_tui.training.lessons import Chapter, Lesson, LessonStep
from craps_tui.training.quiz import AmountNeeded, QuestionSource, Quiz
from craps_tui.training.rounds import DrillRound
from tests.support import rules_of


class Listed(QuestionSource):
    """A source that asks the given questions and keeps the verdicts that it is told to record."""

    def __init__(self, *questions):
        self.questions, self.recorded = list(questions), []

    def next_question(self):
        return self.questions.pop(0) if self.questions else None

    def record(self, question, verdict):
        self.recorded.append(verdict)

    def title_variants(self):
        return ()

    def question_as_plain_text(self):
        return []


def how_much(cents):
    return DrillQuestion(rules_of(), (), "How much?", cents, ("Because.",))


def pass_line(is_by_hand=False):
    return DrillQuestion(rules_of(), (), "Bet $15.", ExpectedBets((Wager("pass", 1500),)), (), is_by_hand=is_by_hand)


def rights(source):
    return [verdict.is_right for verdict in source.recorded]


def test_each_question_is_asked_graded_and_recorded_in_turn():
    quiz = Quiz(source := Listed(how_much(700), how_much(1400)))
    quiz.answer("$7")
    assert (quiz.verdict.is_right, quiz.verdict.lines) == (True, ("Because.",))
    quiz.continue_after_feedback()
    assert (quiz.verdict, quiz.question.answer) == (None, 1400)
    quiz.answer("15")
    assert (quiz.verdict.lines, quiz.is_over) == (("The answer is $14.", "Because."), False)
    quiz.continue_after_feedback()
    assert (quiz.is_over, rights(source)) == (True, [True, False])


def test_text_that_is_not_an_answer_is_not_graded():
    quiz = Quiz(source := Listed(how_much(700)))
    with pytest.raises(NotUnderstood):
        quiz.answer("a lot")
    quiz.count_refusal_as_miss()
    assert (quiz.verdict, source.recorded) == (None, [])
    quiz.answer("7")
    assert rights(source) == [True]


def test_a_pending_roll_is_settled_only_after_the_answer():
    quiz = Quiz(Listed(DrillQuestion(rules_of(), (Wager("pass", 1500),), "Paid?", 1500, (), roll=Roll(Throw(3, 4)))))
    assert quiz.game.table.net == 0
    quiz.answer("15")
    assert quiz.game.table.net == 1500


def test_a_missed_bet_is_repeated_until_it_is_right_and_only_the_miss_is_recorded():
    quiz = Quiz(source := Listed(question := pass_line()))
    for wrong in ("field $15", "pass $20"):
        quiz.submit_call(wrong)
        quiz.submit_bets()
        quiz.continue_after_feedback()
        assert (quiz.question, quiz.verdict, quiz.game.table.bets) == (question, None, ())
    assert quiz.missed.lines[0] == "You chose to bet $20 on the Pass line."
    quiz.submit_call("pass $15")
    quiz.submit_bets()
    quiz.continue_after_feedback()
    assert (quiz.is_over, rights(source)) == (True, [False])


def test_a_skipped_bet_counts_as_a_miss_and_is_not_repeated():
    quiz = Quiz(source := Listed(pass_line()))
    quiz.skip()
    quiz.continue_after_feedback()
    assert (quiz.is_over, rights(source)) == (True, [False])


def test_without_a_felt_no_chips_are_handled_and_no_miss_is_repeated():
    quiz = Quiz(Listed(pass_line(is_by_hand=True)), has_felt=False)
    quiz.answer("field $15")
    quiz.continue_after_feedback()
    assert (quiz.bettor, quiz.is_over) == (None, True)


@pytest.mark.parametrize(
    ("call", "by_key", "is_aided"),
    [("pass $15", False, False), ("pass $15", True, True), ("pass 3 units", False, True)],
)
def test_a_verdict_says_whether_the_program_worked_out_the_amount(call, by_key, is_aided):
    quiz = Quiz(Listed(pass_line()))
    quiz.submit_call(call)
    quiz.submit_bets(is_aided=by_key)
    assert (quiz.verdict.is_right, quiz.verdict.is_aided) == (True, is_aided)


def test_chips_in_the_hand_cannot_be_submitted_and_a_correction_is_a_miss():
    quiz = Quiz(source := Listed(pass_line(is_by_hand=True)))
    quiz.bettor.take_chip(500)
    with pytest.raises(NotAllowed, match="still holding chips"):
        quiz.submit_bets()
    with pytest.raises(NotAllowed, match="Only I can touch the numbered boxes"):
        quiz.bettor.put_down_or_pick_up("place-6")
    quiz.fail_if_chips_mishandled()
    assert (rights(source), quiz.verdict.is_by_hand, quiz.will_repeat_question) == ([False], True, True)


def test_a_summary_is_followed_by_a_new_round():
    quiz = Quiz(DrillRound(make_drill("payouts", rules_of()), {}, lambda *saved: None, random.Random(1), length=2))
    for _ in range(2):
        quiz.answer(quiz.question.answer_text)
        quiz.continue_after_feedback()
    assert quiz.summary[0].startswith("You got 2 of 2 right")
    quiz.continue_after_feedback()
    assert (quiz.summary, quiz.is_over, quiz.source.history, quiz.source.title_variants()[-1]) == (
        (),
        False,
        [],
        "1 of 2",
    )


def lesson_of(profile, *steps):
    return Quiz(Lesson([Chapter("Test", "rebuy $300", list(steps))], profile))


@pytest.mark.parametrize(("second", "is_right"), [("7", True), ("9", False)])
def test_a_lesson_gives_a_second_try_but_records_the_first(second, is_right):
    quiz = lesson_of(profile := Profile(), LessonStep("How much?", "", answer=700, skill="pressing"))
    quiz.answer("8")
    assert quiz.verdict is None
    quiz.answer(second)
    record = profile.records["the game", "pressing"]
    assert (quiz.verdict.is_right, record.asked, record.correct) == (is_right, 1, 0)


def test_a_guided_step_is_completed_by_its_bets_and_a_refusal_is_a_miss():
    quiz = lesson_of(Profile(), LessonStep("Bet.", "", "pass $15 + field $15"))
    with pytest.raises(NotAllowed, match="too much"):
        quiz.submit_call("pass $20")
    quiz.count_refusal_as_miss()
    quiz.submit_call("pass $15")
    assert (quiz.misses, quiz.is_step_completed) == (1, False)
    quiz.submit_call("field $15")
    assert quiz.is_step_completed


def place_the_eight(spoken):
    return DrillQuestion(rules_of(), (Roll(Throw(2, 2)),), "", ExpectedBets((Wager("place-8", 3600),), spoken), ())


@pytest.mark.parametrize(("then", "is_right"), [("36", True), ("for $36", True), ("place 8 $36", True), ("$30", False)])
def test_the_right_bet_with_no_amount_is_asked_how_much(then, is_right):
    quiz = Quiz(source := Listed(place_the_eight("place the 8 for $36")))
    with pytest.raises(AmountNeeded, match="How much"):
        quiz.answer("place the eight")
    quiz.answer(then)
    assert rights(source) == [is_right]


def test_a_bet_on_the_felt_with_no_amount_is_asked_how_much():
    quiz = Quiz(source := Listed(place_the_eight("")))
    with pytest.raises(AmountNeeded):
        quiz.submit_call("place the eight")
    quiz.submit_call("36")
    quiz.submit_bets()
    assert (rights(source), quiz.verdict.is_aided) == ([True], False)


def test_the_wrong_bet_with_no_amount_is_a_miss():
    quiz = Quiz(source := Listed(place_the_eight("place the 8 for $36")))
    quiz.answer("place the six")
    assert rights(source) == [False]
