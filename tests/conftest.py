import gc
import io
import json
import os
import sys
import tempfile
from typing import NamedTuple

import pytest
import rich.console
from hypothesis import HealthCheck, settings

for name in ("NO_COLOR", "TEXTUAL_THEME", "FORCE_COLOR", "COLUMNS", "LINES"):
    os.environ.pop(name, None)
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each program that a test starts compiles the package again
os.environ.update(TEXTUAL_ANIMATIONS="none", TERM="xterm-256color", COLORTERM="truecolor")
# On Windows Rich would ask the console, which a test run may not have, and not these variables.
rich.console.WINDOWS = False

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("EXAMPLES", "8")),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Going over every module and test again and again would take the garbage collector a fifth of the run."""
    gc.freeze()
    gc.set_threshold(50_000, 10, 10)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the player's own games."""
    monkeypatch.setenv("CRAPS_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


class Done(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def craps(capsys, monkeypatch):
    """Run the command line in this process: `craps("run", "--json", stdin="pass 10")`."""
    from craps_tui.cli.main import main

    def run(*argv, stdin=""):
        """Standard input is a redirected file."""
        with tempfile.TemporaryFile() as file:
            file.write(stdin if isinstance(stdin, bytes) else stdin.encode())
            file.seek(0)
            monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(file, "utf-8"))
            try:
                status = main([str(each) for each in argv])
            except SystemExit as stop:
                status = stop.code
        return Done(status, *capsys.readouterr())

    return run
