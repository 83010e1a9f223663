"""Tab in real shells, each set up with the line that the manual gives."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from tests.support import LONG
from tests.terminal import Terminal

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pty")

SHELLS = {
    "bash": (["--norc", "--noprofile"], 'eval "$(_CRAPS_COMPLETE=bash_source craps)"'),
    "zsh": (["-f"], 'autoload -U compinit; compinit -u -D; eval "$(_CRAPS_COMPLETE=zsh_source craps)"'),
    "fish": (["--no-config", "--private"], "_CRAPS_COMPLETE=fish_source craps | source"),
}
AWKWARD = 'bob\'s $5: (a) "big" day!'
ANYWHERE = {
    "--game ga\t": ["--game", "game 1"],
    "--table=fif\t": ["--table=fifteen-dollar"],
    "--game=b\t": [f"--game={AWKWARD}"],
}
IN_BASH = {"--rule mini\t10": ["--rule", "minimum=10"]}
MORE_IN_BASH = {
    "--rule=mini\t10": ["--rule=minimum=10"],
    "--rule odds=2x ru\t": ["--rule", "odds=2x", "run"],
    "--game 'b\t": ["--game", AWKWARD],
    '--game "b\t': ["--game", AWKWARD],
    "--game game\\ \t": ["--game", "game 1"],
    "--dice=my\t": ["--dice=my rolls.csv"],
}


@pytest.mark.long_run
@pytest.mark.parametrize("shell", SHELLS if LONG else ["bash"])
def test_tab_leaves_a_command_that_runs(craps, tmp_path, shell):
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    for name in ("game 1", AWKWARD):
        craps("run", "--game", name)
    (tmp_path / "my rolls.csv").touch()
    flags, line = SHELLS[shell]
    cases = ANYWHERE | IN_BASH | (MORE_IN_BASH if LONG else {}) if shell == "bash" else ANYWHERE
    path, found = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}", tmp_path / "words"
    with Terminal([shell, *flags], (120, 24), tmp_path, PATH=path, HOME=str(tmp_path), TERM="vt100") as terminal:
        terminal.send(f"{line}; touch ready\r")
        terminal.wait_until((tmp_path / "ready").exists)
        for typed, words in cases.items():
            # Ctrl-A goes back to make the line print its own words.
            terminal.send(f"craps {typed} > draft; mv draft words\x01printf '%s\\n' \r")
            terminal.wait_until(found.exists)
            assert found.read_text().splitlines() == ["craps", *words]
            found.unlink()
