"""Strategies side by side."""

from collections.abc import Callable, Iterator

import numpy as np
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.text import Text

from craps_tui.lab.figures import PERCENTILES, Run
from craps_tui.lab.study import Study
from craps_tui.odds.edges import ROLLS_AN_HOUR, percent
from craps_tui.play.game import Setup
from craps_tui.reports.charts import Band, plain_if_needed
from craps_tui.reports.parts import gain, grid, heading, table_heading
from craps_tui.rules.money import DOLLAR, dollars, signed
from craps_tui.rules.prose import counted

NO_SYSTEM = "No strategy beats the house edge. They differ only in what they cost and in how far they swing."
NO_EDGE = "These house rules give some bet to the player. No real table does, and there no strategy beats the edge."
_MEAN_ABOVE_ZERO = (
    "A mean above $0 is no edge: bets left when a run ends count at their price, "
    "though a Pass or Come bet on a number is by then worth less."
)
_SIDE_BY_SIDE = 3
_HEIGHTS = " ▁▂▃▄▅▆▇█"
_PERCENTILE_NAMES = ("Worst 5% end below", "Worst 25% end below", "Median", "Best 25% end above", "Best 5% end above")
_ENDINGS = {"rolls": "last roll", "goal": "goal", "broke": "broke"}


def lab_report(studies: list[Study], setup: Setup, run: Run) -> Group:
    goal = f", leaving at {signed(run.goal)}" if run.goal else ""
    parts: list[RenderableType] = [
        table_heading(setup),
        f"{counted(run.rolls, 'roll')} with {dollars(run.bankroll)}{goal}.",
    ]
    for start in range(0, len(studies), _SIDE_BY_SIDE):
        parts += ["", _figures(studies[start : start + _SIDE_BY_SIDE], run)]
    parts += [Text(f"{s.strategy.name} is simulated, not exact: {s.reason}.", "dim") for s in studies if s.reason]
    has_edge = any((each.loss_per_roll or 0) < -1e-6 for each in studies)
    if not has_edge and any(each.exact and each.exact.mean > 0 for each in studies):
        parts.append(Text(_MEAN_ABOVE_ZERO, "dim"))
    parts += ["", heading("The spread of results"), _Spreads(studies)]
    for each in studies:
        low, middle, high = ([run.bankroll + net for net in line] for line in each.simulated.band)
        chart = Band(middle, low, high, run.bankroll, f"roll {run.rolls:,}", height=5 if len(studies) > 1 else 7)
        parts += ["", heading(each.strategy.name, "the median bankroll, and the band of 9 runs in 10"), chart]
    return Group(*parts, *_recorded(studies, run), "", Text(NO_EDGE if has_edge else NO_SYSTEM, "bold"))


def _figures(studies: list[Study], run: Run) -> RenderableType:
    table = grid("", *(each.strategy.name for each in studies))

    def row(title: str, cell: Callable[[Study], Text | str]) -> None:
        table.add_row(title, *map(cell, studies))

    row("Expected loss a roll", lambda each: _loss(each, 1, 4))
    row(f"An hour ({ROLLS_AN_HOUR} rolls)", lambda each: _loss(each, ROLLS_AN_HOUR, 2))
    row("Mean result", lambda each: gain(round(each.best.mean)))
    for title, percentile in zip(_PERCENTILE_NAMES, PERCENTILES, strict=True):
        table.add_row(title, *(gain(each.best.spread.percentile(percentile)) for each in studies))
    row("Ends ahead", lambda each: percent(each.best.ahead))
    row("Goes broke", lambda each: percent(each.best.broke))
    if run.goal:
        row("Reaches the goal", lambda each: percent(each.best.goal or 0))
    row("These figures are", lambda each: "exact" if each.exact else "simulated")
    row(
        f"Mean of {counted(studies[0].simulated.runs, 'run')}",
        lambda each: f"{signed(round(each.simulated.figures.mean))} ±{each.simulated.stderr / DOLLAR:,.2f}",
    )
    return table


def _loss(each: Study, rolls: int, places: int) -> str:
    if each.loss_per_roll is not None:
        return f"${each.loss_per_roll * rolls / DOLLAR:,.{places}f}"
    runs = each.simulated
    return f"about {dollars(round(-runs.figures.mean * runs.runs / max(runs.rolls, 1) * rolls))}"


def _recorded(studies: list[Study], run: Run) -> Iterator[RenderableType]:
    replays = [(each.strategy.name, each.recorded) for each in studies if each.recorded]
    if not replays:
        return
    table = grid("Strategy", "Rolls", "Net", "Lowest", "Highest", "Ended by")
    for name, (rolls, net, low, high, ended, _) in replays:
        table.add_row(Text(name), f"{rolls:,}", gain(net), gain(low), gain(high), _ENDINGS[ended])
    yield from ("", heading("On the recorded rolls"), table)
    for name, replay in replays:
        path = [run.bankroll + net for net in replay.path]
        yield from (
            "",
            heading(name, "on the recorded rolls"),
            Band(path, (), (), path[0], f"roll {replay.rolls:,}", 5),
        )


class _Spreads:
    """A histogram for each strategy, all on one scale."""

    def __init__(self, studies: list[Study]) -> None:
        self._studies = studies

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        spreads = [each.best.spread for each in self._studies]
        low = min(-DOLLAR, *(spread.percentile(0.5) for spread in spreads))
        high = max(DOLLAR, *(spread.percentile(99.5) for spread in spreads))
        margin = min(max(len(each.strategy.name) for each in self._studies), 20) + 1
        width, rows = max(min(options.max_width, 110) - margin, 20), 4 if len(spreads) == 1 else 2
        edges = np.linspace(low, high, width + 1)
        zero = int(np.searchsorted(edges, 0)) - 1
        for each, (nets, chances) in zip(self._studies, spreads, strict=True):
            # Nets come in steps of a chip. Reading the running total between them keeps the steps out of the bars.
            shares = np.diff(np.interp(edges, nets, np.cumsum(chances) - chances / 2, left=0, right=1))
            levels = np.rint(shares / max(shares.max(), 1e-12) * rows * 8).astype(int)
            for row in reversed(range(rows)):
                bars = "".join(_HEIGHTS[level] for level in np.clip(levels - 8 * row, 0, 8))
                name = ("" if row else each.strategy.name[-(margin - 1) :]).ljust(margin)
                yield plain_if_needed(Text.assemble(name, (bars[:zero], "red"), (bars[zero:], "green")), options)
        yield plain_if_needed(Text(" " * margin + "─" * zero + "│" + "─" * (width - zero - 1), "dim"), options)
        left, right = signed(low), signed(high)
        middle = "$0".rjust(zero + 1 - len(left)) if len(left) + 3 < zero < width - len(right) - 2 else ""
        yield Text(" " * margin + (left + middle).ljust(width - len(right)) + right, "dim")
