"""The menus of drills and rehearsals at one table, and the screens that they lead to."""

from collections.abc import Callable
from functools import partial

from textual.content import Content
from textual.screen import Screen

from craps_tui.reports.training import card_report
from craps_tui.rules.house import HouseRules
from craps_tui.rules.refusal import Refusal
from craps_tui.store.profile import Profile
from craps_tui.strategy.built_in import built_in
from craps_tui.strategy.syntax import Strategy
from craps_tui.training.course import USUAL_SETUP, Course, Readiness, course_setup
from craps_tui.training.drills import placement
from craps_tui.training.drills.catalog import DRILLS, make_drill
from craps_tui.training.drills.drill import Drill
from craps_tui.training.drills.strategy_drill import StrategyDrill
from craps_tui.training.plan import visit_name
from craps_tui.training.rehearsal.report_card import ReportCard, report_card
from craps_tui.training.rehearsal.visit import USUAL_PLAN, Visit
from craps_tui.training.rounds import Round
from craps_tui.training.skills import DrillName
from craps_tui.tui.input.keymap import BACK, Shortcut
from craps_tui.tui.modes.quiz import QuizMode
from craps_tui.tui.modes.rehearsal import Rehearsal
from craps_tui.tui.screens.menu import Menu, MenuItem
from craps_tui.tui.screens.page import Page
from craps_tui.tui.screens.table import TableScreen
from craps_tui.tui.widgets.text import Passage

NewRound = Callable[[Drill], Round]
_USUAL_PACE = 12
_TO_THE_COURSE = Shortcut("enter", "app.leave", label="the course")


def or_why_not(make: Callable[[], Screen[None]]) -> Screen[None]:
    try:
        return make()
    except Refusal as no_room:
        return Page("Not at this table", {"": [Passage(Content(str(no_room)))]})


class Drills:
    def __init__(self, rules: HouseRules, profile: Profile, new_round: NewRound | None = None) -> None:
        self._rules, self._profile = rules, profile
        self._new_round = new_round or (lambda d: Round(d, profile.records, profile.save_record, profile.chance))

    def items(self) -> list[MenuItem]:
        drills = (
            MenuItem(name.title(), about, partial(self.start, make_drill(name, self._rules)))
            for name, (about, _) in DRILLS.items()
        )
        return [
            *drills,
            MenuItem("Strategy", "Make a strategy's bets, roll by roll.", self._strategies),
            MenuItem("Rehearsal", "A visit by hand with any plan, or against the clock.", self._rehearsals),
        ]

    def start(self, drill: Drill) -> Screen[None]:
        return or_why_not(lambda: TableScreen(QuizMode(self._profile, self._new_round(drill))))

    def follow(self, strategy: Strategy) -> Screen[None]:
        return self.start(StrategyDrill(strategy, self._rules))

    def rehearse(self, plan: Strategy, pace: float | None = None) -> Screen[None]:
        profile = self._profile
        return or_why_not(lambda: visit_screen(profile, Visit(self._rules, plan, profile.chance), self.start, pace))

    def _strategies(self) -> Menu:
        strategies = self._profile.strategies(self._rules)
        items = [MenuItem(each.name, each.description, partial(self.follow, each)) for each in strategies]
        return Menu("Strategy drill", "The dice roll, and you make the strategy's bets.", items)

    def _rehearsals(self) -> Menu:
        usual_plan = built_in(USUAL_PLAN, self._rules)
        usual = partial(self.rehearse, usual_plan)
        paced = f"The same, but the dice go after {_USUAL_PACE} seconds, ready or not."
        items = [
            MenuItem("First visit", "The lesson's plan. The table waits for you.", usual),
            MenuItem("At a pace", paced, partial(usual, _USUAL_PACE)),
        ]
        for plan in self._profile.strategies(self._rules):
            if plan != usual_plan:
                items.append(MenuItem(plan.name, plan.description, partial(self.rehearse, plan)))
        return Menu("Rehearsal", f"Choose the plan to play, at {self._rules}.", items)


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
