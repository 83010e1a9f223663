"""The review's "All games" tab with 300 saved games, in a real pty."""

import os
import tempfile
import time
from contextlib import closing
from unittest.mock import patch

from benchmarks.result import CRAPS, against, turn_by_turn
from benchmarks.review import BETS, LEFT, RIGHT, SIZE, until_shown
from benchmarks.table import BARE, launch, open_terminal
from craps_tui.game.dice_source import DiceSource
from craps_tui.game.game import Setup
from craps_tui.store.player_database import PlayerDatabase

GAMES, ROLLS, TURNS = 300, 200, 7


def save_games():
    with closing(PlayerDatabase(sync_each_roll=False)) as home:
        for seed in range(GAMES):
            game, _ = home.open_game(None, lambda seed=seed: Setup(bankroll=10**8, dice=DiceSource(seed)), new=True)
            for _ in range(ROLLS):
                game.run(BETS if game.table.point else "pass to $10", "roll")
            game.journal.close()


def review(table):
    until_shown(table, "s", b"would save")
    time.sleep(0.3)


def slowest_key_while_adding_up():
    """Switch tabs while the games are first being read, and return the longest wait for the screen to answer."""
    with open_terminal([CRAPS], SIZE)[0] as table:
        review(table)
        waits = [until_shown(table, LEFT, b"Adding up")]
        while True:
            waits.append(until_shown(table, RIGHT, b"would save"))
            start, seen = time.perf_counter(), b""
            table.send(LEFT)
            while b"Adding up" not in seen and b"Most rolls" not in seen:
                seen += (data := table.read(60))
                assert data, seen
            if b"Most rolls" in seen:
                return max(waits)
            waits.append(time.perf_counter() - start)
            time.sleep(0.3)


def open_the_tab():
    with open_terminal([CRAPS], SIZE)[0] as table:
        review(table)
        return until_shown(table, LEFT, b"Most rolls")


def measure():
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, CRAPS_HOME=folder):
        save_games()
        yield against(
            "slowest key while 300 games are first read", slowest_key_while_adding_up(), launch(BARE, SIZE), 2
        )
        turns = [(open_the_tab(), launch(BARE, SIZE)) for _ in range(TURNS)]
        yield turn_by_turn("All games, cached, against the bare launch", turns, 2)
