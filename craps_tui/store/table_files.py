"""Tables as TOML files: the built-in ones and a player's own."""

import re
import tomllib
from pathlib import Path
from typing import NamedTuple

from craps_tui.rules.house import BadRule, HouseRules
from craps_tui.rules.prose import printable, quoted
from craps_tui.store.rule_values import read_rules
from craps_tui.store.text_files import UnusableFile, check_is_a_file, read_text

_FOLDER = Path(__file__).with_name("tables")
_CURLY = str.maketrans("“”‘’\u00a0", "\"\"'' ")


class TableFile(NamedTuple):
    name: str
    title: str
    description: str
    rules: HouseRules


def built_in_tables() -> list[TableFile]:
    paths = sorted(_FOLDER.glob("*.toml"), key=lambda path: (path.stem != "standard", len(path.stem), path.stem))
    return list(map(_built_in, paths))


def load_table(name: str) -> TableFile:
    """A built-in table by its name, or a file by its path."""
    built_in = {path.stem: path for path in _FOLDER.glob("*.toml")}
    if name.lower() in built_in:
        return _built_in(built_in[name.lower()])
    check_is_a_file(name, "table", built_in, "craps tables")
    return _table(name, read_text(name))


def _built_in(path: Path) -> TableFile:
    return _table(str(path), path.read_text(encoding="utf-8"))


def _table(path: str, text: str) -> TableFile:
    stem = Path(path).stem
    try:
        values = _parse(text)
        title, description = (printable(str(values.pop(key, ""))) for key in ("name", "description"))
        return TableFile(stem, (title or printable(stem))[:40], description, HouseRules(**read_rules(values.items())))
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
        raise BadRule(f"{error}{line}. Write each rule once, as: key = value") from None


def _with_quotes(line: str) -> str:
    key, equals, value = line.partition("=")
    bare = value.partition("#")[0].strip()
    return f'{key}= "{bare}"' if equals and "#" not in key and re.fullmatch(r"[^\"'\[{\\]+", bare) else line
