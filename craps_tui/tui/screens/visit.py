"""The screen for a practice visit, and the report card that follows it."""

from collections.abc import Callable

from textual.screen import Screen

from craps_tui.reports.rehearsal import card_report
from craps_tui.store.profile import Profile
from craps_tui.training.course import USUAL_SETUP, Course, Readiness
from craps_tui.training.drills import placement
from craps_tui.training.drills.catalog import make_drill
from craps_tui.training.drills.drill import Drill
from craps_tui.training.drills.following import StrategyDrill
from craps_tui.training.plan import visit_name
from craps_tui.training.rehearsal.report_card import ReportCard, report_card
from craps_tui.training.rehearsal.visit import Visit
from craps_tui.training.saved_course import course_setup
from craps_tui.training.skills import DrillName
from craps_tui.tui.input.keymap import BACK, Shortcut
from craps_tui.tui.modes.rehearsal import Rehearsal
from craps_tui.tui.screens.page import Page
from craps_tui.tui.screens.table import TableScreen
from craps_tui.tui.widgets.text import Passage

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


def visit_screen(
    profile: Profile,
    visit: Visit,
    start_drill: Callable[[Drill], Screen[None]],
    pace: float | None = None,
    step: DrillName | None = None,
) -> TableScreen:
    """One that is a `step` of the course is recorded under that name and its plan's."""

    def report() -> Screen[None]:
        card = report_card(visit)
        for drill, skill in card.skills:
            profile.note_an_answer(drill, skill, right=False)
        verdict = None
        if step:
            profile.note_an_answer(step, visit_name(visit.plan, visit.game.setup.rules), card.is_passed)
            verdict = Course(course_setup(profile) or USUAL_SETUP, profile.records).verdict()
        return CardPage(card, verdict, lambda: start_drill(_drill_named(card.next_drill, visit)))

    return TableScreen(Rehearsal(profile, visit, pace), sequel=report)


def _drill_named(name: DrillName, visit: Visit) -> Drill:
    rules = visit.game.setup.rules
    if name is DrillName.STRATEGY:
        return StrategyDrill(visit.plan, rules)
    return Drill(name, placement.BY_HAND, rules) if name is DrillName.BY_HAND else make_drill(name, rules)
