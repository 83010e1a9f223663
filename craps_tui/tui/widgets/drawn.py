"""The base class for widgets that are drawn with text runs and repaint only the cells that changed."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from craps_tui.tui.felt.canvas import SECOND_HALF, DrawMode, TextRun

_ONLY_COLOR = ("room", "rail", "groove")
# Colored text is hard to read on a highlighted spot, so it turns white there.
_WASHES = ("selected", "lit")
_ON_A_WASH = {"number": "lettering", "red": "lettering", "faint": "line", "faint-red": "line"}
CellLook = tuple[str, DrawMode, str]
"""A cell's ink, pen and background ink."""


class CellRow(NamedTuple):
    """One row of terminal cells, with a character and a style for each."""

    glyphs: list[str]
    looks: list[CellLook]

    @classmethod
    def blank(cls, width: int) -> "CellRow":
        """Return an empty row.

        It has the same style as the felt's lines, so that Rich can draw a row of empty boxes as one segment.
        """
        return cls([" "] * width, [("line", DrawMode.TEXT, "plain")] * width)

    def with_text_runs(self, marks: Iterable[TextRun]) -> "CellRow":
        """Return a copy of this row with the text runs drawn on it in order, clipped at the row's ends."""
        glyphs, looks = self.glyphs[:], self.looks[:]
        for x, _, text, ink, pen, paper in marks:
            start, end = max(x, 0), max(min(x + len(text), len(glyphs)), 0)
            if pen is DrawMode.WASH:
                looks[start:end] = [(*old[:2], ink) if old[2] == "plain" else old for old in looks[start:end]]
            elif start < end:
                for edge in (start, end):
                    if edge < len(glyphs) and glyphs[edge] == SECOND_HALF:  # half of a wide character can't be shown
                        glyphs[edge - 1 : edge + 1] = "  "
                glyphs[start:end] = text[start - x : end - x]
                covered = looks[start:end]
                if paper or covered.count(covered[0]) == len(covered):  # one object for all is quick to compare
                    looks[start:end] = [(ink, pen, paper or covered[0][2])] * len(covered)
                else:
                    looks[start:end] = [(ink, pen, old[2]) for old in covered]
        return CellRow(glyphs, looks)


def group_by_row(marks: Iterable[TextRun]) -> dict[int, list[TextRun]]:
    """Return the text runs grouped by their row."""
    rows = defaultdict[int, list[TextRun]](list)
    for mark in marks:
        rows[mark.y].append(mark)
    return rows


class StripPainter:
    """Converts text runs to Textual strips, using the current theme's colors for one widget.

    The strips are fully styled, so a widget with no border or padding can return them directly from `render_lines`.
    Letting Textual style the result of `render_line` made a betting key a third slower.
    """

    def __init__(self, widget: Widget) -> None:
        self._widget = widget
        self._styles: dict[CellLook, tuple[Style, str | None]] = {}
        """Each look's style, and its background color if a space in that style shows nothing else."""
        self._inks: dict[str, Style] = {}

    @cached_property
    def _base(self) -> Style:
        return self._widget.rich_style

    def strip(self, row: CellRow) -> Strip:
        """Convert a row to a Textual strip, using as few segments as possible to keep the output small."""
        segments, start, text = list[Segment](), 0, "".join(row.glyphs)
        last, last_paper = None, None
        for look, cells in groupby(row.looks):
            end = start + len(list(cells))
            words = text[start:end].replace(SECOND_HALF, "")
            style, paper = self._styles.get(look) or self._mix(look)
            if style is last or (paper and paper == last_paper and words.isspace()):
                segments[-1] = Segment(segments[-1].text + words, last)
            else:
                segments.append(Segment(words, style))
                last, last_paper = style, paper
            start = end
        return Strip(segments, start)

    def line(self, marks: Sequence[TextRun], width: int) -> Strip:
        """Return a strip with the text runs drawn on an empty row."""
        return self.strip(CellRow.blank(width).with_text_runs(marks))

    def is_visible(self, mark: TextRun) -> bool:
        """Return whether a text run is worth drawing. Without color, the rail's curved corner is left out."""
        return not (mark.pen is DrawMode.BLOCK and mark.ink in _ONLY_COLOR and self._widget.app.no_color)

    def style(self, ink: str) -> Style:
        """Return the Rich style for a style name (ink)."""
        look = ink, DrawMode.TEXT, "plain"
        return (self._styles.get(look) or self._mix(look))[0]

    def _ink(self, name: str) -> Style:
        if name not in self._inks:
            self._inks[name] = self._widget.app.get_component_styles(f"ink--{name}").partial_rich_style
        return self._inks[name]

    def _mix(self, look: CellLook) -> tuple[Style, str | None]:
        app, (ink_name, pen, paper_name) = self._widget.app, look
        if paper_name in _WASHES:
            ink_name = _ON_A_WASH.get(ink_name, ink_name)
        ink, paper = self._ink(ink_name), self._ink(paper_name)
        style = self._base + Style(bgcolor=paper.bgcolor)
        if pen in (DrawMode.BLOCK, DrawMode.SWAPPED):
            style += Style(color=ink.bgcolor, reverse=pen is DrawMode.SWAPPED)
        else:
            # Without color, what has a background of its own stands out by being reversed.
            is_solid = app.no_color and ink.bgcolor is not None and ink_name not in _ONLY_COLOR
            style += ink + Style(underline=pen is DrawMode.UNDERLINE or None, reverse=is_solid or None)
        sample = [Segment("", style)]
        for line_filter in self._widget.get_line_filters():  # such as the NO_COLOR filter
            sample = line_filter.apply(sample, Color(0, 0, 0))
        style = sample[0].style or style
        is_flat = not (style.reverse or style.underline)
        self._styles[look] = style, style.bgcolor.name if style.bgcolor and is_flat else None
        return self._styles[look]


def crop_strips(lines: list[Strip], crop: Region, width: int) -> list[Strip]:
    """Return the strips cut to the columns of `crop`."""
    return lines if crop.width == width else [line.crop(crop.x, crop.right) for line in lines]


class CanvasWidget(Widget):
    """A widget that draws itself with text runs.

    A subclass implements `draw`, and calls `repaint` when its data changes.
    """

    def __init__(self) -> None:
        super().__init__()
        self._painter = StripPainter(self)
        self._drawn_at = Size()
        self._backdrop: Sequence[TextRun] = ()
        self._rows: list[CellRow] = []
        self._marks: dict[int, list[TextRun]] = {}
        self._strips: dict[int, Strip] = {}

    def backdrop(self, size: Size) -> Sequence[TextRun]:
        """Return the text runs that rarely change. They are redrawn only when a different object is returned."""
        return ()

    def draw(self, size: Size) -> Iterable[TextRun]:
        """Return the text runs to draw over the backdrop. Later text runs cover earlier ones."""
        raise NotImplementedError

    def repaint_whole(self) -> None:
        """Redraw the entire widget, including its backdrop."""
        self._drawn_at = Size()
        self.refresh()

    def repaint(self) -> None:
        """Redraw only the cells whose text runs have changed."""
        size = self.outer_size
        if not self.display or not size or size != self._drawn_at or self.backdrop(size) is not self._backdrop:
            self.repaint_whole()
            return
        before, self._marks = self._marks, group_by_row(self.draw(size))
        changed = []
        for y in before.keys() | self._marks.keys():
            old, new = before.get(y, []), self._marks.get(y, [])
            if old != new:
                self._strips.pop(y, None)
                moved = set(old).symmetric_difference(new) or new
                left, right = min(m.x for m in moved), max(m.x + len(m.text) for m in moved)
                if any(SECOND_HALF in mark.text for mark in new):  # an edge could split a wide character
                    left, right = 0, size.width
                changed.append(Region(left, y, right - left, 1).intersection(size.region))
        if changed := list(filter(None, changed)):
            self.refresh(*changed)

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._painter, self._strips = StripPainter(self), {}

    def render_lines(self, crop: Region) -> list[Strip]:
        if (size := self.outer_size) != self._drawn_at:
            self._drawn_at, self._backdrop = size, self.backdrop(size)
            printed, blank = group_by_row(filter(self._painter.is_visible, self._backdrop)), CellRow.blank(size.width)
            self._rows = [blank.with_text_runs(printed.get(y, ())) for y in range(size.height)]
            self._marks, self._strips = group_by_row(self.draw(size)), {}
        return crop_strips(list(map(self.render_line, crop.line_range)), crop, size.width)

    def render_line(self, y: int) -> Strip:
        if y not in self._strips:
            row = self._rows[y] if y < len(self._rows) else CellRow.blank(0)
            self._strips[y] = self._painter.strip(row.with_text_runs(self._marks.get(y, ())))
        return self._strips[y]
