"""Printing JSON for programs and Rich text for people."""

import json
import sys
from typing import TYPE_CHECKING

from craps_tui.rules.money import DOLLAR, Cents

if TYPE_CHECKING:
    from rich.console import Console


def cents_to_dollars(amount: Cents) -> int | float:
    """Convert cents to dollars for JSON, as an integer if there are no cents."""
    return amount / DOLLAR if amount % DOLLAR else amount // DOLLAR


def print_json(value: object) -> None:
    print(json.dumps(value), flush=True)


def make_console(errors: bool = False) -> "Console":
    """Return a Rich console that never reads text as markup, and writes no escape codes to a pipe."""
    from rich.console import Console

    from craps_tui.cli.colors import ReadableColors

    class Quiet(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError

    piped = not (sys.stderr if errors else sys.stdout).isatty()
    made = Quiet(stderr=errors, markup=False, highlight=False, emoji=False, force_terminal=False if piped else None)
    made.push_render_hook(ReadableColors())
    return made
