import gc
import re
from contextlib import closing

from craps_tui.game.game import Setup
from craps_tui.store.player_database import PlayerDatabase
from craps_tui.store.profile import Profile
from craps_tui.strategy.runner import SessionLimits
from craps_tui.tui.app import TableApp
from craps_tui.tui.lab_process import LabProcess
from craps_tui.tui.widgets.lab import LabResults
from tests.support import play, stakes
from tests.tui.player import playing


async def shows(player, text):
    for _ in range(600):
        if text in player.text:
            return True
        await player.pilot.pause(0.05)
    return False


async def test_my_bets_are_priced_beside_a_built_in_strategy():
    async with playing(play("field 10"), (120, 40)) as player:
        await player.press("L")
        assert "always: field to $10" in player.text
        await player.press("space down down enter")
        assert await shows(player, "Typical night")
        while player.app.screen.results.is_working:
            await player.pilot.pause(0.05)
        await player.press("i")
        # $10 at 1/36 a roll; and $5 at 7/495 a bet, which takes 557/165 rolls.
        [row] = [re.findall(r"\$[\d.]+", line)[:2] for line in player.text.splitlines() if "loss per roll" in line]
        assert row == [f"${10 / 36:.4f}", f"${5 * 7 / 495 * 165 / 557:.4f}"]


async def test_work_can_be_cancelled_and_keys_go_on_meanwhile():
    async with playing(play()) as player:
        await player.press("L enter down")
        assert ("Testing…" in player.text, "Describe your strategy here" in player.text) == (True, True)
        await player.press("escape")
        assert "Test canceled" in player.text
        await player.press("escape p")
        assert stakes(player.game) == {"pass": 5}


async def test_a_mistake_is_marked_as_it_is_typed_and_the_draft_outlasts_the_screen():
    async with playing(play()) as player:
        await player.press("L down e down down")
        await player.type("nett < 5: stop")
        assert (player.app.screen.editor.error_line, 'Did you mean "net"?' in player.text) == (3, True)
        await player.press("home right delete escape escape L down")
        assert "ntt < 5: stop" in player.text


async def test_a_strategy_is_saved_and_then_watched(craps):
    with closing(PlayerDatabase()) as home:
        async with playing(TableApp(play(), Profile(home))) as player:
            await player.press("L down e down down")
            await player.paste("always: yo to $2\r\n")
            await player.press("ctrl+s p a s s enter")
            assert 'There is already a strategy named "pass"' in player.text
            await player.press("space 2 enter w space")
            assert stakes(player.game) == {"pass": 5, "yo": 2}
    assert craps("lab", "pass-2", "--show").out.endswith("always: yo to $2\n")


async def test_a_strategy_can_be_drilled():
    async with playing(play("field 10")) as player:
        await player.press("L d f f space")
        assert "Right." in player.text


async def test_work_that_is_cancelled_before_it_starts_leaves_no_warning(recwarn):
    async with playing(play()) as player:
        await player.press("L")
        results = player.app.screen.query_one(LabResults)
        results.start_analysis(LabProcess(Setup(), SessionLimits(200, 1000), {"field": "always: field to $5"}))
        results.cancel()
        await player.settle()
    gc.collect()
    assert [str(each.message) for each in recwarn if each.category is RuntimeWarning] == []


async def test_the_session_to_test_can_be_changed():
    async with playing(play("field 5"), (120, 40)) as player:
        await player.press("L o 0 enter")
        assert "Type a whole number" in player.text
        await player.press("2 down 5 down 5 enter")
        assert await shows(player, "No strategy beats")
        while player.app.screen.results.is_working:
            await player.pilot.pause(0.05)
        # One $5 chip in the Field: 16 throws of 36 reach the goal at once, and the other 20 lose it.
        assert re.search(r"quit ahead +44%.*go broke +56%", player.text, re.DOTALL)


async def test_the_review_compares_a_strategy_on_the_same_dice():
    async with playing(play("pass 10; roll 3 4; roll 5 6; roll 1 1")) as player:
        await player.press("s c f i e l d enter")
        # The player wins $10 twice and loses $10. A $5 Field bet loses, wins $5, and wins $10.
        assert re.search(r"You +3 +\+\$10.*field +3 +\+\$10 +-\$5", player.text, re.DOTALL)
        assert "prove nothing" in player.text
