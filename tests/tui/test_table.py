from contextlib import closing

import pytest
from textual import events

from craps_tui.play.game import Setup
from craps_tui.rules.amounts import most_stake
from craps_tui.rules.catalogue import offered
from craps_tui.rules.table import Table
from craps_tui.store.home import Home
from craps_tui.store.profile import Profile
from craps_tui.tui.app import CrapsApp
from craps_tui.tui.felt.chips import Stack, berth_marks, shared_marks
from craps_tui.tui.felt.layouts import main_plan
from craps_tui.tui.felt.more_bets import more_bets_plan
from craps_tui.tui.marks import squeezed
from craps_tui.tui.show import frames
from craps_tui.tui.widgets.passage import Passage
from tests.support import play, rules_of, stakes
from tests.tui.player import playing


async def test_a_key_ends_the_tumble_and_is_then_obeyed(monkeypatch):
    monkeypatch.setattr("craps_tui.tui.screens.felt.FRAME_SECONDS", 60)
    game = play("field 10")
    game.dice = game.dice._replace(recorded=bytes([0]))  # 1-1
    async with playing(game) as player:
        player.app.animation_level = "full"
        await player.press("space")
        assert "Rack $990" in player.text
        await player.press("p")
        assert "Rack $1,005" in player.text


def test_chips_travel_after_the_tumble():
    game = play("roll 2 2; come 10")
    before, roll = game.table, game.call("roll 4 5")
    show = list(frames(before, roll, tumble=True))
    progress = [frame.flights[0].progress for frame in show if frame.flights]
    assert (show[0].before, show[-1].flights[0].destination) == (before, "come-9")
    assert len(set(progress)) > 5
    assert progress == sorted(progress)


async def test_the_table_follows_a_resize_and_says_when_it_is_too_small():
    async with playing(play("pass 10; roll 2 2")) as player:
        small = player.text
        await player.resize(120, 40)
        assert "HARDWAYS" in player.text
        await player.resize(60, 20)
        await player.press("6")
        assert ("needs 80×24" in player.text, stakes(player.game)) == (True, {"pass": 10})
        await player.resize(80, 24)
        assert player.text == small


async def test_an_empty_rack_offers_a_rebuy():
    async with playing(play("pass 20; roll 1 1", bankroll=20)) as player:
        assert "R rebuys for $20" in player.text
        await player.press("R p")
        assert stakes(player.game) == {"pass": 5}


async def test_when_the_recorded_dice_run_out_the_table_offers_to_go_on():
    game = play()
    game.dice = game.dice._replace(recorded=bytes([0]))
    async with playing(game) as player:
        await player.press("space space")
        assert ("run out" in player.text, game.counts.roll) == (True, 1)
        await player.press("y space")
        assert game.counts.roll == 3


async def test_the_log_scrolls():
    async with playing(play("roll 6 6; " + "roll 1 1; " * 6)) as player:
        assert "6+6" not in player.text
        await player.press("pageup")
        assert "6+6" in player.text


async def test_a_large_table_lists_the_shooters_totals():
    async with playing(play("roll 2 2; roll 3 4; roll 5 6; roll 4 4; roll 2 3"), (120, 40)) as player:
        assert "\n 11 [8] 5 " in player.text
        await player.say("roll 6 6; " * 6)
        assert "\n 5 12 12 12 12 12 12 " in player.text


@pytest.mark.parametrize("no_colour", ["1", ""])
async def test_without_colour_a_chip_is_reversed(monkeypatch, no_colour):
    monkeypatch.setenv("NO_COLOR", no_colour)
    async with playing(play("pass 10")) as player:
        y, line = next((y, line) for y, line in enumerate(player.text.splitlines()) if "PASS LINE" in line)
        assert bool(player.app.screen.get_style_at(line.index("$10"), y).reverse) == bool(no_colour)


async def test_the_coach_can_be_turned_off():
    async with playing(play("roll 2 2")) as player:
        await player.say("big 6")
        assert "Coach" in player.text
        await player.press("k")
        await player.say("buy 8")
        assert "Coach" not in player.text


async def test_autoplay_steps_and_is_taken_over():
    async with playing(play()) as player:
        await player.press("A enter space")
        assert (stakes(player.game), player.game.counts.roll) == ({"pass": 5}, 0)
        await player.press("space")
        assert player.game.counts.roll == 1
        await player.press("f")
        assert "field" in stakes(player.game)
        assert "takes over" not in player.text


async def test_a_paste_takes_over_from_autoplay():
    async with playing(play()) as player:
        await player.press("A enter")
        player.app.post_message(events.Paste("field 5"))
        await player.press("enter")
        assert (stakes(player.game), "takes over" in player.text) == ({"field": 5}, False)


async def test_autoplay_runs_until_the_rack_is_short(monkeypatch):
    monkeypatch.setattr("craps_tui.tui.autoplay.STEP_SECONDS", 0.001)
    game = play(bankroll=10)
    game.dice = game.dice._replace(recorded=bytes(5))  # aces
    async with playing(game) as player:
        await player.press("A enter enter")
        for _ in range(200):
            await player.pilot.pause(0.01)
            if "rebuy with R" in player.text:
                break
        assert (game.counts.roll, game.table.rack) == (2, 0)


async def test_a_new_game_at_another_table_keeps_the_old_one_and_preferences_are_remembered(craps):
    with closing(Home()) as home:
        game, _ = home.open_game(None, Setup)
        async with playing(CrapsApp(game, Profile(home))) as player:
            await player.press("C down enter p + k g down down down enter")
            assert player.game.table.rules.crapless
            player.game.journal.close()
        assert [(game["table"], game["rack"]) for game in craps("games", "--json").lines[0]] == [
            ("Crapless", 1000),
            ("Standard", 995),
        ]
        async with playing(CrapsApp(play("roll 2 2"), Profile(home))) as player:
            await player.press("f b 6")
            assert (stakes(player.game)["field"], player.app.theme) == (25, "midnight")
            assert "Coach" not in player.text


async def test_a_game_that_is_not_being_saved_is_marked(home):
    home.write_text("a file, where the folder should be")
    async with playing(Home().open_game(None, Setup)[0]) as player:
        await player.press("p")
        assert ("NOT SAVED" in player.text, stakes(player.game)) == (True, {"pass": 5})


@pytest.mark.parametrize("size", [(80, 16), (120, 27)])
@pytest.mark.parametrize("rules", ["", "odds=100x", "game=crapless odds=100x", "maximum=1000000000"])
def test_the_largest_legal_amounts_fit_their_spots(size, rules):
    rules = rules_of(rules)
    table = Table(rules)
    berths = main_plan(*size, rules).berths | more_bets_plan(*size, rules).berths
    for spot in offered(rules):
        stake = min(rules.maximum * 200, 10**11) if spot.flat else most_stake(table, spot.id)
        for standing in ("", "off", "working") if spot.kind.can_be_called_off else ("",):
            berth, stack = berths[spot.id], Stack(stake, standing, result=stake * 2)
            marks = (
                shared_marks(berth, Stack(rules.maximum), stack)
                if berth.look == "shared"
                else berth_marks(berth, stack, True)
            )
            chips = [mark for mark in marks if mark.ink.startswith("chip")]
            assert chips, spot.id
            assert all(berth.slot.x <= m.x and m.x + len(m.text) <= berth.slot.right for m in chips), (spot.id, chips)
            assert not standing or any(mark.ink == "tag" for mark in marks), spot.id


@pytest.mark.parametrize("height", range(16, 36, 3))
def test_at_any_height_the_bets_of_one_kind_are_drawn_alike(height):
    rules = rules_of("")
    centre = [main_plan(100, height, rules).berths[bet] for bet in ("hard-6", "hard-8", "any-7", "two", "yo", "horn")]
    hops = [berth for bet, berth in more_bets_plan(100, height, rules).berths.items() if bet.startswith("hop")]
    assert len({berth.look for berth in centre}) == len({berth.look for berth in hops}) == 1


def test_an_amount_loses_digits_only_when_it_must():
    assert [squeezed(125_000, width) for width in (6, 5, 4, 3)] == ["$1,250", "$1250", "1250", "1k"]
    assert squeezed(10**11, 3) == "$1B"


async def test_a_page_grows_when_its_text_arrives_between_two_layouts():
    async with playing(play()) as player:
        await player.press("?")
        screen = player.app.screen
        passage = screen.query_one(Passage)
        passage.update("short")
        passage.parent._clear_arrangement_cache()
        screen._refresh_layout()
        passage.update("first\nsecond\nthird")
        await player.settle()
        assert "third" in player.text
