"""The menus of drills and practice visits, and the screens that they open."""

from collections.abc import Callable
from functools import partial

from textual.content import Content
from textual.screen import Screen

from craps_tui.reports.training import report_card_page
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import dollars
from craps_tui.rules.refusal import Refusal
from craps_tui.store.profile import Profile
from craps_tui.strategy.built_in import load_built_in_strategy
from craps_tui.strategy.syntax import Strategy
from craps_tui.training.course import DEFAULT_COURSE_SETUP, Course, CourseProgress, load_course_setup
from craps_tui.training.drills import placement
from craps_tui.training.drills.catalog import DRILLS, make_drill
from craps_tui.training.drills.drill import Drill
from craps_tui.training.drills.strategy_drill import StrategyDrill
from craps_tui.training.plan import visit_result_key
from craps_tui.training.practice_visit.report_card import ReportCard, grade_visit
from craps_tui.training.practice_visit.visit import DEFAULT_VISIT_STRATEGY, PracticeVisit
from craps_tui.training.rounds import DrillRound
from craps_tui.training.skills import DrillName, drill_label
from craps_tui.tui.input.keymap import BACK, Shortcut
from craps_tui.tui.modes.practice_visit import PracticeVisitMode
from craps_tui.tui.modes.quiz import QuizMode
from craps_tui.tui.screens.menu import Menu, MenuItem
from craps_tui.tui.screens.page import Page
from craps_tui.tui.screens.table import TableScreen
from craps_tui.tui.widgets.text import TextBlock

RoundFactory = Callable[[Drill], DrillRound]
_USUAL_PACE = 12
_TO_THE_COURSE = Shortcut("enter", "app.leave", label="back to the course")


def screen_or_error_page(make: Callable[[], Screen[None]]) -> Screen[None]:
    """Return the screen that `make` builds, or a page with the reason if this table's rules don't allow it."""
    try:
        return make()
    except Refusal as no_room:
        return Page("Not available at this table", {"": [TextBlock(Content(str(no_room)))]})


class DrillScreens:
    """A factory for the screens and menus of drills and practice visits, all using one table's rules."""

    def __init__(self, rules: HouseRules, profile: Profile, new_round: RoundFactory | None = None) -> None:
        self._rules, self._profile = rules, profile
        self._new_round = new_round or (lambda d: DrillRound(d, profile.records, profile.save_record, profile.chance))

    def drill_items(self) -> list[MenuItem]:
        """Return a menu item for each of the placement, amounts, payouts and rules drills."""
        return [
            MenuItem(drill_label(name), about, partial(self.drill_screen, make_drill(name, self._rules)))
            for name, (about, _) in DRILLS.items()
        ]

    def drill_screen(self, drill: Drill) -> Screen[None]:
        """Return the screen for a round of a drill."""
        return screen_or_error_page(lambda: TableScreen(QuizMode(self._profile, self._new_round(drill))))

    def strategy_drill_screen(self, strategy: Strategy) -> Screen[None]:
        """Return the screen for the drill in which the player makes a strategy's bets."""
        return self.drill_screen(StrategyDrill(strategy, self._rules))

    def practice_visit_screen(self, plan: Strategy, pace: float | None = None) -> Screen[None]:
        """Return the screen for a practice visit with this plan."""
        profile = self._profile
        return screen_or_error_page(
            lambda: visit_screen(profile, PracticeVisit(self._rules, plan, profile.chance), self.drill_screen, pace)
        )

    def strategy_menu(self) -> Menu:
        """Return the menu of strategies to drill."""
        strategies = self._profile.strategies(self._rules)
        items = [
            MenuItem(each.name, each.description, partial(self.strategy_drill_screen, each)) for each in strategies
        ]
        return Menu("Strategy drills", "Choose a strategy, and then make its bets before each roll.", items)

    def visit_menu(self) -> Menu:
        """Return the menu in which the player chooses a betting plan for a practice casino visit."""
        usual_plan = load_built_in_strategy(DEFAULT_VISIT_STRATEGY, self._rules)
        usual = partial(self.practice_visit_screen, usual_plan)
        paced = f"The same bets, but you get only {_USUAL_PACE} seconds before each roll."
        items = [
            MenuItem("First visit", "The Pass line, odds, and the 6 and 8, with no time limit.", usual),
            MenuItem("Timed visit", paced, partial(usual, _USUAL_PACE)),
        ]
        for plan in self._profile.strategies(self._rules):
            if plan != usual_plan:
                items.append(MenuItem(plan.name, plan.description, partial(self.practice_visit_screen, plan)))
        return Menu("Practice visits", f"Choose a betting plan for a {dollars(self._rules.minimum)} table.", items)


class ReportCardPage(Page):
    """The page that shows a practice visit's report card."""

    def __init__(self, card: ReportCard, progress: CourseProgress | None, drill: Callable[[], Screen[None]]) -> None:
        """Build the page. Pass the course's progress if the visit was a step of the course."""
        # Outside the course, Enter does nothing, so that an extra press cannot close the card.
        keys = (_TO_THE_COURSE, BACK) if progress else (Shortcut("d", "drill", label="start the drill"), BACK)
        super().__init__("Report card", {"": [TextBlock(report_card_page(card, progress))]}, keys=keys)
        self._drill = drill

    async def action_drill(self) -> None:
        await self.app.push_screen(self._drill())


def visit_screen(
    profile: Profile,
    visit: PracticeVisit,
    start_drill: Callable[[Drill], Screen[None]],
    pace: float | None = None,
    step: DrillName | None = None,
) -> TableScreen:
    """Return the screen for a practice visit. When the visit ends, it saves the results and opens the report card.

    If the visit is a step of the course, pass that step's name as `step`, to record whether the player passed.
    """

    def report() -> Screen[None]:
        card = grade_visit(visit)
        for drill, skill in card.skills:
            profile.record_answer(drill, skill, right=False)
        progress = None
        if step:
            profile.record_answer(step, visit_result_key(visit.plan, visit.game.setup.rules), card.is_passed)
            progress = Course(load_course_setup(profile) or DEFAULT_COURSE_SETUP, profile.records).progress()
        return ReportCardPage(card, progress, lambda: start_drill(_drill_named(card.next_drill, visit)))

    return TableScreen(PracticeVisitMode(profile, visit, pace), sequel=report)


def _drill_named(name: DrillName, visit: PracticeVisit) -> Drill:
    rules = visit.game.setup.rules
    if name is DrillName.STRATEGY:
        return StrategyDrill(visit.plan, rules)
    return Drill(name, placement.BY_HAND_SKILLS, rules) if name is DrillName.BY_HAND else make_drill(name, rules)
