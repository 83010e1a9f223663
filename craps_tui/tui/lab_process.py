"""Running the lab in a subprocess, so that keys stay responsive."""

import asyncio
import json
import os
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from subprocess import DEVNULL, PIPE, Popen
from typing import NamedTuple

from craps_tui.game.game import Setup
from craps_tui.rules.money import Cents
from craps_tui.store.codec import dump_setup
from craps_tui.strategy.runner import DEFAULT_RUNS, SessionLimits


def start_lab_worker() -> Popen[bytes]:
    """Start the lab's subprocess, which loads NumPy and then waits for a request."""
    command = sys.executable, "-P", "-m", "craps_tui.reports.lab_worker"
    environment = {"OPENBLAS_NUM_THREADS": "1", **os.environ}  # its threads only slow NumPy's import
    return Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=environment)


def stop_lab_worker(worker: Popen[bytes]) -> None:
    """End the lab's subprocess and close its pipes. This does not await, so it is safe while the app exits."""
    with suppress(OSError), worker:
        worker.kill()


class LabUpdate(NamedTuple):
    """What the lab has found so far. The report and the details contain ANSI colors."""

    progress: str = ""
    report: str = ""
    summary: str = ""
    details: str = ""
    """Empty until the figures are final."""


class LabProcess:
    """A subprocess that tests strategies in the lab, and reports its progress and results."""

    def __init__(
        self,
        setup: Setup,
        limits: SessionLimits,
        strategies: Mapping[str, str],
        runs: int = DEFAULT_RUNS,
        win_goal: Cents = 0,
    ) -> None:
        """Prepare the test.

        `runs` is how many sessions to simulate, and is scaled down for long sessions. `win_goal` is used in the
        summary.
        """
        self._request = {
            "setup": dump_setup(setup), "limits": limits, "strategies": strategies, "runs": runs, "win_goal": win_goal,
        }  # fmt: skip
        self._worker: Popen[bytes] | None = None

    async def run(self, width: int, show: Callable[[LabUpdate], None], worker: Popen[bytes] | None = None) -> None:
        """Call `show` with each update, until the task is canceled. Return only if the subprocess fails.

        The test runs in `worker` if that is given, and otherwise in a new subprocess.
        """
        self._worker = worker = worker or start_lab_worker()
        assert worker.stdout
        try:
            self._send(self._request | {"width": width})
            update = LabUpdate()
            while (line := await asyncio.to_thread(worker.stdout.readline)).endswith(b"\n"):
                show(update := update._replace(**json.loads(line)))
        finally:
            self._worker = None
            stop_lab_worker(worker)

    def resize(self, width: int) -> None:
        """Ask for the final report again, at another width."""
        self._send(width)

    def _send(self, message: object) -> None:
        if self._worker and self._worker.stdin:
            with suppress(OSError):  # the subprocess has failed, which `run` reports
                self._worker.stdin.write(json.dumps(message).encode() + b"\n")
                self._worker.stdin.flush()
