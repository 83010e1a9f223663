from contextlib import closing

from craps_tui.store.player_database import PlayerDatabase
from craps_tui.store.profile import Profile
from craps_tui.tui.app import TableApp
from tests.support import play, stakes
from tests.tui.player import playing

TO_THE_FORM = "escape down down down down down down enter enter"


async def test_a_strategy_is_built_saved_listed_first_and_opened_again(craps):
    with closing(PlayerDatabase()) as home:
        async with playing(TableApp(play(), Profile(home))) as player:
            await player.press(f"{TO_THE_FORM} z e d down down 1 0 enter")
            # $10 at 7/495 a bet, which takes 557/165 rolls, for 100 rolls.
            assert ("Loses about $4.19 an hour" in player.text, "Saved as zed" in player.text) == (True, True)
            await player.press("escape escape escape L down down e")
            assert [player.app.screen.questions[key].answer for key in ("name", "line_amount")] == ["zed", "10"]
    assert craps("lab").out.startswith("zed\n")


async def test_the_bets_on_the_table_become_the_opening_bets_and_are_auto_bet():
    async with playing(play("place 6 $12; hard 8 $2")) as player:
        await player.press(f"{TO_THE_FORM} down down down down down down down enter {'down ' * 7} enter")
        await player.say("roll 2 2; roll 3 4; roll 5 5")
        assert stakes(player.game) == {"pass": 5, "place-6": 12, "hard-8": 2}


async def test_a_mistake_is_explained_and_nothing_is_tested():
    async with playing(play()) as player:
        await player.press(f"{TO_THE_FORM} down down 1 up up up up enter")
        assert "The minimum Pass line bet is $5" in player.text
        assert player.app.screen.focused is player.app.screen.questions["line_amount"].field
