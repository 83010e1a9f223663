import random
import re
from collections import Counter
from functools import cache
from itertools import groupby

import pytest
from rich.console import Console

from craps_tui.files.table_files import load_table
from craps_tui.game.game import CrapsGame, Setup
from craps_tui.reports.training import progress_report
from craps_tui.rules.actions import Wager
from craps_tui.rules.refusal import Refusal
from craps_tui.store.skills import MASTERED, SkillRecord
from craps_tui.training.course import Course
from craps_tui.training.drills.catalog import DRILLS, make_drill
from craps_tui.training.drills.question import DrillQuestion, ExpectedBets, MultipleChoice
from craps_tui.training.quiz import Verdict
from craps_tui.training.rounds import DrillRound, worksheet_questions
from craps_tui.training.schedule import skill_weight
from tests.support import LONG, rules_of

TABLES = ("standard", "electronic", "crapless", "strip", "gulf-coast", "reno")


@cache
def questions(name, table, count=500):
    return list(worksheet_questions(make_drill(name, load_table(table).rules), count, random.Random(1)))


def near_misses(question):
    answer = question.answer
    if isinstance(answer, MultipleChoice):
        return [option for option in answer.options if option != answer.correct]
    if isinstance(answer, ExpectedBets):
        *rest, last = answer.changes
        wrong = [f"{last.bet} {'to ' * last.to}${last.amount // 100 + off}" for off in (-1, 1)]
        return ["; ".join([*map(str, rest), call]) for call in (*wrong, f"{last}; hard-4 $1", "hard-4 $1")]
    return [f"{(answer + off) / 100:.2f}" for off in (-100, 1, 100) if answer + off >= 0]


def is_accepted_as_right(question, text):
    try:
        return question.grade_text(text).is_right
    except Refusal:
        return None


@pytest.mark.long_run
@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("name", DRILLS)
def test_the_setup_is_legal_the_answer_right_and_near_misses_wrong(name, table):
    for question in questions(name, table, 500 if LONG else 60):
        game = CrapsGame(Setup(question.rules, 10**7)).run(*map(str, question.setup))
        if isinstance(question.answer, ExpectedBets):
            game.run(*map(str, question.answer.changes))
        assert question.grade_text(question.answer_text).is_right, question
        misses = [is_accepted_as_right(question, text) for text in near_misses(question)]
        assert False in misses, question
        assert True not in misses, question


@pytest.mark.parametrize("name", DRILLS)
def test_every_skill_is_asked_at_the_standard_table_unless_it_is_crapless(name):
    declared = make_drill(name, rules_of())._skills
    asked = {question.skill for question in questions(name, "standard")}
    assert asked == {skill for skill in declared if "2, 3, 11 and 12" not in skill}


def test_the_rules_drill_asks_every_fate_and_says_what_is_at_stake():
    fates = [question for question in questions("rules", "standard") if question.roll]
    assert {question.answer.correct for question in fates} >= {"wins", "loses", "moves", "stays"}
    assert {question.explanation[0] for question in fates} >= {
        "Your Come bet wins on 7 or 11, and loses on 2, 3 or 12. Any other number becomes its point.",
        "Your Don't Pass bet wins on 2 or 3, loses on 7 or 11, and ties on 12. Any other number becomes its point.",
    }


def test_press_it_is_what_to_say_when_the_number_has_just_hit():
    presses = [question for question in questions("amounts", "standard") if question.answer_text.startswith("press")]
    assert {question.grade_text("press it").is_right for question in presses} == {True}


def test_a_placement_that_is_given_up_names_the_bets():
    question = DrillQuestion(rules_of(), (), "", ExpectedBets((Wager("dont-pass", 1500),)), ())
    assert question.skip().lines == (
        "The right move was to bet $15 on Don't Pass.",
        "For this bet, you put the chips down yourself.",
    )


@pytest.mark.parametrize("name", ["placement", "payouts"])
def test_questions_are_distinct(craps, name):
    lines = craps("train", name, "--json", "--count", 500, "--seed", 1).lines
    assert len({line["prompt"] for line in lines}) >= 300


def test_a_payouts_worksheet_agrees_with_the_table(craps):
    for line in craps("train", "payouts", "--json", "--count", 60, "--seed", 2).lines:
        roll = craps("run", "--json", "--bankroll", 100_000, stdin="\n".join(line["setup"])).lines[-1]
        assert sum(event["amount"] for event in roll["events"] if event["kind"] == "won") == line["answer"]


def test_the_explanation_is_a_dealers_arithmetic():
    whys = {why for question in questions("payouts", "standard") for why in question.explanation}
    assert "Place 6: every $6 wins $7. Your $18 is 3 × $6, so it wins 3 × $7 = $21." in whys
    assert any(why.startswith("Horn") and "at 30:1" in why and "loses, which leaves" in why for why in whys)


@pytest.mark.parametrize(
    "call", ["odds max", "odds 2x", "inside", "$44 inside", "place 6", "6 up a unit", "lay 4 to win 20", "roll"]
)
def test_above_the_first_level_no_call_does_the_counting(call):
    with pytest.raises(Refusal, match=r"amount yourself|only make bets|How much"):
        questions("placement", "standard")[-1].check_call(call)


@pytest.mark.parametrize("text", ["35", "$35", "35.00", " $ 35 ", "35 dollars", "35$", "+35"])
def test_answers_as_people_type_them(text):
    assert DrillQuestion(rules_of(), (), "", 3500, ()).grade_text(text).is_right


@pytest.mark.parametrize("text", ["", "abc", "3 5", "$", "1e3", "35.000"])
def test_what_is_no_answer(text):
    assert is_accepted_as_right(DrillQuestion(rules_of(), (), "", 3500, ()), text) is None


@pytest.mark.parametrize(
    "rules",
    [
        "odds=none",
        "minimum=100 maximum=100",
        "odds=100x minimum=25 odds_minimum=25",
        "without=buy,lay any_craps=7.5 hard_hop=30.5 prop_minimum=5 prop_maximum=10",
    ],
)
@pytest.mark.parametrize("name", DRILLS)
def test_drills_at_awkward_tables(name, rules):
    for question in worksheet_questions(make_drill(name, rules_of(rules)), 30, random.Random(1)):
        assert question.grade_text(question.answer_text).is_right


def test_a_skill_that_is_always_missed_is_asked_clearly_more_often():
    drill, records, asked, chance = make_drill("payouts", rules_of()), {}, Counter(), random.Random(1)
    for _ in range(30):
        round_ = DrillRound(drill, records, lambda *saved: None, chance, clock=lambda: 0)
        while not round_.is_over:
            question = round_.next_question()
            asked[question.skill] += 1
            round_.record(question, Verdict(question.skill != "Place 5 and 9", ()))
    (most, times), (_, next_most) = asked.most_common(2)
    assert (most, question.level) == ("Place 5 and 9", 3)
    assert round_.summary()[1].endswith("missed most: Place 5 and 9.")
    assert times > 3 * next_most


@pytest.mark.parametrize("name", DRILLS)
def test_the_first_level_has_only_pass_odds_and_the_6_and_8(name):
    for question in (each for each in questions(name, "standard") if each.level == 1):
        wanted = question.answer.changes if isinstance(question.answer, ExpectedBets) else ()
        bets = {action.bet for action in (*question.setup, *wanted) if isinstance(action, Wager)}
        assert bets <= {"pass", "pass-odds", "place-6", "place-8"}, question


def test_the_second_level_opens_when_the_first_is_mastered():
    drill = make_drill("placement", rules_of())
    records = {("placement", skill): SkillRecord(MASTERED) for skill in drill.skills(1)}
    assert drill.level_reached(records | {("placement", "Place 6 and 8"): SkillRecord(MASTERED - 1)}) == 1
    assert drill.level_reached(records) == 2


@pytest.mark.parametrize("name", DRILLS)
def test_no_skill_is_asked_three_times_running(name):
    round_ = DrillRound(make_drill(name, rules_of()), {}, lambda *saved: None, random.Random(1), length=200)
    while not round_.is_over:
        round_.record(
            question := round_.next_question(), Verdict(question.skill != round_.drill.available_skills[0], ())
        )
    for skills in ([skill for skill, _ in round_.history], [each.skill for each in questions(name, "standard")]):
        assert max(len(list(run)) for _, run in groupby(skills)) < 3


def test_only_pass_odds_are_said_to_go_behind():
    asks = [question.prompt for question in questions("placement", "standard") if "behind" in question.prompt]
    assert {re.search(r"behind your \S+ (.+?) bet", ask)[1] for ask in asks} == {"Pass line"}


def test_a_strategy_drill_skips_most_turns_on_which_nothing_changes(craps):
    lines = craps("train", "strategy", "pass", "--json", "--count", 200, "--seed", 1).lines
    assert 0 < sum(not line["answer"] for line in lines) < 60


def test_progress_fits_one_screen_and_says_what_to_do_next():
    records = {("strategy", f"mine-{n}"): SkillRecord(1, 1, 1) for n in range(9)} | {
        ("payouts", "Buy"): SkillRecord(0, 3, 2, 5)
    }
    for rules in ("", "game=crapless"):
        console = Console(width=78, record=True)
        console.print(progress_report(Course(Setup(rules_of(rules)), records)))
        lines = console.export_text().splitlines()
        assert (len(lines) <= 21, lines[0]) == (True, '0 of 7 steps done. Your next step is "How to play".')
        assert any("x--- Buy" in line for line in lines)
        assert "…" not in "".join(lines)


def test_a_mastered_skill_comes_due_again():
    mastered = SkillRecord(MASTERED, 4, 4, asked_at=0)
    assert skill_weight(mastered, now=30 * 86_400) > skill_weight(mastered, now=86_400)
    assert mastered.after(False, 0).box == 0


def test_a_drill_in_plain_text(craps):
    done = craps("train", "payouts", "--seed", 1, "--count", 2, stdin="what?\n0\nskip\n")
    assert [done.out.count(text) for text in ("Type an amount", "Not quite.", "0 of 2 right")] == [1, 2, 1]
    assert "in a row to master a skill" in craps("train", "progress").out


def test_a_strategy_worksheet_replays(craps):
    for line in craps("train", "strategy", "hedge", "--json", "--count", 30, "--seed", 1).lines:
        assert craps("run", "--bankroll", 100_000, stdin="\n".join(line["setup"] + line["answer"])).status == 0
