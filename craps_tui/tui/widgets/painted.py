"""The base of the table's widgets: it is shown marks, and repaints only the cells that changed."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.color import Color
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from craps_tui.tui.marks import Mark


class Painted(Widget):
    """It has no border or padding, which lets it hand finished lines straight to the compositor."""

    def __init__(self) -> None:
        super().__init__()
        self._drawn_for = Size()
        self._rows: dict[int, list[Mark]] = {}
        self._strips: dict[int, Strip] = {}
        self._pens: dict[tuple[str, str], Style] = {}

    def draw(self, width: int, height: int) -> Iterable[Mark]:
        """The marks for what the widget was last shown. Later ones cover earlier ones."""
        raise NotImplementedError

    def repaint(self) -> None:
        if not self.display or self._drawn_for != self.outer_size:
            self._drawn_for = Size()  # it is drawn when it next comes into view
            return
        before, self._rows = self._rows, self._draw_rows()
        changed = []
        for y in before.keys() | self._rows.keys():
            old, new = before.get(y, []), self._rows.get(y, [])
            if old != new:
                self._strips.pop(y, None)
                moved = set(old).symmetric_difference(new) or new
                left, right = min(m.x for m in moved), max(m.x + cell_len(m.text) for m in moved)
                changed.append(Region(left, y, right - left, 1))
        if changed:
            self.refresh(*changed)

    def _draw_rows(self) -> dict[int, list[Mark]]:
        rows: dict[int, list[Mark]] = {}
        for mark in self.draw(*self._drawn_for) if self._drawn_for else ():
            rows.setdefault(mark.y, []).append(mark)
        return rows

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._pens.clear()
        self._strips.clear()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        for mark in self._rows.get(event.y, ()):
            if mark.key and mark.x <= event.x < mark.x + len(mark.text) and event.button == 1:
                event.prevent_default()
                self.app.simulate_key(mark.key)
                return

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._drawn_for != self.outer_size:
            self._drawn_for = self.outer_size
            self._rows, self._strips = self._draw_rows(), {}
        lines = list(map(self.render_line, crop.line_range))
        return lines if crop.width == self._drawn_for.width else [line.crop(crop.x, crop.right) for line in lines]

    def render_line(self, y: int) -> Strip:
        if y not in self._strips:
            self._strips[y] = self._compose_line(self._rows.get(y, []), self._drawn_for.width)
        return self._strips[y]

    def _compose_line(self, marks: list[Mark], width: int) -> Strip:
        cells, ink, paper = [" "] * width, ["plain"] * width, ["plain"] * width
        edges = {0, width}
        for x, _, words, colour, _, wash in marks:
            text, start = _cells(words), x
            if x < 0 or x + len(text) > width:
                text, start = text[max(-x, 0) : max(width - x, 0)], min(max(x, 0), width)
            end = start + len(text)
            edges.update((start, end))
            if wash:
                paper[start:end] = [colour] * len(text)
            else:
                cells[start:end], ink[start:end] = text, [colour] * len(text)
        segments, start = [], 0
        for end in sorted(edges)[1:]:
            layers = paper[start], ink[start]
            if end == width or layers != (paper[end], ink[end]):
                segments.append(Segment("".join(cells[start:end]), self._pens.get(layers) or self._make_pen(layers)))
                start = end
        return Strip(segments, width)

    def _make_pen(self, layers: tuple[str, str]) -> Style:
        inks = [self.app.get_component_styles(f"ink--{name}").partial_rich_style for name in layers if name != "plain"]
        style = Style.chain(self._pens.get(("plain", "plain")) or self.rich_style, *inks)
        sample = [Segment("", style)]
        for line_filter in self.get_line_filters():  # NO_COLOR is one
            sample = line_filter.apply(sample, Color(0, 0, 0))
        self._pens[layers] = sample[0].style or style
        return self._pens[layers]


@lru_cache(maxsize=512)
def _cells(text: str) -> Sequence[str]:
    """One item a cell. A wide character is followed by an empty one, and a mark of no width is dropped."""
    if text.isascii() or cell_len(text) == len(text):
        return list(text)
    return [cell for char in text for cell in (char, "")[: cell_len(char)]]
