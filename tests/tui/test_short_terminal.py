"""The table in 23 rows, which is what tmux leaves of an 80×24 window."""

import pytest

from tests.support import play, stakes
from tests.tui.player import playing, practicing, rehearsing


async def test_the_whole_table_is_there_and_takes_bets():
    async with playing(play("roll 2 2"), (80, 23)) as player:
        await player.press("6")
        assert stakes(player.game) == {"place-6": 6}
        assert all(words in player.text for words in ("Rack $994", "You", "$500", "2+2", "Rolls: [4]", "q quit"))


@pytest.mark.parametrize("app", [lambda: practicing("lesson"), lambda: rehearsing(1)], ids=["lesson", "rehearsal"])
async def test_a_card_has_all_the_lines_that_it_has_in_24_rows(app):
    async with playing(app(), (80, 24)) as player:
        under_the_felt = player.text.splitlines()[-6:]
        await player.resize(80, 23)
        assert player.text.splitlines()[-6:] == under_the_felt
