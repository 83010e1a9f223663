import re
from contextlib import closing

import pytest
from textual import events

from craps_tui.game.game import Setup
from craps_tui.store.player_database import PlayerDatabase
from craps_tui.store.profile import Profile
from craps_tui.tui.app import TableApp
from craps_tui.tui.widgets.roll_log import draw_roll_line
from craps_tui.tui.widgets.text import TextBlock
from tests.support import play, stakes
from tests.tui.player import SIZES, playing


async def test_a_key_ends_the_throw_and_is_then_obeyed(monkeypatch):
    monkeypatch.setattr("craps_tui.tui.widgets.table_view.monotonic", lambda: 0)
    game = play("field 10")
    game.dice = game.dice._replace(recorded=bytes([0]))  # 1-1
    async with playing(game) as player:
        player.app.animation_level = "full"
        await player.press("space")
        assert ("Rack $990" in player.text, "1+1" in player.text) == (True, False)
        await player.press("p")
        assert ("Rack $1,005" in player.text, "1+1" in player.text) == (True, True)


async def test_the_speed_is_remembered_and_off_shows_a_roll_at_once(monkeypatch):
    monkeypatch.setattr("craps_tui.tui.widgets.table_view.monotonic", lambda: 0)
    with closing(PlayerDatabase()) as home:
        async with playing(TableApp(play(), Profile(home))) as player:
            await player.press("m m")
        async with playing(TableApp(play(), Profile(home))) as player:
            player.app.animation_level = "full"
            await player.press("space")
            assert "Rolls are listed here" not in player.text


async def test_a_seven_out_has_its_moment_until_the_next_bet():
    async with playing(play("pass 10; roll 2 2; roll 1 3; roll 3 3; odds 25; roll 3 4"), (120, 40)) as player:
        assert all(words in player.text for words in ("4 rolls, 1 point made", "-$25 this hand"))
        assert "Shooter 1: 4 rolls, 1 point, -$25" in player.text
        await player.press("p")
        assert "this hand" not in player.text


async def test_a_result_stays_until_the_next_roll():
    async with playing(play("roll 2 2; place 6 $12; roll 1 5")) as player:
        await player.press("p f")
        assert "+$14" in "".join(player.text.splitlines()[:18])
        await player.say("roll 6 6")
        assert "+$14" not in "".join(player.text.splitlines()[:18])


@pytest.mark.parametrize("size", SIZES.values())
async def test_a_win_leads_its_line_of_the_log(size):
    async with playing(play("all tall 1; make em all 1; hard 8 $5; any 7 $50; roll 4 4"), size) as player:
        [line] = [line for line in player.text.splitlines() if "4+4" in line]
        assert "Hard 8 +$45" in line


async def test_choosing_a_line_of_the_log_shows_every_bet_that_it_settled():
    async with playing(play("roll 2 2; $32 across; roll 3 4; roll 1 1")) as player:
        await player.click_text("Seven out")
        assert all(f"Place {n} loses" in player.text for n in (4, 5, 6, 8, 9, 10))
        await player.press("escape j left left")
        assert "The point is 4." in player.text


async def test_the_next_rolls_figures_are_rounded_and_not_cut():
    async with playing(play("pass 10; roll 2 2; place 6 and 8 for $990", bankroll=5000), (120, 40)) as player:
        assert "-1990" in player.text
        await player.say("rebuy $9000; place 6 and 8 to $4980; field 40")
        assert " -10k" in player.text  # $10,010


@pytest.mark.parametrize(
    ("size", "lines"), [((80, 23), 3), ((80, 24), 4), ((120, 40), 9), ((190, 52), 9), ((190, 62), 19)]
)
async def test_the_log_has_room_and_gets_what_the_felt_cannot_use(size, lines):
    async with playing(play("roll 1 1; " * 30), size) as player:
        assert player.text.count("1+1") == lines


@pytest.mark.parametrize(("size", "is_shown"), [((110, 29), True), ((109, 40), False), ((120, 28), False)])
async def test_the_next_roll_is_on_show_where_there_is_room_and_on_a_key_elsewhere(size, is_shown):
    async with playing(play(), size) as player:
        assert "NEXT ROLL" not in player.text
        await player.press("p")
        assert ("NEXT ROLL" in player.text) == is_shown
        await player.press("n")
        assert "NEXT ROLL" in player.text
        await player.press("n")
        assert ("NEXT ROLL" in player.text) == is_shown


async def test_the_table_follows_a_resize_and_says_when_it_is_too_small():
    async with playing(play("pass 10; roll 2 2")) as player:
        small = player.text
        await player.resize(120, 40)
        assert "SMALL" in player.text
        await player.resize(60, 20)
        await player.press("6")
        assert ("needs 80×23" in player.text, stakes(player.game)) == (True, {"pass": 10})
        await player.resize(80, 24)
        assert player.text == small


async def test_an_empty_rack_offers_a_rebuy():
    async with playing(play("pass 20; roll 1 1", bankroll=20)) as player:
        assert "Shift+R to buy $20 more" in player.text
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


async def test_this_hand_shows_its_totals_and_its_net():
    async with playing(play("roll 2 2; roll 3 4; pass 5; roll 5 6; roll 4 4; roll 2 3"), (120, 40)) as player:
        assert re.search(r"This hand 11 \[8\] 5 +\+\$5 ", player.text)
        await player.say("roll 6 6; " * 6)
        assert ("This hand 12 12 12 12 12 " in player.text, "9 rolls, 0 points" in player.text) == (True, True)


async def test_the_coach_can_be_turned_off():
    async with playing(play("roll 2 2")) as player:
        await player.say("big 6")
        assert "Coach" in player.text
        await player.press("k")
        await player.say("buy 8")
        assert "Coach" not in player.text


async def test_autoplay_steps_and_is_taken_over():
    async with playing(play()) as player:
        await player.press("A down enter space")
        assert (stakes(player.game), player.game.counts.roll) == ({"pass": 5}, 0)
        await player.press("space")
        assert player.game.counts.roll == 1
        await player.press("f")
        assert "field" in stakes(player.game)
        assert "takes over" not in player.text


async def test_a_paste_takes_over_from_autoplay():
    async with playing(play()) as player:
        await player.press("A down enter")
        player.app.post_message(events.Paste("field 5"))
        await player.press("enter")
        assert (stakes(player.game), "takes over" in player.text) == ({"field": 5}, False)


async def test_autoplay_runs_until_the_rack_is_short(monkeypatch):
    monkeypatch.setattr("craps_tui.tui.screens.table.STEP_SECONDS", 0.001)
    game = play(bankroll=10)
    game.dice = game.dice._replace(recorded=bytes(5))  # aces
    async with playing(game) as player:
        await player.press("A down enter enter")
        for _ in range(200):
            await player.pilot.pause(0.01)
            if "rebuy with R" in player.text:
                break
        assert (game.counts.roll, game.table.rack) == (2, 0)


async def test_a_new_game_at_another_table_keeps_the_old_one_and_preferences_are_remembered(craps):
    with closing(PlayerDatabase()) as home:
        game, _ = home.open_game(None, Setup)
        async with playing(TableApp(game, Profile(home))) as player:
            await player.press("C down enter p + k g c r a p l e s s enter")
            assert player.game.table.rules.crapless
            player.game.journal.close()
        assert [(game["table"], game["rack"]) for game in craps("games", "--json").lines[0]] == [
            ("Crapless", 1000),
            ("Standard", 995),
        ]
        async with playing(TableApp(play("roll 2 2"), Profile(home))) as player:
            await player.press("f b 6")
            assert (stakes(player.game)["field"], player.app.theme) == (25, "midnight")
            assert "Coach" not in player.text


async def test_a_game_that_is_not_being_saved_is_marked(home):
    home.write_text("a file, where the folder should be")
    async with playing(PlayerDatabase().open_game(None, Setup)[0]) as player:
        await player.press("p")
        assert ("NOT SAVED" in player.text, stakes(player.game)) == (True, {"pass": 5})


async def test_a_page_grows_when_its_text_arrives_between_two_layouts():
    async with playing(play()) as player:
        await player.press("s")
        screen = player.app.screen
        passage = screen.query(TextBlock).first()
        passage.update("short")
        passage.parent._clear_arrangement_cache()
        screen._refresh_layout()
        passage.update("first\nsecond\nthird")
        await player.settle()
        assert "third" in player.text


async def test_a_hardway_shows_its_win_at_the_smallest_size():
    async with playing(play("hard 8 $5; roll 4 4")) as player:
        assert "+$45" in "".join(player.text.splitlines()[:18])


def test_the_log_never_cuts_an_amount():
    roll = play("roll 3 3; put 8 $2500; odds 8 max; field 5", bankroll=50_000).call("roll 4 4")
    for width in range(40, 90):
        amounts = re.findall(r"[-+]\$?[\d,.]+k?", " ".join(mark.text for mark in draw_roll_line(roll, width)[2:]))
        assert {amount.replace("$", "").replace(",", "") for amount in amounts} <= {"+15000", "+2500", "-5", "+17495"}


async def test_the_crew_thanks_you_for_a_bet_and_for_its_win():
    async with playing(play("pass 10; roll 2 2; place 6 $12"), (120, 40)) as player:
        await player.say("two way hard six")
        assert "$1 on Hard 6 for the crew. Thank you!" in player.text
        await player.say("roll 3 3")
        assert "The crew's Hard 6 bet wins them $9. Thank you!" in player.text
        await player.say("yo for the boys; roll 1 2")
        assert "crew's Yo lost" in player.text
