"""The mode in which the player throws real dice and types the two faces."""

from craps_tui.rules.dice import FACES
from craps_tui.rules.refusal import NotUnderstood
from craps_tui.tui.commands import Hint
from craps_tui.tui.remarks import Remark, remark

HOW = remark("Real dice", "Throw, then type the two faces. `v` and a number is a Place bet.")
_HINTS = {"roll": Hint("1…6", "two faces"), "place": Hint("v", "place", "v", 2)}


class RealDice:
    def __init__(self) -> None:
        self._first = 0

    def takes(self, key: str) -> bool:
        """Whether this key is part of a throw. Any other drops a throw that is half typed."""
        taken = key in map(str, FACES) or bool(self._first and key.isdigit())
        self._first *= taken
        return taken

    def press(self, key: str) -> str | None:
        """The roll, once both faces are in."""
        first, self._first = self._first, 0
        if int(key) not in FACES:
            raise NotUnderstood("A die shows 1 to 6. Type both faces again.")
        if first:
            return f"roll {first} {key}"
        self._first = int(key)
        return None

    def faces(self) -> tuple[int, int] | None:
        return (self._first, 0) if self._first else None

    def prompt(self) -> Remark | None:
        return (
            remark("Real dice", f"A {self._first}. Type the other face; `esc` starts again.") if self._first else None
        )

    @staticmethod
    def amend(hints: list[Hint]) -> list[Hint]:
        return [_HINTS.get(hint.label, hint) for hint in hints]
