"""`craps lab`: exact figures and simulated runs for betting strategies."""

import os
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from rich import progress

from craps_tui.cli.arguments import UsageError
from craps_tui.cli.flags import Flags, tell
from craps_tui.cli.output import console, in_dollars, print_json
from craps_tui.cli.trace import trace
from craps_tui.lab.language.parsing import describe
from craps_tui.lab.runner import DEFAULT_ROLLS, Run, replay
from craps_tui.odds.edges import ROLLS_AN_HOUR
from craps_tui.rules.money import DOLLAR
from craps_tui.rules.prose import printable
from craps_tui.store.strategy_files import all_strategies, load_strategy, own_folder, strategy_text

if TYPE_CHECKING:
    from craps_tui.lab.chain import Progress
    from craps_tui.lab.figures import Figures
    from craps_tui.lab.study import Study

_PATIENCE = 1.0  # seconds before a progress bar is worth its flicker


def main(args: Namespace) -> int:
    if args.trace and not args.strategy:
        raise UsageError('Trace which strategy? Try "craps lab iron-cross --trace --seed 1".')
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
    described = {name: describe(text) for name, text in all_strategies().items()}
    for name, description in described.items():
        if as_json:
            print_json({"strategy": name, "description": description})
        else:
            print(f"{name}\n  {description}")
    if not as_json:
        print("\nCompare some: craps lab pass iron-cross\nStart your own: craps lab iron-cross --show > mine.txt")
        print(f"Files in {own_folder()} are listed here too.")


def _study(args: Namespace) -> None:
    flags = Flags(args)
    setup = flags.setup
    strategies = [load_strategy(name, setup.rules) for name in args.strategy]
    tell(*flags.notices)
    run, recorded = Run(args.rolls or DEFAULT_ROLLS, setup.bankroll, args.goal), setup.dice.recorded
    on_the_dice = run._replace(rolls=args.rolls or len(recorded)) if recorded else run
    if args.trace:
        if len(strategies) > 1:
            raise UsageError("--trace follows one strategy. Name only that one.")
        trace(strategies[0], setup, on_the_dice, bool(args.json))
        return
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its threads only slow NumPy's import
    from craps_tui.lab.study import DEFAULT_RUNS, study
    from craps_tui.reports.lab import lab_report

    studies = []
    for strategy in strategies:
        with _progress_bar(strategy.name) as stage:
            found = study(strategy, setup.rules, run, args.runs or DEFAULT_RUNS, args.seed, stage, not args.json)
            replayed = (
                replay(strategy, setup.rules, on_the_dice, recorded, stage("recorded rolls")) if recorded else None
            )
        studies.append(found._replace(recorded=replayed))
        tell(*(f"Warning: {strategy.name}, {warning}" for warning in found.warnings))
        if args.json:
            print_json(_as_json(studies[-1]))
    if not args.json:
        console().print(lab_report(studies, setup, run))


@contextmanager
def _progress_bar(name: str) -> Iterator[Callable[[str], "Progress"]]:
    """A bar on standard error, which appears only if the work is slow and someone is watching."""
    due = time.monotonic() + _PATIENCE
    label = progress.TextColumn("{task.description}", markup=False)
    left = progress.TimeRemainingColumn(compact=True), progress.TextColumn("left. Ctrl-C stops")
    columns = label, progress.BarColumn(), progress.TaskProgressColumn(), *left
    bar = progress.Progress(*columns, console=console(errors=True), transient=True)
    task = bar.add_task("", total=1)

    def report(share: float) -> None:
        bar.update(task, completed=share)
        if not bar.live.is_started and sys.stderr.isatty() and time.monotonic() > due:
            bar.start()

    def stage(what: str) -> "Progress":
        bar.reset(task, description=f"{name}: {what}")
        return report

    try:
        yield stage
    finally:
        if bar.live.is_started:
            bar.stop()


def _as_json(study: "Study") -> dict[str, object]:
    runs, loss = study.simulated, (study.loss_per_roll or 0) / DOLLAR
    losses = {"loss_per_roll": round(loss, 9), "loss_per_hour": round(loss * ROLLS_AN_HOUR, 7)}
    counts = {"runs": runs.runs, "rolls": runs.rolls, "stderr": round(runs.stderr / DOLLAR, 6)}
    counts["expected"] = round(runs.expected / DOLLAR, 6)
    line: dict[str, object] = {
        "strategy": study.strategy.name,
        "exact": study.exact and {**losses, **_figures(study.exact)},
        **({"reason": study.reason} if study.reason else {}),
        **(losses if study.reason and study.states else {}),
        "simulated": {**counts, **_figures(runs.figures)},
        "states": study.states,
        "warnings": study.warnings,
    }
    if played := study.recorded:
        money = {key: in_dollars(getattr(played, key)) for key in ("net", "low", "high")}
        line["recorded"] = {"rolls": played.rolls, **money, "ended": played.ended}
    return line


def _figures(figures: "Figures") -> dict[str, object]:
    from craps_tui.lab.figures import PERCENTILES

    return {
        "mean": round(figures.mean / DOLLAR, 6),
        "ahead": round(figures.ahead, 9),
        "broke": round(figures.broke, 9),
        "goal": None if figures.goal is None else round(figures.goal, 9),
        "stopped": round(figures.stopped, 9),
        "percentiles": {percent: in_dollars(figures.spread.percentile(percent)) for percent in PERCENTILES},
    }
