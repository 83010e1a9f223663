"""The course's screen, and the form that asks for the player's table and bankroll."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from functools import partial
from typing import Protocol, cast

from rich.table import Table
from rich.text import Text
from textual.containers import Horizontal
from textual.content import Content
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Label, OptionList, ProgressBar, Static

from craps_tui.files.rule_values import parse_bankroll
from craps_tui.files.table_files import TableFile
from craps_tui.game.game import Setup
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import DOLLAR, dollars
from craps_tui.rules.rule_types import BadRule
from craps_tui.store.profile import Profile
from craps_tui.training.course import (
    DEFAULT_COURSE_SETUP,
    PASS_MARKS,
    Course,
    CourseProgress,
    CourseStep,
    save_course_plan,
    saved_progress,
)
from craps_tui.training.plan import HIGHEST_PLAN_MINIMUM
from craps_tui.tui.background import run_in_background
from craps_tui.tui.input.keymap import BACK, Shortcut
from craps_tui.tui.screens.dialog import Dialog
from craps_tui.tui.screens.form import Form
from craps_tui.tui.screens.menu import MenuItem, list_navigation_keys
from craps_tui.tui.screens.waiting import WORKING_IT_OUT
from craps_tui.tui.table_questions import FormFieldSpec, form_answers_for, parse_form_answers

_ABOUT = "The course picks a betting plan to fit your table and your budget. If you're not sure yet, just press Enter."


class CourseForm(Form):
    """The form that asks which table the player will play at, and with how much money."""

    def __init__(self, setup: Setup, tables: Sequence[TableFile], then: Callable[[Setup], Screen[None] | None]) -> None:
        """Build the form. `then` is called with the answers, and may return the next screen to open."""
        starts = (setup, DEFAULT_COURSE_SETUP, *(Setup(table.rules, title=table.title) for table in tables))
        self._tables: dict[str, HouseRules] = {}
        for start in starts:  # the player's own come before any built-in with the same title
            self._tables.setdefault(start.title, start.rules)
        self._table, self._then = setup.title, then
        asks = (
            (
                FormFieldSpec("minimum", "Minimum bet", "in dollars, from the table's sign"),
                str(setup.rules.minimum // DOLLAR),
            ),
            (FormFieldSpec("money", "Your budget", "what you can afford to lose"), str(setup.bankroll // DOLLAR)),
            (
                FormFieldSpec(
                    "table", "Table rules", "leave as is if you're not sure", {it: it for it in self._tables}
                ),
                setup.title,
            ),
        )
        super().__init__("Where will you play?", asks, "continue")

    def compose_contents(self) -> Iterator[Widget]:
        yield from (Static(Content(_ABOUT), id="about"), *self.questions.values(), self.button)

    def validate_answers(self) -> Setup | None:
        """Return the setup from the form's answers. If any are invalid, show the errors and return None."""
        minimum, money, table = self.questions.values()
        start = self._tables[table.answer]
        if table.answer != self._table:
            self._table, minimum.field.value = table.answer, str(start.minimum // DOLLAR)
        rules, faults = parse_form_answers(form_answers_for(start) | {"minimum": minimum.answer.strip() or "0"}, start)
        mistakes, bankroll = {"minimum": " ".join(faults.values())} if faults else {}, 0
        if rules and rules.minimum > HIGHEST_PLAN_MINIMUM:
            mistakes["minimum"] = f"The minimum can be up to {dollars(HIGHEST_PLAN_MINIMUM)}."
        try:
            bankroll = parse_bankroll(money.answer)
        except BadRule as mistake:
            mistakes["money"] = str(mistake)
        self.show_errors(mistakes)
        return Setup(rules, bankroll, table.answer) if rules and not mistakes else None

    async def action_finish(self) -> None:
        if not (setup := self.validate_answers()):
            await self.focus_first_error()
        elif sequel := self._then(setup):
            await self.app.switch_screen(sequel)
        else:
            await self.app.run_action("leave")


_FINISHED = "You finished the course! Press Enter to play at your own table with your own budget."
_MARK_WIDTH, _TITLE_WIDTH = 4, 22


class GameStarter(Protocol):
    """The app's `start_game` method, declared as a protocol because screens may not import the app."""

    async def start_game(self, setup: Setup) -> None: ...


class CourseScreen(Dialog):
    """The list of the course's steps with the player's progress, followed by other ways to practice."""

    def __init__(
        self,
        profile: Profile,
        course: Callable[[], Course],
        step_screen: Callable[[CourseStep], Screen[None]],
        more: Sequence[MenuItem],
    ) -> None:
        """Build the list: the course's steps, then "Play a game", then the rows in `more`.

        `course` returns the player's current course, and `step_screen` returns the screen to open for a step.
        """
        super().__init__("Learn to play")
        self._profile, self._course = profile, course
        self._more = [MenuItem("Play a game", "a new game at your table, with your budget", self._start_game), *more]
        self._ways: list[Callable[[], Screen[None] | Awaitable[None] | None]] = [
            *(partial(step_screen, step) for step in CourseStep),
            *(item.choose for item in self._more),
        ]
        self._verdict, self._bar = Label(), ProgressBar(len(CourseStep), show_eta=False, show_percentage=False)
        self._list, self._note = OptionList(), Static(id="pass-mark")
        self._list.can_focus = False
        self._shown: CourseProgress | None = None
        go_on = Shortcut("enter,space", "choose", label="choose")
        self.shortcuts = (go_on, *list_navigation_keys(self._list), BACK)

    def compose_contents(self) -> Iterator[Widget]:
        yield from (Horizontal(self._verdict, self._bar, id="so-far"), self._list, self._note)

    def on_screen_resume(self) -> None:
        """Show the player's progress, and select their next step if the progress has changed."""
        course, shown = self._course(), self._shown
        self.frame.border_title = Content(f"Learn to play · {course}")
        if self._show_progress() != shown:
            self._select_next_step()
        if not course.can_report_progress_quickly:
            run_in_background(self, partial(self._work_out_plan, course))

    def _work_out_plan(self, course: Course) -> None:
        _ = course.plan
        self.call_later(self._correct_progress)

    def _correct_progress(self) -> None:
        """Show the progress for the plan that was just worked out. Move the selection only if the next step changed."""
        shown = self._shown
        if shown and self.is_active and self._show_progress().next_step != shown.next_step:
            self._select_next_step()

    def _show_progress(self) -> CourseProgress:
        """Fill in the list and return the progress shown. Until the plan is worked out, use the saved progress."""
        course, selected = self._course(), self._list.highlighted
        if is_ready := course.can_report_progress_quickly:
            save_course_plan(self._profile, course)
        progress = course.progress() if is_ready else saved_progress(self._profile)
        self._verdict.update(Content(str(progress) if is_ready else WORKING_IT_OUT))
        self._bar.update(progress=progress.steps_done)
        self.set_class(progress.is_complete, "-ready")
        marks = {progress.next_step: Text("next", "bold yellow")}
        done = Text("done", "bold green")
        steps = (
            _row(done if is_done else marks.get(step, Text()), step.label, about)
            for step, is_done, about in progress.steps
        )
        more = (
            _row(marks.get(None, Text()) if at == 0 else Text(), item.title, item.about)
            for at, item in enumerate(self._more)
        )
        self._list.set_options([*steps, None, *more])
        self._shown, self._list.highlighted = progress, selected
        self.on_option_list_option_highlighted()
        return progress

    def _select_next_step(self) -> None:
        step = self._shown and self._shown.next_step
        self._list.highlighted = list(CourseStep).index(step) if step else len(CourseStep)
        self.on_option_list_option_highlighted()

    def on_option_list_option_highlighted(self) -> None:
        """Show how to pass the selected step. If "Play a game" is selected and every step is done, say so instead."""
        notes = [*map(PASS_MARKS.get, CourseStep), _FINISHED if self.has_class("-ready") else ""]
        self._note.update(Content(dict(enumerate(notes)).get(self._list.highlighted or 0) or ""))

    def on_option_list_option_selected(self) -> None:
        self.app.simulate_key("enter")

    async def _start_game(self) -> None:
        await cast(GameStarter, self.app).start_game(self._course().setup)

    async def action_choose(self) -> None:
        sequel = self._ways[self._list.highlighted or 0]()
        if isinstance(sequel, Screen):
            await self.app.push_screen(sequel)
        elif sequel:
            await sequel


def _row(mark: Text, title: str, about: str) -> Table:
    row = Table.grid(padding=(0, 1))
    for width in (_MARK_WIDTH, _TITLE_WIDTH):
        row.add_column(width=width, no_wrap=True)
    row.add_row(mark, Text(title, "bold"), Text(about))
    return row
