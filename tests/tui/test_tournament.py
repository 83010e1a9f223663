"""A tournament on screen."""

import re

import pytest

from craps_tui import CrapsApp, new_game
from craps_tui.game.game import CrapsGame, Setup
from craps_tui.store.profile import Profile
from craps_tui.tui.app import TableApp
from tests.tui.friends import guest_of, started, until
from tests.tui.player import playing

TO_THE_FORM = "escape down down down enter"
IDLE = "rolls < 0: field to min"


def app_for(rolls, *dice, opponent=IDLE):
    return CrapsApp(new_game(tournament=rolls, dice=dice, players=[opponent]))


async def test_the_menu_starts_a_tournament_with_one_confirmation_and_a_new_game_is_ordinary():
    async with playing() as player:
        await player.press(f"{TO_THE_FORM} enter")
        assert (player.game.rolls_left, len(player.game.others), "30 rolls left" in player.text) == (30, 3, True)
        await player.press("g enter")
        assert (player.game.rolls_left, player.game.others, "rolls left" in player.text) == (None, [], False)


async def test_the_form_changes_the_rolls_and_the_bankroll_and_explains_a_mistake():
    async with playing() as player:
        await player.press(f"{TO_THE_FORM} 5 0 1 enter")
        assert "from 1 to 500." in player.text
        await player.press("7 down down 2 0 0 enter")
        assert (player.game.rolls_left, player.game.table.rack) == (7, 20_000)


@pytest.mark.parametrize("size", [(80, 23), (80, 24), (120, 40)])
async def test_the_last_rolls_show_the_lead_and_the_place_after_each_total(size):
    async with playing(app_for(6, (2, 2)), size) as player:
        await player.press("f")
        assert "If it rolls" not in player.text
        await player.press("space")
        assert "You take the lead by $5." in player.text
        await player.say("field to 10")
        assert re.search(r"5 rolls left +1st You \$1,005 +2nd Gus \$1,000", player.text)
        assert "You are $5 ahead." in player.text
        assert "1st 1st 1st 2nd 2nd 2nd 2nd 1st 1st 1st 1st" in player.text


async def test_the_results_open_after_the_last_roll_and_offer_another_tournament():
    async with playing(app_for(1, (2, 2), opponent="always: field to $40")) as player:
        await player.say("any 7 $10")
        assert "Coach" not in player.text
        await player.press("space")
        assert "Gus wins with $1,040. You finished 2nd, $50 behind." in player.text
        assert "$40 Field, $5 Pass line" in player.text
        await player.press("escape space")
        assert "Results" in player.text
        await player.press("enter")
        assert (player.game.rolls_left, player.game.table.rack) == (1, 100_000)
        assert ("Rack $1,000" in player.text, "Gus wins" in player.text) == (True, False)


@pytest.mark.parametrize("size", [(80, 24), (190, 52)])
async def test_a_finished_tournament_lists_no_betting_keys_and_says_why_it_refuses_them(size):
    async with playing(app_for(1, (2, 2)), size) as player:
        await player.press("space")
        await player.press("escape p")
        assert ("The tournament is over" in player.text, "p pass" in player.text) == (True, False)
        assert "take down" not in player.text


async def test_the_secret_bets_are_shown_before_the_dice_move_and_a_key_skips_to_the_results():
    async with playing(app_for(1, (2, 2), opponent="always: field to $40")) as player:
        player.app.animation_level = "full"
        await player.press("space")
        assert "Gus's last bets  $40 Field" in player.text
        assert "wins with" not in player.text
        await player.press("x")
        assert "Results" in player.text


async def test_the_host_starts_a_tournament_for_friends_and_then_a_rematch():
    profile = Profile()
    profile.save_preference("listen", "127.0.0.1")
    async with playing(TableApp(CrapsGame(Setup()), profile)) as player:
        await player.press(f"{TO_THE_FORM} 1 down down down right down enter H a l enter")
        await until(lambda: player.app.play.session.is_connected)
        await player.press("space")
        assert "Wait for a friend" in player.text
        bob = started(await guest_of(player.app.play.session, "Bob"))
        await until(lambda: bob.is_connected)
        await player.press("space")
        await until(lambda: bob.has_tournament_started)
        bob.call("roll")
        await player.press("space")
        await until(lambda: "share first place" in player.text and "Results" in player.text and bob.game.is_over)
        await player.press("enter")
        await until(lambda: bob.game.rolls_left == 1 and "to start when everyone is here" in player.text)
        bob.close()
