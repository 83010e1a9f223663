"""Other players, on the screen."""

from contextlib import closing

from textual import events

from craps_tui.game.game import Setup
from craps_tui.store.player_database import PlayerDatabase
from tests.support import MIX, joined, play, stakes
from tests.tui.player import playing


def names(game):
    return [seat.name for seat in game.others]


async def test_one_choice_fills_the_table_and_another_dismisses_a_player():
    async with playing(play()) as player:
        await player.press("P")
        # $5 at 7/495 a bet, which takes 557/165 rolls.
        assert f"${100 * 5 * 7 / 495 * 165 / 557:.2f}  Bet the minimum on the Pass line" in player.text
        await player.press("enter")
        assert names(player.game) == list(MIX)
        await player.press("P down enter")
        assert names(player.game) == [MIX[0], MIX[2]]
        assert "iron" not in player.text


async def test_an_invitation_is_saved_at_once_and_a_new_game_is_played_alone():
    with closing(PlayerDatabase()) as home:
        async with playing(home.open_game("g", Setup)[0]) as player:
            await player.press("P down down down enter")  # past the two rows for friends
            assert names(home.run_on_saved_games(lambda games: games.read(games.require("g")))) == ["pass"]
            await player.press("g enter")
            assert names(player.game) == []


async def test_pointing_at_their_chips_says_whose_they_are_and_bets_nothing():
    async with playing(joined(play(), *MIX).run("roll 2 2; roll 3 3"), (120, 40)) as player:
        [mark] = [tag.marks[0] for tag in player.felt.scene.other_chips if "come-6" in tag.holding.bets]
        player.mouse(events.MouseMove, (mark.x, mark.y + 1))
        await player.settle()
        assert "Molly  Come 6 $5, Come 6 odds $25." in player.text
        await player.click((mark.x, mark.y + 1))
        assert stakes(player.game) == {}
        await player.press("down up")
        assert "Also here  Molly: Pass line $5." in player.text


async def test_the_rail_shows_who_shoots():
    async with playing(joined(play(), *MIX), (120, 44)) as player:
        assert "You even  shooting" in player.text
        await player.say("roll 2 2; roll 3 4")
        place = player.felt.scene.layout.rail.rack_region(2)
        assert (
            player.text.count("shooting")
            == player.text.splitlines()[place.y + 1][place.x : place.right].count("shooting")
            == 1
        )


async def test_the_standings_wait_for_the_log_to_have_70_columns_and_leave_luck_to_the_statistics():
    async with playing(joined(play(), "pass").run("roll 5 6; field 5"), (187, 52)) as player:
        assert "Pat leads by $5." in player.text
        assert "luck" not in player.text
        assert player.app.screen.view.log_or_card.size.width == 70
        await player.resize(186, 52)
        assert "leads" not in player.text
        await player.press("s left left")
        assert "Pat leads by $5, which is just luck." in player.text
