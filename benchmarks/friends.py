"""Two tables in real ptys on loopback, beside a bare Textual app."""

import os
import re
import signal
import time

from benchmarks.result import CRAPS, against
from benchmarks.table import BARE, QUIET, in_turns, open_terminal, press

SIZE = (120, 40)
KEYS = "456890f"


def seen_by(watcher, bettor, key):
    """The seconds from one player's key to the last byte of the other's repaint."""
    start = time.perf_counter()
    bettor.send(key)
    assert watcher.read(20)
    end = time.perf_counter()
    while watcher.read(QUIET):
        end = time.perf_counter()
    while bettor.read(QUIET):
        pass
    return end - start


def measure():
    hosting = [CRAPS, "host", "--listen", "127.0.0.1", "--port", "0", "--name", "Ann", "--bankroll", "1000000"]
    with open_terminal(hosting, SIZE)[0] as host, open_terminal(BARE, SIZE)[0] as bare:
        host.send("P")
        host.wait_for("Keep playing")
        address = re.search(r"127\S+/\w{4}-\w{4}", host.text)[0]
        press(host, "\r", 0.5)
        with open_terminal([CRAPS, "join", address, "--name", "Bob"], SIZE)[0] as guest:
            for terminal in (bare, guest, host):
                time.sleep(0.5)
                press(terminal, "6", 0.5)
            while guest.read(0.5):
                pass
            for whose, watcher, bettor in (("a guest's", host, guest), ("the host's", guest, host)):
                times = in_turns(
                    lambda at, w=watcher, b=bettor: seen_by(w, b, KEYS[at % 7]), lambda at: press(bare, "x")
                )
                yield against(f"{whose} bet on a friend's screen", *times, 5)
            os.kill(host.program.pid, signal.SIGSTOP)  # for less than the time that a ping may take
            times = in_turns(lambda at: press(guest, KEYS[at % 7]), lambda at: press(bare, "x"))
            yield against("your own bet key, with the host frozen", *times, 2)
