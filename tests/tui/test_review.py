"""The review's page, the replay and the retry, on the screen."""

import pytest

from craps_tui.store.profile import Profile
from craps_tui.tui.app import TableApp
from craps_tui.tui.screens import review
from tests.support import play
from tests.tui.player import playing

# Rolls 2 and 4 decide Big 6, roll 4 decides Place 8 too, and rolls 5 and 7 are new shooters'.
EVENING = "roll 4 5; big 6 $12; roll 3 3; place 8 $10; roll 1 1; roll 3 4; roll 2 2; roll 3 4; field 5; roll 5 6"


async def test_the_review_lists_its_advice_above_the_fold():
    async with playing(play(EVENING)) as player:
        await player.press("s")
        for told in ("7 rolls · 3 shooters", "$12 on Place 6 instead of Big 6", "$1.82"):
            assert told in player.text


async def test_a_piece_of_advice_leads_to_the_first_roll_that_it_is_about():
    async with playing(play(f"{EVENING}; yo $9; roll 1 1")) as player:
        await player.press("s down enter")
        assert "Roll 8 of 8" in player.text


async def test_a_game_with_no_mistake_is_told_so():
    async with playing(play("pass 10; roll 3 3; odds max; roll 3 3")) as player:
        await player.press("s t")
        assert "You bet well" in player.text


async def test_color_up_ends_the_evening_with_a_new_game_a_key_away():
    async with playing(play(f"{EVENING}; take me down")) as player:
        await player.say("color up")
        assert "Color coming in" in player.text
        assert "What would save you the most" in player.text
        await player.press("g enter")
        assert player.game.counts.roll == 0


async def test_coloring_up_with_a_bet_on_the_table_stays_at_the_table():
    async with playing(play("place 6 $12")) as player:
        await player.say("color up")
        assert "You still have $12 on the table" in player.text
        assert "Thanks for playing" not in player.text


@pytest.mark.parametrize(
    ("keys", "roll"),
    [
        ("j", 7), ("j left left", 5), ("j right", 7), ("j home left", 1), ("j home end", 7), ("j home down", 5),
        ("j up up", 1), ("j home m", 2), ("j home m m m", 4), ("j M M", 2), ("s enter", 2), ("s down enter", 2),
    ],
)  # fmt: skip
async def test_stepping_through_the_game(keys, roll):
    async with playing(play(EVENING)) as player:
        await player.press(keys)
        assert f"Roll {roll} of 7" in player.text
        assert "REPLAY" in player.text


async def test_the_replay_plays_to_the_end_and_any_other_key_stops_it():
    async with playing(play(EVENING)) as player:
        await player.press("j space")
        assert (player.mode.roll, player.mode.is_running) == (1, True)
        await player.press("end left space")
        player.mode.step()
        assert (player.mode.roll, player.mode.is_running) == (7, False)
        await player.press("space right")
        assert (player.mode.roll, player.mode.is_running) == (2, False)


async def test_neither_the_replay_nor_the_retry_can_change_the_game():
    game = play(EVENING)
    table, entries = game.table, game.journal.length
    async with playing(game) as player:
        await player.press("j p 6 u R / f enter")
        await player.click("field")
        await player.paste("field 5")
        await player.press("t 6 f")
        await player.say("roll")
        await player.press("escape escape escape")
        assert (player.game, game.table, game.journal.length) == (game, table, entries)


async def test_each_mistake_is_tried_once_and_counts_in_the_progress():
    profile = Profile()
    async with playing(TableApp(play(EVENING), profile)) as player:
        await player.press("s t up right tab tab space")
        assert "Make your bet first" in player.text
        assert "Place 6" not in player.text
        assert not profile.records
        await player.say("place 6 $12")
        await player.press("space")
        assert "Right." in player.text
        await player.press("space")
        await player.say("place 8 $10")
        await player.press("space")
        assert "The best move is to bet $12 on Place 8." in player.text
        await player.press("space")
        assert "What would save you the most" in player.text
        await player.press("escape T end enter")
        assert "#--- Cheaper bets" in player.text
        assert "x--- Whole-dollar wins" in player.text


async def test_a_long_game_is_read_in_the_background_and_goes_on_to_the_felt(monkeypatch):
    monkeypatch.setattr(review, "_AT_ONCE", 3)
    async with playing(play(EVENING)) as player:
        await player.press("j")
        await player.press("left")
        assert "Roll 6 of 7" in player.text
        await player.press("escape")
        assert "REPLAY" not in player.text


async def test_a_game_with_gaps_has_its_figures_and_says_why_it_has_no_replay(monkeypatch):
    game = play(EVENING)
    monkeypatch.setattr(game.journal, "has_gaps", lambda: True)
    async with playing(game) as player:
        await player.press("j")
        assert "history was damaged" in player.text
        await player.press("s enter t")
        assert "history was damaged" in player.text
        assert "These bets lose" in player.text
