"""Running the lab in a subprocess, so that keys stay responsive."""

import asyncio
import json
import os
import sys
from asyncio.subprocess import Process
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

from craps_tui.game.game import Setup
from craps_tui.rules.money import Cents
from craps_tui.store.codec import dump_setup
from craps_tui.strategy.runner import DEFAULT_RUNS, SessionLimits

_LONGEST_REPORT = 2**22


async def start_lab_worker() -> Process:
    """Start the lab's subprocess, which loads NumPy and then waits for a request."""
    command, pipe = (sys.executable, "-P", "-m", "craps_tui.reports.lab_worker"), asyncio.subprocess.PIPE
    environment = {"OPENBLAS_NUM_THREADS": "1", **os.environ}  # its threads only slow NumPy's import
    return await asyncio.create_subprocess_exec(
        *command, stdin=pipe, stdout=pipe, stderr=asyncio.subprocess.DEVNULL, limit=_LONGEST_REPORT, env=environment
    )


async def stop_lab_worker(worker: Process) -> None:
    """End the lab's subprocess, and wait until it has gone."""
    with suppress(ProcessLookupError):
        worker.kill()
    await worker.communicate()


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
        self._input: asyncio.StreamWriter | None = None

    async def run(self, width: int, show: Callable[[LabUpdate], None], worker: Process | None = None) -> None:
        """Call `show` with each update, until the task is canceled. Return only if the subprocess fails.

        The test runs in `worker` if that is given, and otherwise in a new subprocess.
        """
        lab = worker or await start_lab_worker()
        assert lab.stdin and lab.stdout
        try:
            lab.stdin.write(json.dumps(self._request | {"width": width}).encode() + b"\n")
            self._input, update = lab.stdin, LabUpdate()
            async for line in lab.stdout:
                update = update._replace(**json.loads(line))
                show(update)
        finally:
            self._input = None
            await stop_lab_worker(lab)

    def resize(self, width: int) -> None:
        """Ask for the final report again, at another width."""
        if self._input:
            self._input.write(b"%d\n" % width)
