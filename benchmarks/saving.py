"""The cost of syncing each roll to disk. Set TMPDIR to measure another disk."""

import os
import time
from contextlib import closing
from functools import partial
from pathlib import Path

from benchmarks.result import turn_by_turn
from benchmarks.table import TWENTY_BETS
from craps_tui.game.dice_source import DiceSource
from craps_tui.game.game import Setup
from craps_tui.store.player_database import PlayerDatabase

ROLLS = 1000
SETUP = Setup(bankroll=10**10, dice=DiceSource(1))


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def roll(game):
    game.call(TWENTY_BETS)
    return seconds(partial(game.call, "roll"))


def sync_a_page(file):
    file.write(bytes(4096))
    os.fsync(file.fileno())


def measure():
    with (
        closing(PlayerDatabase()) as table,
        closing(PlayerDatabase(sync_each_roll=False)) as script,
        (Path(os.environ["CRAPS_HOME"]) / "pages").open("wb", buffering=0) as file,
    ):
        synced, unsynced = table.open_game("synced", lambda: SETUP)[0], script.open_game("unsynced", lambda: SETUP)[0]
        turns = [(roll(synced), roll(unsynced), seconds(partial(sync_a_page, file))) for _ in range(ROLLS)]
    yield turn_by_turn("a synced roll, against an unsynced one", [turn[:2] for turn in turns], 2)
    added = [(with_sync - without, bare) for with_sync, without, bare in turns]
    yield turn_by_turn("what syncing adds, against one bare fsync", added, 2)
