"""Finding a strategy by its name or its file."""

from craps_tui.lab.built_in import built_in_strategies
from craps_tui.lab.strategy import BadStrategy, Strategy, read_strategy
from craps_tui.rules.house import HouseRules
from craps_tui.rules.prose import printable
from craps_tui.store.text_files import UnusableFile, check_is_a_file, read_text


def strategy_text(name: str) -> str:
    built_in = built_in_strategies()
    if name.lower() in built_in:
        return built_in[name.lower()]
    check_is_a_file(name, "strategy", built_in, "craps lab")
    return read_text(name)


def load_strategy(name: str, rules: HouseRules) -> Strategy:
    try:
        return read_strategy(printable(name), strategy_text(name), rules)
    except BadStrategy as mistake:
        raise UnusableFile(f"{printable(name)}: {mistake}") from None
