"""The menu of practice, and the screens that it leads to."""

import random
from collections.abc import Callable
from functools import partial

from textual.content import Content
from textual.screen import Screen

from craps_tui.lab.language.syntax import Strategy
from craps_tui.play.game import Setup
from craps_tui.reports.practice import progress_report
from craps_tui.rules.refusal import Refusal
from craps_tui.store.profile import Profile
from craps_tui.training.drills.catalogue import DRILLS, make_drill
from craps_tui.training.drills.drill import Drill
from craps_tui.training.drills.following import StrategyDrill
from craps_tui.training.lessons import load_chapters
from craps_tui.training.rounds import Round
from craps_tui.tui.modes.drill import DrillMode
from craps_tui.tui.modes.lesson import LessonMode
from craps_tui.tui.screens.menu import MenuItem, MenuScreen
from craps_tui.tui.screens.report import ReportScreen
from craps_tui.tui.screens.table import TableScreen
from craps_tui.tui.widgets.passage import Passage


class Practice:
    def __init__(self, setup: Setup, profile: Profile, new_round: Callable[[Drill], Round] | None = None) -> None:
        self._setup, self._profile = setup, profile
        self._new_round = new_round or (lambda d: Round(d, profile.records, profile.save_record, random.Random()))

    def screen(self, name: str = "", drill: Drill | None = None) -> Screen[None]:
        if drill:
            return TableScreen(DrillMode(self._profile, partial(self._new_round, drill)))
        return self._lesson() if name == "lesson" else self._progress() if name == "progress" else self._menu()

    def _menu(self) -> MenuScreen:
        items = [
            MenuItem("First lesson", "A guided game. Twenty minutes prepare you for a first visit.", self._lesson),
            *(MenuItem(name.title(), about, partial(self._drill, name)) for name, (about, _) in DRILLS.items()),
            MenuItem("Strategy", "Make a strategy's bets, roll by roll.", self._strategies),
            MenuItem("Chapters", "Any chapter of the lesson, such as Come or the Don't side.", self._chapters),
            MenuItem("Progress", "Your mastery of each skill.", self._progress),
        ]
        about = f"With practice chips, never your own. Drills are at {self._setup.rules}."
        return MenuScreen("Practice", about, items, stays=True)

    def _lesson(self, chapter: int | None = None) -> TableScreen:
        return TableScreen(LessonMode(self._profile, chapter))

    def _chapters(self) -> MenuScreen:
        items = [
            MenuItem(f"{at + 1}. {it.title}", "first visit" if it.first_visit else "later", partial(self._lesson, at))
            for at, it in enumerate(load_chapters())
        ]
        return MenuScreen("Chapters", "Each takes a few minutes, and leads on to the next.", items)

    def _drill(self, name: str) -> Screen[None]:
        return self._start(make_drill(name, self._setup.rules))

    def _start(self, drill: Drill) -> Screen[None]:
        try:
            return self.screen(drill=drill)
        except Refusal as no_room:
            return ReportScreen(Passage(Content(str(no_room))))

    def follow(self, strategy: Strategy) -> Screen[None]:
        return self._start(StrategyDrill(strategy, self._setup.rules))

    def _strategies(self) -> MenuScreen:
        strategies = self._profile.strategies(self._setup.rules)
        items = [MenuItem(each.name, each.description, partial(self.follow, each)) for each in strategies]
        return MenuScreen("Strategy drill", "The dice roll, and you make the strategy's bets.", items)

    def _progress(self) -> ReportScreen:
        return ReportScreen(Passage(progress_report(self._profile.records, self._setup.rules)))
