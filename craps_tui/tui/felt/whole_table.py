"""A picture of a whole craps table from above, which shows a beginner both ends, the crew and where to stand."""

from collections.abc import Iterator

from textual.geometry import Region, Size

from craps_tui.tui.felt.canvas import DrawMode, TextRun, fill_region, text_sprite
from craps_tui.tui.felt.geometry import Box, draw_outlines

_NUMBERS = Box(3, 0, 27, 3)
_END = (
    (Box(0, 0, 27, 9), ""),
    (_NUMBERS, "4  5  6  8  9  10"),
    (Box(3, 3, 27, 5), "C O M E"),
    (Box(3, 5, 27, 7), "FIELD"),
)
_PASS_LINE = Box(0, 7, 27, 9)  # it has no line of its own
_WIDTH, _HEIGHT = 70, 10
_CENTER = Box(29, 3, 40, 9)
_CREW = ((14, -3, "dealer"), (35, -3, "boxman"), (55, -3, "dealer"), (35, 11, "stickman"))


def _mirrored(box: Box) -> Box:
    return box._replace(left=_WIDTH - 1 - box.right, right=_WIDTH - 1 - box.left)


def draw_whole_table(size: Size) -> Iterator[TextRun]:
    """Yield the text runs that draw the whole craps table from above, centered in an area of this size."""
    left, top = (size.width - _WIDTH) // 2, (size.height - _HEIGHT) // 2
    yield from (mark._replace(paper="room") for mark in fill_region(size.region, "room"))
    cloth = Region(left - 1, top - 1, _WIDTH + 2, _HEIGHT + 1)
    yield from (
        mark._replace(text="░" * len(mark.text), paper="rail")
        for mark in fill_region(cloth.grow((1, 2, 1, 2)), "grain")
    )
    yield from (mark._replace(paper="plain") for mark in fill_region(cloth, "plain"))
    yield from fill_region(Region(left - 1, top - 1, _CENTER.right + 3, _HEIGHT + 1), "lit", DrawMode.WASH)
    ends = [*_END, *((_mirrored(box), word) for box, word in _END)]
    marks = draw_outlines([(_CENTER,), *((box,) for box, _ in ends)])
    unruled = (_PASS_LINE, "PASS LINE"), (_mirrored(_PASS_LINE), "PASS LINE"), (_CENTER._replace(bottom=7), "center")
    for box, word in (*ends, *unruled):
        marks += text_sprite(word, "number" if box.bottom == _NUMBERS.bottom else "lettering").centered_in(box.inside)
    marks += text_sprite("bets").centered_in(_CENTER._replace(top=5).inside) + text_sprite("chips").centered_in(
        Region(29, 0, 12, 1)
    )
    marks += (TextRun(x - len(name) // 2, y, name, "strong") for x, y, name in _CREW)
    marks += [TextRun(21, 10, " YOU ", "button"), TextRun(1, 11, "others beside you", "muted")]
    marks.append(TextRun(44, 11, "the far end is the same", "muted"))
    yield from (mark._replace(x=mark.x + left, y=mark.y + top) for mark in marks)
