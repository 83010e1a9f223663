"""The built-in strategies, which are files in the same language as a player's own."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from craps_tui.rules.dice import Throw
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import LARGEST_AMOUNT
from craps_tui.strategy.parsing import BadStrategy, read_strategy
from craps_tui.strategy.runner import Run, play_run
from craps_tui.strategy.syntax import Strategy

ORDERS_ONLY = "full-odds"
"""It makes no bet of its own, so there is nothing in it to watch or practice."""
_FOLDER = Path(__file__).with_name("strategies")
_A_LONG_HAND = [Throw(*faces) for faces in ((3, 3), (4, 4), (2, 3), (4, 5), (2, 2), (5, 5), (1, 5), (2, 6), (3, 4))]


def built_in_strategies() -> dict[str, str]:
    """Each one's text, by name."""
    paths = sorted(_FOLDER.glob("*.txt"), key=lambda path: (not path.stem.startswith("pass"), path.stem))
    return {path.stem: path.read_text(encoding="utf-8") for path in paths}


def built_in(name: str, rules: HouseRules) -> Strategy:
    return read_strategy(name, built_in_strategies()[name], rules)


def strategies_at(rules: HouseRules, texts: Mapping[str, str] | None = None) -> list[Strategy]:
    """Those that can be read, leaving out any whose every call this table refuses."""
    strategies = []
    for name, text in (texts or built_in_strategies()).items():
        with suppress(BadStrategy):
            strategies.append(read_strategy(name, text, rules))
    return [each for each in strategies if can_bet(each, rules)]


def texts_at(rules: HouseRules, texts: Mapping[str, str]) -> dict[str, str]:
    """The texts to list, less any built-in one whose every call this table refuses. A player's own can be mended."""
    ours = built_in_strategies()
    playable = {each.name for each in strategies_at(rules)}
    return {name: text for name, text in texts.items() if name in playable or text != ours.get(name)}


def can_bet(strategy: Strategy, rules: HouseRules) -> bool:
    turns = (played.turn for played in play_run(strategy, rules, Run(len(_A_LONG_HAND), LARGEST_AMOUNT), _A_LONG_HAND))
    is_refused = False
    for made in (made for turn in turns if turn for made in turn.calls):
        if made.changes:
            return True
        is_refused |= made.is_skipped
    return not is_refused
