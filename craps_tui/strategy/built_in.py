"""The built-in strategies, which are files in the same language as a player's own."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from craps_tui.rules.dice import Throw
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import LARGEST_AMOUNT
from craps_tui.strategy.parsing import BadStrategy, parse_strategy
from craps_tui.strategy.runner import SessionLimits, play_session
from craps_tui.strategy.syntax import Strategy

AUTO_BET_ONLY_STRATEGY = "full-odds"
"""The name of the built-in strategy that only adds odds to the player's own bets. Only auto-bet offers it."""
_FOLDER = Path(__file__).with_name("strategies")
_OPPONENTS_FOLDER = Path(__file__).with_name("opponents")
_A_LONG_HAND = [Throw(*faces) for faces in ((3, 3), (4, 4), (2, 3), (4, 5), (2, 2), (5, 5), (1, 5), (2, 6), (3, 4))]


def built_in_strategies() -> dict[str, str]:
    """Return the text of each built-in strategy, by name."""
    paths = sorted(_FOLDER.glob("*.txt"), key=lambda path: (not path.stem.startswith("pass"), path.stem))
    return {path.stem: path.read_text(encoding="utf-8") for path in paths}


def tournament_opponent_texts() -> dict[str, str]:
    """Return the text of the strategies that a tournament's default opponents play, by name."""
    return {path.stem: path.read_text(encoding="utf-8") for path in sorted(_OPPONENTS_FOLDER.glob("*.txt"))}


def tournament_opponents(rules: HouseRules) -> tuple[Strategy, ...]:
    """Return the strategies of a tournament's three default opponents."""
    texts = tournament_opponent_texts()
    return tuple(parse_strategy(name, text, rules, in_tournament=True) for name, text in texts.items())


def load_built_in_strategy(name: str, rules: HouseRules) -> Strategy:
    """Parse the built-in strategy with this name."""
    return parse_strategy(name, built_in_strategies()[name], rules)


def playable_strategies(
    rules: HouseRules, texts: Mapping[str, str] | None = None, in_tournament: bool = False
) -> list[Strategy]:
    """Return the strategies that parse and can bet at this table. `texts` defaults to the built-in strategies."""
    strategies = []
    for name, text in (texts or built_in_strategies()).items():
        with suppress(BadStrategy):
            strategies.append(parse_strategy(name, text, rules, in_tournament))
    return [each for each in strategies if is_playable_at_table(each, rules)]


def drop_unplayable_built_ins(rules: HouseRules, texts: Mapping[str, str]) -> dict[str, str]:
    """Return `texts` without the built-in strategies that can't be played at this table.

    The player's own strategies are always kept, so that the player can fix them.
    """
    ours = built_in_strategies()
    playable = {each.name for each in playable_strategies(rules)}
    return {name: text for name, text in texts.items() if name in playable or text != ours.get(name)}


def is_playable_at_table(strategy: Strategy, rules: HouseRules) -> bool:
    """Return whether a strategy can be played at this table.

    It can't if every bet that it tries in a short trial is refused.
    """
    turns = (
        played.turn
        for played in play_session(strategy, rules, SessionLimits(len(_A_LONG_HAND), LARGEST_AMOUNT), _A_LONG_HAND)
    )
    is_refused = False
    for made in (made for turn in turns if turn for made in turn.calls):
        if made.changes:
            return True
        is_refused |= made.is_skipped
    return not is_refused
