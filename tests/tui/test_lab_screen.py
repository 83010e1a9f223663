import gc
import re
from contextlib import closing

from craps_tui.game.game import Setup
from craps_tui.store.player_database import PlayerDatabase
from craps_tui.store.profile import Profile
from craps_tui.tui.app import TableApp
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
        assert await shows(player, "loss per roll")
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
        results.start_analysis(Setup(), {"field": "always: field to $5"})
        results.cancel()
        await player.settle()
    gc.collect()
    assert [str(each.message) for each in recwarn if each.category is RuntimeWarning] == []
