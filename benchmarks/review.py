"""The review and the replay, in a real pty, and a long game's review beside its statistics."""

import time
from contextlib import closing
from statistics import median

from benchmarks.result import CRAPS, against, timed, turn_by_turn
from benchmarks.table import BARE, in_turns, launch, open_terminal, press
from craps_tui.game.dice_source import DiceSource
from craps_tui.game.game import Setup
from craps_tui.store.player_database import PlayerDatabase

SIZE, TURNS = (120, 40), 11
BETS = "big-6 to $12 + place-8 to $10 + hard-4 to $1"
LEFT, RIGHT = "\x1b[D", "\x1b[C"


def saved_game(rolls):
    """A line bet, two mistakes and a hardway."""
    with closing(PlayerDatabase(sync_each_roll=False)) as home:
        game, _ = home.open_game(f"review {rolls}", lambda: Setup(bankroll=10**10, dice=DiceSource(1)))
        for _ in range(rolls):
            game.run(BETS if game.table.point else "pass to $10", "roll")
    return ["--game", f"review {rolls}"]


def until_shown(terminal, keys, words):
    start, seen = time.perf_counter(), b""
    terminal.send(keys)
    while words not in seen:
        seen += (data := terminal.read(60))
        assert data, seen
    return time.perf_counter() - start


def first_review(game):
    with open_terminal([CRAPS, *game], SIZE)[0] as table:
        while table.read(0.3):
            pass
        return until_shown(table, "s", b"would save")


def steps(game, rolls):
    with open_terminal([CRAPS, *game], SIZE)[0] as table:
        press(table, " ", 0.5)
        _, roll = in_turns(lambda at: press(table, f"\x1b[200~{BETS}\x1b[201~\r"), lambda at: press(table, " "))
        until_shown(table, "j", b"REPLAY")
        press(table, LEFT, 0.5)
        for way, key in (("back", LEFT), ("forward", RIGHT)):
            step = median(press(table, key) for _ in range(100))
            yield against(f"a step {way} in {rolls:,} rolls, against a roll", step, roll, 1)


def measure():
    short, long = saved_game(1000), saved_game(100_000)
    turns = [(first_review(short), launch(BARE, SIZE)) for _ in range(TURNS)]
    yield turn_by_turn("1,000 rolls' review, against the bare launch", turns, 0.5)
    turns = [[timed(CRAPS, command, *long, "--json")[0] for command in ("review", "stats")] for _ in range(3)]
    yield turn_by_turn("100,000 rolls' review, against their statistics", turns, 2)
    yield from steps(short, 1000)
    yield from steps(long, 100_000)
