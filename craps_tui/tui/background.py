"""Work that is too slow for a key to wait on."""

from collections.abc import Callable

from textual.widget import Widget


def in_background(widget: Widget, work: Callable[[], None]) -> None:
    """With no terminal no one is waiting, and a snapshot must not depend on a thread's timing."""
    if widget.app.is_headless:
        work()
    else:
        widget.run_worker(work, thread=True)
