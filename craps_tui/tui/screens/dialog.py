"""The base class of every menu, form and page."""

from collections.abc import Iterable

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget

from craps_tui.tui.input.keymap import BACK, Shortcuts
from craps_tui.tui.input.router import key_name, run_binding
from craps_tui.tui.themes import set_breakpoint_classes, stylesheet_paths
from craps_tui.tui.widgets.controls import ShortcutFooter


class Dialog(ModalScreen[None]):
    """A screen in a frame over the dimmed table, with its keyboard shortcuts listed below."""

    CSS_PATH = stylesheet_paths("dialogs")
    HORIZONTAL_BREAKPOINTS = [(0, "-snug"), (96, "-roomy")]
    closes_with_its_screens = False
    """Whether this dialog also closes when a screen that it opened finishes its job."""

    def __init__(self, title: str, shortcuts: Shortcuts = (BACK,)) -> None:
        super().__init__()
        self.frame, self._key_line = Vertical(id="frame"), ShortcutFooter(shortcuts)
        self.frame.border_title = Content(title)
        self._shortcuts = shortcuts

    @property
    def shortcuts(self) -> Shortcuts:
        return self._shortcuts

    @shortcuts.setter
    def shortcuts(self, shortcuts: Shortcuts) -> None:
        self._shortcuts, self._key_line.shortcuts = shortcuts, list(shortcuts)

    def compose_contents(self) -> Iterable[Widget]:
        """Return the widgets that go inside the frame."""
        return ()

    def compose(self) -> ComposeResult:
        set_breakpoint_classes(self)
        with self.frame:
            yield from self.compose_contents()
        yield self._key_line

    async def process_key(self, event: events.Key) -> None:
        await run_binding(self, self.shortcuts, key_name(event))

    async def process_paste(self, text: str) -> None:
        """Ignore pasted text. Dialogs that have a text field override this."""

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.app.simulate_key("escape")

    def on_screen_suspend(self) -> None:
        self.add_class("-covered")

    def on_screen_resume(self) -> None:
        self.remove_class("-covered")
