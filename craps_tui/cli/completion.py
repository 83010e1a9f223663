"""The values that a shell offers when Tab is pressed. These functions change nothing and report no errors."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress

from click import Context, Parameter
from click.shell_completion import CompletionItem

from craps_tui.files.rule_values import RULE_KEYS
from craps_tui.files.strategy_files import all_strategies
from craps_tui.files.table_files import table_names
from craps_tui.files.text_files import UnusableFile
from craps_tui.store.database import connect_read_only, database_path
from craps_tui.store.saved_games import list_games


def matching_names(names: Iterable[str], typed: str) -> list[CompletionItem]:
    """Return a completion for each name that starts with what was typed."""
    return [CompletionItem(name) for name in names if name.startswith(typed) and name.isprintable()]


def complete_files(context: Context, parameter: Parameter, typed: str) -> list[CompletionItem]:
    """Return a completion that tells the shell to offer file names."""
    return [CompletionItem(typed, type="file")]


def complete_tables(context: Context, parameter: Parameter, typed: str) -> list[CompletionItem]:
    """Return the matching table names, or else file names."""
    return matching_names(table_names(), typed) or complete_files(context, parameter, typed)


def complete_rules(context: Context, parameter: Parameter, typed: str) -> list[CompletionItem]:
    """Return the matching house rule keys, each followed by `=`."""
    return matching_names((f"{key}=" for key in RULE_KEYS), typed)


def complete_strategies(context: Context, parameter: Parameter, typed: str) -> list[CompletionItem]:
    """Return the matching strategy names, or else file names."""
    return matching_names(all_strategies(), typed) or complete_files(context, parameter, typed)


def complete_games(context: Context, parameter: Parameter, typed: str) -> list[CompletionItem]:
    """Return the matching names of saved games."""
    with (
        suppress(sqlite3.Error, OSError, UnusableFile),
        closing(connect_read_only(database_path(), timeout=0, no_save=True)) as db,
    ):
        return matching_names((listing.name for listing in list_games(db)), typed)
    return []
