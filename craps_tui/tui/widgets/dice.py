"""The dice. A click on them rolls."""

from collections.abc import Iterable

from craps_tui.play.journal import Entry
from craps_tui.play.stickman import stickman_call
from craps_tui.tui.marks import Mark, inks
from craps_tui.tui.widgets.painted import Painted

_PIPS = {
    0: ("   ", " ? ", "   "), 1: ("   ", " ● ", "   "), 2: ("  ●", "   ", "●  "), 3: ("  ●", " ● ", "●  "),
    4: ("● ●", "   ", "● ●"), 5: ("● ●", " ● ", "● ●"), 6: ("● ●", "● ●", "● ●"),
}  # fmt: skip
_AT_REST = (5, 2)


class Dice(Painted):
    COMPONENT_CLASSES = inks("muted strong die die-edge")

    def __init__(self) -> None:
        super().__init__()
        self._roll: Entry | None = None
        self._faces: tuple[int, int] | None = None

    def show(self, roll: Entry | None, faces: tuple[int, int] | None = None) -> None:
        """The latest roll; or other `faces`, while the dice tumble or are being typed. A face of 0 is not known yet."""
        if (roll, faces) != (self._roll, self._faces):
            self._roll, self._faces = roll, faces
            self.repaint()

    def draw(self, width: int, height: int) -> Iterable[Mark]:
        roll, large = self._roll, height >= 8
        faces = self._faces or ((roll.throw.first, roll.throw.second) if roll and roll.throw else _AT_REST)
        count = f"Shooter {roll.counts.shooter}, roll {roll.counts.roll_of_hand}" if roll else "New shooter"
        size, top = (9, 2) if large else (7, 1)
        for x, face in zip((1, size + 3), faces, strict=True):
            for row, pips in enumerate(_PIPS[face]):
                yield Mark(x, top + row, " ".join(pips).center(size), "die", "space")
            if large:
                yield Mark(x, 1, "▄" * size, "die-edge", "space")
                yield Mark(x, 5, "▀" * size, "die-edge", "space")
        if large:
            yield Mark(1, 0, "DICE", "muted")
            yield Mark(1, 6, stickman_call(roll) if roll and not self._faces else "", "strong")
        yield Mark(1, 7 if large else 0, count if len(count) < width else count.replace("Shooter ", "#"), "muted")
