"""What a terminal too small for the table shows."""

from collections.abc import Iterable
from textwrap import wrap

from textual.geometry import Size

from craps_tui.tui.marks import Mark, centred
from craps_tui.tui.widgets.painted import Painted

NEEDED = Size(80, 24)


class TooSmall(Painted):
    def draw(self, width: int, height: int) -> Iterable[Mark]:
        need = f"The table needs {NEEDED.width}×{NEEDED.height}; this is {width}×{height}."
        lines = wrap(f'{need} Enlarge it, or press q and play with "craps run".', width)
        return (centred(0, width, y, line) for y, line in enumerate(lines, max(height - len(lines), 0) // 2))
