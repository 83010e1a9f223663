"""Charts in block characters, sized to the room that they are given."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from craps_tui.rules.money import DOLLAR, dollars

_WIDEST = 110
_HALVES = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}


def _label(cents: float) -> str:
    return dollars(round(cents / DOLLAR) * DOLLAR)


def plain_if_needed(text: Text, options: ConsoleOptions) -> Text:
    """Block characters become # where the terminal has only ASCII."""
    if options.ascii_only:
        text.plain = text.plain.translate(str.maketrans("▀▄█░▁▂▃▅▆▇┤│─┄", "###..:####||--"))
    return text


class Band(NamedTuple):
    """A line over time, perhaps within a band. Values are in cents."""

    line: Sequence[float]
    low: Sequence[float] = ()
    high: Sequence[float] = ()
    level: float = 0
    """Where to rule a dotted line."""
    end: str = ""
    """What to write under the right end."""
    height: int = 7

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        least, most = min(*self.line, *self.low, self.level), max(*self.line, *self.high, self.level)
        most = max(most, least + 2 * DOLLAR)
        margin = max(len(_label(least)), len(_label(most)))
        width = max(min(options.max_width, _WIDEST) - margin - 2, 2)

        def half_row(value: float) -> int:
            return round((most - value) / (most - least) * (2 * self.height - 1))

        def spans(tops: Sequence[float], bottoms: Sequence[float]) -> list[range]:
            """For each column, the half rows that the values in its share of time pass through."""
            found = []
            for column in range(width if tops else 0):
                start, stop = column * len(tops) // width, (column + 1) * len(tops) // width
                found.append(range(half_row(max(tops[start : stop + 1])), half_row(min(bottoms[start : stop + 1])) + 1))
            return found

        line, band = spans(self.line, self.line), spans(self.high, self.low)
        labels = {half_row(self.level) // 2: self.level, 0: most, self.height - 1: least}
        for row in range(self.height):
            axis = f"{_label(labels[row]):>{margin}} ┤" if row in labels else f"{'':>{margin}} │"
            text = Text.assemble((axis, "dim"))
            for column, span in enumerate(line):
                if (mark := _HALVES[2 * row in span, 2 * row + 1 in span]) != " ":
                    text.append(mark, "yellow")
                elif band and (2 * row in band[column] or 2 * row + 1 in band[column]):
                    text.append("░", "cyan")
                else:
                    text.append("┄" if row == half_row(self.level) // 2 else " ", "dim")
            yield plain_if_needed(text, options)
        yield Text(f"{'':>{margin}}  start{self.end:>{max(width - 5, 0)}}", "dim")


def bar(share: float, width: int) -> str:
    return "█" * round(share * width)
