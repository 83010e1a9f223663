"""Finding a strategy by its name or path, and saving the player's own strategies."""

import os
from contextlib import suppress
from pathlib import Path

from craps_tui.files.own_files import PlayerFolder, safe_file_name
from craps_tui.files.text_files import UnusableFile, raise_if_unknown_name, read_text
from craps_tui.rules.house import HouseRules
from craps_tui.rules.prose import printable, quoted
from craps_tui.strategy.built_in import built_in_strategies, tournament_opponent_texts
from craps_tui.strategy.parsing import BadStrategy, parse_strategy
from craps_tui.strategy.syntax import Strategy

PLAYER_STRATEGIES = PlayerFolder("strategies", ".txt")


def is_custom_strategy(name: str) -> bool:
    """Return whether the player's folder has a strategy with this name."""
    return name in PLAYER_STRATEGIES.paths_by_name()


def notes_for_overridden_built_ins() -> dict[str, str]:
    """Return a note to display for each of the player's strategies that has the same name as a built-in one."""
    return dict.fromkeys(
        PLAYER_STRATEGIES.paths_by_name().keys() & built_in_strategies().keys(), "Replaces the built-in strategy. "
    )


def all_strategies() -> dict[str, str]:
    """Return each strategy's text by name: those in the player's folder, and then the built-in ones."""
    own, texts = PLAYER_STRATEGIES.paths_by_name(), {}
    for name, path in own.items():
        with suppress(UnusableFile):  # the error is reported when the strategy is asked for by name
            texts[name] = read_text(str(path))
    return texts | {name: text for name, text in built_in_strategies().items() if name not in own}


def strategy_text(name: str, prefer_built_in: bool = False) -> str:
    """Return a strategy's text, given its name or path.

    If the player has a strategy with a built-in's name, theirs is used unless `prefer_built_in` is set.
    """
    key, own = name.lower(), PLAYER_STRATEGIES.paths_by_name()
    built_in = built_in_strategies() | tournament_opponent_texts()
    if key not in built_in and os.access(name, os.F_OK) and not Path(name).is_dir():
        return read_text(name)
    if key in built_in and (prefer_built_in or key not in own):
        return built_in[key]
    if key in own:
        return read_text(str(own[key]))
    raise_if_unknown_name(name, "strategy", [*built_in, *own], "craps lab")
    return read_text(name)


def load_strategy(name: str, rules: HouseRules, prefer_built_in: bool = False, in_tournament: bool = False) -> Strategy:
    """Read and parse a strategy by its name or path. Raise UnusableFile if it is missing or has a mistake."""
    try:
        return parse_strategy(printable(name), strategy_text(name, prefer_built_in), rules, in_tournament)
    except BadStrategy as mistake:
        raise UnusableFile(f"{printable(name)}: {mistake}") from None


def strategy_name_from_path(name: str) -> str:
    """Return the name that identifies a computer player who uses this strategy: "plans/Mine.txt" gives "mine"."""
    return printable(name if name.lower() in PLAYER_STRATEGIES.paths_by_name() else Path(name).stem).lower()


def save_strategy(name: str, text: str, replaces: str = "") -> str:
    """Save a strategy in the player's folder, and return the name that it was saved under.

    Raise UnusableFile if another strategy has that name. `replaces` names a strategy that may be overwritten.
    """
    name = safe_file_name(name, "my-system")
    own = PLAYER_STRATEGIES.paths_by_name()
    if (name in built_in_strategies() and name not in own) or (name in own and name != replaces):
        raise UnusableFile(f"There is already a strategy named {quoted(name)}. Choose another name.")
    PLAYER_STRATEGIES.write(name, text)
    return name
