"""What the full-screen commands share."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import cast

from craps_tui.cli.arguments import UsageError

# The first screen is built without a collection. Each is then a full one, which is quick with the imports frozen.
_COLLECT_AFTER = (20_000, 0, 0)


def why_no_screen() -> str | None:
    """Textual spins without a terminal, and its felt is unreadable on one without Unicode."""
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        return "it is not at one"
    if os.environ.get("TERM") in ("dumb", "unknown"):
        return f"this one is {os.environ['TERM']}"
    if not sys.stderr.encoding.lower().startswith("utf"):
        return f"this one is set to {sys.stderr.encoding}"
    return None


def require_screen() -> None:
    if reason := why_no_screen():
        raise UsageError(
            f'The table needs a full-screen UTF-8 terminal, and {reason}. "craps run" plays in plain text.'
        )


@contextmanager
def quick_start() -> Iterator[None]:
    """Import Textual without two costs that buy nothing here: collecting garbage, and ssl."""
    gc.disable()  # it makes many objects and no garbage
    modules = cast(dict[str, ModuleType | None], sys.modules)
    hides_ssl = modules.setdefault("ssl", None) is None  # asyncio does without it, and the table opens no socket
    try:
        yield
    finally:
        if hides_ssl:
            del modules["ssl"]
        gc.freeze()
        gc.set_threshold(*_COLLECT_AFTER)
        gc.enable()
