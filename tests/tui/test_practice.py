import re
from contextlib import closing

import pytest

from craps_tui.files.strategy_files import load_strategy
from craps_tui.rules.house import HouseRules
from craps_tui.store.player_database import PlayerDatabase
from craps_tui.store.profile import Profile
from craps_tui.training.drills import placement
from craps_tui.training.drills.catalog import DRILLS, make_drill
from craps_tui.training.drills.drill import Drill
from craps_tui.training.drills.strategy_drill import StrategyDrill
from craps_tui.training.lessons import load_chapters
from craps_tui.tui.input.keymap import key_for_label
from tests.support import play, share_of, stakes
from tests.tui.by_hand import Keys
from tests.tui.player import SIZES, answer, playing, practicing


def card_text(player):
    card = player.app.screen.view.log_or_card.region
    return " ".join(" ".join(line[card.x :] for line in player.text.splitlines()[card.y : card.bottom]).split())


@pytest.mark.long_run
@pytest.mark.parametrize("size", share_of(SIZES.values(), 0, 2))
async def test_the_lesson_can_be_finished_with_the_keys_on_screen_and_leaves_the_game_alone(size):
    game = play("pass 10")
    before = game.table
    async with playing(game, size) as player:
        await player.press("T enter")
        for chapter in load_chapters():
            if chapter.title == "Buy and Lay":
                assert "done How to play" in player.text
                await player.press("end up up up up enter " + "down " * 9 + "enter")
            for step in chapter.steps:
                assert step.instruction.replace("`", "") in player.text
                assert f"{step.text} {chapter.plan}".strip() in card_text(player)
                if step.answer is not None:
                    assert not chapter.plan or "wins" not in player.text
                    assert not player.felt.view.results
                    await player.type(str(step.answer // 100))
                if not chapter.plan or step.is_roll or not step.call:
                    await player.press(" ".join(map(key_for_label, re.findall("`(.+?)`", step.instruction))))
                else:
                    assert not player.felt.view.lit
                    await player.say(step.call)
        await player.press("escape")
        assert (player.game, game.table) == (game, before)


TO_THE_FIRST_BET = "space space space R 3 6 enter space space space space space"


async def test_a_wrong_answer_in_the_lesson_is_tried_again_and_then_explained():
    async with playing(practicing("lesson")) as player:
        await player.press("space space space / " + " ".join("change") + " space o n l y enter 9 enter")
        assert "Try one more time" in player.text
        await player.press("9 enter")
        assert "$25 + $10 + $1 = $36" in player.text


async def test_a_wrong_move_in_the_lesson_gets_a_hint_and_changes_nothing():
    async with playing(practicing("lesson")) as player:
        await player.press(TO_THE_FIRST_BET)
        for keys, hint in (("f", "Field"), ("space", "before you roll"), ("+ p", "smaller chip")):
            await player.press(keys)
            assert (hint in player.text, stakes(player.game)) == (True, {})
        await player.press("-")
        await player.click("pass")
        assert "right away" in player.text


async def test_the_lesson_lists_space_only_when_space_works():
    async with playing(practicing("lesson")) as player:
        assert "space continue" in player.text
        await player.press("space space space")
        assert ("Press Shift+R" in player.text, "space continue" in player.text) == (True, False)


async def test_the_lesson_goes_on_from_its_chapter():
    async with playing(practicing()) as player:
        await player.press(f"enter enter {TO_THE_FIRST_BET} escape enter enter")
        assert "Chapter 3, page 1 of" in player.text


@pytest.mark.parametrize("name", [*DRILLS, "strategy"])
async def test_a_round_is_played_and_saved(name):
    rules = HouseRules()
    drill = (
        StrategyDrill(load_strategy("three-point-molly", rules), rules)
        if name == "strategy"
        else make_drill(name, rules)
    )
    with closing(PlayerDatabase()) as home:
        async with playing(practicing(drill=drill, profile=Profile(home))) as player:
            for at in range(10):
                await answer(player, right=at != 7)
                assert ("Not quite." if at == 7 else "Right.") in player.text
                assert " ".join(player.mode.quiz.verdict.lines) in card_text(player)
                await player.press("space")
                if at == 7 and name == "placement":
                    await answer(player, right=True)
                    await player.press("space")
            assert "9 of 10 right, and averaged 3.0 seconds" in player.text
        records = Profile(home).records.values()
    assert (sum(record.asked for record in records), sum(record.correct for record in records)) == (10, 9)


def asking(skill, level):
    """A placement drill of one skill at a $15 table."""
    drill = Drill("placement", {skill: placement.SKILLS[skill]}, HouseRules(minimum=1500))
    return playing(practicing(drill=drill, level=level))


@pytest.mark.parametrize("level", [2, 3])
async def test_by_hand_neither_its_own_sentence_nor_a_hand_in_the_box_is_right(level):
    async with asking("Place 6 and 8", level) as player:
        [wager] = player.mode.quiz.question.answer.changes
        await player.say(str(wager))
        assert "your chips first" in card_text(player)
        await player.press("space")
        await Keys(player).make(wager.bet, wager.amount)
        assert "Only I can touch the numbered boxes" in card_text(player)
        await player.press("space")
        await answer(player, right=True)
        assert ("Right." in player.text, player.mode.quiz.source.history) == (True, [("Place 6 and 8", False)])


@pytest.mark.parametrize("level", [1, 2])
async def test_a_miss_lights_the_place_says_who_handles_it_and_is_done_again(level):
    async with asking("Place 6 and 8", level) as player:
        question = player.mode.quiz.question
        await answer(player, right=False)
        assert player.felt.view.lit == {question.answer.changes[0].bet}
        assert re.match(r"You chose to .*right move was to bet .* Place.*tell the dealer", card_text(player))
        await player.press("space")
        assert (card_text(player), "1 of 10" in player.text) == (question.prompt, True)


@pytest.mark.parametrize("skill", [skill for skill in placement.SKILLS if "11" not in skill])
async def test_every_placement_can_be_made_by_hand(skill):
    async with asking(skill, 3) as player:
        await answer(player, right=True)
        assert "Right." in player.text


async def test_no_answer_is_asked_again_and_not_marked():
    async with playing(practicing(drill=make_drill("payouts", HouseRules()))) as player:
        await player.press("x y enter enter")
        assert ("Type an amount" in player.text, player.mode.quiz.source.history) == (True, [])


async def test_a_choice_typed_out_in_full_leaves_its_verdict_up():
    async with playing(practicing(drill=make_drill("rules", HouseRules()))) as player:
        await player.type(player.mode.quiz.question.answer.correct)
        await player.press("enter")
        assert "Right." in player.text


@pytest.mark.parametrize("how", ["p space", "/ p a s s space 1 space u n i t enter space"])
async def test_an_amount_that_the_table_worked_out_is_right_and_is_not_scored(how):
    profile, rules = Profile(), HouseRules()
    async with playing(practicing(drill=StrategyDrill(load_strategy("pass", rules), rules), profile=profile)) as player:
        await player.press(how)
        assert ("Right." in player.text, "isn't scored" in card_text(player), profile.records) == (True, True, {})


async def test_an_amount_that_was_said_is_scored():
    profile, rules = Profile(), HouseRules()
    async with playing(practicing(drill=StrategyDrill(load_strategy("pass", rules), rules), profile=profile)) as player:
        await player.press("/ p a s s space 5 enter space")
        assert profile.records["strategy", "pass"].box == 1


@pytest.mark.parametrize(("level", "counts"), [(1, False), (2, True)])
async def test_only_a_placement_by_hand_counts_for_chips_by_hand(level, counts):
    async with asking("Place 6 and 8", level) as player:
        await answer(player, right=True)
        assert (("chips by hand", "Place 6 and 8") in player.mode.profile.records) == counts


@pytest.mark.parametrize("name", ["payouts", "placement"])
async def test_a_drill_shows_no_rack_and_no_net(name):
    async with playing(practicing(drill=make_drill(name, HouseRules()), level=2), (120, 40)) as player:
        assert not re.search(r"Rack|Net|\$(99|100),\d\d\d", player.text)


async def test_words_that_the_dealer_does_not_know_get_the_steps_own():
    async with playing(practicing("lesson")) as player:
        await player.press(TO_THE_FIRST_BET)
        await player.say("whatever goes")
        assert 'Type "$15 on the line", or press Esc to cancel.' in player.text
