"""Menus and pages, and what the mouse can and cannot do through them."""

import pytest
from textual import events

from craps_tui import CrapsApp, new_game
from craps_tui.tui.screens.table import TableScreen
from tests.support import play, stakes
from tests.tui.player import Player, playing


def send_clicks(player, where, times=1):
    for _ in range(times):
        player.mouse(events.MouseDown, where, 1)
        player.mouse(events.MouseUp, where, 1)


@pytest.mark.parametrize("is_one_read", [False, True])
@pytest.mark.parametrize(
    ("keys", "row", "bets", "others"),
    [("P", "pass-odds", {}, 1), ("A", "pass-odds", {}, 0), ("ctrl+p", "Field", {"field": 5}, 0)],
)
async def test_a_double_click_on_a_row_chooses_it_once(keys, row, bets, others, is_one_read, monkeypatch):
    monkeypatch.setattr("craps_tui.tui.input.mouse._DOUBLE_CLICK_SECONDS", 60)  # however slow the machine
    async with playing(play(), (120, 40)) as player:
        await player.press(keys)
        x, y = player.find(row)
        send_clicks(player, (x + 20, y), 2 if is_one_read else 1)
        await player.settle()
        send_clicks(player, (x + 20, y), 0 if is_one_read else 1)
        await player.settle()
        assert (stakes(player.game), len(player.game.others), player.game.counts.roll) == (bets, others, 0)
        assert ("lets you take over" in player.text) == (keys == "A")


@pytest.mark.parametrize("keys", ["C", "?"])
async def test_a_click_outside_a_dialog_only_closes_it(keys):
    async with playing(play(), (190, 52)) as player:
        arm = tuple(player.felt.region.offset + player.felt.scene.layout.zones["pass"].regions[0].offset)
        await player.press(keys)
        await player.click(arm)
        assert (isinstance(player.app.screen, TableScreen), stakes(player.game)) == (True, {})
        await player.press("f")
        await player.click(arm)
        assert stakes(player.game) == {"field": 5, "pass": 5}


async def test_clicks_and_keys_in_one_read_keep_their_order():
    async with playing(play()) as player:
        send_clicks(player, player.spot("field"))
        player.send("u", "p")
        send_clicks(player, player.find("space roll"))
        await player.press("6")
        calls = [entry.call.split()[0] for entry in player.game.journal.entries()]
        assert calls == ["field", "undo", "pass", "roll", "place-6"]


async def test_keys_that_are_sent_as_the_app_starts_are_obeyed():
    app = CrapsApp(game := new_game(), animate=False)

    async def run_before(pilot):
        Player(pilot).send("p", "up", "enter")
        await pilot.press("f")
        app.exit()

    await app.run_async(headless=True, auto_pilot=run_before, size=(80, 24))
    assert ([bet.id for bet in game.table.bets], app.return_code) == (["pass", "dont-pass", "field"], 0)


async def test_a_long_menu_is_filtered_by_typing_and_a_short_one_is_as_tall_as_its_rows():
    async with playing(play(), (120, 40)) as player:
        await player.press("C")
        assert player.app.screen.frame.size.height == 2 + 4  # what it is about, a gap, and the themes
        await player.press("q P")
        await player.type("[/] molly")
        assert "Nothing matches" in player.text
        await player.press("enter home ctrl+u")
        await player.type("point MOLLY")
        await player.press("enter")
        assert [seat.name for seat in player.game.others] == ["three-point-molly"]


async def test_help_opens_on_how_to_play_until_the_first_roll():
    async with playing(play()) as player:
        await player.press("?")
        assert ("Roll for the point" in player.text, "Take a bet down" in player.text) == (True, False)
        await player.press("? space ?")
        assert ("Roll for the point" in player.text, "Take a bet down" in player.text) == (False, True)


async def test_tabs_are_turned_by_key_and_by_mouse():
    async with playing(play("field 5; roll 2 2; roll 3 4")) as player:
        await player.press("s shift+tab shift+tab")
        assert "Fair dice" in player.text
        await player.click_text("Bets")
        assert "Total bet" in player.text
        await player.press("left")
        assert "Past shooters" in player.text


async def test_the_call_bars_preview_uses_up_no_roll():
    expected = play("roll; roll; roll").log
    async with playing(play()) as player:
        await player.type("/field 5; roll")
        assert "field $5; roll" in player.text
        await player.press("escape space space space")
        assert [roll.throw for roll in player.game.log] == [roll.throw for roll in expected]
