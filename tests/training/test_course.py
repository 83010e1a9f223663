import json
import random
from contextlib import closing

import pytest

from craps_tui.store.home import PlayerDatabase
from craps_tui.store.profile import Profile
from craps_tui.store.skills import Record
from craps_tui.training.course import DEFAULT_COURSE_SETUP, Course, CourseStep, load_course_setup
from craps_tui.training.drills.catalog import make_drill
from craps_tui.training.hand_chapter import HandChapter
from craps_tui.training.lessons import chapters_from
from craps_tui.training.money_chapter import money_chapter
from craps_tui.training.plan import visit_skill_name
from craps_tui.training.quiz import Verdict
from craps_tui.training.rehearsal.report_card import report_card
from craps_tui.training.rehearsal.visit import PracticeVisit
from craps_tui.training.rounds import DrillRound, GoalRound
from tests.support import rules_of, share_of
from tests.training.learners import Copier, Guesser, KeyPresser, Learner
from tests.training.visitors import Effort, knows_it_all

QUESTIONED = [step for step in CourseStep if not step.is_a_visit]
MASTERED = Record(4, 4, 4)


def done(course):
    return [step for step, is_done, _ in course.progress().steps if is_done]


@pytest.mark.long_run
@pytest.mark.parametrize("seed", share_of(range(1, 7), 0, 6))
@pytest.mark.parametrize("kind", [Guesser, Copier, KeyPresser])
def test_one_who_knows_nothing_finishes_no_step_however_long_they_try(kind, seed):
    learner = kind(seed)
    for _ in range(2):
        learner.take_lesson(chapters_from(None))
    for step in QUESTIONED:
        learner.take_questions(step, 250)
    assert sum(record.asked for record in learner.profile.records.values()) > 1000
    assert done(learner.course) == []


def test_the_lesson_read_again_with_its_answers_in_hand_scores_nothing():
    guesser, cheat = Guesser(1), Learner(1)
    guesser.take_lesson(chapters_from(None))
    cheat.profile = guesser.profile
    cheat.take_lesson(chapters_from(None))
    assert done(guesser.course) == []


@pytest.mark.parametrize(("right", "is_done"), [(7, False), (8, True)])
def test_the_game_wants_eight_questions_of_ten(right, is_done):
    course = Course(DEFAULT_COURSE_SETUP, {})
    for at, skill in enumerate(course.goal(CourseStep.GAME).skills):
        course.records["the game", skill] = Record().after(at < right, 0)
    assert (CourseStep.GAME in done(course)) == is_done


def test_only_what_was_missed_comes_back():
    learner = Learner(1)
    learner.take_lesson(chapters_from(None))
    missed = learner.course.goal(CourseStep.GAME).skills[:3]
    learner.profile.records |= {("the game", skill): Record(0, 1, 0) for skill in missed}
    again = GoalRound(
        learner.course.goal(CourseStep.GAME), learner.profile.records, lambda *saved: None, random.Random(1)
    )
    while not again.is_over:
        again.record(again.next_question(), Verdict(True, ()))
    assert (sorted(dict(again.history)), again.length, done(learner.course)) == (sorted(missed), 3, [CourseStep.GAME])


def test_an_answer_that_was_just_shown_is_not_asked_for_again():
    round_ = DrillRound(make_drill("payouts", rules_of()), {}, lambda *saved: None, random.Random(1), 300, level=1)
    answers = []
    while not round_.is_over:
        round_.record(question := round_.next_question(), Verdict(False, ()))
        answers.append(question.answer)
    assert [at for at, answer in enumerate(answers) if answer in answers[max(at - 3, 0) : at]] == []


def test_typed_drills_of_an_earlier_release_count_but_placement_and_the_lesson_do_not(craps):
    with closing(PlayerDatabase()) as home:
        home.remember("chapter", "Come")
        for name in ("amounts", "payouts", "placement"):
            for skill in make_drill(name, rules_of()).skills(1):
                home.save_skill((name, skill, *MASTERED))
    progress = json.loads(craps("train", "progress", "--json").out)
    assert [step["name"] for step in progress["steps"] if step["done"]] == ["Amounts", "Payouts"]
    assert (progress["ready"], progress["next"], len(progress["steps"])) == (False, "The game", 7)


def test_a_visit_counts_only_for_the_plan_and_minimum_that_it_played():
    records = {("a visit alone", "pass at $15"): Record(1, 1, 1)}
    assert done(Course(DEFAULT_COURSE_SETUP, records)) == [CourseStep.GUIDED_VISIT, CourseStep.VISIT_ALONE]
    assert done(Course(DEFAULT_COURSE_SETUP._replace(bankroll=100_000), records)) == []
    assert done(Course(DEFAULT_COURSE_SETUP._replace(rules=rules_of("minimum=25")), records)) == []


@pytest.mark.parametrize("rules", ["game=crapless", "odds=none", "minimum=1", "minimum=100,odds=1x", "without=big"])
@pytest.mark.parametrize("money", [1, 300, 10_000])
def test_the_questions_can_be_passed_at_any_table(rules, money):
    learner = Learner(1, DEFAULT_COURSE_SETUP._replace(rules=rules_of(rules.replace(",", " ")), bankroll=money * 100))
    learner.take_lesson([money_chapter(learner.course.plan)])
    learner.take_round(HandChapter, 3)
    for step in QUESTIONED:
        learner.take_questions(step, 24)
    assert done(learner.course) == QUESTIONED


def test_the_money_chapter_says_what_the_fuller_plan_needs():
    text = " ".join(step.text for step in money_chapter(Course(DEFAULT_COURSE_SETUP, {}).plan).steps)
    # $15 at 7/495 a bet, which takes 557/165 rolls, is $6.28 in 100 rolls.
    assert "about $6 an hour" in text
    assert "With all the lesson's bets, $300 would run out on 49% of evenings" in text
    assert "with single odds it would on 20% of evenings" in text


def test_the_plain_lesson_is_scored_and_says_which_steps_need_the_felt(craps):
    calls = []
    for step in (step for chapter in chapters_from(None) for step in chapter.steps):
        calls += [step.answer // 100] if step.answer is not None else [step.spoken_call] if step.spoken_call else []
    lesson = craps("train", "lesson", stdin="\n".join(map(str, calls)))
    assert (lesson.status, "Not quite" in lesson.out, "`" in lesson.out) == (0, False, False)
    assert "The game, done: 10 of 10" in lesson.out
    assert "Chips by hand, a guided visit and a visit alone need the full-screen table" in lesson.out
    assert json.loads(craps("train", "progress", "--json").out)["next"] == "The money"


def test_the_plain_lesson_answered_wrongly_ends_and_is_not_done(craps):
    lesson = craps("train", "lesson", "--plain", "--seed", 1, stdin="7\nskip\n" * 2000)
    assert (lesson.status, "no system beats the edge" in lesson.out) == (0, True)
    assert "Not ready yet: 0 of 7" in lesson.out


def test_the_table_and_the_money_are_remembered_by_the_lesson_and_not_by_the_card(craps):
    craps("train", "lesson", "--rule", "minimum=25", "--bankroll", 900)
    craps("train", "card", "--bankroll", 50)
    assert "a $25 table with $900" in craps("train").out


@pytest.mark.parametrize("page", ["card", "progress", "lesson", ""])
def test_a_rule_is_checked_against_the_courses_table(craps, page):
    assert craps("train", *page.split(), "--rule", "odds_minimum=10").status == 0
    refused = craps("train", *page.split(), "--rule", "odds_minimum=20")
    assert (refused.status, "above minimum ($15)" in refused.err) == (2, True)


def test_a_rule_is_checked_against_the_table_that_the_course_remembers_or_is_given(craps):
    craps("train", "--rule", "minimum=25")
    assert craps("train", "card", "--rule", "odds_minimum=20").status == 0
    assert "more than the minimum ($5)" in craps("train", "card", "--table", "standard", "--rule", "odds_minimum=20").err


@pytest.mark.parametrize("stored", [3, "{", "[]", '{"rules": {"minimum": -1}}', {"a": 1}])
def test_a_damaged_answer_is_asked_for_again(stored):
    profile = Profile()
    profile.remember("course", stored)
    assert load_course_setup(profile) is None


def minutes_to_be_ready(seed, setup=DEFAULT_COURSE_SETUP):
    """For one who knows it all, and so takes only the game's questions, at 5 seconds a move and 200 words a minute."""
    learner = Learner(seed, setup)
    course = learner.course
    learner.take_lesson([money_chapter(course.plan)])
    learner.take_round(HandChapter, 3)
    for step in QUESTIONED:
        learner.take_questions(step, 24)
    seconds = Effort(learner.moves + len(CourseStep), learner.words).seconds
    for step in (CourseStep.GUIDED_VISIT, CourseStep.VISIT_ALONE):
        visit = PracticeVisit(
            setup.rules, course.plan.strategy, learner.chance, setup.bankroll, step is CourseStep.GUIDED_VISIT
        )
        seconds += knows_it_all(visit).seconds
        learner.profile.record_answer(
            step.drill, visit_skill_name(visit.plan, setup.rules), report_card(visit).is_passed
        )
    assert course.progress().is_ready
    return seconds / 60


@pytest.mark.parametrize("money", [300, 700], ids=["pass", "first-visit"])
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_one_who_knows_it_all_is_ready_in_under_half_an_hour(seed, money):
    assert minutes_to_be_ready(seed, DEFAULT_COURSE_SETUP._replace(bankroll=money * 100)) < 30
