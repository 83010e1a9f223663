"""`craps dice`: how a log of rolls is read, and whether its dice look fair."""

import click

from craps_tui.cli import completion, options
from craps_tui.cli.output import console
from craps_tui.reports.dice import dice_report
from craps_tui.store.dice_files.reader import read_dice_file


@options.command("craps dice rolls.csv --dice-columns die1,die2")
@click.argument("file", shell_complete=completion.files)
@options.dice_reading
def main(file: str, dice_format: str | None, dice_columns: list[str] | None) -> int:
    """How a log of rolls is read, and whether its dice look fair."""
    console().print(dice_report(file, read_dice_file(file, dice_format, None, dice_columns or ())))
    return 0
