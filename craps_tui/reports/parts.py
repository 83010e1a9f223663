"""The headings, tables and colored amounts that all reports share."""

from rich import box
from rich.table import Table
from rich.text import Text

from craps_tui.game.game import Setup
from craps_tui.rules.money import Cents, signed_dollars


def heading(title: str, aside: str = "") -> Text:
    """Return a bold title, followed by an optional dim note."""
    return Text.assemble((title, "bold yellow"), (f"  {aside}" if aside else "", "dim"))


def table_heading(setup: Setup) -> Text:
    """Return a heading with a craps table's name and rules."""
    return heading(setup.title, setup.rules.description_text)


def report_table(*columns: str, left: int = 1) -> Table:
    """Return an empty Rich table whose first `left` columns are aligned left, and whose others are aligned right."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 0, 0, 1), header_style="bold")
    for at, column in enumerate(columns):
        table.add_column(Text(column), justify="left" if at < left else "right", overflow="fold")
    return table


def colored_gain(amount: Cents) -> Text:
    """Return a signed amount, in green if it is a win and in red if it is a loss."""
    return Text(signed_dollars(amount), "green" if amount > 0 else "red" if amount < 0 else "")
