"""The top line: the table, the rack, the money on the felt and the net."""

from collections.abc import Iterable

from craps_tui.rules.table import Table
from craps_tui.tui.marks import Mark, first_that_fits, in_a_row, ink_of_gain, squeezed, squeezed_gain
from craps_tui.tui.widgets.painted import Painted


class Status(Painted):
    def __init__(self) -> None:
        super().__init__()
        self._table, self._unsaved = Table(), False
        self._titles: tuple[str, ...] = ()

    def show(self, table: Table, titles: tuple[str, ...], unsaved: bool) -> None:
        """`titles` are wordings for the left side, longest first."""
        self._table, self._titles, self._unsaved = table, titles, unsaved
        self.repaint()

    def draw(self, width: int, height: int) -> Iterable[Mark]:
        table, roomy = self._table, width >= 100
        gap = "   " if roomy else "  "
        money = [
            *([(" NOT SAVED ", "alarm"), (" ", "plain")] if self._unsaved else []),
            ("Rack ", "muted"),
            (squeezed(table.rack, 14), "strong"),
            (f"{gap}{'On the felt' if roomy else 'Felt'} ", "muted"),
            (squeezed(table.on_felt, 14), "strong"),
            (f"{gap}Net ", "muted"),
            (squeezed_gain(table.net, 14), ink_of_gain(table.net) if table.net else "strong"),
        ]
        start = width - 1 - sum(len(text) for text, _ in money)
        title = first_that_fits(start - 10, *self._titles, "")
        return [*in_a_row(1, 0, [("CRAPS  ", "accent"), (title, "muted")]), *in_a_row(start, 0, money)]
