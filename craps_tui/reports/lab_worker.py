"""The subprocess that runs the lab for the full-screen app, so that the app stays responsive.

It reads one JSON request and writes its progress as JSON lines. Then it reads one width per line, and writes the report
formatted for that width.
"""

import io
import json
import sys
import time

from rich.console import Console, Group
from rich.text import Text

from craps_tui.lab.chain import ProgressCallback
from craps_tui.lab.study import analyze_strategy
from craps_tui.reports.lab import lab_report
from craps_tui.store.codec import load_setup
from craps_tui.strategy.parsing import parse_strategy
from craps_tui.strategy.runner import DEFAULT_ROLLS, SessionLimits

_REPORT_SECONDS = 0.2


def _send(**message: object) -> None:
    print(json.dumps(message), flush=True)


def _stage(what: str) -> ProgressCallback:
    began = told = time.monotonic()

    def report(share: float) -> None:
        nonlocal told
        if share and (now := time.monotonic()) > told + _REPORT_SECONDS:
            told = now
            _send(progress=f"{what}: {share:.0%}, about {(now - began) * (1 - share) / share:.0f} sec left")

    return report


def main() -> None:
    """Run one request from standard input, and then format its report for each width that is sent."""
    request = json.loads(input())
    setup = load_setup(request["setup"], None)
    run, studies = SessionLimits(DEFAULT_ROLLS, setup.bankroll), []
    for name, text in request["strategies"].items():

        def stage(what: str, name: str = name) -> ProgressCallback:
            return _stage(f"{name}, {what}")

        studies.append(
            analyze_strategy(
                parse_strategy(name, text, setup.rules), setup.rules, run, seed=setup.dice.seed or 0, stage=stage
            )
        )
    warnings = [Text(f"Warning: {each.strategy.name}, {text}", "red") for each in studies for text in each.warnings]
    for width in sys.stdin:
        console = Console(
            file=io.StringIO(),
            width=int(width),
            color_system="standard",
            force_terminal=True,
            markup=False,
            highlight=False,
        )
        with console.capture() as report:
            console.print(Group(*warnings, lab_report(studies, setup, run)))
        _send(report=report.get())


if __name__ == "__main__":
    main()
