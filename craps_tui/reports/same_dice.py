"""The report that shows how strategies would have done on recorded dice, compared with the player's own result."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from rich.console import Group, RenderableType
from rich.text import Text

from craps_tui.game.journal import JournalEntry
from craps_tui.reports.charts import NetChart, Series, chart_legend
from craps_tui.reports.parts import colored_gain, heading, report_table
from craps_tui.rules.dice import THROWS
from craps_tui.rules.money import Cents
from craps_tui.strategy.runner import RecordedDiceResult, rolls_per_chart_point

_ENDINGS = {"rolls": "played to the end", "goal": "reached the goal", "broke": "went broke", "stop": "quit"}
_PROVES_NOTHING = "One night's dice prove nothing. On other dice, the result could be the reverse."


class GameRollHistory(NamedTuple):
    """The rolls of a past game, as indexes into THROWS, with the player's total winnings after each roll."""

    throws: bytes
    nets: list[Cents]

    @classmethod
    def from_journal(cls, entries: Iterable[JournalEntry]) -> "GameRollHistory":
        rolls = [(THROWS.index(entry.throw), entry.net) for entry in entries if entry.throw]
        return cls(bytes(throw for throw, _ in rolls), [net for _, net in rolls])


def same_dice_report(
    results: Mapping[str, RecordedDiceResult], own_nets: Sequence[Cents] = (), height: int = 9
) -> Group:
    """Return a table and charts of each strategy's result, by name. `own_nets` is the player's net after each roll."""
    table = report_table("", "Rolls", "Net", "Lowest", "Highest", "How it ended")
    if own_nets:
        table.add_row(
            "You", f"{len(own_nets):,}", *map(colored_gain, (own_nets[-1], min(0, *own_nets), max(0, *own_nets)))
        )
    for name, (rolls, net, low, high, ended, _) in results.items():
        ending = _ENDINGS[ended] + ("" if ended != "stop" else " ahead" if net > 0 else " behind")
        table.add_row(Text(name), f"{rolls:,}", *map(colored_gain, (net, low, high)), ending)
    charts = (part for name, result in results.items() for part in _chart(name, result, own_nets, height))
    return Group(table, *charts, Text(_PROVES_NOTHING, "bold"))


def _chart(name: str, result: RecordedDiceResult, own_nets: Sequence[Cents], height: int) -> Iterator[RenderableType]:
    yield ""
    if not own_nets:
        yield heading(name, "wins and losses on the recorded rolls")
        yield NetChart(result.path, result.rolls, height=height)
        return
    every = rolls_per_chart_point(len(own_nets))
    own = [0, *own_nets[every - 1 : -1 : every], own_nets[-1]]
    # A strategy that ended early keeps its last result to the end of the chart.
    path = [*result.path, *[result.net] * len(own)][: len(own) - 1]
    yield chart_legend(name)
    yield NetChart(own, len(own_nets), [Series([*path, result.net])], height)
