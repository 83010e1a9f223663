"""Telling a click from a drag."""

from typing import NamedTuple

from craps_tui.rules.catalogue import BetId

LEFT_BUTTON, RIGHT_BUTTON = 1, 3
_SLIP = 1  # cells that a hand may move during a click


class Press(NamedTuple):
    """A mouse button that is down on a bet."""

    bet: BetId
    x: int
    y: int
    is_right_button: bool = False
    is_drag: bool = False

    def moved_to(self, x: int, y: int, over: BetId | None) -> "Press":
        """Once a drag, always a drag: chips that are brought back are left as they were."""
        has_left = over != self.bet or max(abs(x - self.x), abs(y - self.y)) > _SLIP
        return self._replace(is_drag=True) if has_left else self
