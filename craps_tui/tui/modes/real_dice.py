"""The keys for typing in the faces of real dice."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from craps_tui.rules.dice import FACES
from craps_tui.rules.refusal import NotUnderstood
from craps_tui.tui.input.keymap import ROLL, Shortcut, Shortcuts
from craps_tui.tui.remarks import Remark, remark

REAL_DICE_HELP = remark("Real dice", "Roll, then type both numbers. To make a Place bet, press `v`.")


class RealDiceEntry:
    """The input handler for rolling physical dice, which reads the two numbers one key at a time."""

    def __init__(self, usual_keys: Shortcuts, say: Callable[[str], object]) -> None:
        self.first = 0
        self._say = say
        self._faces = tuple(map(self._face_key, (*FACES, 7, 8, 9, 0)))
        self._other_keys = tuple(map(_listed_for_real_dice, usual_keys))

    def _face_key(self, digit: int) -> Shortcut:
        shortcut = Shortcut(str(digit), "", "Type what each die shows", label="type the dice", group=ROLL.group)
        shortcut = replace(shortcut, key_display="1…6", tooltip=f"A die shows {digit}", system=digit not in FACES)
        return shortcut.with_callback(partial(self._type_face, digit))

    @property
    def shortcuts(self) -> Shortcuts:
        """The active keys. After the first face, every digit is read as a face, so that a typo can't make a bet."""
        return *(self._faces if self.first else self._faces[: len(FACES)]), *self._other_keys

    def _type_face(self, face: int) -> None:
        first, self.first = self.first, 0
        if face not in FACES:
            raise NotUnderstood("A die shows 1 to 6. Type both dice again.")
        if first:
            self._say(f"roll {first} {face}")
        else:
            self.first = face

    def prompt(self) -> Remark | None:
        """Return a reminder to type the second face, if the first has been typed."""
        return (
            remark("Real dice", f"The first die is a {self.first}. Type the second, or press `Esc` to start over.")
            if self.first
            else None
        )


def _listed_for_real_dice(shortcut: Shortcut) -> Shortcut:
    # The digits are now the dice, so the key line offers `v` for Place bets instead.
    if shortcut.key.isdigit() or shortcut.key == ROLL.key:
        return replace(shortcut, system=True)
    return replace(shortcut, label="place", rank=3) if shortcut.key == "v" else shortcut
