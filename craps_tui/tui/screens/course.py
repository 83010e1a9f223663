"""The course at a glance: its verdict, its seven steps, and the ways to all other practice."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from rich.table import Table
from rich.text import Text
from textual.containers import Horizontal
from textual.content import Content
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Label, OptionList, ProgressBar

from craps_tui.training.course import Course, Step
from craps_tui.tui.input.keymap import BACK, Shortcut
from craps_tui.tui.screens.dialog import Dialog
from craps_tui.tui.screens.menu import MenuItem, selecting_keys

_MARK_WIDTH, _TITLE_WIDTH = 4, 15


class CourseScreen(Dialog):
    def __init__(
        self, course: Callable[[], Course], take: Callable[[Step], Screen[None]], more: Sequence[MenuItem]
    ) -> None:
        """The first of `more` is where enter leads once every step is done."""
        super().__init__("Practice")
        self._course, self._more = course, more
        self._ways: list[Callable[[], object]] = [
            *(partial(take, step) for step in Step),
            *(item.choose for item in more),
        ]
        self._verdict, self._bar = Label(), ProgressBar(len(Step), show_eta=False, show_percentage=False)
        self._list = OptionList()
        self._list.can_focus = False
        self._shown: object = None
        go_on = Shortcut("enter,space", "choose", label="go on")
        self.shortcuts = (go_on, *selecting_keys(self._list), BACK)

    def contents(self) -> Iterator[Widget]:
        yield from (Horizontal(self._verdict, self._bar, id="so-far"), self._list)

    def on_screen_resume(self) -> None:
        """Show how things stand now. If that has changed, the next step is selected."""
        course = self._course()
        verdict, selected = course.verdict(), self._list.highlighted
        self.frame.border_title = Content(f"Practice · {course}")
        self._verdict.update(Content(str(verdict)))
        self._bar.update(progress=verdict.done)
        self.set_class(verdict.is_ready, "-ready")
        marks = {verdict.next: Text("next", "bold yellow")}
        done = Text("done", "bold green")
        steps = (
            _row(done if is_done else marks.get(it, Text()), it, about) for it, is_done, about in verdict.standings
        )
        self._list.set_options([*steps, None, *(_row(Text(), item.title, item.about) for item in self._more)])
        if verdict != self._shown:
            selected = list(Step).index(verdict.next) if verdict.next else len(Step)
        self._shown, self._list.highlighted = verdict, selected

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
