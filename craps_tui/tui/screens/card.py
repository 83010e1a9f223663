"""A rehearsal's report card, which leads on to a drill."""

from collections.abc import Callable

from textual.screen import Screen

from craps_tui.reports.rehearsal import card_report
from craps_tui.training.rehearsal.report_card import ReportCard
from craps_tui.tui.input.keymap import BACK, Shortcut
from craps_tui.tui.screens.page import Page
from craps_tui.tui.widgets.passage import Passage


class CardPage(Page):
    def __init__(self, card: ReportCard, drill: Callable[[], Screen[None]]) -> None:
        # Enter has just been in use, and one too many must not throw the card away.
        keys = Shortcut("d", "drill", label="the drill to do next"), BACK
        super().__init__("Report card", {"": [Passage(card_report(card))]}, keys=keys)
        self._drill = drill

    async def action_drill(self) -> None:
        await self.app.push_screen(self._drill())
