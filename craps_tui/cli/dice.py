"""`craps dice`: how a log of rolls is read, and whether its dice look fair."""

from argparse import Namespace

from craps_tui.cli.output import console
from craps_tui.reports.dice import dice_report
from craps_tui.store.dice_files.reader import read_dice_file


def main(args: Namespace) -> int:
    console().print(dice_report(args.file, read_dice_file(args.file, args.dice_format, None, args.dice_columns or ())))
    return 0
