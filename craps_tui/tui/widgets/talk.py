"""The line under the table where the dealer and the coach speak, and a spot is explained."""

import re
from dataclasses import dataclass

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from craps_tui.tui.felt.pieces import on_edge
from craps_tui.tui.remarks import Remark
from craps_tui.tui.widgets.painter import Painter, cropped

_KEYS = re.compile("`(.+?)`")


class Talk(Widget):
    """The talk line. It takes a second line from the log only for what cannot be said in one."""

    @dataclass
    class Accepted(Message):
        call: str

    def __init__(self) -> None:
        super().__init__()
        self._painter = Painter(self)
        self._remarks: list[Remark] = []
        self._lines: dict[int, list[Strip]] = {}

    def show(self, remarks: list[Remark]) -> None:
        if remarks != self._remarks:
            self._remarks, self._lines = remarks, {}
            width, height = self.outer_size
            self.refresh(layout=len(self._lines_at(width)) != height)  # a layout takes longer than all else in a key

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._painter, self._lines = Painter(self), {}

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines_at(width))

    def render_lines(self, crop: Region) -> list[Strip]:
        width = self.outer_size.width
        lines, blank = self._lines_at(width), Strip.blank(width, self._painter.style("plain"))
        return cropped([lines[y] if y < len(lines) else blank for y in crop.line_range], crop, width)

    def _lines_at(self, width: int) -> list[Strip]:
        """The remarks as lines, by way of Rich text: with Content, a bet key took a tenth longer."""
        if width not in self._lines:
            console, plain, room = self.app.console, self._painter.style("plain"), max(width - 2, 1)
            texts = (self._text(remark, room) for remark in self._remarks)
            lines = (line for text in texts for line in ([text] if text.cell_len <= room else text.wrap(console, room)))
            strips = (Strip([Segment(" ", plain), *line.render(console)]) for line in lines)
            self._lines[width] = [strip.adjust_cell_length(width, plain) for strip in strips]
        return self._lines[width]

    def _text(self, remark: Remark, width: int) -> Text:
        """The first wording that fits on a line, or else the last."""
        style, text = self._painter.style, Text()
        if remark.title:
            text.append(remark.title, style(remark.ink)).append("  ", style("plain"))
        if remark.chips:
            chips = on_edge(remark.chips)
            text.append_tokens(
                (each.text, each.style or "") for each in self._painter.line(chips.marks, chips.width + 2)
            )
        fitting = (each for each in remark.wordings if text.cell_len + cell_len(each) - each.count("`") <= width)
        for at, part in enumerate(_KEYS.split(next(fitting, remark.wordings[-1]))):
            if at % 2:
                text.append(part, style("accent") + Style(meta={} if " " in part else {"key": part}))
            else:
                text.append(part, style("muted" if remark.ink == "muted" else "plain"))
        for phrase, call in remark.offers:
            text.highlight_words([phrase.replace("`", "")], Style(underline=True, meta={"call": call}))
        for phrase, key in remark.keys:
            text.highlight_words([phrase], Style(meta={"key": key}))
        return text

    def on_click(self, event: events.Click) -> None:
        if call := event.style.meta.get("call"):
            self.post_message(self.Accepted(call))
        elif key := event.style.meta.get("key"):
            self.app.simulate_key({"esc": "escape", "↑": "up", "↓": "down"}.get(key, key))
