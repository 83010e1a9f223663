"""The menu of practice, and the screens that it leads to."""

from collections.abc import Callable
from functools import partial

from textual.content import Content
from textual.screen import Screen

from craps_tui.lab.built_in import built_in
from craps_tui.lab.language.syntax import Strategy
from craps_tui.play.game import Setup
from craps_tui.reports.practice import progress_report
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import dollars
from craps_tui.rules.refusal import Refusal
from craps_tui.store.profile import Profile
from craps_tui.store.table_files import TableFile
from craps_tui.training.drills.catalogue import DRILLS, make_drill
from craps_tui.training.drills.drill import Drill
from craps_tui.training.drills.following import StrategyDrill
from craps_tui.training.lessons import SETUP as LESSON
from craps_tui.training.lessons import load_chapters
from craps_tui.training.rehearsal.report_card import report_card
from craps_tui.training.rehearsal.visit import USUAL_PLAN, Visit
from craps_tui.training.rounds import Round
from craps_tui.tui.modes.drill import DrillMode
from craps_tui.tui.modes.lesson import LessonMode
from craps_tui.tui.modes.rehearsal import Rehearsal
from craps_tui.tui.screens.card import CardPage
from craps_tui.tui.screens.menu import Menu, MenuItem
from craps_tui.tui.screens.page import Page
from craps_tui.tui.screens.table import TableScreen
from craps_tui.tui.widgets.passage import Passage

_USUAL_PACE = 12


class Practice:
    def __init__(self, setup: Setup, profile: Profile, new_round: Callable[[Drill], Round] | None = None) -> None:
        self._setup, self._profile = setup, profile
        self._visited = LESSON.rules
        """The table of a rehearsal."""
        self._new_round = new_round or (lambda d: Round(d, profile.records, profile.save_record, profile.chance))

    def screen(self, name: str = "", drill: Drill | None = None) -> Screen[None]:
        if drill:
            return TableScreen(DrillMode(self._profile, partial(self._new_round, drill)))
        return self._lesson() if name == "lesson" else self._progress() if name == "progress" else self._menu()

    def _menu(self) -> Menu:
        items = [
            MenuItem("First lesson", "A guided game. Twenty minutes, for a first visit.", self._lesson),
            *self._at_any_table(),
            MenuItem("Chapters", "Any chapter of the lesson, such as Come or the Don't side.", self._chapters),
            MenuItem("Table", "Practice at another table, such as one of your own.", self._tables),
            MenuItem("Progress", "Your mastery of each skill, and what to do next.", self._progress),
        ]
        about = f"With practice chips, never your own. Drills are at {self._setup.rules}"
        if self._setup.rules != LESSON.rules:
            about += f"; after the lesson, at its {dollars(LESSON.rules.minimum)} table"
        return Menu("Practice", f"{about}.", items, stays=True)

    def _tables(self) -> Menu:
        def practice_at(table: TableFile) -> Menu:
            there = Practice(self._setup._replace(rules=table.rules, title=table.title), self._profile, self._new_round)
            there._visited = table.rules
            return Menu(table.title, f"Practice at {table.rules}.", there._at_any_table(), stays=True)

        tables, faults = self._profile.tables()
        items = [MenuItem(table.title, table.description, partial(practice_at, table)) for table in tables]
        return Menu("Table", "\n".join(["Where the drills and the rehearsal are to be.", *faults[:3]]), items)

    def _at_any_table(self) -> list[MenuItem]:
        return [
            *self._drills(),
            MenuItem("Strategy", "Make a strategy's bets, roll by roll.", self._strategies),
            MenuItem("Rehearsal", "A first visit from start to end, by hand, in ten minutes.", self._rehearsals),
        ]

    def _drills(self) -> list[MenuItem]:
        return [MenuItem(name.title(), about, partial(self._drill, name)) for name, (about, _) in DRILLS.items()]

    def _lesson(self, chapter: int | None = None) -> TableScreen:
        self._setup = LESSON
        return TableScreen(LessonMode(self._profile, chapter), sequel=self._after_the_lesson)

    def _after_the_lesson(self) -> Menu:
        items = [
            MenuItem("Rehearsal", "Now do it by hand, among other players.", self._usual_rehearsal),
            *self._drills(),
        ]
        items.append(MenuItem("Chapters", "Come, Buy and Lay, the Don't side, and what to avoid.", self._chapters))
        return Menu("What next?", f"All at the lesson's table: {LESSON.rules}.", items, stays=True)

    def _rehearsals(self) -> Menu:
        paced = partial(self._usual_rehearsal, _USUAL_PACE)
        items = [
            MenuItem("First visit", "The lesson's plan. The table waits for you.", self._usual_rehearsal),
            MenuItem("At a pace", f"The same, but the dice go after {_USUAL_PACE} seconds, ready or not.", paced),
        ]
        for plan in self._profile.strategies(self._visited):
            if plan.name != USUAL_PLAN:
                items.append(MenuItem(plan.name, plan.description, partial(self.rehearsal, self._visited, plan)))
        return Menu("Rehearsal", f"Choose the plan to play, at {self._visited}.", items)

    def _usual_rehearsal(self, pace: float | None = None) -> TableScreen:
        return self.rehearsal(self._visited, built_in(USUAL_PLAN, self._visited), pace)

    def rehearsal(self, rules: HouseRules, plan: Strategy, pace: float | None = None) -> TableScreen:
        visit = Visit(rules, plan, self._profile.chance)

        def report() -> Screen[None]:
            card = report_card(visit)
            for drill, skill in card.skills:
                self._profile.note_an_answer(drill, skill, right=False)
            drill = card.next_drill
            return CardPage(
                card,
                lambda: self._start(StrategyDrill(plan, rules) if drill == "strategy" else make_drill(drill, rules)),
            )

        return TableScreen(Rehearsal(self._profile, visit, pace), sequel=report)

    def _chapters(self) -> Menu:
        items = [
            MenuItem(f"{at + 1}. {it.title}", "first visit" if it.first_visit else "later", partial(self._lesson, at))
            for at, it in enumerate(load_chapters())
        ]
        return Menu("Chapters", "Each takes a few minutes, and leads on to the next.", items)

    def _drill(self, name: str) -> Screen[None]:
        return self._start(make_drill(name, self._setup.rules))

    def _start(self, drill: Drill) -> Screen[None]:
        try:
            return self.screen(drill=drill)
        except Refusal as no_room:
            return Page("No drill", {"": [Passage(Content(str(no_room)))]})

    def follow(self, strategy: Strategy) -> Screen[None]:
        return self._start(StrategyDrill(strategy, self._setup.rules))

    def _strategies(self) -> Menu:
        strategies = self._profile.strategies(self._setup.rules)
        items = [MenuItem(each.name, each.description, partial(self.follow, each)) for each in strategies]
        return Menu("Strategy drill", "The dice roll, and you make the strategy's bets.", items)

    def _progress(self) -> Page:
        return Page("Progress", {"": [Passage(progress_report(self._profile.records, self._setup.rules))]})
