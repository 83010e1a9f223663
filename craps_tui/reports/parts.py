"""What every report is made of."""

from rich import box
from rich.table import Table
from rich.text import Text

from craps_tui.game.game import Setup
from craps_tui.rules.money import Cents, signed


def heading(title: str, aside: str = "") -> Text:
    return Text.assemble((title, "bold yellow"), (f"  {aside}" if aside else "", "dim"))


def table_heading(setup: Setup) -> Text:
    return heading(setup.title, setup.rules.in_words)


def grid(*columns: str, left: int = 1) -> Table:
    """A table whose first `left` columns are words and whose others are figures."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 0, 0, 1), header_style="bold")
    for at, column in enumerate(columns):
        table.add_column(Text(column), justify="left" if at < left else "right", overflow="fold")
    return table


def gain(amount: Cents) -> Text:
    return Text(signed(amount), "green" if amount > 0 else "red" if amount < 0 else "")
