"""How long the course leaves a key unanswered while it works out a plan's figures, in a real pty."""

import time
from contextlib import closing
from dataclasses import replace

from benchmarks.result import CRAPS, turn_by_turn
from benchmarks.review import until_shown
from benchmarks.table import BARE, launch, open_terminal
from craps_tui.game.game import Setup
from craps_tui.rules.money import DOLLAR
from craps_tui.store.player_database import PlayerDatabase
from craps_tui.store.profile import Profile
from craps_tui.training.course import DEFAULT_COURSE_SETUP, save_course_setup
from craps_tui.training.skills import DrillName, Skill

SIZE, TURNS, SECONDS_OF_KEYS = (80, 24), 5, 3
DOWN, HOME, END = "\x1b[B", "\x1b[H", "\x1b[F"
ESCAPE = "\x1b[27u"  # a lone escape byte would add the parser's wait for the rest of a sequence
COURSE_KEY, COURSE_ROW = "T", b"Pocket card"


def save_course(minimum):
    rules = replace(DEFAULT_COURSE_SETUP.rules, minimum=minimum * DOLLAR, maximum=50_000 * DOLLAR)
    with closing(PlayerDatabase()) as home:
        save_course_setup(Profile(home), Setup(rules, 50_000 * DOLLAR))


def begin_a_step():
    """From now on, the course's screen needs the plan to show the player's progress."""
    with closing(PlayerDatabase()) as home:
        Profile(home).record_answer(DrillName.PAYOUTS, Skill.PASS_LINE, right=True)


def wait_until_quiet(terminal, seconds):
    while terminal.read(seconds):
        pass


def longest_wait(setup_keys, keys):
    """The seconds until `keys` end on the course's list, or the slowest key in that list afterward if that is more."""
    with open_terminal([CRAPS], SIZE)[0] as terminal:
        terminal.send(setup_keys)
        wait_until_quiet(terminal, 1)
        waits = [until_shown(terminal, keys, COURSE_ROW)]
        deadline = time.perf_counter() + SECONDS_OF_KEYS
        while time.perf_counter() < deadline:
            for key, row in ((END, b"Your skills"), (HOME, b"To pass")):
                wait_until_quiet(terminal, 0.03)
                waits.append(until_shown(terminal, key, row))
        return max(waits)


def against_bare_launch(what, setup_keys, keys):
    return turn_by_turn(what, [(longest_wait(setup_keys, keys), launch(BARE, SIZE)) for _ in range(TURNS)], 1)


def measure():
    for minimum in (500, 499):  # an odd minimum has the most possible results, so it is the slowest
        save_course(minimum)
        yield against_bare_launch(f"Esc from the money chapter, ${minimum} table", COURSE_KEY + DOWN, "\r" + ESCAPE)
    begin_a_step()
    yield against_bare_launch("opening a course in progress, $499 table", "", COURSE_KEY)
