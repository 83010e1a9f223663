"""A page to read: the help, the odds, a game's figures."""

from collections.abc import Callable

from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.screen import Screen
from textual.widget import Widget

from craps_tui.store.text_files import UnusableFile
from craps_tui.tui.background import in_background
from craps_tui.tui.input.keymap import READING
from craps_tui.tui.styles import styles
from craps_tui.tui.widgets.key_line import KeyLine
from craps_tui.tui.widgets.passage import Passage


class ReportScreen(Screen[None]):
    CSS_PATH = styles("pages")
    BINDINGS = [*READING]

    def __init__(self, *parts: Widget) -> None:
        super().__init__()
        self._page = VerticalScroll(*parts, can_focus=False)

    def compose(self) -> ComposeResult:
        yield self._page
        yield KeyLine(self.BINDINGS)

    def action_turn(self, how: str) -> None:
        getattr(self._page, f"scroll_{how}")(animate=False)


class SlowPassage(Passage):
    """Its text takes a while to work out, so a thread does that."""

    def __init__(self, make: Callable[[], RenderableType]) -> None:
        super().__init__(Text("Working it out…"))
        self._make = make

    def on_mount(self) -> None:
        in_background(self, self._fill)

    def _fill(self) -> None:
        try:
            content = self._make()
        except UnusableFile as error:
            content = Text(str(error))
        self.call_later(self.update, content)
