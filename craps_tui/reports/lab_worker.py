"""The subprocess that runs the lab for the full-screen app, so that the app stays responsive.

It reads one JSON request, and writes JSON lines: rough figures at once, then its progress, and then the final report.
After that it reads one width per line, and writes the report again for each width.
"""

import io
import json
import sys
import time
from itertools import chain

from rich.console import Console, Group, RenderableType
from rich.text import Text

from craps_tui.lab.chain import ProgressCallback
from craps_tui.lab.study import StrategyResults, analyze_strategy, estimate_strategy_results
from craps_tui.reports.lab import lab_details, lab_report, one_line_summary
from craps_tui.store.codec import load_setup
from craps_tui.strategy.parsing import parse_strategy
from craps_tui.strategy.runner import DEFAULT_ROLLS, SessionLimits

_REPORT_SECONDS = 0.2


def _send(**message: object) -> None:
    print(json.dumps(message), flush=True)


def _stage(what: str) -> ProgressCallback:
    told = time.monotonic()

    def report(share: float) -> None:
        nonlocal told
        if share and (now := time.monotonic()) > told + _REPORT_SECONDS:
            told = now
            _send(progress=f"{what}: {share:.0%}")

    return report


def _rendered(report: RenderableType, width: int) -> str:
    console = Console(
        file=io.StringIO(), width=width, color_system="standard", force_terminal=True, markup=False, highlight=False
    )
    with console.capture() as captured:
        console.print(report)
    return captured.get()


def main() -> None:
    """Run one request from standard input, and then format its report for each width that is sent."""
    request = json.loads(input())
    setup, run = load_setup(request["setup"], None), SessionLimits(*request["limits"])
    strategies = [parse_strategy(name, text, setup.rules) for name, text in request["strategies"].items()]
    seed, runs = setup.dice.seed or 0, request["runs"] * DEFAULT_ROLLS // max(run.rolls, DEFAULT_ROLLS)

    def summary(studies: list[StrategyResults]) -> str:
        return one_line_summary(studies[0], run, request["win_goal"])

    rough = [estimate_strategy_results(strategy, setup.rules, run, seed) for strategy in strategies]
    _send(report=_rendered(lab_report(rough, run, with_charts=False), request["width"]), summary=summary(rough))
    studies = [analyze_strategy(it, setup.rules, run, runs, seed, _stage) for it in strategies]
    warnings = [Text(f"Warning: {each.strategy.name}, {text}", "red") for each in studies for text in each.warnings]
    report, details = Group(*warnings, lab_report(studies, run)), lab_details(studies, run)
    for width in map(int, chain([request["width"]], sys.stdin)):
        _send(report=_rendered(report, width), details=_rendered(details, width), summary=summary(studies))


if __name__ == "__main__":
    main()
