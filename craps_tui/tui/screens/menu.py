"""A list to choose from. Typing narrows it, which makes it the command palette too."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rich.table import Table
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.screen import Screen
from textual.widgets import OptionList

from craps_tui.tui.commands import Hint
from craps_tui.tui.screens.keyed import KeyedScreen
from craps_tui.tui.styles import styles
from craps_tui.tui.widgets.key_line import KeyLine
from craps_tui.tui.widgets.passage import Passage

_ROOM_FOR_GAPS = 8
_LONGEST_SEARCH = 30
_MOVES = {
    "up": "cursor_up", "down": "cursor_down", "tab": "cursor_down",
    "home": "first", "end": "last", "pageup": "page_up", "pagedown": "page_down",
}  # fmt: skip
_HINTS = (Hint("↑ ↓", "select", "down"), Hint("enter", "choose", "enter"), Hint("esc", "back", "escape"))


class Choice(NamedTuple):
    title: str
    about: str
    choose: Callable[[], Screen[None] | str | None]
    """It may give a screen to go to, or a key to press on the screen below."""


class Choices(OptionList, can_focus=False):
    def on_click(self, event: events.Click) -> None:
        # A click can arrive after typing has removed the option that it was aimed at.
        if event.style.meta.get("option", 0) >= self.option_count:
            event.prevent_default()


class MenuScreen(KeyedScreen):
    CSS_PATH = styles("pages")

    def __init__(
        self, title: str, about: str, choices: Sequence[Choice], *, stays: bool = False, search: bool = False
    ) -> None:
        """A menu that `stays` is still there when what was chosen ends."""
        super().__init__()
        self._title, self._about, self._choices, self._stays = title, about, choices, stays
        self._search = "" if search else None
        self._shown: list[Choice] = []
        self._heading, self._list = Passage(), Choices()

    def compose(self) -> ComposeResult:
        yield self._heading
        yield self._list
        yield KeyLine(_HINTS)

    def on_mount(self) -> None:
        self._fill()

    def _fill(self) -> None:
        search = (self._search or "").lower()
        found = [each for each in self._choices if all(word in each.title.lower() for word in search.split())]
        self._shown = sorted(found, key=lambda each: not each.title.lower().startswith(search))
        about = f"› {self._search}{'' if found else '  (nothing matches)'}" if search else self._about
        self._heading.update(Text.assemble((self._title, "bold yellow"), "\n", about))
        width = max(len(choice.title) for choice in self._choices)
        gap = [None] * (len(self._choices) <= _ROOM_FOR_GAPS)
        self._list.set_options(row for choice in self._shown for row in (_row(choice, width), *gap))
        self._list.highlighted = 0

    def on_option_list_option_selected(self) -> None:
        self.app.simulate_key("enter")

    async def take_key(self, key: str, character: str | None) -> None:
        if self._search is not None and (key in ("space", "backspace") or len(key) == 1):
            typed = self._search[:-1] if key == "backspace" else self._search + (" " if key == "space" else key)
            self._search = typed[:_LONGEST_SEARCH]
            self._fill()
        elif key in ("escape", "q"):
            await self.leave()
        elif key in _MOVES:
            await self._list.run_action(_MOVES[key])
        elif key in ("enter", "space") and self._shown:
            await self._choose(self._shown[self._list.highlighted or 0])

    async def _choose(self, choice: Choice) -> None:
        app = self.app
        if not self._stays:
            await self.leave()
        match choice.choose():
            case str(key) if isinstance(app.screen, KeyedScreen):
                await app.screen.take_key(key, None)
            case Screen() as screen:
                await app.push_screen(screen)


def _row(choice: Choice, width: int) -> Table:
    row = Table.grid(padding=(0, 2))
    row.add_column(width=width, no_wrap=True)
    row.add_row(Text(choice.title, "bold"), Text(choice.about))
    return row
