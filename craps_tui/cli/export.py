"""`craps export`: one game as a script, or as CSV."""

import sys
from argparse import Namespace

from craps_tui.cli.saved import saved_game
from craps_tui.store.export import script_lines, write_csv


def main(args: Namespace) -> int:
    game = saved_game(args.game)
    if args.csv:
        write_csv(game, sys.stdout)
    else:
        sys.stdout.writelines(f"{line}\n" for line in script_lines(game))
    return 0
