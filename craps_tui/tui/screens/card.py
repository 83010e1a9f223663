"""A rehearsal's report card, which leads on to a drill."""

from collections.abc import Callable

from textual.screen import Screen

from craps_tui.reports.rehearsal import card_report
from craps_tui.training.rehearsal.report_card import ReportCard
from craps_tui.tui.input.keymap import BACK, READING, Shortcut
from craps_tui.tui.screens.report import ReportScreen
from craps_tui.tui.widgets.passage import Passage


class CardScreen(ReportScreen):
    # Enter has just been in use, and one too many must not throw the card away.
    BINDINGS = [Shortcut("d", "drill", label="the drill to do next"), BACK, *READING[1:]]

    def __init__(self, card: ReportCard, drill: Callable[[], Screen[None]]) -> None:
        super().__init__(Passage(card_report(card)))
        self.card, self._drill = card, drill

    async def action_drill(self) -> None:
        await self.app.push_screen(self._drill())
