"""Craps in the terminal. The names in `__all__` are the whole Python API; every other module is private."""

from craps_tui.rules.bet import Bet
from craps_tui.rules.dice import Throw
from craps_tui.rules.outcome import Outcome
from craps_tui.rules.states import ComeOut, Point
from craps_tui.rules.table import Table

__version__ = "1.0.0"
__all__ = ["Bet", "ComeOut", "Outcome", "Point", "Table", "Throw"]
