"""The course's screen, and the form that asks for the player's table and bankroll."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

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
from craps_tui.training.course import DEFAULT_COURSE_SETUP, Course, CourseStep
from craps_tui.training.plan import HIGHEST_PLAN_MINIMUM
from craps_tui.tui.input.keymap import BACK, Shortcut
from craps_tui.tui.screens.dialog import Dialog
from craps_tui.tui.screens.form import Form
from craps_tui.tui.screens.menu import MenuItem, selecting_keys
from craps_tui.tui.table_questions import FormFieldSpec, form_answers_for, parse_form_answers

_ABOUT = "The course makes a plan for your table and your money. If you do not know them yet, just press enter."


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
                FormFieldSpec("minimum", "The table's minimum", "dollars: MIN on its sign"),
                str(setup.rules.minimum // DOLLAR),
            ),
            (FormFieldSpec("money", "Your money", "what you can afford to lose"), str(setup.bankroll // DOLLAR)),
            (
                FormFieldSpec("table", "Its rules", "or choose one of your tables", {it: it for it in self._tables}),
                setup.title,
            ),
        )
        super().__init__("Where will you play?", asks, "go on")

    def contents(self) -> Iterator[Widget]:
        yield from (Static(Content(_ABOUT), id="about"), *self.questions.values(), self.button)

    def check(self) -> Setup | None:
        """Return the setup from the form's answers. If any are invalid, show the errors and return None."""
        minimum, money, table = self.questions.values()
        start = self._tables[table.answer]
        if table.answer != self._table:
            self._table, minimum.field.value = table.answer, str(start.minimum // DOLLAR)
        rules, faults = parse_form_answers(form_answers_for(start) | {"minimum": minimum.answer.strip() or "0"}, start)
        mistakes, bankroll = {"minimum": " ".join(faults.values())} if faults else {}, 0
        if rules and rules.minimum > HIGHEST_PLAN_MINIMUM:
            mistakes["minimum"] = f"The course goes up to {dollars(HIGHEST_PLAN_MINIMUM)}."
        try:
            bankroll = parse_bankroll(money.answer)
        except BadRule as mistake:
            mistakes["money"] = str(mistake)
        self.show_errors(mistakes)
        return Setup(rules, bankroll, table.answer) if rules and not mistakes else None

    async def action_finish(self) -> None:
        if not (setup := self.check()):
            self.focus_first_error()
        elif sequel := self._then(setup):
            await self.app.switch_screen(sequel)
        else:
            await self.app.run_action("leave")


_MARK_WIDTH, _TITLE_WIDTH = 4, 15


class CourseScreen(Dialog):
    """The list of the course's steps with the player's progress, followed by other ways to practice."""

    def __init__(
        self, course: Callable[[], Course], take: Callable[[CourseStep], Screen[None]], more: Sequence[MenuItem]
    ) -> None:
        """Build the list.

        `take` returns a step's screen. The first item of `more` is selected when all steps are done.
        """
        super().__init__("Practice")
        self._course, self._more = course, more
        self._ways: list[Callable[[], object]] = [
            *(partial(take, step) for step in CourseStep),
            *(item.choose for item in more),
        ]
        self._verdict, self._bar = Label(), ProgressBar(len(CourseStep), show_eta=False, show_percentage=False)
        self._list = OptionList()
        self._list.can_focus = False
        self._shown: object = None
        go_on = Shortcut("enter,space", "choose", label="go on")
        self.shortcuts = (go_on, *selecting_keys(self._list), BACK)

    def contents(self) -> Iterator[Widget]:
        yield from (Horizontal(self._verdict, self._bar, id="so-far"), self._list)

    def on_screen_resume(self) -> None:
        """Refresh the progress. If it has changed, select the next step."""
        course = self._course()
        progress, selected = course.progress(), self._list.highlighted
        self.frame.border_title = Content(f"Practice · {course}")
        self._verdict.update(Content(str(progress)))
        self._bar.update(progress=progress.steps_done)
        self.set_class(progress.is_ready, "-ready")
        marks = {progress.next_step: Text("next", "bold yellow")}
        done = Text("done", "bold green")
        steps = (_row(done if is_done else marks.get(it, Text()), it, about) for it, is_done, about in progress.steps)
        self._list.set_options([*steps, None, *(_row(Text(), item.title, item.about) for item in self._more)])
        if progress != self._shown:
            selected = list(CourseStep).index(progress.next_step) if progress.next_step else len(CourseStep)
        self._shown, self._list.highlighted = progress, selected

    def on_option_list_option_selected(self) -> None:
        self.app.simulate_key("enter")

    async def action_choose(self) -> None:
        sequel = self._ways[self._list.highlighted or 0]()
        assert isinstance(sequel, Screen)
        await self.app.push_screen(sequel)


def _row(mark: Text, title: str, about: str) -> Table:
    row = Table.grid(padding=(0, 2))
    for width in (_MARK_WIDTH, _TITLE_WIDTH):
        row.add_column(width=width, no_wrap=True)
    row.add_row(mark, Text(title, "bold"), Text(about))
    return row
