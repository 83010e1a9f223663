import re
from contextlib import closing

import pytest

from craps_tui.rules.house import HouseRules
from craps_tui.store.home import Home
from craps_tui.store.profile import Profile
from craps_tui.store.strategy_files import load_strategy
from craps_tui.training.drills.catalogue import DRILLS, make_drill
from craps_tui.training.drills.following import StrategyDrill
from craps_tui.training.lessons import load_chapters
from tests.support import play, stakes
from tests.tui.player import SIZES, answer, playing, practising


def card_text(player):
    card = player.app.screen.view.log_or_card.region
    return " ".join(" ".join(line[card.x :] for line in player.text.splitlines()[card.y : card.bottom]).split())


@pytest.mark.parametrize("size", SIZES.values())
async def test_the_lesson_can_be_finished_with_the_keys_on_screen_and_leaves_the_game_alone(size):
    game = play("pass 10")
    before = game.table
    async with playing(game, size) as player:
        await player.press("T enter")
        for step in (step for chapter in load_chapters() for step in chapter.steps):
            assert step.do.replace("`", "") in player.text
            assert step.say in card_text(player)
            await player.press(" ".join(re.findall("`(.+?)`", step.do)))
        await player.press("escape")
        assert (player.game, game.table) == (game, before)


async def test_a_wrong_move_in_the_lesson_gets_a_hint_and_changes_nothing():
    async with playing(practising("lesson")) as player:
        await player.press("R space space space space")
        for keys, hint in (("f", "Field"), ("space", "dice can wait"), ("+ p", "smaller chip")):
            await player.press(keys)
            assert (hint in player.text, stakes(player.game)) == (True, {})
        await player.press("-")
        await player.click("pass")
        assert "wins at once" in player.text


async def test_the_lesson_goes_on_from_its_chapter():
    async with playing(practising()) as player:
        await player.press("enter R space space space space escape enter")
        assert "Chapter 2, step 1/" in player.text


@pytest.mark.parametrize("name", [*DRILLS, "strategy"])
async def test_a_round_is_played_and_saved(name):
    rules = HouseRules()
    drill = (
        StrategyDrill(load_strategy("three-point-molly", rules), rules)
        if name == "strategy"
        else make_drill(name, rules)
    )
    with closing(Home()) as home:
        async with playing(practising(drill=drill, profile=Profile(home))) as player:
            for at in range(10):
                await answer(player, right=at != 7)
                assert ("Not quite." if at == 7 else "Right.") in player.text
                assert " ".join(player.mode.verdict.lines) in card_text(player)
                await player.press("space")
            assert "9 of 10 right (90%), at 3.0 seconds" in player.text
        records = Profile(home).records.values()
    assert (sum(record.asked for record in records), sum(record.correct for record in records)) == (10, 9)


async def test_above_the_first_level_the_table_counts_nothing_out():
    async with playing(practising(drill=make_drill("placement", HouseRules(minimum=1500)), level=2)) as player:
        before = stakes(player.game)
        await player.press("h 4 8")
        assert "rounding" not in player.text
        await player.press("O")
        await player.say("inside")
        await player.press("escape")
        assert stakes(player.game) == before | {"hard-4": 5, "place-8": 5}


async def test_no_answer_is_asked_again_and_not_marked():
    async with playing(practising(drill=make_drill("payouts", HouseRules()))) as player:
        await player.press("x y enter enter")
        assert ("Type an amount" in player.text, player.mode.round.history) == (True, [])


async def test_a_choice_typed_out_in_full_leaves_its_verdict_up():
    async with playing(practising(drill=make_drill("rules", HouseRules()))) as player:
        await player.type(player.mode.question.answer.right)
        await player.press("enter")
        assert "Right." in player.text
