"""A list to choose from."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.content import Content
from textual.screen import Screen
from textual.widgets import OptionList, Static

from craps_tui.tui.input.keymap import BACK, Shortcut
from craps_tui.tui.styles import styles
from craps_tui.tui.widgets.key_line import KeyLine

_ROOM_FOR_GAPS, _WIDEST_TITLE, _FIGURE_WIDTH = 8, 30, 9
_MOVES = {"up": "cursor_up", "home": "first", "end": "last", "pageup": "page_up", "pagedown": "page_down"}


class MenuItem(NamedTuple):
    title: str
    about: str
    choose: Callable[[], Screen[None] | None]
    """It may give a screen to go to."""
    figure: str = ""


class MenuScreen(Screen[None]):
    CSS_PATH = styles("pages")
    BINDINGS = [
        Shortcut("down,tab", "move('cursor_down')", key_display="↑ ↓", label="select"),
        *(Shortcut(key, f"move({action!r})") for key, action in _MOVES.items()),
        Shortcut("enter,space", "choose", label="choose"),
        BACK,
    ]

    def __init__(self, title: str, about: str, items: Sequence[MenuItem], *, stays: bool = False) -> None:
        """A menu that `stays` is still there when what was chosen ends."""
        super().__init__()
        self._heading = Content.assemble((title, "bold $accent"), f"\n{about}")
        self._items, self._stays = items, stays
        self._title_width = min(max(len(item.title) for item in items), _WIDEST_TITLE)
        gap = [None] * (len(items) <= _ROOM_FOR_GAPS)
        self._list = OptionList(*(row for item in items for row in (self._row(item), *gap)))
        self._list.can_focus = False

    def compose(self) -> ComposeResult:
        yield Static(self._heading)
        yield self._list
        yield KeyLine(self.BINDINGS)

    def on_option_list_option_selected(self) -> None:
        self.app.simulate_key("enter")

    async def action_move(self, action: str) -> None:
        await self._list.run_action(action)

    async def action_choose(self) -> None:
        app = self.app
        screen = self._items[self._list.highlighted or 0].choose()
        if not self._stays:
            await app.run_action("leave")
        if screen:
            await app.push_screen(screen)

    def show_figure(self, at: int, figure: str) -> None:
        self._list.replace_option_prompt_at_index(at, self._row(self._items[at]._replace(figure=figure)))

    def _row(self, item: MenuItem) -> Table:
        row, figures = Table.grid(padding=(0, 2)), [Text(item.figure)] * any(each.figure for each in self._items)
        row.add_column(width=self._title_width, no_wrap=True)
        for _ in figures:
            row.add_column(width=_FIGURE_WIDTH, justify="right", no_wrap=True)
        row.add_row(Text(item.title, "bold"), *figures, Text(item.about))
        return row
