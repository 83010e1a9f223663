import re
from contextlib import closing

import pytest

from craps_tui.store.home import PlayerDatabase
from craps_tui.store.profile import Profile
from tests.tui.player import answer, playing, practicing


async def test_it_first_asks_for_the_table_and_the_money_and_remembers():
    with closing(PlayerDatabase()) as home:
        async with playing(practicing(profile=Profile(home))) as player:
            await player.press("2 5 down 9 0 0 enter")
        async with playing(practicing(profile=Profile(home))) as player:
            assert "a $25 table with $900" in player.text
            await player.press("end up up up enter 1 0 enter")
            assert "a $10 table with $900" in player.text


async def test_a_table_of_your_own_fills_in_its_minimum(home):
    (home / "tables").mkdir(parents=True)
    (home / "tables" / "local.toml").write_text("minimum = 3")
    with closing(PlayerDatabase()) as opened:
        async with playing(practicing(profile=Profile(opened))) as player:
            await player.press("up right enter")
            assert "a $3 table with $300" in player.text


@pytest.mark.parametrize(
    ("keys", "mistake"),
    [("backspace", "minimum +This"), ("9 0 0", "goes up to \\$500"), ("down x", "whole dollars"), ("down 0", "from")],
)
async def test_a_mistake_is_shown_beside_its_field_and_keeps_the_form_up(keys, mistake):
    async with playing(practicing()) as player:
        await player.press(f"{keys} enter")
        assert re.search(mistake, player.text)
        assert "Where will you play?" in player.text


async def test_a_step_can_be_taken_at_once_and_enter_then_goes_on_with_the_first_that_is_left():
    async with playing(practicing()) as player:
        await player.press("enter down down down enter")
        for _ in range(16):
            await answer(player, right=True)
            await player.press("space")
        assert "this step is done" in player.text
        await player.press("space")
        assert re.search("(?s)1 of 7.*next  The game.*done  Payouts", player.text)
        await player.press("enter")
        assert "Only its questions" in player.text


async def test_the_hands_chapter_is_done_with_the_keys_that_it_names_and_scores_nothing():
    async with playing(practicing()) as player:
        await player.press("enter down down down down enter")
        for keys in ("r r r enter", "r r r down enter", "r r r w w w up up up enter"):
            await player.press(keys)
            if "up" in keys:
                await player.say("place the six")
            await player.press("space")
            assert "Right." in player.text
            await player.press("space")
        await player.press("space")
        assert ("Chips by hand 1/20" in player.text, player.mode.profile.records) == (True, {})
