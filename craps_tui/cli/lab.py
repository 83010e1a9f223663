"""`craps lab`, which tests and compares betting strategies."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click
from rich import progress
from rich.theme import Theme

from craps_tui.cli import completion, options
from craps_tui.cli.flags import Flags, UsageError, print_notices
from craps_tui.cli.output import cents_to_dollars, make_console, print_json
from craps_tui.cli.trace import print_trace
from craps_tui.files.strategy_files import (
    PLAYER_STRATEGIES,
    all_strategies,
    load_strategy,
    notes_for_overridden_built_ins,
    strategy_text,
)
from craps_tui.game.dice_source import DiceSource
from craps_tui.game.game import Setup
from craps_tui.odds.edges import ROLLS_AN_HOUR
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import DOLLAR, Cents
from craps_tui.rules.prose import printable, quoted
from craps_tui.strategy.built_in import drop_unplayable_built_ins
from craps_tui.strategy.parsing import strategy_description
from craps_tui.strategy.runner import (
    DEFAULT_ROLLS,
    DEFAULT_RUNS,
    MAX_ROLLS,
    MAX_RUNS,
    RecordedDiceResult,
    SessionLimits,
    play_recorded_dice,
)
from craps_tui.strategy.syntax import Strategy

if TYPE_CHECKING:
    from craps_tui.lab.chain import ProgressCallback
    from craps_tui.lab.figures import SessionFigures
    from craps_tui.lab.study import StrategyResults

_PROGRESS_DELAY_SECONDS = 1.0  # quicker work shows no progress bar


@options.command_with_example("craps lab pass-odds iron-cross --bankroll 300 --goal 100")
@click.argument("names", nargs=-1, metavar="[STRATEGY]...", shell_complete=completion.complete_strategies)
@options.table
@options.bankroll
@options.dice
@click.option(
    "--game",
    "saved_game",
    type=options.parse_game_name,
    metavar="NAME",
    shell_complete=completion.complete_games,
    help="Also test the strategy on a saved game's rolls, table and bankroll.",
)
@click.option(
    "--rolls", type=options.integer_range_parser(1, MAX_ROLLS), metavar="R", help="Rolls in each session (default 200)."
)
@click.option(
    "--runs",
    type=options.integer_range_parser(1, MAX_RUNS),
    default=DEFAULT_RUNS,
    metavar="N",
    help="How many sessions to simulate (default 100,000).",
)
@click.option(
    "--goal", type=options.parse_whole_dollars, metavar="DOLLARS", help="End a session once you are this far ahead."
)
@click.option("--details", is_flag=True, help="Show every figure, and how it was worked out.")
@click.option("--show", is_flag=True, help="Print the strategy's rules, so that you can copy and edit them.")
@click.option(
    "--trace",
    "is_traced",
    is_flag=True,
    help="Play one session and print every bet and roll. Use it with --seed or --dice.",
)
@options.as_json_lines("strategy, or per roll with --trace")
@options.no_save
def lab_command(
    names: tuple[str, ...],
    rolls: int | None,
    runs: int,
    goal: Cents | None,
    saved_game: str | None,
    details: bool,
    show: bool,
    is_traced: bool,
    as_json: bool,
    **given: Any,
) -> int:
    """Test and compare betting strategies.

    STRATEGY is the name of a strategy, or a strategy file. Leave it out to list all the strategies.
    """
    if (is_traced or show) and not names:
        verb, flags_needed = ("Trace", "--trace --seed 1") if is_traced else ("Show", "--show")
        raise UsageError(f'{verb} which strategy? Try "craps lab iron-cross {flags_needed}".')
    if show and as_json:
        for name in names:
            print_json({"strategy": printable(name), "text": strategy_text(name)})
        return 0
    if show:
        lines = "\n".join(map(strategy_text, names)).split("\n")
        print("\n".join(map(printable, lines)), end="")
        return 0
    flags = Flags(**given)
    if not names:
        _list_strategies(flags.setup.rules, as_json)
        return 0
    setup, own_nets = _setup_from_game(saved_game, flags) if saved_game else (flags.setup, [])
    recorded = setup.dice.recorded
    strategies = [load_strategy(name, setup.rules) for name in names]
    print_notices(*flags.notices)
    run = SessionLimits(rolls or DEFAULT_ROLLS, setup.bankroll, goal)
    on_the_dice = run._replace(rolls=rolls or len(recorded)) if recorded else run
    if not is_traced:
        _print_studies(strategies, setup, run, on_the_dice, own_nets, runs, details, as_json)
    elif len(strategies) > 1:
        raise UsageError("--trace works on one strategy at a time. Name only one.")
    else:
        print_trace(strategies[0], setup, on_the_dice, as_json)
    return 0


def _setup_from_game(name: str, flags: Flags) -> tuple[Setup, list[Cents]]:
    """Return a saved game's setup with the dice that it rolled, and the player's net after each roll."""
    from craps_tui.cli.saved_games import read_saved_game
    from craps_tui.reports.same_dice import GameRollHistory

    given = flags.given
    if given.table or given.rules or given.bankroll or given.dice:
        raise UsageError("--game uses that game's table, bankroll and dice. Remove the flags that set them.")
    game = read_saved_game(name, given.no_save)
    throws, nets = GameRollHistory.from_journal(game.journal.entries())
    if not throws:
        raise UsageError(f"The game {quoted(name)} has no rolls yet. Choose another game, or remove --game.")
    return game.setup._replace(dice=DiceSource(given.seed, throws)), nets


def _list_strategies(rules: HouseRules, as_json: bool) -> None:
    notes = notes_for_overridden_built_ins()
    for name, text in drop_unplayable_built_ins(rules, all_strategies()).items():
        description = (notes.get(name, "") + strategy_description(text)).strip()
        if as_json:
            print_json({"strategy": name, "description": description})
        else:
            print(f"{name}\n  {description}")
    if not as_json:
        print(
            "\nTo compare strategies: craps lab pass iron-cross\nTo start your own: "
            "craps lab iron-cross --show > mine.txt"
        )
        print(f"Strategy files that you put in {PLAYER_STRATEGIES.folder} are listed here too.")


def _print_studies(
    strategies: list[Strategy],
    setup: Setup,
    run: SessionLimits,
    on_the_dice: SessionLimits,
    own_nets: list[Cents],
    runs: int,
    details: bool,
    as_json: bool,
) -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its threads only slow NumPy's import
    from craps_tui.lab.study import analyze_strategy
    from craps_tui.reports.lab import lab_details, lab_report
    from craps_tui.reports.parts import heading, table_heading
    from craps_tui.reports.same_dice import same_dice_report

    studies, replays, (seed, recorded, *_) = [], {}, setup.dice
    for strategy in strategies:
        with _progress_bar(strategy.name) as stage:
            found = analyze_strategy(strategy, setup.rules, run, runs, seed, stage, not as_json)
            if recorded:
                report = stage("playing the recorded rolls")
                replays[strategy.name] = play_recorded_dice(strategy, setup.rules, on_the_dice, recorded, report)
        studies.append(found)
        print_notices(*(f"Warning: {strategy.name}, {warning}" for warning in found.warnings))
        if as_json:
            print_json(_as_json(found, replays.get(strategy.name)))
    if as_json:
        return
    console = make_console()
    console.print(table_heading(setup), lab_report(studies, run), sep="\n")
    if details:
        console.print("", lab_details(studies, run), sep="\n")
    if replays:
        title = heading("On the recorded rolls")
        console.print("", title, same_dice_report(replays, own_nets[: on_the_dice.rolls]), sep="\n")
    if not details:
        console.print("Add --details for more figures.", style="dim")


@contextmanager
def _progress_bar(name: str) -> Iterator[Callable[[str], "ProgressCallback"]]:
    """Show a progress bar on standard error, but only at a terminal and only if the work is slow."""
    due = time.monotonic() + _PROGRESS_DELAY_SECONDS
    label = progress.TextColumn("{task.description}", markup=False)
    left = progress.TimeRemainingColumn(compact=True), progress.TextColumn("left. Press Ctrl+C to stop.")
    columns = label, progress.BarColumn(), progress.TaskProgressColumn(), *left
    errors = make_console(errors=True)
    errors.push_theme(Theme({"progress.remaining": "none"}))  # its cyan fades on white
    bar = progress.Progress(*columns, console=errors, transient=True)
    task = bar.add_task("", total=1)

    def report(share: float) -> None:
        bar.update(task, completed=share)
        if not bar.live.is_started and sys.stderr.isatty() and time.monotonic() > due:
            bar.start()

    def stage(what: str) -> "ProgressCallback":
        bar.reset(task, description=f"{name}: {what}")
        return report

    try:
        yield stage
    finally:
        if bar.live.is_started:
            bar.stop()


def _as_json(study: "StrategyResults", played: RecordedDiceResult | None) -> dict[str, object]:
    runs, loss = study.simulated, (study.loss_per_roll or 0) / DOLLAR
    losses = {"loss_per_roll": round(loss, 9), "loss_per_hour": round(loss * ROLLS_AN_HOUR, 7)}
    counts = {"runs": runs.runs, "rolls": runs.rolls, "stderr": round(runs.stderr / DOLLAR, 6)}
    counts["expected"] = round(runs.expected / DOLLAR, 6)
    counts["skipped"] = round(runs.refusals_per_session, 9)
    shooters = {"shooter_mean": round(study.shooters.mean / DOLLAR, 6), "shooter_ahead": round(study.shooters.ahead, 9)}
    endings = {key: round(getattr(runs.figures, key), 9) for key in ("stopped_ahead", "stopped_behind", "median_rolls")}
    line: dict[str, object] = {
        "strategy": study.strategy.name,
        "exact": study.exact and {**losses, **_figures(study.exact)},
        **({"reason": study.reason} if study.reason else {}),
        **(losses if study.reason and study.states else {}),
        "simulated": {**counts, **_figures(runs.figures), **endings, **shooters},
        "states": study.states,
        "warnings": study.warnings,
    }
    if played:
        money = {key: cents_to_dollars(getattr(played, key)) for key in ("net", "low", "high")}
        line["recorded"] = {"rolls": played.rolls, **money, "ended": played.ended}
    return line


def _figures(figures: "SessionFigures") -> dict[str, object]:
    from craps_tui.lab.figures import PERCENTILES

    return {
        "mean": round(figures.mean / DOLLAR, 6),
        "ahead": round(figures.ahead, 9),
        "broke": round(figures.broke, 9),
        "goal": None if figures.goal is None else round(figures.goal, 9),
        "stopped": round(figures.stopped, 9),
        "percentiles": {percent: cents_to_dollars(figures.spread.percentile(percent)) for percent in PERCENTILES},
    }
