"""Reading the file that `--dice` names."""

import random
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from craps_tui.files.dice_files.errors import UnreadableDiceFile
from craps_tui.files.dice_files.headerless import read_headerless_log
from craps_tui.files.dice_files.rows import DiceLog, read_sheet
from craps_tui.files.dice_files.sheets import parse_csv_sheet, parse_json_sheet
from craps_tui.files.text_files import UnusableFile, read_text
from craps_tui.rules.dice import THROWS, TOTALS, Throw
from craps_tui.rules.prose import pluralize, printable

LARGEST_FILE = 50 * 2**20
_WAYS = {total: [place for place, throw in enumerate(THROWS) if throw.total == total] for total in TOTALS}


class RecordedDice(NamedTuple):
    """The throws from a dice file, with a sentence that says how the file was read."""

    throws: bytes
    """The throws, each as an index into THROWS."""
    report: str
    log: DiceLog

    def count_throws(self) -> Counter[Throw]:
        """Return how many times each throw was rolled."""
        return Counter({THROWS[at]: count for at, count in Counter(self.throws).items()})


def read_dice_file(
    path: str, wanted: str | None = None, seed: int | None = None, columns: Sequence[str] = ()
) -> RecordedDice:
    """Read a log of rolls, or raise UnusableFile.

    `wanted` is "pairs" or "totals", and `columns` names the columns to read, if the player gave them.
    """
    return parse_dice_text(read_text(path, LARGEST_FILE), path, wanted, seed, columns)


def parse_dice_text(text: str, name: str, wanted: str | None, seed: int | None, columns: Sequence[str]) -> RecordedDice:
    """Parse a log of rolls, like `read_dice_file`. `name` is for the error messages."""
    try:
        sheet = parse_json_sheet(text) or parse_csv_sheet(text)
        log = (sheet and read_sheet(sheet, wanted, columns)) or read_headerless_log(text, wanted, columns)
    except UnreadableDiceFile as fault:
        raise UnusableFile(f"{printable(name)}: " + "\n  ".join(map(printable, str(fault).split("\n")))) from None
    report = f"{pluralize(len(log.values), 'roll')}, read as {'pairs of dice' if log.has_faces else 'totals'}"
    report += ", from the last line up" if log.is_newest_first else ""
    report += f". Skipped {pluralize(len(log.passed_over), 'title line')}." if log.passed_over else "."
    if log.has_faces:
        return RecordedDice(log.values, report, log)
    # The same file gives the same faces each time, so a saved game can be resumed with it.
    draw = random.Random(seed or 0).random
    throws = bytes(ways[int(draw() * len(ways))] for ways in map(_WAYS.__getitem__, log.values))
    return RecordedDice(
        throws,
        f"{report} The dice for each total are chosen at random, so hardways and hop bets may not match the real game.",
        log,
    )
