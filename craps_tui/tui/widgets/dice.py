"""The dice. A click on them rolls."""

from collections.abc import Iterable

from craps_tui.play.journal import Entry
from craps_tui.play.stickman import stickman_call
from craps_tui.tui.marks import Mark, in_a_row
from craps_tui.tui.widgets.painted import Painted

_PIPS = {
    0: ("   ", " ? ", "   "), 1: ("   ", " ● ", "   "), 2: ("  ●", "   ", "●  "), 3: ("  ●", " ● ", "●  "),
    4: ("● ●", "   ", "● ●"), 5: ("● ●", " ● ", "● ●"), 6: ("● ●", "● ●", "● ●"),
}  # fmt: skip
_AT_REST = (5, 2)


class Dice(Painted):
    def __init__(self) -> None:
        super().__init__()
        self._rolls: list[Entry] = []
        self._faces: tuple[int, int] | None = None

    def show(self, rolls: list[Entry], faces: tuple[int, int] | None = None) -> None:
        """The latest roll; or other `faces`, while the dice tumble or are being typed. A face of 0 is not known yet."""
        if (rolls[-1:], faces) != (self._rolls[-1:], self._faces):
            self._rolls, self._faces = rolls, faces
            self.repaint()

    def draw(self, width: int, height: int) -> Iterable[Mark]:
        roll, large = self._rolls[-1] if self._rolls else None, height >= 8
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
            yield from in_a_row(1, 8, _hand_so_far(self._rolls, width - 1))
        yield Mark(1, 7 if large else 0, count if len(count) < width else count.replace("Shooter ", "#"), "muted")


def _hand_so_far(rolls: list[Entry], width: int) -> list[tuple[str, str]]:
    """As many of this shooter's totals as fit, with each point in brackets: `7 [8] 5 6`."""
    totals: list[tuple[str, str]] = []
    for roll in reversed(rolls):
        assert roll.throw
        sets_the_point = any(event.kind == "point-set" for event in roll.events)
        text = f"[{roll.throw.total}] " if sets_the_point else f"{roll.throw.total} "
        width -= len(text)
        if width < 0 or roll.counts.shooter != rolls[-1].counts.shooter:
            break
        totals.insert(0, (text, "muted" if totals else "strong"))
    return totals
