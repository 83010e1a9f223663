"""The installed program in a real pty."""

import os
import re
import shutil
import signal
import sys
from pathlib import Path

import pytest

from tests.terminal import Terminal

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pty")
CRAPS = shutil.which("craps", path=Path(sys.executable).parent)


def test_a_game_is_played_killed_and_resumed(tmp_path):
    (tmp_path / "dice").write_text("2 2\n3 3\n")
    with Terminal([CRAPS, "--dice", "dice"], cwd=tmp_path, TEXTUAL_ANIMATIONS="full") as terminal:
        terminal.wait_for("ANY SEVEN")
        terminal.send("pp O6688")
        terminal.wait_for("Rack $936")
        with Terminal([CRAPS]) as second:
            assert second.wait_for_exit() == 1
            assert "open in another program" in second.text
        terminal.program.kill()
    with Terminal([CRAPS], cwd=tmp_path) as terminal:
        terminal.wait_for("Rack $936  On table $64")
        terminal.send("u ")
        terminal.wait_for("Rack $956")
        terminal.send("q")
        assert (terminal.wait_for_exit(), terminal.is_sane) == (0, True)


def felt_of(terminal):
    return "\n".join(terminal.screen.display[1:18])


def test_chips_arrive_on_the_felt_and_leave_it(tmp_path):
    """Only what a terminal was sent can show that the felt was repainted."""
    (tmp_path / "dice").write_text("2 2\n3 4\n")
    with Terminal([CRAPS, "--dice", "dice"], cwd=tmp_path, TEXTUAL_ANIMATIONS="full") as terminal:
        terminal.wait_for("ANY SEVEN")
        terminal.send("66")
        terminal.wait_until(lambda: "▐$12▌" in felt_of(terminal))
        terminal.send("t6")
        terminal.wait_until(lambda: "$12" not in felt_of(terminal))
        terminal.send("8 ")
        terminal.wait_until(lambda: "▐ ON ▌" in felt_of(terminal) and "2+2" in terminal.text)
        terminal.send(" ")
        terminal.wait_until(lambda: "▐-$6▌" in felt_of(terminal) and "▐$6▌" not in felt_of(terminal))


@pytest.mark.parametrize("no_color", ["1", ""])
def test_without_color_a_chip_is_reversed(no_color):
    with Terminal([CRAPS, "--no-save"], NO_COLOR=no_color) as terminal:
        terminal.wait_for("ANY SEVEN")
        terminal.send("pp")
        terminal.wait_for("▐$10▌")
        y, line = next((y, line) for y, line in enumerate(terminal.screen.display) if "P A S S" in line)
        assert terminal.screen.buffer[y][line.index("$10")].reverse == bool(no_color)


def test_what_is_worked_out_in_the_background_arrives():
    with Terminal([CRAPS, "--no-save"], (120, 40)) as terminal:
        terminal.wait_for("ANY SEVEN")
        for keys, arrives in (("/fire 1\r", "-0.21"), ("s", "nothing to review"), ("qP", "$2.09")):
            terminal.send(keys)
            terminal.wait_for(arrives)


def test_the_keys_of_a_kitty_terminal():
    shift, capital_o, azerty_six = "\x1b[57441;2u", "\x1b[111;2;79u", "\x1b[45;2;54u"
    with Terminal([CRAPS, "--no-save"]) as terminal:
        terminal.wait_for("ANY SEVEN")
        terminal.send("/pass 10; roll 2 2; odds 10\r")
        terminal.wait_for("Rack $980")
        terminal.send(f"t{shift}{capital_o}b{shift}{azerty_six}")
        terminal.wait_for("Rack $969")


def test_sigint_leaves_the_terminal_sane_and_no_save_touches_no_file(home):
    with Terminal([CRAPS, "--no-save"]) as terminal:
        terminal.wait_for("ANY SEVEN")
        terminal.program.send_signal(signal.SIGINT)
        assert (terminal.wait_for_exit(), terminal.is_sane) == (0, True)
    assert not home.exists()


def test_a_closed_terminal_leaves_no_process():
    with Terminal([CRAPS]) as terminal:
        terminal.wait_for("ANY SEVEN")
        os.close(terminal.fd)
        assert terminal.program.wait(20) is not None


@pytest.mark.parametrize("how", ["\x1a", "SIGTSTP"])
def test_suspend_and_resume_under_a_shell(how):
    with Terminal(["bash", "--norc", "--noediting", "-i"], PS1="ready> ", HISTFILE="") as shell:
        shell.send(f"{CRAPS} --no-save\n")
        shell.wait_for("ANY SEVEN")
        shell.send(how) if how == "\x1a" else os.killpg(os.tcgetpgrp(shell.fd), signal.SIGTSTP)
        shell.wait_until(lambda: b"Stopped" in shell.output and shell.is_sane)
        shell.screen.reset()
        shell.send("fg\n")
        shell.wait_for("ANY SEVEN")
        shell.send("p")
        shell.wait_for("Rack $995")
        shell.send("q")
        shell.wait_until(lambda: shell.is_sane)


@pytest.mark.parametrize("env", [{"TERM": "dumb"}, {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}])
def test_a_terminal_that_cannot_show_the_felt_is_pointed_to_craps_run(env):
    with Terminal([CRAPS], size=(200, 24), **env) as terminal:
        assert (terminal.wait_for_exit(), '"craps run"' in terminal.text) == (2, True)


@pytest.mark.parametrize(
    ("env", "never"),
    [
        ({"NO_COLOR": "1"}, rb"\x1b\[[\d;]*\b(3[0-8]|4[0-8]|9\d|10\d)[;m]"),
        ({"TERM": "xterm", "COLORTERM": ""}, rb"[34]8;[25];"),
    ],
)
def test_few_colors_or_none(env, never):
    with Terminal([CRAPS, "--no-save"], **env) as terminal:
        terminal.wait_for("ANY SEVEN")
        terminal.send("p")
        terminal.wait_for("Rack $995")
        assert not re.search(never, terminal.output)


def test_run_is_a_prompt_at_a_terminal():
    with Terminal([CRAPS, "run"]) as terminal:
        terminal.wait_for("> ")
        terminal.send("pass 10\nquit\n")
        assert (terminal.wait_for_exit(), "Rack $990." in terminal.text) == (0, True)


def test_long_work_in_the_lab_shows_a_bar_and_stops_cleanly():
    with Terminal([CRAPS, "lab", "pass", "--runs", "100000000"]) as terminal:
        terminal.wait_until(lambda: b"simulating" in terminal.output)
        terminal.send("\x03")
        assert (terminal.wait_for_exit(), b"Traceback" in terminal.output) == (130, False)
