"""On these dice: everyone's net since the latest player joined."""

from rich.console import Group
from rich.text import Text

from craps_tui.game.seat import YOU
from craps_tui.game.standings import Standings
from craps_tui.reports.charts import NetChart, Series
from craps_tui.reports.parts import gain, grid, heading
from craps_tui.rules.prose import counted

_COLORS = ("cyan", "orange", "magenta")


def standings_report(standings: Standings, dots: str) -> Group:
    """`dots` has each position's mark."""
    table, lines = grid("Player", "Net", "Expected", "Luck"), {}
    for score in standings.ranked:
        mark, expected = "━" if score.position == YOU else dots[score.position], round(score.expected)
        table.add_row(Text(f"{mark} {score.name}"), gain(score.net), gain(expected), gain(score.net - expected))
        lines[score.position] = standings.line(score)
    yours = lines.pop(YOU)
    others = [Series(line, dots[position], _COLORS[position]) for position, line in lines.items()]
    title = heading("On these dice", f"{counted(standings.rolls, 'roll')} since the latest player joined")
    chart = [NetChart(yours, standings.rolls, others, color="default")] if standings.rolls else []
    return Group(title, table, Text(standings.verdict), *chart, "")
