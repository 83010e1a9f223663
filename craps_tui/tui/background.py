"""Work that is too slow for a key to wait on."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextvars import copy_context
from itertools import takewhile
from threading import Thread
from typing import TypeVar

from textual.widget import Widget

T = TypeVar("T")


def in_background(widget: Widget, work: Callable[[], None]) -> None:
    """Do the work in a thread, or with no terminal at once: a snapshot must not depend on a thread's timing."""

    async def in_a_daemon() -> None:
        await asyncio.wrap_future(_started(work))

    if widget.app.is_headless:
        work()
    else:
        widget.run_worker(in_a_daemon)  # type: ignore[arg-type]  # Textual's WorkType cannot be inferred


def _started(work: Callable[[], None]) -> Future[None]:
    """Run it in a thread that the program does not wait for as it ends, as it does for Textual's own."""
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


def while_shown(widget: Widget, items: Iterable[T]) -> Iterator[T]:
    """The items, cut short when the widget is gone and no one is waiting for them."""
    return takewhile(lambda _: widget.is_attached, items)
