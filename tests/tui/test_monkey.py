"""Random keys, clicks, wheel, pastes and resizes. MONKEY_EVENTS and MONKEY_SEED set a longer or another run."""

import os
import random
from collections import Counter

import pytest
from textual import events

from craps_tui.rules.events import net_profit_of
from craps_tui.tui.input.keymap import TABLE_KEYS
from craps_tui.tui.screens.main_menu import MainMenu
from craps_tui.tui.screens.table import TableScreen
from craps_tui.tui.short_amounts import shorten_amount
from craps_tui.tui.widgets.drawn import CanvasWidget
from tests.support import play
from tests.tui.player import playing

EVENTS = int(os.environ.get("MONKEY_EVENTS", "150"))
KEYS = [
    *(key for each in TABLE_KEYS for key in each.key.split(",")),
    "left_shift",
    *"aySé[`g1",
    "home",
    "end",
    "ctrl+p",
    "ctrl+u",
    "f5",
]
KEYS += ["space"] * 8 + ["escape"] * 3 + ["enter", "down", "down", "T"]
PASTES = [
    "pass 10; odds max",
    "$32 across\npress 6",
    "[/] \x1b[2J 骰子",
    "fire 1",
    "horn high yo",
    "35",
    "change only",
    "colour up",
    "x" * 30_000,
]


async def act(player, chance):
    app, draw = player.app, chance.random()
    where = chance.randrange(app.size.width), chance.randrange(app.size.height)
    if draw < 0.78:
        player.send(chance.choice(KEYS))
        if chance.random() < 0.3:
            await player.pilot.pause(0)
    elif draw < 0.81:
        await player.drag(where, (chance.randrange(app.size.width), chance.randrange(app.size.height)))
    elif draw < 0.90:
        await player.click(where, chance.choice([1, 1, 2, 3]))
    elif draw < 0.97:
        player.mouse(chance.choice([events.MouseMove, events.MouseScrollUp, events.MouseScrollDown]), where)
    elif draw < 0.99:
        app.post_message(events.Paste(chance.choice(PASTES)))
    else:
        least = (20, 5) if chance.random() < 0.25 else (80, 24)
        await player.resize(chance.randint(least[0], 300), chance.randint(least[1], 100))


async def check_screen(player):
    screen = player.app.screen
    if not isinstance(screen, TableScreen) or screen.is_too_small:
        return
    screen.view.stop()
    await player.settle()
    shown, table, felt = player.text, screen.betting.table, screen.mode.view().felt
    assert (f"Rack {shorten_amount((felt.by_hand or table).rack, 14)}" in shown) == felt.shows_rack_total
    assert (" ON " if table.point else "OFF") in shown or screen.betting.more_bets or felt.shows_whole_table
    assert player.felt.view.table == table
    for widget in screen.query(CanvasWidget):
        widget.repaint()
        widget.notify_style_update()
        widget.refresh()
    assert player.text == shown, "painting only what changed has left something stale"


@pytest.mark.long_run
async def test_monkey():
    chance, seen, games = random.Random(os.environ.get("MONKEY_SEED", "1")), Counter(), set()
    async with playing(play()) as player:
        table = player.app.screen
        player.app.exit = lambda *args, **how: seen.update(["quit"])
        for count in range(EVENTS):
            await act(player, chance)
            seen[type(getattr(player.app.screen, "mode", player.app.screen)).__name__] += 1
            games.add(table.betting.game)
            if count % 50 == 0:
                player.app.animation_level = chance.choice(["none", "full"])
                await player.settle()
                await check_screen(player)
        await player.resize(80, 24)
        for _ in range(8):
            await player.press("escape")
        if isinstance(player.app.screen, MainMenu):  # which escape opens, once there is nothing left to leave
            await player.press("escape")
        assert player.app.screen is table, "a screen could not be left"
        player.app.animation_level = "none"
        await check_screen(player)
        del player.app.exit
    for game in games:
        assert game.table.net == sum(net_profit_of(entry.events) for entry in game.journal.entries())
        assert game.table.rack >= 0
    print(dict(seen))
    assert len(seen) >= 3
