"""The built-in strategies, which are files in the same language as a player's own."""

from pathlib import Path

from craps_tui.lab.conditions import Moment
from craps_tui.lab.strategy import Strategy, read_strategy
from craps_tui.rules.house import HouseRules
from craps_tui.rules.states import ComeOut, Point
from craps_tui.rules.table import Table

_OPENINGS = (ComeOut(), Point(6))
_FOLDER = Path(__file__).with_name("strategies")


def built_in_strategies() -> dict[str, str]:
    """Each one's text, by name."""
    paths = sorted(_FOLDER.glob("*.txt"), key=lambda path: (not path.stem.startswith("pass"), path.stem))
    return {path.stem: path.read_text(encoding="utf-8") for path in paths}


def strategies_at(rules: HouseRules) -> list[Strategy]:
    """Those that this table has the bets for."""
    strategies = [read_strategy(name, text, rules) for name, text in built_in_strategies().items()]
    return [each for each in strategies if any(each.turn(Moment(Table(rules, state)))[1] for state in _OPENINGS)]
