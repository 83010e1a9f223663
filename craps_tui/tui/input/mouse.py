"""Mouse input: telling a click from a drag, and keeping clicks in order with keys."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from textual import events
from textual.screen import Screen
from textual.widget import Widget

from craps_tui.rules.catalog import BetId

LEFT_BUTTON, RIGHT_BUTTON = 1, 3
_CLICK_TOLERANCE = 1  # cells that a hand may move during a click


class MousePress(NamedTuple):
    """A mouse button that is being held down on a bet."""

    bet: BetId
    x: int
    y: int
    is_right_button: bool = False
    is_drag: bool = False

    def moved_to(self, x: int, y: int, over: BetId | None) -> "MousePress":
        """Return the press after the mouse moves. Once it becomes a drag, it stays a drag even if the mouse returns."""
        has_left = over != self.bet or max(abs(x - self.x), abs(y - self.y)) > _CLICK_TOLERANCE
        return self._replace(is_drag=True) if has_left else self


_TIMEOUT_SECONDS = 10  # seconds; a widget that has been removed never answers
_DOUBLE_CLICK_SECONDS = 0.5


async def _called_back(schedule: Callable[[Callable[[], None]], bool]) -> bool:
    done = asyncio.Event()
    with suppress(TimeoutError):
        if schedule(done.set):
            await asyncio.wait_for(done.wait(), _TIMEOUT_SECONDS)
    return done.is_set()


async def wait_until_drawn(screen: Screen[object]) -> None:
    """Wait until a new screen is mounted and laid out."""
    await _called_back(screen.call_after_refresh)


async def wait_for_messages(widget: Widget) -> None:
    """Wait until a widget's pending messages, and any that they cause, have reached its screen."""
    for node in widget.ancestors_with_self[:-1]:
        while await _called_back(node.call_later) and node.message_queue_size:
            pass


class DoubleClickGuard:
    """A filter that stops the second click of a double-click from landing on a newly opened screen."""

    def __init__(self) -> None:
        self._latest: tuple[events.MouseDown, Screen[object]] | None = None
        self._is_stray = False

    def should_ignore(self, event: events.MouseDown | events.MouseUp, screen: Screen[object]) -> bool:
        """Return whether this event is the second half of a double-click whose first click opened another screen."""
        if isinstance(event, events.MouseDown):
            first, its_screen = self._latest or (event, screen)
            is_near = (
                max(abs(event.screen_x - first.screen_x), abs(event.screen_y - first.screen_y)) <= _CLICK_TOLERANCE
            )
            self._is_stray = its_screen is not screen and is_near and event.time - first.time < _DOUBLE_CLICK_SECONDS
            self._latest = event, its_screen if self._is_stray else screen
        return self._is_stray

    def forget_last_click(self) -> None:
        """Forget the latest click, because a key has been pressed since."""
        self._latest = None
