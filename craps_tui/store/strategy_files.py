"""Finding a strategy by its name or its file, and keeping the player's own."""

import os
import re
from contextlib import suppress
from pathlib import Path

from craps_tui.lab.built_in import built_in_strategies
from craps_tui.lab.language.parsing import BadStrategy, read_strategy
from craps_tui.lab.language.syntax import Strategy
from craps_tui.rules.house import HouseRules
from craps_tui.rules.prose import printable, quoted
from craps_tui.store.database import data_folder
from craps_tui.store.text_files import UnusableFile, check_is_a_file, read_text

# These have always come before a file of the same name. A later built-in comes after, so that it hides no one's file.
_FIRST = """across dont-pass dont-pass-odds field hedge inside iron-cross lay-4-10 martingale pass pass-odds place-6-8
    press-6-8 regression three-point-dolly three-point-molly""".split()  # noqa: SIM905
_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")  # which Windows will not have as names


def own_folder() -> Path:
    return data_folder() / "strategies"


def _own_files() -> dict[str, Path]:
    files = (path for path in sorted(own_folder().glob("[!.]*")) if path.is_file() and not path.name.endswith("~"))
    return {name: path for path in files if (name := printable(path.stem.lower())) not in _FIRST}


def is_own(name: str) -> bool:
    return name in _own_files()


def all_strategies() -> dict[str, str]:
    """Each strategy's text by name: the built-in ones, and then those in the player's folder."""
    texts = built_in_strategies()
    for name, path in _own_files().items():
        with suppress(UnusableFile):  # it says why when it is asked for by name
            texts[name] = read_text(str(path))
    return texts


def strategy_text(name: str) -> str:
    built_in, own = built_in_strategies(), _own_files()
    if name.lower() not in _FIRST:
        if os.access(name, os.F_OK) and not Path(name).is_dir():
            return read_text(name)
        if name.lower() in own:
            return read_text(str(own[name.lower()]))
    if name.lower() in built_in:
        return built_in[name.lower()]
    check_is_a_file(name, "strategy", [*built_in, *own], "craps lab")
    return read_text(name)


def load_strategy(name: str, rules: HouseRules) -> Strategy:
    try:
        return read_strategy(printable(name), strategy_text(name), rules)
    except BadStrategy as mistake:
        raise UnusableFile(f"{printable(name)}: {mistake}") from None


def player_name(name: str) -> str:
    """The name of a player who follows this strategy: for a file, its name with no folder and no ending."""
    return printable(name if name.lower() in _own_files() else Path(name).stem).lower()


def save_strategy(name: str, text: str, replaces: str = "") -> str:
    """Write a strategy to the player's folder, and return its name. Only `replaces` may be written over."""
    name = "-".join(name.lower().split())
    if not re.fullmatch(r"\w[\w-]{0,39}", name) or _DEVICES.fullmatch(name):
        raise UnusableFile("A name is up to 40 letters, digits and hyphens. Try one such as my-system.")
    own = _own_files()
    if (name in built_in_strategies() and name not in own) or (name in own and name != replaces):
        raise UnusableFile(f"There is a strategy named {quoted(name)} already. Choose another name.")
    try:
        own_folder().mkdir(parents=True, exist_ok=True)
        draft = own_folder() / f".{name}"
        draft.write_text(text, encoding="utf-8")
        draft.replace(own.get(name, own_folder() / f"{name}.txt"))
    except OSError as error:
        raise UnusableFile(f"Cannot write to {own_folder()}: {error.strerror}. Mend that, or set CRAPS_HOME.") from None
    return name
