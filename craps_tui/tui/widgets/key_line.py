"""The bottom line: the keys that matter now. Each can be clicked."""

from collections.abc import Iterable, Sequence

from craps_tui.tui.commands import Hint
from craps_tui.tui.marks import Mark
from craps_tui.tui.widgets.painted import Painted


class KeyLine(Painted):
    def __init__(self, hints: Sequence[Hint] = ()) -> None:
        super().__init__()
        self._hints = hints

    def show(self, hints: Sequence[Hint]) -> None:
        if hints != self._hints:
            self._hints = hints
            self.repaint()

    def draw(self, width: int, height: int) -> Iterable[Mark]:
        hints = list(self._hints)
        while len(hints) > 1 and sum(len(hint.shown) + len(hint.label) + 3 for hint in hints) > width:
            hints.remove(max(reversed(hints), key=lambda hint: hint.rank))
        x = 1
        for hint in hints:
            yield Mark(x, 0, f"{hint.shown} {hint.label}", key=hint.key)
            yield Mark(x, 0, hint.shown, "key")
            x += len(hint.shown) + len(hint.label) + 3
