"""Running slow work in a thread, so that keys stay responsive."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextvars import copy_context
from itertools import takewhile
from threading import Thread
from typing import TypeVar

from textual.widget import Widget

T = TypeVar("T")


def run_in_background(widget: Widget, work: Callable[[], None]) -> None:
    """Run `work` in a thread. In a headless app, run it at once so that snapshots don't depend on timing."""

    async def in_a_daemon() -> None:
        await asyncio.wrap_future(_started(work))

    if widget.app.is_headless:
        work()
    else:
        widget.run_worker(in_a_daemon)  # type: ignore[arg-type]  # Textual's WorkType cannot be inferred


def _started(work: Callable[[], None]) -> Future[None]:
    """Start `work` in a daemon thread. Textual's own threads would delay the program's exit."""
    done = Future[None]()

    def run() -> None:
        if done.set_running_or_notify_cancel():
            try:
                work()
                done.set_result(None)
            except Exception as error:
                done.set_exception(error)

    Thread(target=copy_context().run, args=[run], daemon=True).start()
    return done


def iterate_until_unmounted(widget: Widget, items: Iterable[T]) -> Iterator[T]:
    """Yield each item, but stop if the widget is removed from the app, so that background work ends with it."""
    return takewhile(lambda _: widget.is_attached, items)
