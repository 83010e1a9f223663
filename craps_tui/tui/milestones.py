"""What the stickman says as a hand gets long."""

from collections.abc import Callable

from craps_tui.game.game import CrapsGame
from craps_tui.rules.prose import pluralize

_SHORTEST_RECORD = 15
_ROLLS_BETWEEN_MILESTONES = 10
_HOT_POINTS = 3


class HandMilestoneAnnouncer:
    """A tracker that announces when a shooter's turn reaches a notable length or sets a personal record."""

    def __init__(self, longest_saved_hand: Callable[[], int]) -> None:
        """Start tracking. `longest_saved_hand` is slow, so it is called only when a shooter's turn gets long."""
        self._longest_saved_hand = longest_saved_hand
        self._record = _SHORTEST_RECORD
        self._hand_searched: tuple[int, int] | None = None
        self._is_record_announced = False

    def announce(self, game: CrapsGame) -> str | None:
        """Return what to say about the roll that was just played, if anything."""
        hand = game.hands[-1]
        if hand.rolls >= _SHORTEST_RECORD and self._hand_searched != (id(game), hand.shooter):
            self._hand_searched, self._is_record_announced = (id(game), hand.shooter), False
            self._record = max(self._record, self._longest_saved_hand())
        is_record, self._record = hand.rolls > self._record, max(self._record, hand.rolls)
        if is_record and not self._is_record_announced:
            self._is_record_announced = True
            return f"That's {hand.rolls} rolls by one shooter, your best ever!"
        if hand.is_over:
            return f"What a hand! Your new record is {hand.rolls} rolls." if is_record else None
        if hand.points >= _HOT_POINTS and any(event.kind == "point-made" for event in game.recent.roll):
            return f"That's {hand.points} points in a row. We've got a hot shooter!"
        if hand.rolls % _ROLLS_BETWEEN_MILESTONES == 0 and hand.rolls >= _SHORTEST_RECORD:
            points = f" and {pluralize(hand.points, 'point')}" if hand.points else ""
            return f"That's {hand.rolls} rolls{points}, and still going!"
        return None
