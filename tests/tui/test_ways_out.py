"""Every screen is entered in a hurry and left by each way out, in a real pty, and all that was written is read."""

import os
import random
import re
import signal
import sys
import time
from contextlib import closing

import pytest

from craps_tui.game.game import Setup
from craps_tui.store.player_database import PlayerDatabase
from tests.support import CRAPS, LONG, ROOT, share_of
from tests.terminal import Terminal

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pty")
ESC, CTRL_C, CTRL_P, DOWN = "\x1b[27u", "\x03", "\x10", "\x1b[B"
# A command's arguments, the keys that are typed before it has started, and what they bring up.
SCREENS = {
    "table": ("", "pp", "Rack $990"),
    "call bar": ("", "/pass 10\r/field", "Rack $990"),
    "palette": ("", f"{CTRL_P}odds", "maximum odds"),
    "help": ("", "?", "Roll for the point"),
    "odds": ("", "i", "7/495"),
    "review": ("", " s", "1 roll · 1 shooter"),
    "replay": ("", " j", "REPLAY"),
    "retry": ("", "/big 6; roll 3 4\rst", "PRACTICE"),
    "themes": ("", "C", "Midnight"),
    "make a table": ("", f"g{DOWN}\r{DOWN * 3}x", "whole dollars"),
    "new game": ("", "g", "Same table"),
    "players": ("", "P", "Fill the table"),
    "host": ("host --listen 127.0.0.1 --port 0 --name Ann", "p ", "Easy six"),
    "join form": ("", f"P{DOWN * 2}\r", "host's address"),
    "autoplay": ("", f"A{DOWN}\r\r", "take over"),
    "builder": ("", f"{ESC}{DOWN * 6}\r\r", "an hour"),
    "tournament": ("--tournament 1", " ", "Results"),
    "menu": ("", ESC, "Back to the table"),
    "lab": ("", "L\r", "my current bets"),
    "course form": ("train", f"{DOWN}\rx", "whole dollars"),
    "course": ("train", DOWN, "steps done"),
    "money": ("train", f"{DOWN}\r\r", "Your money, page 1 of"),
    "hands": ("train", f"{DOWN * 4}\r\rr", "Handling chips 1 of 3"),
    "guided visit": ("train", f"{DOWN * 5}\r\r", "shooter 1 of"),
    "lesson": ("train lesson", " ", "page 2 of"),
    "placement": ("train placement", "S", "Skipped."),
    "amounts": ("train amounts", "skip\r", "Skipped."),
    "payouts": ("train payouts", "12", "Payouts 1 of 10"),
    "rules": ("train rules", "S", "Skipped."),
    "strategy": ("train strategy pass", "p ", "Right."),
    "rehearsal": ("train rehearsal --pace 1", " 2", "Right."),
    "report card": ("train rehearsal", ESC, "Report card"),
    "progress": ("train progress", DOWN, "Your skills"),
}
ON_LOOPBACK = [sys.executable, "-m", "tests.loopback"]
WAYS = ("keys", "ctrl+c", "SIGTERM", "SIGHUP")


def leave(terminal, way):
    if way.startswith("SIG"):
        terminal.program.send_signal(getattr(signal, way))
    else:
        terminal.send(CTRL_C if way == "ctrl+c" else f"{ESC * 3}q")


def check_quiet_exit(terminal):
    assert (terminal.wait_for_exit(), terminal.is_sane) == (0, True)
    assert not re.search(rb"Traceback|\w+Error\b|Warning:|Exception", terminal.output)


@pytest.mark.long_run
@pytest.mark.parametrize(
    ("screen", "way"),
    [(screen, way) for at, screen in enumerate(share_of(SCREENS, 1, 6)) for way in share_of(WAYS, at, len(WAYS))],
)
def test_keys_that_come_before_the_first_paint_are_obeyed_and_every_way_out_is_quiet(screen, way):
    arguments, keys, shown = SCREENS[screen]
    with Terminal([*CRAPS, *arguments.split(), "--seed", "1"], TEXTUAL_ANIMATIONS="full") as terminal:
        terminal.send(keys)
        terminal.wait_for(shown)
        leave(terminal, way)
        check_quiet_exit(terminal)


@pytest.mark.long_run
@pytest.mark.parametrize("screen", SCREENS if LONG else ["call bar", "payouts", "help"])
def test_a_screen_is_opened_and_the_program_ended_in_one_write(screen):
    arguments, keys, _ = SCREENS[screen]
    with Terminal([*CRAPS, *arguments.split()]) as terminal:
        terminal.wait_until(lambda: b"\x1b[?1049h" in terminal.output and not terminal.is_cooked)
        terminal.send(keys + CTRL_C)
        check_quiet_exit(terminal)


def click(x, y, button=0):
    return f"\x1b[<{button};{x + 1};{y + 1}M\x1b[<{button};{x + 1};{y + 1}m"


def test_a_click_outside_the_palette_and_a_key_in_one_write():
    with Terminal([*CRAPS, "--no-save"], (120, 40)) as terminal:
        terminal.send(CTRL_P)
        terminal.wait_for("other commands")
        terminal.send(f"{click(2, 38)}{DOWN}f")
        terminal.wait_for("Rack $995")
        assert "other commands" not in terminal.text


FROZEN = """
import asyncio, sys
from craps_tui.cli.main import main
from craps_tui.tui.screens.table import TableScreen

async def process_key(self, event):
    print("frozen", file=sys.__stderr__, flush=True)
    while True:
        {}

TableScreen.process_key = process_key
main(["--no-save"])
"""


@pytest.mark.parametrize(("freeze", "way"), [("pass", "ctrl+c"), ("await asyncio.Event().wait()", "SIGTERM")])
def test_a_frozen_table_can_be_ended_and_gives_the_terminal_back(freeze, way):
    with Terminal([sys.executable, "-c", FROZEN.format(freeze)]) as terminal:
        terminal.send("p")
        terminal.wait_until(lambda: b"frozen" in terminal.output)
        leave(terminal, way)
        leave(terminal, way)
        assert (terminal.wait_for_exit(), terminal.is_sane) == (1, True)


def test_a_frozen_table_ends_even_if_the_terminal_cannot_be_given_back():
    stuck = "import time; from textual.drivers.linux_driver import LinuxDriver\n"
    stuck += "LinuxDriver.stop_application_mode = lambda self: time.sleep(600)\n"
    with Terminal([sys.executable, "-c", stuck + FROZEN.format("pass")]) as terminal:
        terminal.send("p")
        terminal.wait_until(lambda: b"frozen" in terminal.output)
        leave(terminal, "SIGHUP")
        assert terminal.wait_for_exit() == -signal.SIGALRM


ENDLESS = """
import itertools
from craps_tui.cli.main import main
from craps_tui.store.saved_journal import SavedJournal
from craps_tui.tui.screens import review

entries, review._AT_ONCE = SavedJournal.entries, 0
SavedJournal.entries = lambda self, *part: entries(self, *part) if part else itertools.cycle(entries(self))
raise SystemExit(main([]))
"""


def test_statistics_that_are_still_being_worked_out_hold_nothing_up():
    with closing(PlayerDatabase()) as home:
        home.open_game(None, Setup)[0].run("roll 3 4").journal.close()
    with Terminal([sys.executable, "-c", ENDLESS]) as terminal:
        terminal.send("s")
        terminal.wait_for("Working it out…")
        terminal.send(f"{ESC}q")
        check_quiet_exit(terminal)


@pytest.mark.long_run
def test_a_monkey_that_sends_its_events_in_batches():
    chance, size = random.Random(os.environ.get("MONKEY_SEED", "1")), (120, 40)
    keys = [*"pcdfoO4568bhltweru/?isjnTLAPCgmk+-S12", *[" ", "\r", DOWN, ESC, "\t", CTRL_P] * 4, "\x7f", "\x1b[C"]

    def event():
        where = click(chance.randrange(size[0]), chance.randrange(size[1] - 1), chance.choice([0, 0, 0, 2]))
        return chance.choices([chance.choice(keys), where, where * 2], [6, 2, 2])[0]

    with Terminal(ON_LOOPBACK, size, ROOT, TEXTUAL_ANIMATIONS="full") as terminal:
        terminal.wait_for("ANY SEVEN")
        for _ in range(int(os.environ.get("MONKEY_EVENTS", "120")) // 20):
            terminal.send("".join(event() for _ in range(chance.randint(1, 9))))
            until = time.monotonic() + chance.choice([0, 0.02, 0.15])
            while time.monotonic() < until:
                terminal.output += terminal.read(0.01)
            assert terminal.program.poll() is None, terminal.output[-3000:].decode(errors="replace")
        terminal.send(CTRL_C)
        check_quiet_exit(terminal)
