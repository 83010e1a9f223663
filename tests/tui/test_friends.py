import random
import re
import sys
from contextlib import closing

import pytest
from rich.cells import cell_len

from craps_tui.game.game import CrapsGame, Setup
from craps_tui.network.address import read_address
from craps_tui.network.games import new_hosted_game
from craps_tui.network.guest import Guest
from craps_tui.network.session import membership_of
from craps_tui.store.player_database import PlayerDatabase
from craps_tui.store.profile import Profile
from craps_tui.tui.app import TableApp
from craps_tui.tui.felt.canvas import SECOND_HALF, TextRun, fit_to_cells
from craps_tui.tui.screens.friends import JoinForm
from craps_tui.tui.widgets.drawn import CellRow
from tests import loopback
from tests.support import CRAPS, LONG, stakes
from tests.terminal import Terminal
from tests.tui.friends import guest_of, host_of, seated, started, until
from tests.tui.player import playing


def app_of(session):
    return TableApp(session.game, session=session)


async def shows(player, text):
    await until(lambda: text in player.text)


async def test_space_is_being_set_and_a_new_bet_takes_that_back():
    async with playing(app_of(host := host_of())) as player:
        bob = await seated(host, "Bob")
        await player.press("p space")
        await shows(player, "Waiting for Bob")
        await player.press("f")
        bob.call("roll")
        await shows(player, "Bob ready")
        assert player.game.counts.roll == 0
        await player.press("space")
        await until(lambda: bob.game.counts.roll == 1)
        assert bob.game.log[-1].throw == player.game.log[-1].throw


@pytest.mark.parametrize(("begun", "ended"), [("b", "4"), ("/ b u y space", "4 enter")])
async def test_a_friends_bet_and_a_roll_leave_a_half_typed_bet_alone(begun, ended):
    host = started(host_of(pace=0.05))
    async with playing(app_of(await guest_of(host, "Bob"))) as player:
        await shows(player, "You are at the table")
        await player.press(begun)
        for call in ("field 25", "say hello", "roll"):
            host.call(call)
        await shows(player, "Ann -$25")
        await player.press(ended)
        assert stakes(player.game) == {"buy-4": 20}


async def test_chat_and_names_stay_text_and_a_long_line_is_read_whole():
    async with playing(app_of(host := host_of()), (120, 40)) as player:
        await seated(host, "[/]`x`", f"say [red]{'luck ' * 30}[/] \x1b[2J end")
        await shows(player, "?[2J")
        assert ("[/]`x`: [red]luck" in player.text, player.text.count("luck")) == (True, 30)


async def test_the_rail_counts_the_seconds_down():
    async with playing(app_of(host := host_of(pace=600))) as player:
        await seated(host, "Bob")
        await player.press("space")
        await shows(player, "599s")


async def test_the_host_frees_a_place_from_the_menu():
    async with playing(app_of(host := host_of())) as player:
        bob = await seated(host, "Bob")
        await player.press("P")
        assert host.join_address in player.text
        await player.press("down down enter")
        await until(lambda: bob.is_closed)
        assert player.game.others == []


async def test_with_real_dice_the_host_types_the_faces_once_all_are_set():
    async with playing(app_of(host := host_of(real_dice=True))) as player:
        bob = await seated(host, "Bob")
        await player.press("3 3")
        assert ("Wait for Bob" in player.text, player.game.counts.roll) == (True, 0)
        bob.call("roll")
        await shows(player, "Bob ready")
        await player.press("3 3")
        await until(lambda: bob.game.table.point == 6)


async def test_a_table_is_opened_from_the_players_menu_as_a_new_game_and_the_name_is_remembered():
    with closing(PlayerDatabase()) as home:
        profile = Profile(home)
        async with playing(TableApp(alone := CrapsGame().run("pass 5"), profile)) as player:
            await player.press("P down enter A n n enter")
            await shows(player, "craps join 127.0.0.1:")
            bob = await seated(player.mode.session, "Bob")
            assert ([seat.name for seat in bob.game.others], stakes(player.game)) == (["Ann"], {})
            assert (stakes(alone), profile.preference("name")) == ({"pass": 5}, "Ann")
            await player.press("g enter")
            await until(lambda: bob.is_disconnected)
            await player.press("space")
            assert (player.game.counts.roll, membership_of(player.game)) == (1, None)


async def test_a_table_is_joined_from_the_players_menu_and_stepping_away_keeps_the_place():
    host = started(host_of())
    async with playing(CrapsGame()) as player:
        await player.press("P down down enter B o b down x enter")
        assert "isn't a table's address" in player.text
        await player.press("backspace")
        await player.paste(f"craps join {host.join_address}")
        await player.press("enter")
        await shows(player, "You are at the table")
        await player.press("p P end enter")
        await until(lambda: not host.game.others[0].friend.is_here)
        host.call("roll")
        await player.press("P enter enter")
        await until(lambda: player.app.play.betting.game.table.point == 6)
        assert len(host.game.others) == 1


@pytest.mark.parametrize("key", ["f", "space"])
async def test_the_screen_asks_before_a_shared_game_goes_on_alone(key):
    async with playing(game := new_hosted_game(CrapsGame, Setup())) as player:
        await player.press(f"{key} escape y")
        assert (membership_of(game) is not None, game.journal.length) == (True, 0)
        await player.press(key)
        assert "close your table for good" in player.text
        await player.press("y")
        assert (membership_of(game), game.journal.length) == (None, 1)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pty")
def test_two_terminals_show_each_others_chips(tmp_path):
    with Terminal([*CRAPS, "host", "--listen", "127.0.0.1", "--port", "0", "--name", "Ann"]) as host:
        host.wait_for("I'm ready")
        address = re.search(r"127\S+/\w{4}-\w{4}", host.output.decode())[0]
        with Terminal([*CRAPS, "join", address], CRAPS_HOME=str(tmp_path / "bob")) as guest:
            guest.wait_for("call you")
            guest.send("Bob\r")
            guest.wait_for("You are at the table")
            host.send("/pass 37\r")
            guest.send("/field 41\r")
            guest.wait_for("▐$37▌")
            host.wait_for("▐$41▌")
            for terminal in (host, guest):
                terminal.send("q")
                assert (terminal.wait_for_exit(), terminal.is_sane) == (0, True)
                assert not re.search(rb"Traceback|Warning|Exception", terminal.output)


async def test_a_table_opens_again_on_its_own_interface_and_at_its_own_pace(monkeypatch):
    asked = []
    async with playing(app_of(host_of(pace=7)), (120, 40)) as player:
        await player.press("P end enter")
        monkeypatch.setattr("socket.create_server", lambda at, **_: asked.append(at[0]) or loopback.create_server(at))
        await player.press("P enter A n n enter")
        await until(lambda: player.app.play.session.is_connected)
        assert (asked, player.app.play.session.room.pace) == (["127.0.0.1"], 7)


async def test_the_form_offers_who_can_connect_and_remembers_the_choice(monkeypatch):
    asked = []
    monkeypatch.setattr("socket.create_server", lambda at, **_: asked.append(at[0]) or loopback.create_server(at))
    async with playing(TableApp(CrapsGame(), Profile())) as player:
        await player.press("P down enter A n n down enter down enter up enter")
        await shows(player, "craps join")
        await player.press("P")
        assert "Only this computer can connect" in player.text
        await player.press("escape g enter P down enter")
        assert "This computer" in player.text
        await player.press("enter")
        await until(lambda: len(asked) == 2)
        assert asked == ["127.0.0.1"] * 2


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
async def test_a_guest_always_sees_what_dice_are_in_use(size):
    async with playing(app_of(await guest_of(started(host_of()), "Bob")), size) as player:
        await until(lambda: "host chose dice" in player.text.splitlines()[0].lower())


async def test_an_old_refusal_does_not_hide_a_lost_connection():
    host = started(host_of())
    async with playing(app_of(await guest_of(host, "Bob"))) as player:
        await shows(player, "You are at the table")
        await player.press("c")
        assert "until there's a point" in player.text
        host.close()
        await shows(player, "Not connected.")


async def test_chat_is_whole_and_can_be_read_after_it_has_scrolled_away():
    async with playing(app_of(host := host_of())) as player:
        bob = await seated(host, "Bob")
        await player.say("say nice; hard eight #1")
        bob.close()
        await shows(player, "Bob is away")
        await player.press("space " * 8)
        assert ("hard eight" in player.text, stakes(player.game)) == (False, {})
        await player.press("P down enter")
        assert "Ann: nice; hard eight #1" in player.text


async def test_a_guest_leaves_from_the_menu():
    host = started(host_of())
    async with playing(app_of(await guest_of(host, "Bob"))) as player:
        await shows(player, "You are at the table")
        await player.press("P end up enter space")
        await until(lambda: not host.game.others)
        assert (player.game.counts.roll, host.roll) == (1, 0)


async def test_a_guest_with_different_rolls_is_offered_a_new_game():
    host = started(host_of())
    guest = await guest_of(host, "Bob")
    guest.game.run("roll 2 2")
    session = Guest(guest.game, "Bob", read_address(host.join_address))
    async with playing(app_of(session)) as player:
        await shows(player, "Join with a new game")
        await player.press("enter B o b enter")
        await shows(player, "You are at the table")
        assert (player.app.play.betting.game.counts.roll, guest.game.counts.roll) == (0, 1)


@pytest.mark.long_run
@pytest.mark.parametrize("role", ["host", "guest", "alone"])
async def test_random_keys_in_the_friends_menu_and_forms_raise_nothing(role):
    chance, host = random.Random(role), host_of()
    keys = [
        *["down", "enter", "P"] * 4,
        "up",
        "end",
        "escape",
        "escape",
        "right",
        "tab",
        "space",
        "y",
        "f",
        "backspace",
    ]
    session = host if role == "host" else await guest_of(started(host), "Bob")
    profile = Profile()
    profile.save_preference("name", "Cy")
    app = TableApp(CrapsGame(), profile) if role == "alone" else TableApp(session.game, profile, session=session)
    async with playing(app) as player:
        await seated(host, "Di", "say hello")
        app.exit = lambda: None  # these keys can choose Quit in the main menu
        for _ in range(2000 if LONG else 25):
            # The only address that can reach the form is this one, on loopback.
            if isinstance(app.screen, JoinForm):
                app.screen.questions["address"].field.value = host.join_address
                await player.press(chance.choice(["enter", "escape", "tab"]))
            else:
                await player.press(chance.choice(keys))
        del app.exit
        assert app.is_running
    host.close()


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
async def test_the_rail_shows_everyones_net_and_wide_names(size):
    async with playing(app_of(host := host_of(real_dice=True)), size) as player:
        tanaka = await seated(host, "田中", "field 25", "roll")
        await shows(player, "ready")
        await player.say("field 10; roll 3 4")
        await shows(player, "田中 -$25")
        [rail] = [line for line in player.text.splitlines() if "田中 -$25" in line and "●" in line]
        assert "You -$10 " in rail
        assert {cell_len(strip.text) for strip in player.felt.render_lines(player.felt.size.region)} == {size[0]}
        tanaka.close()


@pytest.mark.parametrize(("covered", "shown"), [(0, "x 中 "), (1, " x中 "), (2, "田x  "), (4, "田中x")])
def test_a_chip_over_half_of_a_wide_character_moves_nothing(covered, shown):
    row = CellRow.blank(5).with_text_runs([TextRun(0, 0, fit_to_cells("田中", 5)), TextRun(covered, 0, "x")])
    assert "".join(row.glyphs).replace(SECOND_HALF, "") == shown
