"""The lines under the table where the stickman, the dealer and the coach speak."""

from collections.abc import Iterable, Iterator, Sequence

from rich.cells import cell_len

from craps_tui.tui.marks import Mark, first_that_fits, in_a_row
from craps_tui.tui.remarks import Remark
from craps_tui.tui.widgets.painted import Painted


class Talk(Painted):
    def __init__(self) -> None:
        super().__init__()
        self._remarks: Sequence[Remark] = ()

    def show(self, remarks: Sequence[Remark]) -> None:
        """The most pressing first. Those that find no room are left out."""
        self._remarks = remarks
        self.repaint()

    def draw(self, width: int, height: int) -> Iterable[Mark]:
        y = 0
        for title, wordings, ink in self._remarks:
            lead = f"{title}  " if title else ""
            text = first_that_fits(width - 2 - len(lead) + wordings[0].count("`"), *wordings)
            lines = list(_wrapped(text, width - 2, len(lead)))
            if y and y + len(lines) > height:
                continue
            in_key = False
            for row, line in enumerate(lines[: height - y]):
                pieces = [(lead, ink)] if not row else []
                for at, part in enumerate(line.split("`")):
                    in_key ^= at > 0
                    pieces.append((part, "key" if in_key else "muted" if ink == "muted" else "plain"))
                yield from in_a_row(1, y, pieces)
                y += 1


def _wrapped(text: str, width: int, indent: int) -> Iterator[str]:
    """Wrap by cells. The backquotes around a key take up none."""
    line, used = "", indent
    for word in text.split(" "):
        size = cell_len(word) - word.count("`")
        if line and used + size > width:
            yield line.rstrip()
            line, used = "", 0
        line, used = f"{line}{word} ", used + size + 1
    yield line.rstrip()
