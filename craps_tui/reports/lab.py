"""The lab's report, which compares strategies side by side."""

from collections.abc import Callable, Iterator

import numpy as np
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.table import Table
from rich.text import Text

from craps_tui.game.game import Setup
from craps_tui.lab.figures import PERCENTILES
from craps_tui.lab.simulation import MAX_SURVIVAL_ROLLS, SimulationResult, TripFigures
from craps_tui.lab.study import StrategyResults
from craps_tui.odds.edges import ROLLS_AN_HOUR, format_percent
from craps_tui.reports.charts import NetChart, ResultHistogram, Series
from craps_tui.reports.parts import colored_gain, heading, report_table, table_heading
from craps_tui.rules.money import DOLLAR, dollars, round_up, signed_dollars
from craps_tui.rules.prose import pluralize, quoted
from craps_tui.strategy.runner import SessionLimits

HOUSE_EDGE_NOTE = (
    "No strategy beats the house edge. "
    "Strategies differ only in how much they lose on average and how big the swings are."
)
PLAYER_EDGE_NOTE = "These house rules give the player an edge on at least one bet. No real casino does that."
_SIDE_BY_SIDE = 3
_SPANS = 32
_ROOM_FOR_TWO_CHARTS = 90
_PERCENTILE_NAMES = (
    "Bad night (1 in 20)",
    "Poor night (1 in 4)",
    "Typical night (median)",
    "Good night (1 in 4)",
    "Great night (1 in 20)",
)
_ENDINGS = {"rolls": "ran out of rolls", "goal": "reached the goal", "broke": "went broke", "stop": "stopped early"}


def lab_report(studies: list[StrategyResults], setup: Setup, run: SessionLimits) -> Group:
    """Return a report that compares tested strategies, with a table of results, notes and charts."""
    goal = f" and leaving once you are {dollars(run.goal)} ahead" if run.goal else ""
    parts: list[RenderableType] = [
        table_heading(setup),
        f"Each session is {pluralize(run.rolls, 'roll')}, starting with {dollars(run.bankroll)}{goal}.",
    ]
    for start in range(0, len(studies), _SIDE_BY_SIDE):
        parts += ["", _figures(studies[start : start + _SIDE_BY_SIDE], run)]
    parts += [Text(note, "dim") for note in _notes(studies)]
    low = min(-DOLLAR, *(each.most_accurate_figures.spread.percentile(1) for each in studies))
    high = max(DOLLAR, *(each.most_accurate_figures.spread.percentile(97) for each in studies))
    for each in studies:
        if each.most_accurate_figures.spread.nets.any():  # a strategy that never bets has no chart
            parts += ["", _StrategyCharts(each, run, low, high)]
    has_edge = any((each.loss_per_roll or 0) < -1e-6 for each in studies)
    return Group(*parts, *_recorded(studies), "", Text(PLAYER_EDGE_NOTE if has_edge else HOUSE_EDGE_NOTE, "bold"))


def _figures(studies: list[StrategyResults], run: SessionLimits) -> RenderableType:
    table = report_table("", *(each.strategy.name for each in studies))

    def row(title: str, cell: Callable[[StrategyResults], Text | str]) -> None:
        table.add_row(title, *map(cell, studies))

    def trip_row(title: str, cell: Callable[[TripFigures], str]) -> None:
        row(title, lambda each: cell(each.trip) if each.trip else "")

    row("Average loss per roll", lambda each: _loss(each, 1, 4))
    row("Average loss per hour", lambda each: _loss(each, ROLLS_AN_HOUR, 2))
    row("Average session result", lambda each: colored_gain(round(each.most_accurate_figures.mean)))
    for title, percentile in zip(_PERCENTILE_NAMES, PERCENTILES, strict=True):
        table.add_row(
            title, *(colored_gain(each.most_accurate_figures.spread.percentile(percentile)) for each in studies)
        )
    row("Chance of ending ahead", lambda each: format_percent(each.most_accurate_figures.ahead))
    row("Chance of going broke", lambda each: format_percent(each.most_accurate_figures.broke))
    if run.goal:
        row("Chance of reaching goal", lambda each: format_percent(each.most_accurate_figures.goal or 0))
    if any(each.most_accurate_figures.stopped for each in studies):
        row("Chance of stopping early", lambda each: format_percent(each.most_accurate_figures.stopped))
    row("These results are", lambda each: "exact" if each.exact else "simulated")
    row("Simulated average", lambda each: _mean(each.simulated))
    if any(each.simulated.skips for each in studies):
        row("Bets refused per session", lambda each: _times(each.simulated.skipped))
    table.add_row()
    row("Average per shooter", lambda each: colored_gain(round(each.shooters.mean)))
    row("Shooters you win on", lambda each: format_percent(each.shooters.ahead))
    trip_row("Bankroll to be 95% safe", lambda trip: dollars(round_up(trip.bankroll_needed, 10 * DOLLAR)))
    trip_row(f"{dollars(run.bankroll)} usually lasts", _lasts)
    trip_row("Most on table at once", lambda trip: dollars(trip.most_at_risk))
    row("Total bet per hour", _wagered)
    return table


def _times(mean: float) -> str:
    return "under 0.01" if 0 < mean < 0.01 else f"{mean:,.2f}"


def _lasts(trip: TripFigures) -> str:
    if trip.lasts is None:
        return f"over {MAX_SURVIVAL_ROLLS // ROLLS_AN_HOUR} hours"
    return f"{trip.lasts / ROLLS_AN_HOUR:.1f} hours" if trip.lasts >= ROLLS_AN_HOUR else pluralize(trip.lasts, "roll")


def _mean(runs: SimulationResult) -> str:
    """Return the simulated mean, with its standard error if there was more than one run."""
    mean = signed_dollars(round(runs.figures.mean))
    return f"{mean} ±{runs.stderr / DOLLAR:,.2f}" if runs.runs > 1 else mean


def _loss(each: StrategyResults, rolls: int, places: int) -> str:
    if each.loss_per_roll is not None:
        return f"${each.loss_per_roll * rolls / DOLLAR:,.{places}f}"
    return f"{dollars(round(each.hour.loss * rolls / ROLLS_AN_HOUR))} at first" if each.hour else ""


def _wagered(each: StrategyResults) -> str:
    if not each.hour:
        return ""
    wagered = dollars(round(each.hour.wagered / DOLLAR) * DOLLAR)
    return f"{wagered} at first" if each.loss_per_roll is None else wagered


def _notes(studies: list[StrategyResults]) -> Iterator[str]:
    sessions = studies[0].simulated.runs
    yield f"An hour is {ROLLS_AN_HOUR} rolls. The simulation played {pluralize(sessions, 'session')}."
    if sessions > 1:
        yield "± is the margin of error: two times out of three, the simulated average is that close to the true one."
    if any(each.loss_per_roll is None for each in studies):
        yield (
            '"At first" means during the first hour of play, as simulated. Other hourly results are long-run averages.'
        )
    for each in studies:
        name, runs = each.strategy.name, each.simulated
        if each.reason:
            yield f"The results for {name} are simulated, not exact: {each.reason}."
        if skip := runs.most_skipped:
            yield f"The bet refused most often in {name} is {quoted(skip.call)}, on line {skip.line}: {skip.reason}"
        gap = abs(runs.figures.mean - runs.expected)
        if not each.exact and (gap > max(abs(runs.expected) / 4, DOLLAR) or runs.figures.mean > 0 > runs.expected):
            yield (
                f"The simulated average for {name} is unreliable. It needs more sessions (--runs). "
                f"Judging by the bets that it made, the true average is about {signed_dollars(round(runs.expected))}."
            )


class _StrategyCharts:
    """A Rich renderable with one strategy's two charts: a histogram of its results, and its winnings over time."""

    def __init__(self, study: StrategyResults, run: SessionLimits, low: int, high: int) -> None:
        self._study, self._run, self._edges = study, run, np.linspace(low, high, _SPANS + 1)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        name, (nets, chances), trip = (
            self._study.strategy.name,
            self._study.most_accurate_figures.spread,
            self._study.trip,
        )
        # Results come in whole chips. Interpolating the cumulative chance keeps the bars from looking jagged.
        shares = np.diff(np.interp(self._edges, nets, np.cumsum(chances) - chances / 2, left=0, right=1))
        charts = [Group(heading(name, "how sessions end"), ResultHistogram(self._edges.tolist(), shares.tolist(), 11))]
        if trip:
            low, middle, high = trip.band
            over_time = NetChart(middle, self._run.rolls, [Series(low), Series(high)], 11)
            charts.append(Group(heading("Over time", "90% stay between the dotted lines"), over_time))
        if options.max_width < _ROOM_FOR_TWO_CHARTS:
            yield from charts
            return
        both = Table.grid(padding=(0, 1))
        for _ in charts:
            both.add_column(width=min(options.max_width, 160) // 2 - 1)
        both.add_row(*charts)
        yield both


def _recorded(studies: list[StrategyResults]) -> Iterator[RenderableType]:
    replays = [(each.strategy.name, each.recorded) for each in studies if each.recorded]
    if not replays:
        return
    table = report_table("Strategy", "Rolls", "Net", "Lowest", "Highest", "How it ended")
    for name, (rolls, net, low, high, ended, _) in replays:
        table.add_row(
            Text(name), f"{rolls:,}", colored_gain(net), colored_gain(low), colored_gain(high), _ENDINGS[ended]
        )
    yield from ("", heading("On the recorded rolls"), table)
    for name, replay in replays:
        yield from (
            "",
            heading(name, "wins and losses on the recorded rolls"),
            NetChart(replay.path, replay.rolls, height=9),
        )
