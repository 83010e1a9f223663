"""Reading and writing table files, which hold house rules in TOML."""

import json
import os
import re
import tomllib
from pathlib import Path
from typing import NamedTuple

from craps_tui.files.own_files import PlayerFolder, safe_file_name
from craps_tui.files.rule_values import nonstandard_rule_keys, parse_rule_values, rules_to_values
from craps_tui.files.text_files import UnusableFile, raise_if_unknown_name, read_text
from craps_tui.rules.house import HouseRules
from craps_tui.rules.prose import printable, quoted
from craps_tui.rules.rule_types import BadRule

_FOLDER = Path(__file__).with_name("tables")
_MENU_ORDER = ["standard", "10x-odds", "crapless", "100x-odds", "electronic", "fifteen-dollar", "twenty-five-dollar"]
"""The built-in tables that menus list first. The others follow in alphabetical order."""
PLAYER_TABLES = PlayerFolder("tables", ".toml")
_CURLY = str.maketrans("“”‘’\u00a0", "\"\"'' ")


class TableFile(NamedTuple):
    """A table that a player can choose: its names, its description and its house rules."""

    name: str
    title: str
    description: str
    rules: HouseRules


class TableFileExists(UnusableFile):
    """Saving would overwrite one of the player's tables."""


def built_in_table_path(name: str) -> Path:
    """Return the file that holds a built-in table."""
    return _FOLDER / f"{name}.toml"


def _built_in_paths() -> dict[str, Path]:
    later = sorted(path.stem for path in _FOLDER.glob("*.toml") if path.stem not in _MENU_ORDER)
    return {name: built_in_table_path(name) for name in (*_MENU_ORDER, *later)}


def built_in_tables() -> list[TableFile]:
    """Return the built-in tables, in the order that menus list them."""
    return list(map(_load_built_in_table, _built_in_paths().values()))


def table_names() -> list[str]:
    """Return the names of the player's tables and the built-in ones."""
    return list(PLAYER_TABLES.paths_by_name() | _built_in_paths())


def all_tables() -> tuple[list[TableFile], list[str]]:
    """Return the player's tables followed by the built-in ones, and an error for each file that could not be read."""
    own, tables, faults = PLAYER_TABLES.paths_by_name(), [], []
    for name, path in own.items():
        try:
            tables.append(_load_players_table(name, path))
        except UnusableFile as fault:
            faults.append(str(fault).replace(f"{PLAYER_TABLES.folder}{os.sep}", ""))
    return [*tables, *(table for table in built_in_tables() if table.name not in own)], faults


def load_table(name: str, prefer_built_in: bool = False) -> TableFile:
    """Load a table, given its name or path.

    If the player has a table with a built-in's name, theirs is used unless `prefer_built_in` is set.
    """
    key, built_in = name.lower(), _built_in_paths()
    if key in built_in or not os.path.isfile(name):  # noqa: PTH113 - a Path raises on a name that is too long
        if not (prefer_built_in and key in built_in) and (path := PLAYER_TABLES.paths_by_name().get(key)):
            return _load_players_table(key, path)
        if key in built_in:
            return _load_built_in_table(built_in[key])
    raise_if_unknown_name(name, "table", table_names(), "craps tables")
    return _parse_table(name, read_text(name))


def file_name_for_table(title: str) -> str:
    """Return the file name for a table with this title. Raise UnusableFile if that name cannot be used."""
    name = safe_file_name(re.sub(r"[^\w\s-]", "", title), "My casino")
    if name in _built_in_paths() and name not in PLAYER_TABLES.paths_by_name():
        raise UnusableFile(f"{quoted(name)} is a built-in table. Choose another name.")
    return name


def save_table(title: str, rules: HouseRules, replaces: bool = False) -> str:
    """Save a table in the player's folder, and return its name.

    Raise TableFileExists if it exists and `replaces` is not set.
    """
    name, written = file_name_for_table(title), rules_to_values(rules)
    if name in PLAYER_TABLES.paths_by_name() and not replaces:
        raise TableFileExists(f"You already have a table named {quoted(name)}.")
    values = {key: written[key] for key in nonstandard_rule_keys(rules)}
    lines = (f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in {"name": title, **values}.items())
    PLAYER_TABLES.write(name, "".join(lines))
    return name


def _load_players_table(name: str, path: Path) -> TableFile:
    table = _parse_table(str(path), read_text(str(path)))
    replaces = "Replaces the built-in table. " if name in _built_in_paths() else ""
    description = table.description or f"Your table: {table.rules.description_text}."
    return table._replace(name=name, description=replaces + description)


def _load_built_in_table(path: Path) -> TableFile:
    return _parse_table(str(path), path.read_text(encoding="utf-8"))


def _parse_table(path: str, text: str) -> TableFile:
    stem = Path(path).stem
    try:
        values = _parse(text)
        title, description = (printable(str(values.pop(key, ""))) for key in ("name", "description"))
        return TableFile(
            stem, (title or printable(stem))[:40], description, HouseRules(**parse_rule_values(values.items()))
        )
    except BadRule as error:
        raise UnusableFile(f"{printable(path)}: {error}") from None


def _parse(text: str) -> dict[str, object]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError):
        pass
    # People leave out the quotes, as in `odds = 10X`, and word processors curl them.
    lines = [_with_quotes(line) for line in text.translate(_CURLY).split("\n")]
    try:
        return tomllib.loads("\n".join(lines))
    except (ValueError, RecursionError) as error:
        at = re.search(r"line (\d+)", str(error))
        line = f" {quoted(lines[int(at[1]) - 1].strip())}" if at else ""
        raise BadRule(f"{error}{line}. Write each rule only once, like this: minimum = 10") from None


def _with_quotes(line: str) -> str:
    key, equals, value = line.partition("=")
    bare = value.partition("#")[0].strip()
    return f'{key}= "{bare}"' if equals and "#" not in key and re.fullmatch(r"[^\"'\[{\\]+", bare) else line
