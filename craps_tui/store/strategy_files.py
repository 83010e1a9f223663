"""Finding a strategy by its name or its file."""

import re
from pathlib import Path

from craps_tui.lab.built_in import built_in_strategies
from craps_tui.lab.strategy import BadStrategy, Strategy, read_strategy
from craps_tui.rules.house import HouseRules
from craps_tui.rules.prose import did_you_mean, printable, quoted
from craps_tui.store.text_files import UnusableFile, read_text


def strategy_text(name: str) -> str:
    built_in = built_in_strategies()
    if name.lower() in built_in:
        return built_in[name.lower()]
    if re.fullmatch(r"[\w -]{1,100}", name) and not Path(name).exists():
        hint = did_you_mean(name, built_in, '"craps lab" lists the built-in ones.')
        raise UnusableFile(f"There is no strategy or file named {quoted(name)}. {hint}")
    return read_text(name)


def load_strategy(name: str, rules: HouseRules) -> Strategy:
    try:
        return read_strategy(printable(name), strategy_text(name), rules)
    except BadStrategy as mistake:
        raise UnusableFile(f"{printable(name)}: {mistake}") from None
