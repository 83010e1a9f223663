"""The empty felt that lies behind practice when no game is open."""

from textual.app import ComposeResult
from textual.screen import Screen

from craps_tui.rules.table import Table
from craps_tui.tui.felt.view import FeltView
from craps_tui.tui.widgets.felt import Felt


class Backdrop(Screen[None]):
    def __init__(self, table: Table) -> None:
        super().__init__()
        self._table = table

    def compose(self) -> ComposeResult:
        yield Felt(FeltView(self._table, dims=False))
