"""Widgets for paragraphs of text."""

from textual.content import Content
from textual.geometry import Size
from textual.reactive import reactive
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.style import Style
from textual.visual import VisualType
from textual.widgets import Static


class Passage(Static):
    def update(self, content: VisualType = "", *, layout: bool = True) -> None:
        super().update(content, layout=layout)
        # Just after a screen opens, Textual can keep the height that it measured for the text before.
        self.call_after_refresh(self.refresh, layout=layout)


_WIDEST = 100


class Card(ScrollView, can_focus=False):
    lines: reactive[tuple[str, ...]] = reactive(())

    def __init__(self) -> None:
        super().__init__()
        self._rows: list[Content] = []

    def watch_lines(self) -> None:
        self.on_resize()
        self.scroll_to(y=0, animate=False)

    def on_resize(self) -> None:
        """Wrap the lines. They run together where they would not fit apart, and scroll where that is not enough."""
        width, height = self.size
        for text in ("\n".join(self.lines), "  ".join(self.lines)):
            self._rows = Content(text).wrap(min(width - 1, _WIDEST)) if width > 1 else []
            if len(self._rows) <= height:
                break
        self.virtual_size = Size(0, len(self._rows))
        self.refresh()

    def render_line(self, y: int) -> Strip:
        at = self.scroll_offset.y + y
        row = self._rows[at] if at < len(self._rows) else Content("")
        return Strip(row.render_segments(Style())).apply_style(self.rich_style)
