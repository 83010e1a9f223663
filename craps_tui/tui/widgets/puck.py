"""The point puck: ON over its number, or OFF."""

from collections.abc import Iterable

from textual.geometry import Offset

from craps_tui.tui.marks import Mark
from craps_tui.tui.widgets.painted import Painted


class Puck(Painted):
    def __init__(self) -> None:
        super().__init__()
        self.point: int | None = None
        self._placed: tuple[Offset, bool] | None = None

    def show(self, point: int | None, middle: Offset, is_round: bool) -> None:
        """`middle` is on the screen. A round puck is three rows high, and any other is one."""
        self.point = point
        if self._placed != (middle, is_round):
            self._placed = middle, is_round
            self.styles.height = 3 if is_round else 1
            self.styles.offset = middle - Offset(3, is_round)
        self.repaint()

    def draw(self, width: int, height: int) -> Iterable[Mark]:
        side = "on" if self.point else "off"
        yield Mark(0, height // 2, side.upper().rjust(4).ljust(width), f"puck-{side}")
        if height > 1:
            yield Mark(1, 0, "▄" * (width - 2), f"rim-{side}")
            yield Mark(1, 2, "▀" * (width - 2), f"rim-{side}")
