"""A rehearsal's report card, which leads back to the course, or on to a drill."""

from collections.abc import Callable

from textual.screen import Screen

from craps_tui.reports.rehearsal import card_report
from craps_tui.training.course import Readiness
from craps_tui.training.rehearsal.report_card import ReportCard
from craps_tui.tui.input.keymap import BACK, Shortcut
from craps_tui.tui.screens.page import Page
from craps_tui.tui.widgets.passage import Passage

_TO_THE_COURSE = Shortcut("enter", "app.leave", label="the course")


class CardPage(Page):
    def __init__(self, card: ReportCard, verdict: Readiness | None, drill: Callable[[], Screen[None]]) -> None:
        """`verdict` is the course's, after a visit that is one of its steps."""
        # Without a course to go back to, one enter too many must not throw the card away.
        keys = (_TO_THE_COURSE, BACK) if verdict else (Shortcut("d", "drill", label="the drill to do next"), BACK)
        super().__init__("Report card", {"": [Passage(card_report(card, verdict))]}, keys=keys)
        self._drill = drill

    async def action_drill(self) -> None:
        await self.app.push_screen(self._drill())
