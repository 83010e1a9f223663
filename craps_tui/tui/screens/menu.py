"""A menu to choose from. Typing filters a long menu."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import replace
from textwrap import wrap
from typing import NamedTuple

from rich.table import Table
from rich.text import Text
from textual import events
from textual.content import Content
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Input, OptionList, Static

from craps_tui.rules.prose import printable
from craps_tui.tui.input.keymap import BACK, Shortcut, Shortcuts
from craps_tui.tui.input.router import run_binding, type_into
from craps_tui.tui.screens.dialog import Dialog

_MOST_UNFILTERED, _WIDEST_TITLE, _FIGURE_WIDTH, _LONGEST_SEARCH = 14, 32, 7, 30
_NARROWEST, _MOST_ROWS = 72, 19


class MenuItem(NamedTuple):
    """One row of a menu."""

    title: str
    about: str
    choose: Callable[[], Screen[None] | Awaitable[None] | None]
    """The function to run when the row is chosen. It may return a screen to open, or something to await."""
    figure: str = ""
    key: str = ""
    """The shortcut to show at the end of the row."""


class Menu(Dialog):
    """A dialog with a list of choices."""

    def __init__(self, title: str, about: str, items: Sequence[MenuItem], *, stays: bool = False) -> None:
        """Create a menu.

        If `stays` is true, the player returns to the menu after closing the screen that they chose.
        """
        super().__init__(title)
        self._about, self._items, self._stays = about, list(items), stays
        self._shown = list(range(len(items)))
        """The indexes of the items that match the filter."""
        self._title_width = min(max(len(item.title) for item in items), _WIDEST_TITLE)
        self._has_figures = any(item.figure for item in items)
        self._list = rows = OptionList(*map(self._row, items))
        self._filter = Input(placeholder="Type to search", compact=True) if self._is_long() else None
        rows.can_focus = False
        self.set_class(bool(self._filter), "-long")
        self.shortcuts = (
            *list_navigation_keys(rows),
            Shortcut("enter" if self._filter else "enter,space", "choose", label="choose"),
            replace(BACK, key="escape") if self._filter else BACK,
        )

    def _is_long(self) -> bool:
        """Return whether the menu has many items, or would not fit in the smallest terminal."""
        rows = sum(len(wrap(item.about, _NARROWEST - self._title_width)) or 1 for item in self._items)
        return len(self._items) > _MOST_UNFILTERED or rows + len(wrap(self._about, _NARROWEST)) > _MOST_ROWS

    def compose_contents(self) -> Iterator[Widget]:
        if self._about:
            yield Static(Content(self._about), id="about")
        if self._filter:
            self._filter.cursor_blink = False
            yield self._filter
        yield self._list

    def on_mount(self) -> None:
        self.set_focus(self._filter)

    async def process_key(self, event: events.Key) -> None:
        if not self._filter:
            await super().process_key(event)
        elif not await run_binding(self, self.shortcuts, event.key):
            await type_into(self._filter, event)
            self._narrow(self._filter)

    async def process_paste(self, text: str) -> None:
        if self._filter:
            self._filter.insert_text_at_cursor(printable(text[:_LONGEST_SEARCH]))
            self._narrow(self._filter)

    def _narrow(self, field: Input) -> None:
        """Show only the items that contain every typed word, with matches in the title first."""
        field.value = field.value[:_LONGEST_SEARCH]
        words = field.value.lower().split()

        def has_them(text: str) -> bool:
            return all(word in text.lower() for word in words)

        found = (at for at, item in enumerate(self._items) if has_them(f"{item.title} {item.about}"))
        self._shown = sorted(found, key=lambda at: not has_them(self._items[at].title))
        self._list.set_options(self._row(self._items[at]) for at in self._shown)
        self._list.highlighted = 0
        self.frame.border_subtitle = "" if self._shown else "Nothing matches"

    def on_option_list_option_selected(self) -> None:
        self.app.simulate_key("enter")

    async def action_choose(self) -> None:
        if not self._shown:
            return
        app, sequel = self.app, self._items[self.highlighted].choose()
        if isinstance(sequel, Screen):
            await (app.push_screen(sequel) if self._stays else app.switch_screen(sequel))
            return
        await app.run_action("finish")
        if sequel:
            await sequel

    @property
    def highlighted(self) -> int:
        """The index of the highlighted item."""
        return self._shown[self._list.highlighted or 0]

    def replace_items(self, items: Sequence[MenuItem]) -> None:
        """Show different items in a menu that has no filter, keeping the highlight where it is."""
        if list(map(_shown_text, items)) != list(map(_shown_text, self._items)):
            at, self._items, self._shown = self.highlighted, list(items), list(range(len(items)))
            self._list.set_options(map(self._row, items))
            self._list.highlighted = min(at, len(items) - 1)

    def show_value_in_row(self, at: int, figure: str) -> None:
        """Show a figure, such as a cost, in the row at this index."""
        self._items[at] = self._items[at]._replace(figure=figure)
        if at in self._shown:
            self._list.replace_option_prompt_at_index(self._shown.index(at), self._row(self._items[at]))

    def _row(self, item: MenuItem) -> Table:
        row, cells = Table.grid(padding=(0, 2), expand=True), [Text(item.title, "bold")]
        row.add_column(width=self._title_width, no_wrap=True)
        if self._has_figures:
            row.add_column(width=_FIGURE_WIDTH, justify="right", no_wrap=True)
            cells.append(Text(item.figure))
        row.add_column(ratio=1)
        cells.append(Text(item.about))
        if item.key:
            row.add_column(justify="right", no_wrap=True)
            cells.append(Text(item.key, "bold"))
        row.add_row(*cells)
        return row


def _shown_text(item: MenuItem) -> tuple[str, str]:
    return item.title, item.about


def list_navigation_keys(rows: OptionList) -> Shortcuts:
    """Return the keys that move the highlight in a list."""
    return (
        Shortcut("down,tab", "", key_display="↑ ↓", label="select", run=rows.action_cursor_down),
        Shortcut("up,shift+tab", "", run=rows.action_cursor_up),
        Shortcut("home", "", run=rows.action_first),
        Shortcut("end", "", run=rows.action_last),
        Shortcut("pageup", "", run=rows.action_page_up),
        Shortcut("pagedown", "", run=rows.action_page_down),
    )
