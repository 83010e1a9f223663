"""The rack, as stacks of chips in casino colours."""

from collections.abc import Iterable
from itertools import pairwise

from textual import events
from textual.message import Message

from craps_tui.rules.money import CHIPS, DOLLAR, Cents, dollars
from craps_tui.tui.marks import Mark
from craps_tui.tui.widgets.painted import Painted

_FULL_STACK = 9


def colour_up(rack: Cents) -> list[int]:
    """How many of each chip. Like a player, it keeps some small chips to bet with."""
    counts = []
    for chip, larger in pairwise(CHIPS):
        kept = rack % larger + (larger if rack >= larger and chip > DOLLAR else 0)
        counts.append(kept // chip)
        rack -= kept
    return [*counts, rack // CHIPS[-1]]


class ChipStack(Painted):
    class Chosen(Message):
        def __init__(self, chip: Cents) -> None:
            super().__init__()
            self.chip = chip

    def __init__(self) -> None:
        super().__init__()
        self._rack = self._chip = 0

    def show(self, rack: Cents, chip: Cents) -> None:
        if (rack, chip) != (self._rack, self._chip):
            self._rack, self._chip = rack, chip
            self.repaint()

    @property
    def _pitch(self) -> int:
        return max((self.outer_size.width - 2) // len(CHIPS), 1)

    def draw(self, width: int, height: int) -> Iterable[Mark]:
        large, pitch = height >= 8, self._pitch
        base = min(height - 1, 10)
        rows = base - large
        if large:
            yield Mark(1, 0, "CHIPS", "muted")
        for at, (chip, count) in enumerate(zip(CHIPS, colour_up(self._rack), strict=True)):
            x, ink = 1 + at * pitch, f"stack-{chip // DOLLAR}"
            tall = min(count if large else -(-count * rows // _FULL_STACK), rows)
            yield from (Mark(x, base - 1 - level, "▄" * (pitch - 1), ink) for level in range(tall))
            if large and count > rows:
                yield Mark(x, base - rows, f"×{count if count < 1000 else '999+'}".center(pitch - 1), "muted")
            yield Mark(x, base, dollars(chip).center(pitch - 1), "chosen" if chip == self._chip else "muted")
            if chip == self._chip:
                yield Mark(x - 1, base, "▸")

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self.post_message(self.Chosen(CHIPS[min(event.x // self._pitch, len(CHIPS) - 1)]))
