"""Craps in the terminal. The names in `__all__` are the whole Python API; every other module is private."""

from typing import TYPE_CHECKING

from craps_tui.api.game import Game, new_game
from craps_tui.api.lab import LabFigures, lab_figures
from craps_tui.rules.bet import Bet
from craps_tui.rules.dice import Throw
from craps_tui.rules.events import Event
from craps_tui.rules.outcome import Outcome
from craps_tui.rules.refusal import Refusal
from craps_tui.rules.states import ComeOut, Point
from craps_tui.rules.table import Table

if TYPE_CHECKING:
    from craps_tui.api.app import CrapsApp

__version__ = "1.1.0"
__all__ = [
    "Bet", "ComeOut", "CrapsApp", "Event", "Game", "LabFigures", "Outcome", "Point", "Refusal", "Table", "Throw",
    "lab_figures", "new_game",
]  # fmt: skip


def __getattr__(name: str) -> object:
    if name != "CrapsApp":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from craps_tui.api.app import CrapsApp  # with Textual

    return CrapsApp
