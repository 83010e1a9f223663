"""The keys and the rules of the game, on one screen."""

from collections.abc import Sequence

from rich.console import Console, ConsoleOptions, Group, RenderResult
from rich.table import Table
from rich.text import Text

from craps_tui.reports.parts import heading
from craps_tui.rules.house import HouseRules
from craps_tui.tui.commands import Command

_LINE = {
    "standard": "7 or 11 wins it, 2, 3 or 12 loses it, and any other number is the point",
    "crapless": "7 wins it, and any other number is the point",
}


def help_page(commands: Sequence[Command], rules: HouseRules) -> Group:
    dont = "" if rules.crapless else "The Don't bets are the reverse, but a 12 is a push. "
    game = (
        f"Bet the Pass line and roll: {_LINE[rules.game]}. Then the point wins and a 7 loses. "
        f"Come is the same bet, made after a point is set. {dont}"
        "Odds behind a line bet have no house edge. Place and Buy win on their number before a 7, "
        "and are off on the come-out. Select or hover over any spot to see what it pays."
    )
    keys = [(command.caption, command.does) for command in commands if not (rules.crapless and command.keys in "dxl")]
    return Group(
        heading("The game"), Text(game), "", heading("Keys", "t 6 takes down the 6; t a takes down all"), _Keys(keys)
    )


class _Keys:
    def __init__(self, keys: list[tuple[str, str]]) -> None:
        self._keys = keys

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        rows = -(-len(self._keys) // 3)
        columns = [self._keys[start : start + rows] for start in range(0, len(self._keys), rows)]
        grid = Table.grid(padding=(0, 1 + (options.max_width > 100)))
        for _ in columns:
            grid.add_column(style="bold yellow", justify="right", no_wrap=True)
            grid.add_column()
        for row in range(rows):
            grid.add_row(*(Text(cell) for column in columns if row < len(column) for cell in column[row]))
        yield grid
