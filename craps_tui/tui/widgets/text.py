"""Widgets for text: the dealer's remarks, a question's card, and the paragraphs of a page."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.reactive import reactive
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.visual import VisualType
from textual.widget import Widget
from textual.widgets import Static

from craps_tui.tui.felt.pieces import chip_row_sprite
from craps_tui.tui.input.keymap import key_for_label
from craps_tui.tui.remarks import Remark
from craps_tui.tui.widgets.drawn import StripPainter, crop_strips

_KEYS = re.compile("`(.+?)`")
_WIDEST = 100


class DealerMessagePanel(Widget):
    """The area under the felt that shows messages from the dealer or the coach."""

    @dataclass
    class Accepted(Message):
        """Posted when the player clicks a suggested bet or command in a message."""

        call: str

    def __init__(self) -> None:
        super().__init__()
        self._painter = StripPainter(self)
        self._remarks: list[Remark] = []
        self._lines: dict[int, list[Strip]] = {}

    def show(self, remarks: list[Remark]) -> None:
        if remarks != self._remarks:
            self._remarks, self._lines = remarks, {}
            width, height = self.outer_size
            self.refresh(layout=len(self._lines_at(width)) != height)  # layout is slow, so avoid it if possible

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._painter, self._lines = StripPainter(self), {}

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines_at(width))

    def render_lines(self, crop: Region) -> list[Strip]:
        width = self.outer_size.width
        lines, blank = self._lines_at(width), Strip.blank(width, self._painter.style("plain"))
        return crop_strips([lines[y] if y < len(lines) else blank for y in crop.line_range], crop, width)

    def _lines_at(self, width: int) -> list[Strip]:
        """Return the remarks as lines. This uses Rich segments, because Content made a betting key 10% slower."""
        if width not in self._lines:
            plain, room = self._painter.style("plain"), max(width - 2, 1)
            lines = (line for remark in self._remarks for line in self._lines_of(remark, room))
            strips = (Strip([Segment(" ", plain), *line]) for line in lines)
            self._lines[width] = [strip.adjust_cell_length(width, plain) for strip in strips]
        return self._lines[width]

    def _lines_of(self, remark: Remark, width: int) -> list[Iterable[Segment]]:
        segments, console = self._segments(remark, width), self.app.console
        if not (remark.offers or remark.keys) and Segment.get_line_length(segments) <= width:
            return [segments]
        text = Text.assemble(*((each.text, each.style or "") for each in segments))
        for phrase, call in remark.offers:
            text.highlight_words([phrase.replace("`", "")], Style(underline=True, meta={"call": call}))
        for phrase, key in remark.keys:
            text.highlight_words([phrase], Style(meta={"key": key}))
        return [line.render(console) for line in ([text] if text.cell_len <= width else text.wrap(console, width))]

    def _segments(self, remark: Remark, width: int) -> list[Segment]:
        """Return the segments for the first of a remark's wordings that fits on one line, or else for the last."""
        style, segments = self._painter.style, list[Segment]()
        if remark.title:
            segments += Segment(remark.title, style(remark.ink)), Segment("  ", style("plain"))
        if remark.chips:
            chips = chip_row_sprite(remark.chips)
            segments += self._painter.line(chips.marks, chips.width + 2)
        room = width - Segment.get_line_length(segments)
        fitting = (each for each in remark.wordings if cell_len(each) - each.count("`") <= room)
        for at, part in enumerate(_KEYS.split(next(fitting, remark.wordings[-1]))):
            if at % 2:
                segments.append(Segment(part, style("accent") + Style(meta={} if " " in part else {"key": part})))
            else:
                segments.append(Segment(part, style("muted" if remark.ink == "muted" else "plain")))
        return segments

    def on_click(self, event: events.Click) -> None:
        if call := event.style.meta.get("call"):
            self.post_message(self.Accepted(call))
        elif key := event.style.meta.get("key"):
            self.app.simulate_key(key_for_label(key))


class TextBlock(Static):
    """A block of text or a report on a page, whose height follows its content."""

    def update(self, content: VisualType = "", *, layout: bool = True) -> None:
        super().update(content, layout=layout)
        # Just after a screen opens, Textual can keep the height that it measured for the text before.
        self.call_after_refresh(self.refresh, layout=layout)


class QuestionCard(ScrollView, can_focus=False):
    """The text of a lesson or a question, shown in place of the roll log."""

    lines: reactive[tuple[str, ...]] = reactive(())

    def __init__(self) -> None:
        super().__init__()
        self._rows: list[Content] = []

    def watch_lines(self) -> None:
        self.on_resize()
        self.scroll_to(y=0, animate=False)

    def on_resize(self) -> None:
        """Wrap the lines. Join them into one paragraph if they don't fit separately, and scroll if they still don't."""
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
        return Strip(row.render_segments()).apply_style(self.rich_style)
