"""What the dealer, the stickman and the coach say at the table."""

from contextlib import closing

import pytest

from craps_tui.game.game import Setup
from craps_tui.store.player_database import PlayerDatabase
from craps_tui.store.profile import Profile
from craps_tui.tui.app import TableApp
from tests.support import play
from tests.tui.player import playing


def talk(player):
    """The words under the felt, without the quotes that mark keys."""
    return " ".join(f"{each.title} {each.wordings[0]}" for each in player.mode.view().talk).replace("`", "")


@pytest.mark.parametrize(
    ("bet", "roll", "said"),
    [("pass", "1 1", "Pass line bet lost. Press p"), ("dp", "5 6", "Don't Pass bet lost. Press d")],
)
async def test_a_lost_line_bet_is_announced_whatever_is_selected(bet, roll, said):
    async with playing(play(f"{bet} 5")) as player:
        await player.say(f"hard 8 $5; roll {roll}")
        assert said in talk(player)


async def test_he_does_not_ask_for_a_pass_bet_that_is_up():
    async with playing(play("pass 5")) as player:
        await player.say("hard 8 $5; roll 3 4")
        assert ("coming out. press space to roll" in talk(player).lower(), "Pass line" in talk(player)) == (True, False)
        await player.say("down pass; roll 5 6")
        assert "Press p to bet the Pass line" in talk(player)


@pytest.mark.parametrize(
    ("call", "confirmed", "is_coached"),
    [
        ("big 6 $30", "$30 on Big 6.", True),
        ("any seven $5", "$5 on Any Seven.", True),
        ("place 8 for $10", "$10 on Place 8.", True),
        ("buy 4 for $40", "$40 on Buy 4, plus the $2 fee.", False),
    ],
)
async def test_every_bet_is_confirmed_and_the_coach_only_adds_to_that(call, confirmed, is_coached):
    async with playing(play("roll 2 2")) as player:
        await player.say(call)
        assert (confirmed in player.text, "Coach" in player.text) == (True, is_coached)


async def test_many_bets_are_confirmed_with_their_total():
    async with playing(play("roll 2 2")) as player:
        await player.say("$64 across + hard 6 $5 + hard 8 $5 + field $10 + come $25")
        assert "Made 10 bets for $109." in player.text


@pytest.mark.parametrize(("amount", "is_coached"), [(3, False), (4, True)])
async def test_the_coach_ignores_a_saving_under_25_cents(amount, is_coached):
    """Placing the 6 saves 1/11 - 1/66 of a Big 6 bet: 23 cents of $3, and 30 cents of $4."""
    async with playing(play("roll 2 2", "minimum=1")) as player:
        await player.say(f"big 6 ${amount}")
        assert ("Coach" in player.text) == is_coached


async def test_with_the_coach_off_nothing_is_explained_and_no_key_is_named():
    (profile := Profile()).save_preference("coach", False)
    async with playing(TableApp(play(), profile)) as player:
        said = [talk(player)]
        for call in ("pass 5", "roll 1 1", "pass 5", "roll 2 2", "place 6 for $10", "roll 3 3", "roll 3 4"):
            await player.say(call)
            said.append(" ".join(f"{each.title} {each.wordings[0]}" for each in player.mode.view().talk))
        assert [line for line in said if "`" in line or "Wins on" in line or "Coach" in line] == []
        assert "Your Pass line bet lost" in said[2]
        await player.press("up")
        assert "Wins on" in player.text


async def test_a_long_hand_shows_its_rolls_and_points_and_the_stickman_marks_milestones():
    async with playing(play("roll 2 2; roll 2 2; roll 3 3" + "; roll 1 1" * 10)) as player:
        assert "13 rolls, 1 pt" in player.text
        said = {}
        for roll in range(14, 22):
            await player.say("roll 1 1")
            said[roll] = talk(player).partition("Stickman ")[2]
        assert {roll: text for roll, text in said.items() if text} == {
            16: "That's 16 rolls by one shooter, your best ever!",
            20: "That's 20 rolls and 1 point, and still going!",
        }


async def test_a_record_has_to_beat_every_saved_game(craps):
    craps("run", "--game", "old", stdin="roll 1 1;" * 17)
    with closing(PlayerDatabase()) as home:
        game = home.open_game("new", Setup)[0].run("roll 1 1;" * 14)
        async with playing(TableApp(game, Profile(home))) as player:
            records = []
            for _ in range(5):
                await player.say("roll 1 1")
                records.append("rolls by one shooter, your best ever" in player.text)
            assert records == [False, False, False, True, False]
            await player.press("s left")
            assert "2 games, 36 rolls" in player.text


@pytest.mark.parametrize("size", [(80, 24), (120, 40), (190, 52)])
async def test_the_log_says_hard_on_rolls_that_paid(size):
    async with playing(play("pass 5; roll 2 2; place 6 for $6; roll 3 3; roll 2 2"), size) as player:
        assert [
            "hard" in line.lower().partition(dice)[2]
            for dice in ("3+3", "2+2")
            for line in player.text.splitlines()
            if dice in line
        ] == [True] * 3


async def test_the_log_shows_eight_rolls_at_120_by_40():
    async with playing(play("roll 2 2; roll 3 4" + "; roll 1 1" * 6), (120, 40)) as player:
        assert sum(player.text.count(dice) for dice in ("2+2", "3+4", "1+1")) == 8
