"""Opening the lesson, drill or practice visit that the player chooses in the course menu."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.text import Text
from textual.screen import Screen

from craps_tui.game.game import Setup
from craps_tui.reports.training import progress_report
from craps_tui.store.profile import Profile
from craps_tui.training import hand_chapter, money_chapter
from craps_tui.training.course import DEFAULT_COURSE_SETUP, Course, CourseStep, load_course_setup, save_course_setup
from craps_tui.training.lessons import Chapter, Lesson, chapters_from, load_chapters
from craps_tui.training.pocket_card import pocket_card
from craps_tui.training.rehearsal.visit import PracticeVisit
from craps_tui.training.rounds import GoalRound
from craps_tui.tui.modes.quiz import QuizMode
from craps_tui.tui.screens.course import CourseForm, CourseScreen
from craps_tui.tui.screens.drills import DrillScreens, RoundFactory, screen_or_refusal, visit_screen
from craps_tui.tui.screens.menu import Menu, MenuItem
from craps_tui.tui.screens.page import Page
from craps_tui.tui.screens.table import TableScreen
from craps_tui.tui.widgets.text import TextBlock

ScreenFactory = Callable[[], Screen[None]]


class PracticeScreens:
    """Builds the course's screen and each of the screens that it opens."""

    def __init__(self, profile: Profile, game: Setup | None = None, new_round: RoundFactory | None = None) -> None:
        """Load the saved course. `game` is the setup of the game in progress, whose table is offered for drills."""
        self._profile, self._game, self._new_round = profile, game, new_round
        self._course = Course(load_course_setup(profile) or DEFAULT_COURSE_SETUP, profile.records)

    def screen(self) -> Screen[None]:
        """Return the course's screen, or the form that asks for a table and bankroll if none is saved yet."""
        return self._course_screen() if load_course_setup(self._profile) else self._form(self._course_screen)

    def lesson(self) -> Screen[None]:
        """Return the lesson's screen, starting where the player stopped. The course opens when the lesson ends."""
        return self._lesson_screen(chapters_from(self._profile.preference("chapter")), self.screen)

    def _course_screen(self) -> Screen[None]:
        more = [
            MenuItem("Pocket card", "your plan on one page, to take with you", self._pocket_card),
            MenuItem("Table and money", "change what the course is for", self._form),
            MenuItem("More drills", "every bet, any strategy, and other tables", self._drills),
            MenuItem("Any chapter", "such as Come, or the Don't side", self._chapters),
            MenuItem("Every skill", "what you have mastered", lambda: progress_page(self._course)),
        ]
        return CourseScreen(
            lambda: self._course, lambda step: screen_or_refusal(partial(self._step_screen, step)), more
        )

    def _form(self, sequel: ScreenFactory | None = None) -> Screen[None]:
        def sit(setup: Setup) -> Screen[None] | None:
            save_course_setup(self._profile, setup)
            self._course = Course(setup, self._profile.records)
            return sequel() if sequel else None

        return CourseForm(self._course.setup, self._profile.tables()[0], sit)

    def _step_screen(self, step: CourseStep) -> Screen[None]:
        if step.is_a_visit:
            return self._visit(step)
        if step is CourseStep.GAME:
            return self._the_game()
        ask = partial(self._questions_screen, step)
        if self._course.goal(step).is_begun(self._profile.records):
            return ask()
        if step is CourseStep.MONEY:
            return self._money(ask)
        return self._hands(ask) if step is CourseStep.BY_HAND else ask()

    def _the_game(self) -> Menu:
        goal, chapters = self._course.goal(CourseStep.GAME), chapters_from(self._profile.preference("chapter"))
        chapters = chapters if chapters[0].first_visit else chapters_from(None)
        where = f"From chapter {chapters[0].number} of {chapters[-1].number}: a guided game, with ten questions."
        lesson, ask = (
            MenuItem("The lesson", where, partial(self._lesson_screen, chapters)),
            partial(self._questions_screen, CourseStep.GAME),
        )
        if all((goal.drill.name, skill) in self._profile.records for skill in goal.skills):
            items = [MenuItem("The questions", "Any that you missed, with other numbers.", ask), lesson]
        else:
            items = [lesson, MenuItem("Only its questions", "For someone who knows the game.", ask)]
        return Menu(CourseStep.GAME, "", items)

    def _lesson_screen(self, chapters: Sequence[Chapter], sequel: ScreenFactory | None = None) -> Screen[None]:
        return TableScreen(QuizMode(self._profile, Lesson(chapters, self._profile)), sequel=sequel)

    def _money(self, sequel: ScreenFactory | None = None) -> Screen[None]:
        return self._lesson_screen([money_chapter.money_chapter(self._course.plan)], sequel)

    def _hands(self, sequel: ScreenFactory | None = None) -> Screen[None]:
        return TableScreen(QuizMode(self._profile, hand_chapter.HandChapter()), sequel=sequel)

    def _questions_screen(self, step: CourseStep) -> Screen[None]:
        profile = self._profile
        round_ = GoalRound(self._course.goal(step), profile.records, profile.save_record, profile.chance)
        return screen_or_refusal(lambda: TableScreen(QuizMode(profile, round_)))

    def _visit(self, step: CourseStep) -> Screen[None]:
        plan, profile = self._course.plan, self._profile
        visit = PracticeVisit(plan.rules, plan.strategy, profile.chance, plan.bankroll, step is CourseStep.GUIDED_VISIT)
        return visit_screen(profile, visit, DrillScreens(plan.rules, profile, self._new_round).start, step=step.drill)

    def _pocket_card(self) -> Page:
        return Page("Pocket card", {"": [TextBlock(Text("\n".join(pocket_card(self._course.plan))))]})

    def _drills(self) -> Menu:
        return self._drills_at(self._course.setup, MenuItem("Table", "Practice at another table.", self._tables))

    def _drills_at(self, setup: Setup, *more: MenuItem) -> Menu:
        items = [*DrillScreens(setup.rules, self._profile, self._new_round).items(), *more]
        return Menu("More drills", f"With practice chips, never your own, at {setup.rules}.", items, stays=True)

    def _tables(self) -> Menu:
        tables, faults = self._profile.tables()
        items = [MenuItem(it.title, it.description, partial(self._drills_at, Setup(it.rules))) for it in tables]
        if self._game:
            items.insert(0, MenuItem("Your game's", str(self._game.rules), partial(self._drills_at, self._game)))
        return Menu("Table", "\n".join(["Where the drills and the rehearsal are to be.", *faults[:3]]), items)

    def _chapters(self) -> Menu:
        numbered = (
            MenuItem(
                f"{each.number}. {each.title}",
                "first visit" if each.first_visit else "later",
                partial(self._lesson_screen, chapters_from(each.title)),
            )
            for each in load_chapters()
        )
        others = (
            MenuItem(
                money_chapter.TITLE,
                "first visit",
                partial(self._money, partial(self._questions_screen, CourseStep.MONEY)),
            ),
            MenuItem(hand_chapter.TITLE, "first visit", self._hands),
        )
        return Menu("Chapters", "Each takes a few minutes.", [*numbered, *others])


def progress_page(course: Course) -> Page:
    """Return the page that shows the player's mastery of every skill."""
    return Page("Every skill", {"": [TextBlock(progress_report(course))]})


def course_progress_note(profile: Profile) -> str:
    """Return a few words for the main menu about how far the player is through the course."""
    progress = Course(load_course_setup(profile) or DEFAULT_COURSE_SETUP, profile.records).progress()
    return f"{progress.steps_done} of {len(progress.steps)} steps done"
