"""Exporting a game as a script that replays it, or as rows for a spreadsheet."""

import csv
from collections.abc import Iterator
from typing import TextIO

from craps_tui.files.rule_values import format_rule_settings
from craps_tui.game.game import CrapsGame
from craps_tui.game.narration import narrate_call
from craps_tui.rules.events import net_profit_of
from craps_tui.rules.money import DOLLAR, Cents, dollars

CSV_COLUMNS = ("roll", "shooter", "point", "die1", "die2", "total", "result", "net", "rack", "events")


def export_script_lines(game: CrapsGame) -> Iterator[str]:
    """Yield the lines of a script that replays a game."""
    yield f"table {format_rule_settings(game.setup.rules)}"
    yield f"bankroll ${game.setup.bankroll // DOLLAR}"
    yield from (entry.call for entry in game.journal.entries())


def write_csv(game: CrapsGame, file: TextIO) -> None:
    """Write a game as CSV, with one row for each roll."""
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(CSV_COLUMNS)
    for entry in game.journal.entries():
        if throw := entry.throw:
            money = map(_figure, (net_profit_of(entry.events), entry.net, entry.rack))
            where = (entry.counts.roll, entry.counts.shooter, entry.point)
            said = " ".join(narrate_call(entry))
            writer.writerow((*where, throw.first, throw.second, throw.total, *money, said))


def _figure(amount: Cents) -> str:
    return dollars(amount).replace("$", "").replace(",", "")
