import json
import random
import re
import shlex
import subprocess
import sys
from contextlib import closing

import pytest

from craps_tui.store.player_database import PlayerDatabase
from craps_tui.store.profile import Profile
from craps_tui.store.skills import SkillRecord
from craps_tui.training.course import (
    DEFAULT_COURSE_SETUP,
    Course,
    CourseStep,
    load_course_setup,
    save_course_plan,
    save_course_setup,
    saved_progress,
)
from craps_tui.training.drills.catalog import make_drill
from craps_tui.training.hand_chapter import ChipHandlingChapter
from craps_tui.training.lessons import chapters_from
from craps_tui.training.money_chapter import money_chapter
from craps_tui.training.plan import visit_result_key
from craps_tui.training.practice_visit.report_card import grade_visit
from craps_tui.training.practice_visit.visit import PracticeVisit
from craps_tui.training.quiz import Verdict
from craps_tui.training.rounds import CourseStepRound, DrillRound
from tests.support import rules_of, share_of
from tests.training.learners import Copier, Guesser, KeyPresser, Learner
from tests.training.visitors import Effort, knows_it_all

QUESTIONED = [step for step in CourseStep if not step.is_practice_visit]
MASTERED = SkillRecord(4, 4, 4)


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
        course.records["the game", skill] = SkillRecord().after(at < right, 0)
    assert (CourseStep.GAME in done(course)) == is_done


def test_only_what_was_missed_comes_back():
    learner = Learner(1)
    learner.take_lesson(chapters_from(None))
    missed = learner.course.goal(CourseStep.GAME).skills[:3]
    learner.profile.records |= {("the game", skill): SkillRecord(0, 1, 0) for skill in missed}
    again = CourseStepRound(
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
        home.save_preference("chapter", "Come")
        for name in ("amounts", "payouts", "placement"):
            for skill in make_drill(name, rules_of()).skills(1):
                home.save_skill((name, skill, *MASTERED))
    progress = json.loads(craps("train", "progress", "--json").out)
    assert [step["name"] for step in progress["steps"] if step["done"]] == ["Amounts", "Payouts"]
    assert (progress["ready"], progress["next"], len(progress["steps"])) == (False, "The game", 7)


def test_a_visit_counts_only_for_the_plan_and_minimum_that_it_played():
    records = {("a visit alone", "pass at $15"): SkillRecord(1, 1, 1)}
    assert done(Course(DEFAULT_COURSE_SETUP, records)) == [CourseStep.GUIDED_VISIT, CourseStep.VISIT_ALONE]
    assert done(Course(DEFAULT_COURSE_SETUP._replace(bankroll=100_000), records)) == []
    assert done(Course(DEFAULT_COURSE_SETUP._replace(rules=rules_of("minimum=25")), records)) == []


@pytest.mark.parametrize("rules", ["game=crapless", "odds=none", "minimum=1", "minimum=100,odds=1x", "without=big"])
@pytest.mark.parametrize("money", [1, 300, 10_000])
def test_the_questions_can_be_passed_at_any_table(rules, money):
    learner = Learner(1, DEFAULT_COURSE_SETUP._replace(rules=rules_of(rules.replace(",", " ")), bankroll=money * 100))
    learner.take_lesson([money_chapter(learner.course.plan)])
    learner.take_round(ChipHandlingChapter, 3)
    for step in QUESTIONED:
        learner.take_questions(step, 24)
    assert done(learner.course) == QUESTIONED


def test_the_money_chapter_says_what_the_fuller_plan_needs():
    text = " ".join(step.text for step in money_chapter(Course(DEFAULT_COURSE_SETUP, {}).plan).steps)
    # $15 at 7/495 a bet, which takes 557/165 rolls, is $6.28 in 100 rolls.
    assert "about $6 an hour" in text
    assert "with single odds. With $300, you would go broke in about 20% of sessions" in text


def test_the_plain_lesson_is_scored_and_says_which_steps_need_the_felt(craps):
    calls = []
    for step in (step for chapter in chapters_from(None) for step in chapter.steps):
        calls += [step.answer // 100] if step.answer is not None else [step.spoken_call] if step.spoken_call else []
    lesson = craps("train", "lesson", stdin="\n".join(map(str, calls)))
    assert (lesson.status, "Not quite" in lesson.out, "`" in lesson.out) == (0, False, False)
    assert "How to play (done)" in lesson.out
    assert "The last three steps need a full-screen terminal" in lesson.out
    assert json.loads(craps("train", "progress", "--json").out)["next"] == "The money"


def test_the_plain_lesson_answered_wrongly_ends_and_is_not_done(craps):
    lesson = craps("train", "lesson", "--plain", "--seed", 1, stdin="7\nskip\n" * 2000)
    assert (lesson.status, "no system beats the house edge" in lesson.out) == (0, True)
    assert "0 of 7 steps done" in lesson.out
    assert 'Type "lesson" to go over the lesson' in lesson.out


def test_the_table_and_the_money_are_remembered_by_the_lesson_and_not_by_the_card(craps):
    craps("train", "lesson", "--rule", "minimum=25", "--bankroll", 900)
    craps("train", "card", "--bankroll", 50)
    assert "a $25 table with $900" in craps("train").out


@pytest.mark.parametrize("page", ["card", "progress", "lesson", ""])
def test_a_rule_is_checked_against_the_courses_table(craps, page):
    assert craps("train", *page.split(), "--rule", "odds_minimum=10").status == 0
    refused = craps("train", *page.split(), "--rule", "odds_minimum=20")
    assert (refused.status, "more than the minimum ($15)" in refused.err) == (2, True)


def test_a_rule_is_checked_against_the_table_that_the_course_remembers_or_is_given(craps):
    craps("train", "--rule", "minimum=25")
    assert craps("train", "card", "--rule", "odds_minimum=20").status == 0
    assert (
        "more than the minimum ($5)" in craps("train", "card", "--table", "standard", "--rule", "odds_minimum=20").err
    )


@pytest.mark.parametrize("stored", [3, "{", "[]", '{"rules": {"minimum": -1}}', {"a": 1}])
def test_a_damaged_answer_is_asked_for_again(stored):
    profile = Profile()
    profile.save_preference("course", stored)
    assert load_course_setup(profile) is None


def minutes_to_be_ready(seed, setup=DEFAULT_COURSE_SETUP):
    """For one who knows it all, and so takes only the game's questions, at 5 seconds a move and 200 words a minute."""
    learner = Learner(seed, setup)
    course = learner.course
    learner.take_lesson([money_chapter(course.plan)])
    learner.take_round(ChipHandlingChapter, 3)
    for step in QUESTIONED:
        learner.take_questions(step, 24)
    seconds = Effort(learner.moves + len(CourseStep), learner.words).seconds
    for step in (CourseStep.GUIDED_VISIT, CourseStep.VISIT_ALONE):
        visit = PracticeVisit(
            setup.rules, course.plan.strategy, learner.chance, setup.bankroll, step is CourseStep.GUIDED_VISIT
        )
        seconds += knows_it_all(visit).seconds
        learner.profile.record_answer(
            step.drill, visit_result_key(visit.plan, setup.rules), grade_visit(visit).is_passed
        )
    assert course.progress().is_complete
    return seconds / 60


@pytest.mark.parametrize("money", [300, 700], ids=["pass", "first-visit"])
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_one_who_knows_it_all_is_ready_in_under_half_an_hour(seed, money):
    assert minutes_to_be_ready(seed, DEFAULT_COURSE_SETUP._replace(bankroll=money * 100)) < 30


DRILLED = [CourseStep.AMOUNTS, CourseStep.PAYOUTS, CourseStep.BY_HAND]


def with_money(dollars):
    return DEFAULT_COURSE_SETUP._replace(bankroll=dollars * 100)


def round_of(course, step):
    return CourseStepRound(course.goal(step), course.records, lambda *saved: None, random.Random(1))


@pytest.mark.parametrize("step", DRILLED)
@pytest.mark.parametrize(
    ("money", "bets"),
    [(300, {"pass"}), (400, {"pass", "pass-odds"}), (700, {"pass", "pass-odds", "place-6", "place-8"})],
)
def test_the_drills_ask_only_about_the_plans_bets_and_single_odds(step, money, bets):
    round_, seen = round_of(Course(with_money(money), {}), step), set()
    while question := round_.next_question():
        game = question.set_up_game()
        if question.bets_to_place:
            game.run(question.answer_text)
        table, is_odds_amount = game.table, step is CourseStep.AMOUNTS and question.skill.startswith("odds")
        seen |= {bet.id for bet in table.bets}
        if odds := question.answer if is_odds_amount else table.stake("pass-odds"):
            assert odds - table.stake("pass") == (table.stake("pass") % 200 if table.point in (5, 9) else 0)
            seen.add("pass-odds")
        round_.record(question, Verdict(True, ()))
    assert seen <= bets
    assert ("pass-odds" in seen, round_.is_last_round) == ("pass-odds" in bets, True)


def test_after_one_miss_only_that_topic_is_left_and_the_summary_says_what_it_needs():
    round_ = round_of(course := Course(with_money(700), {}), CourseStep.AMOUNTS)
    while question := round_.next_question():
        is_missed = question.skill == "odds on 5 and 9" and len(round_.history) in range(5, 10)
        round_.record(question, Verdict(not is_missed, ()))
        assert re.search(r": \d right in a row so far\. You need 4", round_.continue_prompt())
    assert round_.summary() == (
        "You got 19 of 20 right. You've passed 4 of 5 topics.",
        "To pass a topic, get 4 right in a row. You still need: Odds on 5 and 9 (2 more).",
    )
    assert course.progress().steps[2].detail == "4 of 5 topics passed, 2 right answers to go"


def test_a_failed_quiz_never_grows():
    round_ = round_of(Course(DEFAULT_COURSE_SETUP, {}), CourseStep.GAME)
    for _ in range(4):
        while question := round_.next_question():
            round_.record(question, Verdict(False, ()))
        assert len(round_.history) == 10
        round_.start_round()


def test_no_question_on_money_is_multiple_choice_or_has_a_fixed_answer():
    goal = Course(DEFAULT_COURSE_SETUP, {}).goal(CourseStep.MONEY)
    for skill in goal.skills:
        questions = [goal.drill.question(skill, 1, random.Random(seed)) for seed in range(30)]
        assert not any(question.options for question in questions)
        assert len({question.answer for question in questions}) > 5
    assert "$" not in goal.drill.question("what an hour costs", 1, random.Random(1)).prompt


def finish_the_course(profile, setup=DEFAULT_COURSE_SETUP):
    save_course_setup(profile, setup)
    course = Course(setup, profile.records)
    for step in QUESTIONED:
        for skill in course.goal(step).skills * 4:
            profile.record_answer(step.drill, skill, right=True)
    profile.record_answer(CourseStep.VISIT_ALONE.drill, visit_result_key(course.plan.strategy, setup.rules), right=True)


def test_a_finished_course_prints_a_command_that_starts_a_game_at_its_table(craps):
    with closing(PlayerDatabase()) as home:
        finish_the_course(Profile(home), DEFAULT_COURSE_SETUP._replace(bankroll=32_000))
    command = next(line for line in craps("train").out.splitlines() if line.startswith("craps --new"))
    assert command == "craps --new --rule minimum=15 --rule field_twelve=2 --bankroll 320"
    assert "$305" in craps("run", *shlex.split(command)[2:], stdin="pass; status").out


def test_the_plain_drill_for_the_next_step_follows_the_plan(craps):
    with closing(PlayerDatabase()) as home:
        profile = Profile(home)
        for step in (CourseStep.GAME, CourseStep.MONEY):
            for skill in Course(DEFAULT_COURSE_SETUP, {}).goal(step).skills:
                profile.record_answer(step.drill, skill, right=True)
    assert craps("train", "amounts", "--plain", stdin="skip\n" * 10).out.count("on the Pass line, and you're") == 10


def test_the_saved_progress_follows_a_change_of_plan():
    finish_the_course(profile := Profile())
    assert saved_progress(profile).steps_done == 7
    save_course_setup(profile, with_money(700))
    save_course_plan(profile, Course(with_money(700), profile.records))
    assert saved_progress(profile).steps_done == 2


def test_the_menus_note_does_not_import_numpy():
    with closing(PlayerDatabase()) as home:
        finish_the_course(Profile(home))
    script = (
        "import sys; from craps_tui.store.player_database import PlayerDatabase; "
        "from craps_tui.store.profile import Profile;"
        "from craps_tui.tui.screens.practice import course_progress_note;"
        "print(course_progress_note(Profile(PlayerDatabase())), 'numpy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "7 of 7 steps done False\n"
