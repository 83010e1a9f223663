"""The base of the table's widgets: show it marks, and it repaints only the cells that changed."""

from collections.abc import Iterable
from itertools import groupby

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from craps_tui.tui.marks import Mark


class Painted(Widget):
    def __init__(self) -> None:
        super().__init__()
        self._rows: dict[int, list[Mark]] = {}
        self._pens: dict[tuple[str, str], Style] = {}

    def draw(self, width: int, height: int) -> Iterable[Mark]:
        """The marks for what the widget was last shown. Later ones cover earlier ones."""
        raise NotImplementedError

    def repaint(self) -> None:
        width, height = self.size
        rows: dict[int, list[Mark]] = {}
        for mark in self.draw(width, height) if width and height else ():
            rows.setdefault(mark.y, []).append(mark)
        changed = []
        for y in rows.keys() | self._rows.keys():
            old, new = self._rows.get(y, []), rows.get(y, [])
            if old != new:
                moved = set(old).symmetric_difference(new) or new
                left, right = min(m.x for m in moved), max(m.x + cell_len(m.text) for m in moved)
                changed.append(Region(left, y, right - left, 1))
        self._rows = rows
        if changed:
            self.refresh(*changed)

    def on_resize(self) -> None:
        self.repaint()

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._pens.clear()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        for mark in self._rows.get(event.y, ()):
            if mark.key and mark.x <= event.x < mark.x + len(mark.text) and event.button == 1:
                event.prevent_default()
                self.app.simulate_key(mark.key)
                return

    def render_line(self, y: int) -> Strip:
        width = self.size.width
        cells, ink, paper = [" "] * width, ["plain"] * width, ["plain"] * width
        for mark in self._rows.get(y, ()):
            text = _cells(mark.text)[max(-mark.x, 0) : max(width - mark.x, 0)]
            span = slice(max(mark.x, 0), max(mark.x, 0) + len(text))
            if mark.wash:
                paper[span] = [mark.ink] * len(text)
            else:
                cells[span], ink[span] = text, [mark.ink] * len(text)
        segments, at = [], 0
        for pen, run in groupby(zip(paper, ink, strict=True)):
            end = at + len(list(run))
            segments.append(Segment("".join(cells[at:end]), self._pen(pen)))
            at = end
        return Strip(segments, width)

    def _pen(self, layers: tuple[str, str]) -> Style:
        if layers not in self._pens:
            styles = (self.get_component_rich_style(f"ink--{name}", partial=True) for name in layers)
            self._pens[layers] = Style.chain(self.rich_style, *styles)
        return self._pens[layers]


def _cells(text: str) -> list[str]:
    """One item a cell. A wide character is followed by an empty one, and a mark of no width is dropped."""
    if cell_len(text) == len(text):
        return list(text)
    return [cell for char in text for cell in (char, "")[: cell_len(char)]]
