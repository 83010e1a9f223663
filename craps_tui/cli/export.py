"""`craps export`: one game as a script, or as CSV."""

import sys

import click

from craps_tui.cli import options
from craps_tui.cli.saved import saved_game
from craps_tui.store.export import script_lines, write_csv


@options.command("craps export --csv > rolls.csv")
@options.game
@click.option("--csv", is_flag=True, help="One row a roll, for a spreadsheet.")
@options.no_save
def main(game_name: str | None, csv: bool, no_save: bool) -> int:
    """One game as a script that replays it."""
    game = saved_game(game_name, no_save)
    if csv:
        write_csv(game, sys.stdout)
    else:
        sys.stdout.writelines(f"{line}\n" for line in script_lines(game))
    return 0
