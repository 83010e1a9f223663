"""Craps in the terminal. The names in `__all__` are the whole Python API; every other module is private."""

# Nothing is imported until it is asked for, so that the command line can catch Ctrl-C before anything loads.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from craps_tui.api.app import CrapsApp
    from craps_tui.api.game import Game, Player, new_game, review
    from craps_tui.api.lab import LabFigures, lab_figures
    from craps_tui.game.dice_source import OutOfDice
    from craps_tui.game.tournament import Standing
    from craps_tui.game_review.summary import ReviewAdvice, ReviewedMistake, ReviewFigures
    from craps_tui.rules.bet import Bet, Outcome
    from craps_tui.rules.dice import Throw
    from craps_tui.rules.events import Event
    from craps_tui.rules.house import HouseRules
    from craps_tui.rules.refusal import Refusal
    from craps_tui.rules.states import ComeOut, Point
    from craps_tui.rules.table import Table

__version__ = "1.3.0"
__all__ = [
    "Bet", "ComeOut", "CrapsApp", "Event", "Game", "HouseRules", "LabFigures", "OutOfDice", "Outcome", "Player",
    "Point", "Refusal", "ReviewAdvice", "ReviewFigures", "ReviewedMistake", "Standing", "Table", "Throw",
    "lab_figures", "new_game", "review",
]  # fmt: skip
_MODULES = {
    "Bet": "rules.bet", "ComeOut": "rules.states", "CrapsApp": "api.app", "Event": "rules.events", "Game": "api.game",
    "HouseRules": "rules.house", "LabFigures": "api.lab", "OutOfDice": "game.dice_source", "Outcome": "rules.bet",
    "Player": "api.game", "Point": "rules.states", "Refusal": "rules.refusal", "ReviewAdvice": "game_review.summary",
    "ReviewFigures": "game_review.summary", "ReviewedMistake": "game_review.summary", "Standing": "game.tournament",
    "Table": "rules.table", "Throw": "rules.dice", "lab_figures": "api.lab", "new_game": "api.game",
    "review": "api.game",
}  # fmt: skip


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
