"""A rehearsal's screen, and the report card that follows it."""

from collections.abc import Callable

from textual.screen import Screen

from craps_tui.store.profile import Profile
from craps_tui.training.drills.catalogue import make_drill
from craps_tui.training.drills.drill import Drill
from craps_tui.training.drills.following import StrategyDrill
from craps_tui.training.rehearsal.report_card import report_card
from craps_tui.training.rehearsal.visit import Visit
from craps_tui.training.skills import DrillName
from craps_tui.tui.modes.rehearsal import Rehearsal
from craps_tui.tui.screens.card import CardPage
from craps_tui.tui.screens.table import TableScreen


def visit_screen(
    profile: Profile,
    visit: Visit,
    start_drill: Callable[[Drill], Screen[None]],
    pace: float | None = None,
    step: DrillName | None = None,
) -> TableScreen:
    """One that is a `step` of the course is recorded under that name and its plan's."""

    def report() -> Screen[None]:
        card, rules = report_card(visit), visit.game.setup.rules
        for drill, skill in card.skills:
            profile.note_an_answer(drill, skill, right=False)
        if step:
            profile.note_an_answer(step, visit.plan.name, card.is_finished and not card.findings)
        drill = card.next_drill
        return CardPage(
            card,
            lambda: start_drill(StrategyDrill(visit.plan, rules) if drill == "strategy" else make_drill(drill, rules)),
        )

    return TableScreen(Rehearsal(profile, visit, pace), sequel=report)
