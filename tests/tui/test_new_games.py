"""Moving from one game to another: what is kept, and what is said on quitting."""

import sqlite3
import sys
from contextlib import closing

import pytest

from craps_tui.game.game import Setup
from craps_tui.network.games import new_hosted_game
from craps_tui.network.session import Session
from craps_tui.store.player_database import PlayerDatabase
from craps_tui.store.profile import Profile
from craps_tui.tui.app import TableApp
from tests.network.company import until
from tests.support import CRAPS
from tests.terminal import Terminal
from tests.tui.player import playing


def saved_tables(craps):
    return [game["table"] for game in craps("games", "--json").lines[0]]


async def test_trying_tables_leaves_only_the_last(craps):
    with closing(PlayerDatabase()) as home:
        async with playing(TableApp(home.open_game(None, Setup)[0], Profile(home))) as player:
            await player.press("g")
            assert "it won't be kept" in player.text
            await player.press("c r a p l e s s enter")
            for name in "AB":
                await player.press(f"g down enter {name} enter")
    assert saved_tables(craps) == ["B"]


@pytest.mark.parametrize("why", ["named", "resumed", "shared", "once shared", "bet", "bet undone", "rolled"])
async def test_any_other_game_is_kept(craps, why):
    if why == "resumed":
        with closing(PlayerDatabase()) as earlier:
            earlier.open_game(None, Setup)
    with closing(PlayerDatabase()) as home:
        profile = Profile(home)
        if "shared" in why:
            game = new_hosted_game(profile.new_game, Setup())
        else:
            game = home.open_game("game 1" if why == "named" else None, Setup)[0]
        if why == "once shared":
            Session(game).leave()
        game.run({"bet": "pass 10", "bet undone": "pass 10; undo", "rolled": "roll"}.get(why, ""))
        async with playing(TableApp(game, profile)) as player:
            await player.press("g")
            assert "Your current game stays saved" in player.text
            await player.press("c r a p l e s s enter")
    assert saved_tables(craps) == ["Crapless", "Standard"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pty")
@pytest.mark.parametrize(
    ("flags", "names"),
    [([], ['"game 1"', '"game 2"']), (["--no-save"], ["Game 1 (Standard)", "Game 2 (Standard)"])],
    ids=["saved", "not saved"],
)
def test_quitting_gives_each_games_own_result(flags, names):
    with Terminal([*CRAPS, *flags]) as terminal:
        terminal.send("/pass 10; roll 3 4\rg\r/field 5; roll 3 3; roll 2 3\rg\rq")
        assert terminal.wait_for_exit() == 0
        said = terminal.output.rpartition(b"\x1b[?1049l")[2].decode()
    assert said.count(", net ") == 2
    assert f"{names[0]}: 1 roll, net +$10." in said
    assert f"{names[1]}: 2 rolls, net -$5." in said


async def test_an_idle_table_saves_its_backlog_when_a_lock_is_gone(craps, home):
    with closing(PlayerDatabase()) as opened:
        game, _ = opened.open_game("g", Setup)
        opened.run_with_repair(lambda db: db.execute("PRAGMA busy_timeout = 1"))
        async with playing(TableApp(game, Profile(opened))) as player:
            with closing(sqlite3.connect(home / "craps.db")) as other:
                other.execute("BEGIN IMMEDIATE")
                await player.press("p")
                assert "NOT SAVED" in player.text
            await until(lambda: "NOT SAVED" not in player.text)
        assert craps("games", "--json").lines[0][0]["rack"] == 995
