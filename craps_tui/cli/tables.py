"""`craps tables`: your tables and the built-in ones, with their rules."""

from craps_tui.cli import options
from craps_tui.cli.flags import tell
from craps_tui.cli.output import print_json
from craps_tui.rules.prose import printable
from craps_tui.store.rule_values import KEYS, changed_keys, rule_values, settings
from craps_tui.store.table_files import OWN, all_tables


@options.command("craps tables")
@options.as_json
def main(as_json: bool) -> int:
    """Your tables and the built-in ones, with their rules."""
    tables, faults = all_tables()
    tell(*faults)
    if as_json:
        print_json([{"name": t.name, "description": t.description, "rules": rule_values(t.rules)} for t in tables])
        return 0
    for table in tables:
        own = changed_keys(table.rules)
        print(f"{table.name}\n  {table.description}\n  {settings(table.rules, own or KEYS)}\n")
    print("Each has the standard rules except those shown. Sit at one with: craps --new --table NAME")
    print(f"Press g at the table to make your own. They are kept in {printable(str(OWN.folder))}")
    return 0
