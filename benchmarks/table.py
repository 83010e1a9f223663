"""The installed table in a real pty, beside a bare Textual app. It reads /proc, so it needs Linux."""

import os
import sys
import time
from contextlib import closing
from itertools import pairwise
from pathlib import Path
from statistics import median

from benchmarks.result import CRAPS, Result, against, timed, turn_by_turn
from craps_tui.game.dice_source import DiceSource
from craps_tui.game.game import Setup
from craps_tui.rules.house import HouseRules
from craps_tui.store.player_database import PlayerDatabase
from craps_tui.tui.screens.players import default_computer_strategies
from tests.terminal import Terminal

BARE = [sys.executable, str(Path(__file__).with_name("bare_app.py"))]
TWENTY_BETS = " + ".join(
    [
        *(f"place-{n} to $30" for n in (4, 5, 6, 8, 9, 10)),
        *(f"hard-{n} to $5" for n in (4, 6, 8, 10)),
        *(f"{bet} to $60" for bet in ("buy-4", "buy-10", "lay-5", "lay-9", "big-6", "big-8", "field")),
        *(f"{bet} to $4" for bet in ("horn", "c-and-e", "any-7")),
    ]
)
USUAL_BETS = "place-6 to $12 + place-8 to $12"
_KEY_KB, _ROLL_KB = 4.8, 41  # what 1.1.0 sends for this key, and half of what it sends for these rolls
SCRIPT = "pass 10; roll 3 3; odds max; roll"
LAUNCHES, SAMPLES = 51, 100
QUIET = 0.03  # longer than one of Textual's frames, so no key waits for the last one's


def saved_game(name, rolls, players=()):
    with closing(PlayerDatabase(sync_each_roll=False)) as home:
        game, _ = home.open_game(name, lambda: Setup(bankroll=10**10, dice=DiceSource(1), players=players))
        game.run(*["field to $5; roll"] * rolls, TWENTY_BETS)
        game.journal.close()
    return [CRAPS, "--game", name]


def open_terminal(command, size, animations="none"):
    """The terminal, and the seconds until the whole first screen has been written."""
    start = time.perf_counter()
    terminal = Terminal(command, size, COLORTERM="truecolor", TEXTUAL_ANIMATIONS=animations)
    wanted, seen = [b"bare app"] if command is BARE else [b"ANY SEVEN", b"Rack", b"quit"], b""
    while not all(text in seen for text in wanted):
        seen += (data := terminal.read(20))
        assert data, seen
    return terminal, time.perf_counter() - start


def launch(command, size=(80, 24)):
    terminal, seconds = open_terminal(command, size)
    with terminal:
        return seconds


def press(terminal, keys, quiet=QUIET):
    """The seconds until the last byte of the repaint."""
    start = time.perf_counter()
    terminal.send(keys)
    assert terminal.read(20)
    end = time.perf_counter()
    while terminal.read(quiet):
        end = time.perf_counter()
    return end - start


def roll(terminal):
    press(terminal, f"\x1b[200~{TWENTY_BETS}\x1b[201~\r")
    return press(terminal, " ")


def in_turns(first, second):
    return map(median, zip(*((first(at), second(at)) for at in range(SAMPLES)), strict=True))


def megabytes(terminal):
    return int(Path(f"/proc/{terminal.program.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def cpu_seconds(terminal):
    fields = Path(f"/proc/{terminal.program.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def measure():
    game, new, long = saved_game("short", 300), saved_game("new", 0), saved_game("long", 100_000)
    company = saved_game("company", 300, default_computer_strategies(HouseRules())[:3])
    for size in ((80, 24), (120, 40), (190, 52)):
        turns = [(launch(game, size), launch(BARE, size)) for _ in range(LAUNCHES)]
        yield turn_by_turn(f"launch, resuming a game, {size[0]}×{size[1]}", turns, 1.4)
        yield from _keys(game, size, "", 4)
        yield from _keys(company, size, " with three others", 6)
    turns = [(launch(long), launch(new)) for _ in range(LAUNCHES)]
    yield turn_by_turn("resuming 100,000 rolls, against a new game", turns, 1.2)
    turns = [(timed(CRAPS, "run", stdin=SCRIPT)[0], launch(BARE)) for _ in range(LAUNCHES)]
    yield turn_by_turn("craps run, against the bare launch", turns, 0.4)
    yield _frames(company)
    yield from _bytes_sent()
    yield from _saving(game)
    yield from _long_play(game)


def _keys(game, size, company, goal):
    with open_terminal(game, size)[0] as table, open_terminal(BARE, size)[0] as bare:
        press(table, "6", 0.5)
        press(bare, "6", 0.5)
        at_size = f"{size[0]}×{size[1]}"
        bets = in_turns(lambda at: press(table, "456890f"[at % 7]), lambda at: press(bare, "x"))
        yield against(f"a bet key{company}, {at_size}", *bets, 2)
        rolls = in_turns(lambda at: roll(table), lambda at: press(bare, "x"))
        yield against(f"a roll{company}, {at_size}", *rolls, goal)


def _frames(game):
    """The frames a second, where a gap of 4 ms begins a new one. One in which nothing moves is not sent."""
    rates = []
    with open_terminal(game, (190, 52), "full")[0] as table:
        for _ in range(21):
            press(table, f"\x1b[200~{TWENTY_BETS}\x1b[201~\r", 0.3)
            table.send(" ")
            times = []
            while table.read(0.3):
                times.append(time.perf_counter())
            rates.append(sum(later - earlier >= 0.004 for earlier, later in pairwise(times)) / (times[-1] - times[0]))
    return Result("frames a second through a roll, 190×52", median(rates), 30, "with three others", "", at_least=True)


def _bytes_sent():
    """What a player over ssh feels. The dice are seeded, so these are the same on any machine that keeps up."""

    def sent(keys):
        table.send(keys)
        return len(table.read(20)) + sum(map(len, iter(lambda: table.read(0.3), b"")))

    with open_terminal([CRAPS, "--no-save", "--seed", "1"], (120, 40), "full")[0] as table:
        press(table, "p", 0.5)
        keys, rolls = [], []
        for _ in range(21):
            sent(f"\x1b[200~{USUAL_BETS}\x1b[201~\r")
            keys.append(sent("f"))
            rolls.append(sent(" "))
    yield Result("bytes sent for a bet key, 120×40", median(keys) / 1000, _KEY_KB, "", " kB")
    yield Result(
        "bytes sent for an animated roll, 120×40",
        median(rolls) / 1000,
        _ROLL_KB,
        f"{min(rolls):,} to {max(rolls):,}",
        " kB",
    )


def _saving(game):
    unsaved = [CRAPS, "--no-save", "--bankroll", "100000000"]
    with open_terminal(game, (80, 24))[0] as saving, open_terminal(unsaved, (80, 24))[0] as not_saving:
        for terminal in (saving, not_saving):
            press(terminal, f"\x1b[200~{TWENTY_BETS}\x1b[201~\r", 0.5)
        ours, without = in_turns(lambda at: press(saving, "6"), lambda at: press(not_saving, "6"))
        yield Result("what saving adds to a key", (ours - without) * 1000, 2, f"{ours * 1000:.1f} ms in all", " ms")


def _long_play(game):
    with open_terminal(game, (80, 24))[0] as table, open_terminal(BARE, (80, 24))[0] as bare:
        press(table, "6", 0.5)
        press(bare, "6", 0.5)
        # Each is taken over the bare app's key at the same moment, since a machine's speed drifts.
        first, first_bare = in_turns(lambda at: roll(table), lambda at: press(bare, "x"))
        for _ in range(2000):
            press(table, " r" * 5, 0.002)
        press(table, " ", 0.5)
        last, last_bare = in_turns(lambda at: roll(table), lambda at: press(bare, "x"))
        yield against("a roll after 10,000, against the first 100", last * first_bare / last_bare, first, 1.2)
        yield against("memory after 10,000 rolls", megabytes(table), megabytes(bare), 1.6, "MB", 1)
        before = cpu_seconds(table)
        time.sleep(10)
        yield Result("CPU while idle", (cpu_seconds(table) - before) * 10, 1, "over 10 seconds", "%")
