"""The bottom line: the keys that matter now. Each can be clicked.

The stock Footer takes 66 ms to follow a change of bindings.
"""

from collections.abc import Iterable

from textual import events
from textual.content import Content
from textual.reactive import reactive
from textual.style import Style
from textual.widget import Widget

from craps_tui.tui.input.keymap import Shortcut, one_of_each


class KeyLine(Widget):
    shortcuts: reactive[list[Shortcut]] = reactive(list)

    def __init__(self, shortcuts: Iterable[object] = ()) -> None:
        super().__init__()
        self.set_reactive(KeyLine.shortcuts, [each for each in shortcuts if isinstance(each, Shortcut)])

    def render(self) -> Content:
        shown = one_of_each(each for each in self.shortcuts if each.label)
        while len(shown) > 1 and sum(len(each.shown) + len(each.label) + 3 for each in shown) - 2 > self.size.width:
            shown.remove(max(reversed(shown), key=lambda each: each.rank))
        return Content("  ").join(map(_entry, shown))

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("key"):
            self.app.simulate_key(key)


def _entry(shortcut: Shortcut) -> Content:
    """A click on a range of digits would have to guess which."""
    entry = Content.assemble((shortcut.shown, "bold $accent"), f" {shortcut.label}")
    return entry if shortcut.first_key.isdigit() else entry.stylize(Style.from_meta({"key": shortcut.first_key}))
