"""`craps lab`: exact figures and simulated runs for betting strategies."""

import os
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from craps_tui.cli.arguments import UsageError
from craps_tui.cli.flags import Flags, tell
from craps_tui.cli.output import console, in_dollars, print_json
from craps_tui.lab.built_in import built_in_strategies
from craps_tui.lab.strategy import describe
from craps_tui.odds.edges import ROLLS_AN_HOUR
from craps_tui.rules.money import DOLLAR
from craps_tui.rules.prose import printable
from craps_tui.store.strategy_files import load_strategy, strategy_text

if TYPE_CHECKING:
    from rich import progress

    from craps_tui.lab.chain import Progress
    from craps_tui.lab.figures import Figures
    from craps_tui.lab.study import Study

DEFAULT_ROLLS = 200
_PATIENCE = 1.0  # seconds before a progress bar is worth its flicker


def main(args: Namespace) -> int:
    if args.show:
        if not args.strategy:
            raise UsageError('Show which strategy? Try "craps lab iron-cross --show".')
        lines = "\n".join(map(strategy_text, args.strategy)).split("\n")
        print("\n".join(map(printable, lines)), end="")
    elif args.strategy:
        _study(args)
    else:
        _list(bool(args.json))
    return 0


def _list(as_json: bool) -> None:
    described = {name: describe(text) for name, text in built_in_strategies().items()}
    for name, description in described.items():
        if as_json:
            print_json({"strategy": name, "description": description})
        else:
            print(f"{name}\n  {description}")
    if not as_json:
        print("\nCompare some: craps lab pass iron-cross\nStart your own: craps lab iron-cross --show > mine.txt")


def _study(args: Namespace) -> None:
    flags = Flags(args)
    setup = flags.setup
    strategies = [load_strategy(name, setup.rules) for name in args.strategy]
    tell(*flags.notices)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its threads only slow NumPy's import
    from craps_tui.lab.figures import Run
    from craps_tui.lab.study import DEFAULT_RUNS, study

    run = Run(args.rolls or DEFAULT_ROLLS, setup.bankroll, args.goal)
    recorded = setup.dice.recorded and setup.dice.recorded[: args.rolls]
    studies = []
    for strategy in strategies:
        with _progress_bar(strategy.name) as stage:
            studies.append(study(strategy, setup.rules, run, args.runs or DEFAULT_RUNS, args.seed, recorded, stage))
        tell(*(f"Warning: {strategy.name}, {warning}" for warning in strategy.warnings()))
        if args.json:
            print_json(_as_json(studies[-1]))
    if not args.json:
        from craps_tui.reports.lab import lab_report

        console().print(lab_report(studies, setup, run))


@contextmanager
def _progress_bar(name: str) -> Iterator[Callable[[str], "Progress"]]:
    """A bar on standard error, which appears only if the work is slow and someone is watching."""
    due = time.monotonic() + _PATIENCE
    bars: list[tuple[progress.Progress, progress.TaskID]] = []

    def report(stage: str, share: float) -> None:
        if not bars and sys.stderr.isatty() and time.monotonic() > due:
            from rich import progress

            label = progress.TextColumn("{task.description}", markup=False)
            columns = label, progress.BarColumn(), progress.TaskProgressColumn(), progress.TextColumn("Ctrl-C stops")
            bar = stack.enter_context(progress.Progress(*columns, console=console(errors=True), transient=True))
            bars.append((bar, bar.add_task("", total=1)))
        for bar, task in bars:
            bar.update(task, description=f"{name}: {stage}", completed=share)

    with ExitStack() as stack:
        yield lambda stage: lambda share: report(stage, share)


def _as_json(study: "Study") -> dict[str, object]:
    runs, loss = study.simulated, (study.loss_per_roll or 0) / DOLLAR
    losses = {"loss_per_roll": round(loss, 9), "loss_per_hour": round(loss * ROLLS_AN_HOUR, 7)}
    counts = {"runs": runs.runs, "rolls": runs.rolls, "stderr": round(runs.stderr / DOLLAR, 6)}
    line: dict[str, object] = {
        "strategy": study.strategy.name,
        "exact": study.exact and {**losses, **_figures(study.exact)},
        **({"reason": study.reason} if study.reason else {}),
        **(losses if study.reason and study.states else {}),
        "simulated": {**counts, **_figures(runs.figures)},
        "states": study.states,
        "warnings": list(study.strategy.warnings()),
    }
    if replay := study.recorded:
        money = {key: in_dollars(getattr(replay, key)) for key in ("net", "low", "high")}
        line["recorded"] = {"rolls": replay.rolls, **money, "ended": replay.ended}
    return line


def _figures(figures: "Figures") -> dict[str, object]:
    from craps_tui.lab.figures import PERCENTILES

    return {
        "mean": round(figures.mean / DOLLAR, 6),
        "ahead": round(figures.ahead, 9),
        "broke": round(figures.broke, 9),
        "goal": None if figures.goal is None else round(figures.goal, 9),
        "percentiles": {percent: in_dollars(figures.spread.percentile(percent)) for percent in PERCENTILES},
    }
