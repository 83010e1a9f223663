"""Helpers for the commands that open the full-screen app."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from craps_tui.cli.flags import UsageError

# Enough objects for the first screen. Each collection is then a full one, which is quick with the imports frozen.
_COLLECT_AFTER = (20_000, 0, 0)


def reason_full_screen_unavailable() -> str | None:
    """Return why the full-screen app can't run in this terminal, or None if it can."""
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        return "the input or output is not a terminal"
    if os.environ.get("TERM") in ("dumb", "unknown"):
        return f"TERM is set to {os.environ['TERM']}"
    if not sys.stderr.encoding.lower().startswith("utf"):
        return f"this terminal uses {sys.stderr.encoding}"
    return None


def require_full_screen() -> None:
    """Raise UsageError unless the full-screen app can run in this terminal."""
    if reason := reason_full_screen_unavailable():
        raise UsageError(
            f'The table needs a full-screen UTF-8 terminal, but {reason}. Use "craps run" to play in plain text.'
        )


@contextmanager
def garbage_collection_paused() -> Iterator[None]:
    """Pause garbage collection during launch, which creates many objects and no garbage."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.set_threshold(*_COLLECT_AFTER)
        gc.enable()
