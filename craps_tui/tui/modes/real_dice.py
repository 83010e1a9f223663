"""The player throws real dice, and types the two faces."""

from dataclasses import replace

from craps_tui.rules.dice import FACES
from craps_tui.rules.refusal import NotUnderstood
from craps_tui.tui.input.keymap import AT_THE_TABLE, ROLL, Shortcut, Shortcuts, replacing
from craps_tui.tui.remarks import Remark, remark

HOW = remark("Real dice", "Throw, then type the two faces. `v` and a number is a Place bet.")


def _face(digit: int) -> Shortcut:
    shortcut = Shortcut(str(digit), f"mode('type_face', {digit})", "The two faces", label="two faces", group=ROLL.group)
    return replace(shortcut, key_display="1…6", tooltip=f"A die shows {digit}", system=digit not in FACES)


_OTHER_KEYS = replacing(
    tuple(replace(each, system=True) if each.key.isdigit() else each for each in AT_THE_TABLE),
    replace(ROLL, system=True),
    *(replace(each, label="place", rank=2) for each in AT_THE_TABLE if each.key == "v"),
)


class RealDice:
    def __init__(self) -> None:
        self.first = 0

    @property
    def shortcuts(self) -> Shortcuts:
        """In mid-throw every digit is taken for a face, so that a slip makes no bet."""
        return (*map(_face, (*FACES, 7, 8, 9, 0) if self.first else FACES), *_OTHER_KEYS)

    def type_face(self, face: int) -> str | None:
        """The roll, once both faces are in."""
        first, self.first = self.first, 0
        if face not in FACES:
            raise NotUnderstood("A die shows 1 to 6. Type both faces again.")
        if first:
            return f"roll {first} {face}"
        self.first = face
        return None

    def prompt(self) -> Remark | None:
        return remark("Real dice", f"A {self.first}. Type the other face; `esc` starts again.") if self.first else None
