"""Keeping the mouse in step with the keys.

Over ssh, clicks and keys arrive in one read. The app waits for each to be dealt with before it looks at the next.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from textual import events
from textual.screen import Screen
from textual.widget import Widget

_PATIENCE = 10  # seconds; a widget that has been removed never answers
_DOUBLE_CLICK_SECONDS = 0.5
_SLIP = 1  # cells


async def _called_back(schedule: Callable[[Callable[[], None]], bool]) -> bool:
    done = asyncio.Event()
    with suppress(TimeoutError):
        if schedule(done.set):
            await asyncio.wait_for(done.wait(), _PATIENCE)
    return done.is_set()


async def until_drawn(screen: Screen[object]) -> None:
    """Wait until a screen that has just come to the top is mounted and laid out."""
    await _called_back(screen.call_after_refresh)


async def until_dealt_with(widget: Widget) -> None:
    """Wait until a widget's messages, and all that they lead to, have bubbled up to its screen."""
    for node in widget.ancestors_with_self[:-1]:
        while await _called_back(node.call_later) and node.message_queue_size:
            pass


class DoubleClicks:
    """A guard against the second click of a double-click, when the first has brought up another screen."""

    def __init__(self) -> None:
        self._latest: tuple[events.MouseDown, Screen[object]] | None = None
        self._is_stray = False

    def is_stray(self, event: events.MouseDown | events.MouseUp, screen: Screen[object]) -> bool:
        if isinstance(event, events.MouseDown):
            first, its_screen = self._latest or (event, screen)
            is_near = max(abs(event.screen_x - first.screen_x), abs(event.screen_y - first.screen_y)) <= _SLIP
            self._is_stray = its_screen is not screen and is_near and event.time - first.time < _DOUBLE_CLICK_SECONDS
            self._latest = event, its_screen if self._is_stray else screen
        return self._is_stray

    def forget(self) -> None:
        """Note a key, after which a click begins afresh."""
        self._latest = None
