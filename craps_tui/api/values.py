"""The checks on the API's arguments. A bad one is always a ValueError."""

import operator
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from craps_tui.play.game import Setup
from craps_tui.store.rule_values import read_bankroll, read_rules
from craps_tui.store.table_files import load_table
from craps_tui.store.text_files import UnusableFile

Name = str | os.PathLike[str]
"""A built-in name, or a file."""


@contextmanager
def checking(what: str) -> Iterator[None]:
    """`what` says what a value of the wrong type should have been."""
    try:
        yield
    except UnusableFile as fault:
        raise ValueError(str(fault)) from None
    except TypeError:
        raise ValueError(what) from None


def whole(name: str, value: Any, most: int | None = None) -> int:
    """Any kind of integer, such as NumPy's. With `most`, it is from 1 to that."""
    wanted = f"{name} is a whole number{f' from 1 to {most:,}' if most else ''}, not {value!r}."
    with checking(wanted):
        number = operator.index(value)
    if most and not 1 <= number <= most:
        raise ValueError(wanted)
    return number


def setup_of(table: Name, bankroll: int, house_rules: Mapping[str, object]) -> Setup:
    with checking(f"table is a name or a file, not {table!r}."):
        found = load_table(os.fsdecode(table), prefer_built_in=True)
    rules = replace(found.rules, **read_rules(house_rules.items()))
    return Setup(rules, read_bankroll(str(bankroll)), found.title)
