"""The README's picture, taken from the real app: `make picture`."""

import asyncio
import sys
from pathlib import Path

import tests.conftest  # noqa: F401 - the same colours and stillness as the tests have
from tests.support import play
from tests.tui.player import playing


async def main(path):
    game = play("pass 10; roll 5 3; odds 50; come 10; roll 4 1; odds 5 $20; place 6 $12; buy 4 $20; hard 8 $5")
    async with playing(game, (120, 40)) as player:
        await player.press("k")
        await player.say("roll 2 4")
        Path(path).write_text(player.app.export_screenshot(title="craps", simplify=True), encoding="utf-8")


asyncio.run(main(sys.argv[1]))
