import re
from contextlib import closing

import pytest

from craps_tui.store.player_database import PlayerDatabase
from craps_tui.store.profile import Profile
from craps_tui.training.course import DEFAULT_COURSE_SETUP, PASS_MARKS, CourseStep, save_course_setup
from tests.support import rules_of
from tests.training.test_course import finish_the_course
from tests.tui.player import SIZES, answer, playing, practicing

TO_THE_FORM = "end up up up up up enter"


async def test_the_first_step_that_needs_the_table_and_the_money_asks_and_remembers():
    with closing(PlayerDatabase()) as home:
        async with playing(practicing(profile=Profile(home))) as player:
            await player.press("down enter 2 5 down 9 0 0 enter")
        async with playing(practicing(profile=Profile(home))) as player:
            assert "a $25 table with $900" in player.text
            await player.press(f"{TO_THE_FORM} 1 0 enter")
            assert "a $10 table with $900" in player.text


async def test_a_table_of_your_own_fills_in_its_minimum(home):
    (home / "tables").mkdir(parents=True)
    (home / "tables" / "local.toml").write_text("minimum = 3")
    with closing(PlayerDatabase()) as opened:
        async with playing(practicing(profile=Profile(opened))) as player:
            await player.press(f"{TO_THE_FORM} down down right down enter")
            assert "a $3 table with $300" in player.text


@pytest.mark.parametrize(
    ("keys", "mistake"),
    [
        ("backspace", "Minimum bet +This"),
        ("9 0 0", "can be up to \\$500"),
        ("down x", "Your budget .* whole"),
        ("down 0", "from"),
    ],
)
async def test_a_mistake_is_shown_beside_its_field_and_keeps_the_form_up(keys, mistake):
    async with playing(practicing()) as player:
        await player.press(f"{TO_THE_FORM} {keys} enter")
        assert re.search(mistake, player.text)
        assert "Where will you play?" in player.text


async def test_a_step_can_be_taken_at_once_and_enter_then_goes_on_with_the_first_that_is_left():
    async with playing(practicing()) as player:
        await player.press("down down down enter enter")
        for _ in range(4):
            await answer(player, right=True)
            await player.press("space")
        assert "You passed this step" in player.text
        await player.press("space")
        assert re.search("(?s)1 of 7.*next How to play.*done Payouts", player.text)
        await player.press("enter")
        assert "Skip to the quiz" in player.text


async def test_the_hands_chapter_is_done_with_the_keys_that_it_names_and_scores_nothing():
    async with playing(practicing()) as player:
        await player.press("down down down down enter enter")
        for keys in ("r r r enter", "r r r down enter", "r r r w w w up up up enter"):
            await player.press(keys)
            if "up" in keys:
                await player.say("place the six")
            await player.press("space")
            assert "Right." in player.text
            await player.press("space")
        await player.press("space")
        assert ("Handling chips 1 of 4" in player.text, player.mode.profile.records) == (True, {})


async def test_the_lesson_starts_with_no_form():
    async with playing(practicing()) as player:
        await player.press("enter enter")
        assert "Chapter 1, page 1 of" in player.text


async def test_the_course_says_what_passes_the_selected_step():
    async with playing(practicing()) as player:
        for pass_mark in PASS_MARKS.values():
            assert pass_mark in " ".join(player.text.replace("│", " ").split())
            await player.press("down")


@pytest.mark.parametrize(
    ("rows_up", "opens"),
    [(1, "Practice visit ·"), (2, "Strategy 1 of"), (3, "Making bets 1 of"), (4, "Chapter 1,"), (6, "MY CRAPS CARD")],
)
async def test_everything_starts_within_two_choices(rows_up, opens):
    async with playing(practicing()) as player:
        await player.press(f"end {'up ' * rows_up} enter enter")
        assert opens in player.text


async def test_a_failed_quiz_offers_the_lesson():
    async with playing(practicing()) as player:
        await player.press("enter down enter")
        for _ in range(10):
            await answer(player, right=False)
            await player.press("space")
        assert "Press l to go over the lesson" in player.text
        await player.press("l")
        assert "Chapter 1, page 1 of" in player.text


async def test_a_finished_course_offers_a_game_at_its_own_table_and_bankroll():
    setup = DEFAULT_COURSE_SETUP._replace(rules=rules_of("minimum=10"), bankroll=22_000)
    finish_the_course(profile := Profile(), setup)
    async with playing(practicing(profile=profile)) as player:
        assert re.search("(?s)next Play a game.*You finished the course", player.text)
        await player.press("enter p")
        assert (player.game.table.rules, player.game.table.rack) == (setup.rules, 21_000)


@pytest.mark.parametrize("size", SIZES.values())
async def test_by_hand_each_chip_shows_its_key(size):
    async with playing(practicing(), size) as player:
        await player.press("down down down down enter enter")
        for shown in ("BY HAND", "Press a chip's key", "w   $1", "r   $5", "g  $25", "b $100", "p $500"):
            assert shown in player.text


async def test_the_speech_box_leaves_a_four_line_card_in_view():
    async with playing(practicing()) as player:
        await player.press("down down down down enter enter /")
        assert "put it on the Pass line." in " ".join(player.text.split())


@pytest.fixture
def finish_work(monkeypatch):
    """Hold back the course's background work, and return a function that lets all of it finish."""
    held = []
    for module in ("waiting", "course"):
        monkeypatch.setattr(f"craps_tui.tui.screens.{module}.run_in_background", lambda _, work: held.append(work))

    async def finish(player):
        while held:
            held.pop(0)()
            await player.settle()

    return finish


@pytest.mark.parametrize(
    ("keys", "shown"),
    [
        ("down enter", "Your money, page 1 of"),
        ("down down down enter", "Payouts"),
        ("down down down down down enter", "shooter 1 of"),
        ("end up up up up up up enter", "MY CRAPS CARD"),
    ],
)
async def test_a_screen_that_needs_the_plan_waits_for_it_and_escape_leaves_the_wait(finish_work, keys, shown):
    save_course_setup(profile := Profile(), DEFAULT_COURSE_SETUP)
    async with playing(practicing(profile=profile)) as player:
        await player.press(keys)
        assert "Working it out" in player.text
        await finish_work(player)
        assert shown in player.text
    async with playing(practicing(profile=profile)) as player:
        await player.press(f"home {keys} escape")
        await finish_work(player)
        assert "0 of 7 steps done" in player.text


async def test_the_course_takes_keys_while_the_plan_is_worked_out_and_keeps_the_selection(finish_work):
    profile = Profile()
    profile.record_answer(CourseStep.PAYOUTS.drill, "Pass line", right=False)
    async with playing(practicing(profile=profile)) as player:
        await player.press("down")
        assert re.search("(?s)Working it out.*read a short chapter", player.text)
        await finish_work(player)
        assert re.search("(?s)0 of 7 steps done.*read a short chapter", player.text)
        await player.press("end enter")
        assert "in a row to master a skill" in player.text
