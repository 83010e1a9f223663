"""A list to choose from."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.screen import Screen
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from craps_tui.tui.commands import Hint
from craps_tui.tui.screens.keyed import KeyedScreen
from craps_tui.tui.widgets.key_line import KeyLine

_ROOM_FOR_GAPS = 8
_MOVES = {"up": "cursor_up", "down": "cursor_down", "tab": "cursor_down", "home": "first", "end": "last"}


class Choice(NamedTuple):
    title: str
    about: str
    choose: Callable[[], Screen[None] | None]
    """It may give a screen to go to."""


class MenuScreen(KeyedScreen):
    def __init__(self, title: str, about: str, choices: Sequence[Choice], stays: bool = False) -> None:
        """A menu that `stays` is still there when what was chosen ends."""
        super().__init__()
        self._heading = Text.assemble((title, "bold yellow"), "\n", about)
        self._choices, self._stays = choices, stays
        width = max(len(choice.title) for choice in choices)
        gap = [None] * (len(choices) <= _ROOM_FOR_GAPS)
        self._list = OptionList(*(row for choice in choices for row in (Option(_row(choice, width)), *gap)))
        self._list.can_focus = False

    def compose(self) -> ComposeResult:
        yield Static(self._heading)
        yield self._list
        yield KeyLine([Hint("↑ ↓", "select", "down"), Hint("enter", "choose", "enter"), Hint("esc", "back", "escape")])

    def on_mount(self) -> None:
        self._list.highlighted = 0

    def on_option_list_option_selected(self) -> None:
        self.app.simulate_key("enter")

    async def take_key(self, key: str, character: str | None) -> bool:
        if key in ("escape", "q"):
            await self.leave()
        elif key in _MOVES:
            await self._list.run_action(_MOVES[key])
        elif key in ("enter", "space"):
            choice = self._choices[self._list.highlighted or 0]
            if not self._stays:
                await self.leave()
            if screen := choice.choose():
                await self.app.push_screen(screen)
        return not key.startswith("ctrl+")


def _row(choice: Choice, width: int) -> Table:
    row = Table.grid(padding=(0, 2))
    row.add_column(width=width, no_wrap=True)
    row.add_row(Text(choice.title, "bold"), Text(choice.about))
    return row
