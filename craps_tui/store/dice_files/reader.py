"""`--dice FILE`."""

import random
from typing import NamedTuple

from craps_tui.rules.dice import THROWS, TOTALS
from craps_tui.rules.prose import counted, printable
from craps_tui.store.dice_files.columns import read_columns
from craps_tui.store.dice_files.findings import Unreadable
from craps_tui.store.dice_files.header import find_header
from craps_tui.store.dice_files.loose import read_loose
from craps_tui.store.text_files import UnusableFile, read_bytes

LARGEST_FILE = 50 * 2**20
_WAYS = {total: [place for place, throw in enumerate(THROWS) if throw.total == total] for total in TOTALS}


class Recording(NamedTuple):
    throws: bytes
    """Each byte is a place in THROWS."""
    report: str


def read_dice_file(path: str, wanted: str | None = None, seed: int | None = None) -> Recording:
    """Read a log of rolls. `wanted` is "pairs" or "totals", where the player has said which."""
    data = read_bytes(path, LARGEST_FILE)
    try:
        header = find_header(data)
        values, reading, titles = read_columns(data, header, wanted) if header else read_loose(data, wanted)
    except Unreadable as fault:
        raise UnusableFile(printable(f"{path}: {fault}")) from None
    report = f"{counted(len(values), 'throw')}, as {'totals' if reading == 'totals' else 'pairs'}"
    report += f"; {counted(titles, 'title line')} passed over." if titles else "."
    if reading != "totals":
        return Recording(values, report)
    # The same file gives the same faces each time, so a saved game can be resumed with it.
    draw = random.Random(seed or 0).random
    throws = bytes(ways[int(draw() * len(ways))] for ways in map(_WAYS.__getitem__, values))
    return Recording(throws, f"{report} Faces are drawn to fit, so hardways and hops are not the recorded ones.")
