"""A Line API widget that is drawn with marks, and repaints only the cells that changed."""

from collections.abc import Iterable, Sequence

from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from craps_tui.tui.felt.canvas import Mark
from craps_tui.tui.widgets.painter import Painter, Row, by_row, cropped


class Drawn(Widget):
    def __init__(self) -> None:
        super().__init__()
        self._painter = Painter(self)
        self._drawn_at = Size()
        self._backdrop: Sequence[Mark] = ()
        self._rows: list[Row] = []
        self._marks: dict[int, list[Mark]] = {}
        self._strips: dict[int, Strip] = {}

    def backdrop(self, size: Size) -> Sequence[Mark]:
        """The marks that seldom change. While it is the same object, it is not drawn again."""
        return ()

    def draw(self, size: Size) -> Iterable[Mark]:
        """The marks over the backdrop. Later ones cover earlier ones."""
        raise NotImplementedError

    def repaint_whole(self) -> None:
        self._drawn_at = Size()
        self.refresh()

    def repaint(self) -> None:
        size = self.outer_size
        if not self.display or not size or size != self._drawn_at or self.backdrop(size) is not self._backdrop:
            self.repaint_whole()
            return
        before, self._marks = self._marks, by_row(self.draw(size))
        changed = []
        for y in before.keys() | self._marks.keys():
            old, new = before.get(y, []), self._marks.get(y, [])
            if old != new:
                self._strips.pop(y, None)
                moved = set(old).symmetric_difference(new) or new
                left, right = min(m.x for m in moved), max(m.x + len(m.text) for m in moved)
                changed.append(Region(left, y, right - left, 1).intersection(size.region))
        if changed := list(filter(None, changed)):
            self.refresh(*changed)

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._painter, self._strips = Painter(self), {}

    def render_lines(self, crop: Region) -> list[Strip]:
        if (size := self.outer_size) != self._drawn_at:
            self._drawn_at, self._backdrop = size, self.backdrop(size)
            printed, blank = by_row(filter(self._painter.can_show, self._backdrop)), Row.blank(size.width)
            self._rows = [blank.under(printed.get(y, ())) for y in range(size.height)]
            self._marks, self._strips = by_row(self.draw(size)), {}
        return cropped(list(map(self.render_line, crop.line_range)), crop, size.width)

    def render_line(self, y: int) -> Strip:
        if y not in self._strips:
            row = self._rows[y] if y < len(self._rows) else Row.blank(0)
            self._strips[y] = self._painter.strip(row.under(self._marks.get(y, ())))
        return self._strips[y]
