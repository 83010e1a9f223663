"""A dialog of text to read, such as the help or the review."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from textual.containers import VerticalScroll
from textual.widget import Widget
from textual.widgets import TabbedContent, TabPane

from craps_tui.tui.input.keymap import BACK, Shortcut, Shortcuts
from craps_tui.tui.screens.dialog import Dialog

CLOSE = replace(BACK, key="escape,q,enter,?,i")
"""The keys that close a page. They include the keys that open the help and the odds."""


class Page(Dialog):
    """A scrolling page, with tabs if it has several parts."""

    def __init__(
        self, title: str, parts: Mapping[str, Sequence[Widget]], first: str = "", keys: Shortcuts = (CLOSE,)
    ) -> None:
        """Create a page from widgets grouped by tab name. `first` names the tab to start on."""
        super().__init__(title)
        self._parts = {name: VerticalScroll(*widgets, can_focus=False) for name, widgets in parts.items()}
        self._tabs = TabbedContent(initial=_tab_id(list(parts).index(first) if first else 0))
        self.set_class(len(parts) > 1, "-tabbed")
        tabs = (
            Shortcut("tab,right", "", label="next tab", run=partial(self._turn, 1)),
            Shortcut("shift+tab,left", "", run=partial(self._turn, -1)),
        )
        self.shortcuts = (*keys, *(tabs if len(parts) > 1 else ()), *scrolling_keys(lambda: self.current_tab))

    def compose_contents(self) -> Iterator[Widget]:
        if len(self._parts) == 1:
            yield from self._parts.values()
            return
        with self._tabs:
            yield from (TabPane(name, part, id=_tab_id(at)) for at, (name, part) in enumerate(self._parts.items()))

    @property
    def _at(self) -> int:
        return next((at for at in range(len(self._parts)) if _tab_id(at) == self._tabs.active), 0)

    @property
    def current_tab(self) -> Widget:
        """The scrolling container of the current tab."""
        return list(self._parts.values())[self._at]

    def _turn(self, step: int) -> None:
        self._tabs.active = _tab_id((self._at + step) % len(self._parts))


def _tab_id(at: int) -> str:
    return f"part-{at}"


def scrolling_keys(text: Callable[[], Widget]) -> Shortcuts:
    """Return the shortcuts for scrolling. `text` is a function that returns the widget to scroll."""
    return (
        Shortcut("down", "", key_display="↑ ↓", label="scroll", rank=2, run=lambda: text().scroll_down(animate=False)),
        Shortcut("up", "", run=lambda: text().scroll_up(animate=False)),
        Shortcut("pagedown,space", "", run=lambda: text().scroll_page_down(animate=False)),
        Shortcut("pageup", "", run=lambda: text().scroll_page_up(animate=False)),
        Shortcut("home", "", run=lambda: text().scroll_home(animate=False)),
        Shortcut("end", "", run=lambda: text().scroll_end(animate=False)),
    )
