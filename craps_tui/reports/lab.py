"""The lab's report, which compares strategies side by side."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.table import Table
from rich.text import Text

from craps_tui.lab.simulation import MAX_SURVIVAL_ROLLS, SimulationResult, TripFigures
from craps_tui.lab.study import StrategyResults
from craps_tui.odds.edges import ROLLS_AN_HOUR, format_percent
from craps_tui.reports.charts import NetChart, ResultHistogram, Series
from craps_tui.reports.parts import colored_gain, heading, report_table
from craps_tui.rules.money import DOLLAR, Cents, dollars, round_up, signed_dollars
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


def lab_report(studies: list[StrategyResults], run: SessionLimits, with_charts: bool = True) -> Group:
    """Return the main figures that compare tested strategies, with any cautions and the charts."""
    goal = f", quitting {dollars(run.goal)} ahead" if run.goal else ""
    parts: list[RenderableType] = [
        f"Sessions of up to {_duration(run.rolls)} with {dollars(run.bankroll)}{goal}",
        *_side_by_side(studies, _MAIN_ROWS),
        *(Text(note, "dim") for note in _cautions(studies)),
    ]
    low = min(-DOLLAR, *(each.most_accurate_figures.spread.percentile(1) for each in studies))
    high = max(DOLLAR, *(each.most_accurate_figures.spread.percentile(97) for each in studies))
    for each in studies if with_charts else ():
        if each.most_accurate_figures.spread.nets.any():  # a strategy that never bets has no chart
            parts += ["", _StrategyCharts(each, run, low, high)]
    has_edge = any((each.loss_per_roll or 0) < -1e-6 for each in studies)
    return Group(*parts, "", Text(PLAYER_EDGE_NOTE if has_edge else HOUSE_EDGE_NOTE, "bold"))


def lab_details(studies: list[StrategyResults], run: SessionLimits) -> Group:
    """Return the figures that `lab_report` leaves out, and notes on how all of them were worked out."""
    rows: _Rows = {
        "Average loss per roll": lambda each: _loss(each, 1, 4),
        "Average session result": lambda each: colored_gain(round(each.most_accurate_figures.mean)),
        "Poor night (1 in 4)": partial(_percentile, 25),
        "Good night (1 in 4)": partial(_percentile, 75),
        **(
            {"Chance of reaching goal": lambda it: format_percent(it.most_accurate_figures.goal or 0)}
            if run.goal
            else {}
        ),
        "Average per shooter": lambda each: colored_gain(round(each.shooters.mean)),
        "Shooters you profit from": lambda each: format_percent(each.shooters.ahead),
        "Bankroll for 95% of sessions": lambda it: (
            dollars(round_up(it.trip.bankroll_needed, 10 * DOLLAR)) if it.trip else ""
        ),
        f"{dollars(run.bankroll)} usually lasts": lambda each: _lasts(each.trip) if each.trip else "",
        "Most on table at once": lambda each: dollars(each.trip.most_at_risk) if each.trip else "",
        "Total bet per hour": _wagered,
        "Bets refused per session": lambda each: _times(each.simulated.refusals_per_session),
        "These results are": lambda each: "exact" if each.exact else "simulated",
        "Possible situations": lambda each: f"{each.states:,}" if each.states else "too many",
        "Simulated average": lambda each: _mean(each.simulated),
    }
    return Group(heading("Details"), *_side_by_side(studies, rows), *(Text(note, "dim") for note in _notes(studies)))


def one_line_summary(study: StrategyResults, run: SessionLimits, win_goal: Cents) -> str:
    """Return the short summary for the strategy builder: the cost per hour and the chance of winning."""
    figures, loss = study.most_accurate_figures, study.hour.loss if study.hour else 0
    amount = dollars(round(round(abs(loss)), -2 if abs(loss) >= 10 * DOLLAR else 0))
    cost = f"{'Wins' if loss < -1 else 'Loses'} about {amount} an hour on average."
    cost += f" Goes broke {_chance(figures.broke)} of the time." if figures.broke >= 0.05 else ""
    sessions = f"of sessions (up to {_hours(run.rolls)}, {dollars(run.bankroll)} to start)"
    if win_goal:
        return f"{cost}\nReaches {signed_dollars(win_goal)} in {_chance(figures.stopped_ahead)} {sessions}."
    return f"{cost}\nEnds ahead in {_chance(figures.ahead)} {sessions}."


def _percentile(percent: int, study: StrategyResults) -> Text:
    return colored_gain(study.most_accurate_figures.spread.percentile(percent))


def _chance(chance: float) -> str:
    """Return a chance as a whole percentage, without rounding a possible result to 0% or an uncertain one to 100%."""
    return "under 1%" if 1e-9 < chance < 0.005 else "over 99%" if 0.995 <= chance < 1 - 1e-9 else f"{chance:.0%}"


def _hours(rolls: int) -> str:
    hours = f"{rolls / ROLLS_AN_HOUR:,.1f}".removesuffix(".0")
    return f"{hours} hour{'s' * (hours != '1')}" if rolls >= ROLLS_AN_HOUR else pluralize(rolls, "roll")


def _duration(rolls: int) -> str:
    return pluralize(rolls, "roll") + (f" ({_hours(rolls)})" if rolls >= ROLLS_AN_HOUR else "")


_Rows = dict[str, Callable[[StrategyResults], Text | str]]
_MAIN_ROWS: _Rows = {
    "Average loss per hour": lambda each: _loss(each, ROLLS_AN_HOUR, 2),
    "Chance of ending ahead": lambda each: _chance(each.most_accurate_figures.ahead),
    "Typical night": partial(_percentile, 50),
    "Bad night (1 in 20)": partial(_percentile, 5),
    "Great night (1 in 20)": partial(_percentile, 95),
    "Typical length": lambda each: pluralize(each.most_accurate_figures.median_rolls, "roll"),
    "You quit ahead": lambda it: _chance(it.most_accurate_figures.stopped_ahead + (it.most_accurate_figures.goal or 0)),
    "You quit behind": lambda each: _chance(each.most_accurate_figures.stopped_behind),
    "You go broke": lambda each: _chance(each.most_accurate_figures.broke),
    "You play the full time": lambda each: _chance(each.most_accurate_figures.chance_of_lasting_all_rolls),
}


def _side_by_side(studies: list[StrategyResults], rows: _Rows) -> Iterator[RenderableType]:
    for start in range(0, len(studies), _SIDE_BY_SIDE):
        group = studies[start : start + _SIDE_BY_SIDE]
        table = report_table("", *(each.strategy.name for each in group))
        for title, cell in rows.items():
            table.add_row(title, *map(cell, group))
        yield from ("", table) if start else (table,)


def _times(mean: float) -> str:
    return "under 0.01" if 0 < mean < 0.01 else f"{mean:,.2f}"


def _lasts(trip: TripFigures) -> str:
    if trip.lasts is None:
        return f"over {MAX_SURVIVAL_ROLLS // ROLLS_AN_HOUR} hours"
    return _hours(trip.lasts)


def _mean(runs: SimulationResult) -> str:
    """Return the simulated mean, with its standard error if there was more than one run."""
    mean = signed_dollars(round(runs.figures.mean))
    return f"{mean} ±{runs.stderr / DOLLAR:,.2f}" if runs.runs > 1 else mean


def _loss(each: StrategyResults, rolls: int, places: int) -> str:
    if each.loss_per_roll is not None:
        return f"${each.loss_per_roll * rolls / DOLLAR:,.{places}f}"
    return f"{dollars(round(each.hour.loss * rolls / ROLLS_AN_HOUR))} in hour 1" if each.hour else ""


def _wagered(each: StrategyResults) -> str:
    if not each.hour:
        return ""
    wagered = dollars(round(each.hour.wagered / DOLLAR) * DOLLAR)
    return f"{wagered} in hour 1" if each.loss_per_roll is None else wagered


def _cautions(studies: list[StrategyResults]) -> Iterator[str]:
    if any(each.most_accurate_figures.broke >= 0.005 for each in studies):
        yield "Going broke means that you can't afford the strategy's next bets."
    for each in studies:
        if skip := each.simulated.most_refused_bet:
            name = each.strategy.name
            yield f"The bet refused most often in {name} is {quoted(skip.call)}, on line {skip.line}: {skip.reason}"


def _notes(studies: list[StrategyResults]) -> Iterator[str]:
    sessions = studies[0].simulated.runs
    yield f"An hour is {ROLLS_AN_HOUR} rolls. The simulation played {pluralize(sessions, 'session')}."
    if sessions > 1:
        yield "± is the margin of error: two times out of three, the simulated average is that close to the true one."
    for each in studies:
        name, runs = each.strategy.name, each.simulated
        if each.reason:
            yield f"The results for {name} are simulated, not exact: {each.reason}."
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
        charts = [
            Group(heading(name, "how much you win or lose"), ResultHistogram(self._edges.tolist(), shares.tolist(), 11))
        ]
        if trip:
            low, middle, high = trip.band
            over_time = NetChart(middle, self._run.rolls, [Series(low), Series(high)], 11)
            charts.append(Group(heading("Over time", "9 in 10 sessions stay between the dots"), over_time))
        if options.max_width < _ROOM_FOR_TWO_CHARTS:
            yield from charts
            return
        both = Table.grid(padding=(0, 1))
        for _ in charts:
            both.add_column(width=min(options.max_width, 160) // 2 - 1)
        both.add_row(*charts)
        yield both
