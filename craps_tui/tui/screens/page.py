"""A page to read: the help, the odds, a game's figures."""

from collections.abc import Callable

from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll

from craps_tui.store.text_files import UnusableFile
from craps_tui.tui.commands import Hint
from craps_tui.tui.screens.keyed import KeyedScreen
from craps_tui.tui.styles import styles
from craps_tui.tui.widgets.key_line import KeyLine
from craps_tui.tui.widgets.passage import Passage

_SCROLLS = {
    "up": "up", "down": "down", "pageup": "page_up", "pagedown": "page_down", "space": "page_down",
    "home": "home", "end": "end",
}  # fmt: skip


class PageScreen(KeyedScreen):
    CSS_PATH = styles("pages")

    def __init__(self, content: RenderableType | Callable[[], RenderableType], key: str = "") -> None:
        """Content that is slow to make comes as a function, and is made in a thread. `key` opened the page."""
        super().__init__()
        self._make = content if callable(content) else None
        self._page = Passage(Text("Working it out…") if callable(content) else content)
        self._scroll = VerticalScroll(self._page, can_focus=False)
        self._closers = ("escape", "q", "enter", key)

    def compose(self) -> ComposeResult:
        yield self._scroll
        yield KeyLine([Hint("esc", "back", "escape"), Hint("↑ ↓ space", "scroll", "space")])

    def on_mount(self) -> None:
        if self._make:
            self.run_worker(self._fill, thread=True)

    def _fill(self) -> None:
        try:
            content = self._make() if self._make else ""
        except UnusableFile as error:
            content = Text(str(error))
        self.call_later(self._page.update, content)

    async def take_key(self, key: str, character: str | None) -> None:
        if key in self._closers:
            await self.leave()
        elif key in _SCROLLS:
            getattr(self._scroll, f"scroll_{_SCROLLS[key]}")(animate=False)
