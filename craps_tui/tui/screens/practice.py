"""Opening the lesson, drill or practice visit that the player chooses in the course menu."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.text import Text
from textual.screen import Screen

from craps_tui.game.game import Setup
from craps_tui.reports.training import progress_report
from craps_tui.rules.money import dollars
from craps_tui.store.profile import Profile
from craps_tui.training import hand_chapter, money_chapter
from craps_tui.training.course import (
    DEFAULT_COURSE_SETUP,
    Course,
    CourseStep,
    load_course_setup,
    save_course_setup,
    saved_progress,
)
from craps_tui.training.lessons import Chapter, Lesson, chapters_from, first_visit_chapters, load_chapters
from craps_tui.training.pocket_card import pocket_card
from craps_tui.training.practice_visit.visit import PracticeVisit
from craps_tui.training.rounds import CourseStepRound
from craps_tui.tui.modes.quiz import QuizMode
from craps_tui.tui.screens.course import CourseForm, CourseScreen
from craps_tui.tui.screens.drills import DrillScreens, RoundFactory, screen_or_error_page, visit_screen
from craps_tui.tui.screens.menu import Menu, MenuItem
from craps_tui.tui.screens.page import Page
from craps_tui.tui.screens.table import TableScreen
from craps_tui.tui.screens.waiting import WaitingDialog
from craps_tui.tui.widgets.text import TextBlock

ScreenFactory = Callable[[], Screen[None]]


class PracticeScreens:
    """A factory for the course menu, and for the lesson, drill and practice visit screens that it opens."""

    def __init__(self, profile: Profile, game: Setup | None = None, new_round: RoundFactory | None = None) -> None:
        """Load the player's saved course.

        If a game is in progress, pass its setup as `game` to offer drills at its table.
        """
        self._profile, self._game, self._new_round = profile, game, new_round
        self._course = Course(load_course_setup(profile) or DEFAULT_COURSE_SETUP, profile.records)

    def screen(self) -> Screen[None]:
        """Return the course's screen."""
        more = [
            MenuItem(
                "Pocket card",
                "your plan on one page, to take with you",
                partial(self._with_plan, "Pocket card", self._pocket_card),
            ),
            MenuItem("Table and budget", "change where you'll play and what you'll bring", self._form),
            MenuItem("All chapters", "repeat any chapter, or learn more bets", self._chapters),
            MenuItem("More drills", "practice every kind of bet, at any table", self._drills),
            MenuItem("Strategy drills", "learn to make any strategy's bets", lambda: self._at_table().strategy_menu()),
            MenuItem(
                "More practice visits",
                "longer or timed visits, with any strategy",
                lambda: self._at_table().visit_menu(),
            ),
            MenuItem("Your skills", "see what you've mastered", lambda: progress_page(self._course)),
        ]
        return CourseScreen(self._profile, lambda: self._course, self._open_step, more)

    def lesson(self) -> Screen[None]:
        """Return the lesson's screen, starting where the player stopped. The course opens when the lesson ends."""
        return self._lesson_screen(chapters_from(self._profile.preference("chapter")), self.screen)

    def menu_for_newcomer(self) -> Menu | None:
        """Return the menu that starts the lesson if the player has never practiced, and otherwise None."""
        profile = self._profile
        has_begun = profile.records or profile.preference("chapter") or load_course_setup(profile)
        return None if has_begun else self._the_game()

    def _open_step(self, step: CourseStep) -> Screen[None]:
        open_step = partial(screen_or_error_page, partial(self._step_screen, step))
        return open_step() if step is CourseStep.GAME else self._with_plan(step.label, open_step)

    def _with_plan(self, title: str, screen: ScreenFactory) -> Screen[None]:
        """Return `screen()`, which needs the player's betting plan, or else a screen that gets the plan first.

        That is the setup form if the player has not chosen a table, or a waiting dialog while the plan is calculated.
        """
        course = self._course
        if not load_course_setup(self._profile):
            return self._form(partial(self._with_plan, title, screen))
        return screen() if course.is_plan_ready else WaitingDialog(title, lambda: course.plan, screen)

    def _form(self, sequel: ScreenFactory | None = None) -> Screen[None]:
        def sit(setup: Setup) -> Screen[None] | None:
            save_course_setup(self._profile, setup)
            self._course = Course(setup, self._profile.records)
            return sequel() if sequel else None

        return CourseForm(self._course.setup, self._profile.tables()[0], sit)

    def _step_screen(self, step: CourseStep) -> Screen[None]:
        if step.is_practice_visit:
            return self._visit(step)
        if step is CourseStep.GAME:
            return self._the_game()
        ask = partial(self._questions_screen, step)
        if self._course.goal(step).has_been_started(self._profile.records):
            return ask()
        if step is CourseStep.MONEY:
            return self._money(ask)
        return self._hands(ask) if step is CourseStep.BY_HAND else ask()

    def _the_game(self) -> Menu:
        goal, chapters = self._course.goal(CourseStep.GAME), first_visit_chapters(self._profile.preference("chapter"))
        where = f"Learn by playing, starting at chapter {chapters[0].number} of {chapters[-1].number}."
        lesson = MenuItem("Take the lesson", where, partial(self._lesson_screen, chapters))
        ask = partial(self._questions_screen, CourseStep.GAME)
        if all((goal.drill.name, skill) in self._profile.records for skill in goal.skills):
            items = [MenuItem("Retake the quiz", "Try the questions you missed, with different numbers.", ask), lesson]
        else:
            items = [lesson, MenuItem("Skip to the quiz", "Choose this if you already know how to play.", ask)]
        return Menu(CourseStep.GAME.label, "", items)

    def _lesson_screen(self, chapters: Sequence[Chapter], sequel: ScreenFactory | None = None) -> Screen[None]:
        return TableScreen(QuizMode(self._profile, Lesson(chapters, self._profile)), sequel=sequel)

    def _money(self, sequel: ScreenFactory | None = None) -> Screen[None]:
        course = self._course
        return WaitingDialog(
            money_chapter.TITLE,
            lambda: course.money_chapter,
            lambda: self._lesson_screen([course.money_chapter], sequel),
        )

    def _hands(self, sequel: ScreenFactory | None = None) -> Screen[None]:
        return TableScreen(QuizMode(self._profile, hand_chapter.ChipHandlingChapter()), sequel=sequel)

    def _questions_screen(self, step: CourseStep) -> Screen[None]:
        """Return the screen that asks a step's questions.

        If the player fails a quiz, it offers the matching chapter.
        """
        profile, goal = self._profile, self._course.goal(step)

        def build() -> Screen[None]:
            mode = QuizMode(
                profile,
                CourseStepRound(goal, profile.records, profile.save_record, profile.chance),
                goal.is_chapter_quiz,
            )
            return TableScreen(mode, sequel=lambda: self._lesson_for(step) if mode.wants_lesson else None)

        return screen_or_error_page(build)

    def _lesson_for(self, step: CourseStep) -> Screen[None]:
        if step is CourseStep.MONEY:
            return self._money(partial(self._questions_screen, step))
        return self._lesson_screen(chapters_from(None))

    def _visit(self, step: CourseStep) -> Screen[None]:
        plan, profile = self._course.plan, self._profile
        visit = PracticeVisit(plan.rules, plan.strategy, profile.chance, plan.bankroll, step is CourseStep.GUIDED_VISIT)
        return visit_screen(
            profile, visit, DrillScreens(plan.rules, profile, self._new_round).drill_screen, step=step.drill
        )

    def _pocket_card(self) -> Page:
        return Page("Pocket card", {"": [TextBlock(Text("\n".join(pocket_card(self._course.plan))))]})

    def _at_table(self, setup: Setup | None = None) -> DrillScreens:
        return DrillScreens((setup or self._course.setup).rules, self._profile, self._new_round)

    def _drills(self) -> Menu:
        other_table = MenuItem("Another table", "Practice with different limits or rules.", self._tables)
        return _drills_menu(self._course.setup, [*self._at_table().drill_items(), other_table])

    def _drills_at(self, setup: Setup) -> Menu:
        drills = self._at_table(setup)
        strategies = MenuItem("Strategy drills", "Learn to make any strategy's bets.", drills.strategy_menu)
        visits = MenuItem("Practice visits", "Play a casino visit with any strategy.", drills.visit_menu)
        return _drills_menu(setup, [*drills.drill_items(), strategies, visits])

    def _tables(self) -> Menu:
        tables, faults = self._profile.tables()
        items = [MenuItem(it.title, it.description, partial(self._drills_at, Setup(it.rules))) for it in tables]
        if self._game:
            items.insert(0, MenuItem("Your current table", str(self._game.rules), partial(self._drills_at, self._game)))
        return Menu("Another table", "\n".join(["Choose a table to practice at.", *faults[:3]]), items)

    def _chapters(self) -> Menu:
        numbered = (
            MenuItem(
                f"{each.number}. {each.title}",
                "part of the course" if each.first_visit else "optional",
                partial(self._lesson_screen, chapters_from(each.title)),
            )
            for each in load_chapters()
        )
        others = (
            MenuItem(
                money_chapter.TITLE,
                "part of the course",
                partial(self._money, partial(self._questions_screen, CourseStep.MONEY)),
            ),
            MenuItem(hand_chapter.TITLE, "part of the course", self._hands),
        )
        return Menu("All chapters", "Each chapter takes a few minutes.", [*numbered, *others])


def _drills_menu(setup: Setup, items: Sequence[MenuItem]) -> Menu:
    about = (
        f"These drills use practice chips at a {dollars(setup.rules.minimum)} table. As you improve, they add bets "
        "from the optional chapters."
    )
    return Menu("More drills", about, items, stays=True)


def course_progress_note(profile: Profile) -> str:
    """Return a short note on the course for a menu, such as "3 of 7 steps done". It does no slow work."""
    progress = saved_progress(profile)
    return f"{progress.steps_done} of {len(progress.steps)} steps done"


def progress_page(course: Course) -> Screen[None]:
    """Return the page of the player's skills, or a waiting dialog first if their betting plan must be calculated."""
    if not course.can_report_progress_quickly:
        return WaitingDialog("Your skills", lambda: course.plan, partial(progress_page, course))
    return Page("Your skills", {"": [TextBlock(progress_report(course))]})
