import re

import pytest

from craps_tui.game.narration import stickman_call
from craps_tui.rules.dice import TOTALS
from craps_tui.rules.refusal import NotAllowed
from craps_tui.store.profile import Profile
from craps_tui.training.drills import lesson_questions
from craps_tui.training.lessons import Lesson, chapters_from, load_chapters
from craps_tui.training.quiz import Quiz
from tests.support import play


def quiz_on(chapter):
    return Quiz(Lesson([chapter], Profile()))


@pytest.mark.parametrize("chapter", load_chapters(), ids=lambda chapter: chapter.title)
def test_a_chapter_plays_to_its_end_and_its_wins_are_the_tables(chapter):
    lesson, won = quiz_on(chapter), set()
    while not lesson.is_over:
        step = lesson.question.step
        assert {int(amount) * 100 for amount in re.findall(r"wins \$(\d+)", step.text)} <= won, step.text
        if step.answer:
            assert f"${step.answer // 100}" in step.explanation
        if step.call:
            for call in (step.spoken_call or step.call).split(";"):
                won = {event.amount for event in lesson.submit_call(call).events if event.kind == "won"}
        assert lesson.is_step_completed
        lesson.advance()
    assert not (chapter.steps[-1].call or chapter.steps[-1].answer), "a chapter ends on something to read"


STEPS = [step for chapter in load_chapters() for step in chapter.steps]


@pytest.mark.parametrize(
    ("word", "definition"),
    [
        ("shooter", "One player, the shooter"),
        ("flat bet", "is called the flat bet"),
        ("true odds", "is called true odds"),
        ("house edge", "is the house edge"),
        ("hard", "A hard 8 is an 8 rolled as a pair"),
        ("easy", "any other 8 is easy"),
        ("inside", "are called the inside"),
        ("outside", "and 10 the outside"),
        ("come-out", "is called the come-out"),
        ("line bet", "just called a line bet"),
        ("rail", "is called the rail"),
        ("rack", "your rack, a groove"),
        ("felt", "is called the felt"),
        ("Field", "It's a bet that the very next roll"),
        ("crew", "are called the crew"),
        ("(a|shooter's|whole) hand", "is called a hand"),
        ("vig", "fee called the vig"),
        ("unit", "is called a unit"),
        ("puck", "The black disk is the puck"),
    ],
)
def test_a_word_is_defined_where_it_is_first_used(word, definition):
    assert definition in next(step.text for step in STEPS if re.search(rf"\b{word}", step.text))


@pytest.mark.parametrize(
    ("name", "bet"),
    [("the Field", "field"), ("the Come", "come"), ("Any Seven", "any-7"), ("hard 8", "hard-8"), ("Big 6", "big-6")],
)
def test_a_spot_that_is_named_is_lit(name, bet):
    named = [step for step in STEPS if re.search(f"{name}(?! bet)", step.text.replace("The ", "the "))]
    assert [bet in step.spots for step in named] == [True] * max(len(named), 1)


def test_each_question_can_come_back_with_other_numbers():
    assert [step.skill for step in STEPS if step.answer is not None] == list(lesson_questions.SKILLS)


@pytest.mark.parametrize(
    ("at", "calls", "hint"),
    [
        ("pass $15", "field 15", "Your plan has no Field bet right now."),
        ("pass $15", "pass 20", "$20 is too much. Bet $15."),
        (
            "pass-odds $16 + place-6 $18 + place-8 $18",
            "place 6 $18; place 6 $6",
            "Your $18 Place 6 bet is already right.",
        ),
        ("down all", "place 6 $6", "That would raise your Place 6 bet. Take it down instead."),
    ],
)
def test_a_hint_in_the_hand_on_your_own_says_what_is_wrong(at, calls, hint):
    lesson = quiz_on(next(chapter for chapter in load_chapters() if chapter.plan))
    while lesson.question.step.call != at:
        lesson.skip()
        lesson.advance()
    *right, wrong = calls.split(";")
    lesson.game.run(";".join(right))
    with pytest.raises(NotAllowed, match=re.escape(hint)):
        lesson.submit_call(wrong)


def test_nothing_is_an_answer():
    lesson = quiz_on(next(chapter for chapter in load_chapters() if chapter.title == "Bets that are off"))
    lesson.advance()
    lesson.answer("Nothing.")
    assert lesson.verdict.is_right


def test_the_course_teaches_come_and_a_place_saved_there_still_leads_on():
    assert [chapter.title for chapter in chapters_from(None)][-2:] == ["A hand on your own", "Come"]
    assert [chapter.title for chapter in chapters_from("Come")] == ["Come"]


@pytest.mark.parametrize("before", ["", "roll 2 2"])
def test_every_nickname_that_the_stickman_calls_is_taught(before):
    taught = set(re.findall(r"[a-z-]+", " ".join(step.text for it in chapters_from(None) for step in it.steps).lower()))
    numbers = set("two three four five six seven eight nine ten eleven twelve winner".split())  # noqa: SIM905
    for total in TOTALS:
        call = stickman_call(play(before).call(f"roll {total // 2} {total - total // 2}"))
        assert set(re.findall(r"[a-z-]+", call.lower())) <= taught | numbers
