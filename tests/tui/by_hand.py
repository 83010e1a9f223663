"""Making bets by hand in a test, by the keys alone or by the mouse alone."""

import re

from craps_tui.game.chips import COLORS, chips_for
from craps_tui.rules.catalog import SPOTS
from craps_tui.rules.payouts import make_bet

ARROWS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


def ways_from(scene, start):
    """The arrow keys that lead to each spot."""
    ways, queue = {start: []}, [start]
    for bet in queue:
        for key, step in ARROWS.items():
            if (there := scene.neighbor(bet, *step)) not in ways:
                ways[there] = [*ways[bet], key]
                queue.append(there)
    return ways


class Keys:
    def __init__(self, player):
        self.player = player

    async def take(self, amount):
        await self.player.press(" ".join(COLORS[chip][0] for chip in chips_for(amount)))

    async def touch(self, bet):
        way = ways_from(self.player.felt.scene, self.player.app.screen.betting.selected)[bet]
        await self.player.press(" ".join([*way, "enter"]))

    async def say(self, words):
        await self.player.say(words)

    async def press(self, key):
        await self.player.press(key)

    async def rack(self):
        await self.player.press("x")

    async def make(self, bet, amount, said=""):
        await self.take(amount)
        await self.touch("come" if said else bet)
        if said:
            await self.say(said)


class Mouse(Keys):
    async def take(self, amount):
        for chip in chips_for(amount):
            await self.player.click_text(f"{COLORS[chip][0]} {f'${chip // 100}':>4}▌")

    async def touch(self, bet):
        await self.player.click(bet)

    async def say(self, words):
        await self.player.click_text("/ talk")
        for word in re.findall(r"change only|take down|color up|odds on|[a-z]+|[$\d]", words):
            await self._click_in_talk(word)
        await self._click_in_talk("Enter")

    async def _click_in_talk(self, word):
        lines = self.player.text.splitlines()
        y = next(y for y in (len(lines) - 3, len(lines) - 2) if word in lines[y])
        await self.player.click((lines[y].index(word), y))

    async def press(self, key):
        if key == "space":
            await self.player.click_text("space continue")
        else:
            lines = self.player.text.splitlines()
            await self.player.click((re.search(rf" {key}(?= |$)", lines[-2]).end() - 1, len(lines) - 2))

    async def rack(self):
        await self.player.click(
            tuple(self.player.felt.region.offset + self.player.felt.scene.layout.rail.rack_region(3).offset)
        )


async def place_by_hand(hand, wagers):
    for bet, stake, _ in wagers:
        table = hand.player.game.table
        price = make_bet(bet, stake, table.rules).price - table.stake(bet)
        await hand.make(bet, price, f"{bet} to ${stake // 100}" * (SPOTS[bet].kind.handler == "dealer"))
