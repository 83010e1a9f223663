"""Charts that plotext draws to fit the available width."""

import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, NamedTuple

from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from craps_tui.odds.fairness import expected_count
from craps_tui.rules.dice import TOTALS
from craps_tui.rules.money import DOLLAR, dollars, signed_dollars

_WIDEST = 110
_FRAME_ROWS = 3
_ONE_FIGURE = threading.Lock()  # plotext draws on one figure, which is global
_IN_ASCII = str.maketrans("▘▝▀▖▌▞▛▗▚▐▜▄▙▟█─│┌┐└┘├┤┬┴┼", "###############-|+++++++++")


@contextmanager
def _figure(width: int, is_ascii: bool, height: int, drawn: list[Text]) -> Iterator[Any]:
    import plotext  # slow to load

    with _ONE_FIGURE:
        plotext.clear_figure()
        plotext.limit_size(False, False)
        plotext.plot_size(max(min(width, _WIDEST), 20), height)
        plotext.theme("clear")
        yield plotext
        picture = plotext.build().rstrip("\n")
    for line in Text.from_ansi(picture.translate(_IN_ASCII) if is_ascii else picture).split():
        line.no_wrap = True
        drawn.append(line)


def _money_ticks(least: float, most: float, count: int) -> tuple[list[float], list[str]]:
    """Return the positions and labels of a money axis, at round amounts that include $0."""
    steps = (lead * DOLLAR * 10**power for power in range(16) for lead in (1, 2, 5))
    step = next(step for step in steps if (most - least) / step <= count)
    ticks = range(-int(-least // step) * step, int(most) + 1, step)
    return list(ticks), list(map(signed_dollars, ticks))


def _limits_with_zero_on_a_row(least: float, most: float, rows: int) -> tuple[float, float]:
    """Widen a chart's range so that $0 falls exactly on a text row, which keeps the zero line level with its label."""
    choices = (below for below in range(rows) if (below or least >= 0) and (below < rows - 1 or most <= 0))
    step, below = min((max(-least / (below or 1), most / (rows - 1 - below or 1)), below) for below in choices)
    return -step * below, step * (rows - 1 - below)


def chart_legend(dotted: str = "the average") -> Text:
    """Return the legend for a chart that has a solid line for the player's result and a dotted line for comparison."""
    return Text.assemble(("▀▄ ", "yellow"), "your result   ", ("... ", "cyan"), dotted, justify="right")


def _thinned(nets: Sequence[float], every: int) -> tuple[float, ...]:
    return *nets[:-1:every], nets[-1]


class Series(NamedTuple):
    """An extra line on a NetChart, drawn with its own character and color."""

    nets: Sequence[float]
    mark: str = "."
    color: str = "cyan"


class NetChart(NamedTuple):
    """A line chart of a net result over a number of rolls, with optional extra lines. Values are in cents."""

    line: Sequence[float]
    rolls: int
    others: Sequence[Series] = ()
    height: int = 12
    color: str = "orange"
    unit: str = "roll"
    """What the horizontal axis counts."""
    start: int = 0
    """If set, the money axis shows this amount plus the net, instead of the net."""

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        every = max(len(self.line) // (2 * _WIDEST), 1)
        others = tuple(other._replace(nets=_thinned(other.nets, every)) for other in self.others)
        return _net_chart(
            self._replace(line=_thinned(self.line, every), others=others), options.max_width, options.ascii_only
        )


@lru_cache(maxsize=4)  # a screen measures a chart several times before it shows it
def _net_chart(chart: NetChart, width: int, is_ascii: bool) -> list[Text]:
    line, rolls, others, height, color, unit, start = chart
    nets = [*line, *(net for other in others for net in other.nets), 0]
    if max(nets) - min(nets) < 2 * DOLLAR:
        nets += -DOLLAR, DOLLAR
    least, most = _limits_with_zero_on_a_row(min(nets), max(nets), height - _FRAME_ROWS)
    times = [rolls * at / max(len(line) - 1, 1) for at in range(len(line))]
    drawn: list[Text] = []
    with _figure(width, is_ascii, height, drawn) as plot:
        for other in others:
            plot.plot(times, other.nets, marker=other.mark, color=other.color)
        plot.plot(times, line, marker="hd", color=color)
        plot.ylim(least, most)
        ticks, labels = _money_ticks(max(least, -start) if start else least, most, max((height - 3) // 2, 4))
        plot.yticks(ticks, [dollars(start + round(tick)) for tick in ticks] if start else labels)
        marks = sorted({round(rolls * quarter / 4) for quarter in range(5)})
        plot.xticks(marks, [f"{mark:,}" if mark else f"{unit} 0" for mark in marks])
    return drawn


class ResultHistogram(NamedTuple):
    """A histogram of the chance that a session ends with each range of net results."""

    edges: Sequence[float]
    shares: Sequence[float]
    height: int = 9

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        least, span, most = self.edges[0], self.edges[-1] - self.edges[0], max(*self.shares, 1e-9)
        nets = [least + span * (at + 0.5) / (2 * _WIDEST) for at in range(2 * _WIDEST)]
        heights = [self.shares[at * len(self.shares) // len(nets)] for at in range(len(nets))]
        drawn: list[Text] = []
        with _figure(options.max_width, options.ascii_only, self.height, drawn) as plot:
            for color, is_ahead in (("red", False), ("green", True)):
                side = [(n, h) for n, h in zip(nets, heights, strict=True) if (n > 0) == is_ahead and h > most / 40]
                if side:
                    plot.scatter(*zip(*side, strict=True), marker="hd", color=color, fillx=True)
            plot.xlim(least, least + span)
            plot.ylim(0, most)
            plot.xticks(*_money_ticks(least, least + span, max(min(options.max_width, _WIDEST) // 11, 2)))
            plot.yticks([0, most], ["0%", f"{most:.0%}"])
        return drawn


class DiceTotalsChart(NamedTuple):
    """A bar chart of how often each dice total was rolled, with a mark at the expected count."""

    rolled: Counter[int]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        counts, expected = [self.rolled[n] for n in TOTALS], [expected_count(n, self.rolled.total()) for n in TOTALS]
        drawn: list[Text] = []
        with _figure(min(options.max_width, 78), options.ascii_only, 11, drawn) as plot:
            plot.bar(list(TOTALS), counts, color="cyan", width=0.5)
            plot.scatter(list(TOTALS), expected, marker="x", color="orange")
            most = round(max(*counts, *expected, 1))
            plot.yticks([0, most], ["0", f"{most:,}"])
        return drawn
