"""The small commands that need no game: `odds`, `tables`, `dice` and `classic`."""

from typing import Any

import click

from craps_tui.cli import completion, options
from craps_tui.cli.flags import Flags, print_notices
from craps_tui.cli.output import cents_to_dollars, make_console, print_json
from craps_tui.files.dice_files.reader import LARGEST_FILE, parse_dice_text
from craps_tui.files.rule_values import RULE_KEYS, format_rule_settings, nonstandard_rule_keys, rules_to_values
from craps_tui.files.table_files import PLAYER_TABLES, all_tables
from craps_tui.files.text_files import UnusableFile, read_all, read_text, standard_input
from craps_tui.game.dice_source import OutOfDice
from craps_tui.odds.edges import edge_rows
from craps_tui.odds.fairness import count_totals, most_unusual_feature
from craps_tui.reports.dice import dice_report
from craps_tui.reports.odds import odds_report
from craps_tui.rules.prose import printable
from craps_tui.rules.states import ComeOut, GameState


@options.command_with_example("craps odds --table crapless")
@options.table
@options.as_json
def odds_command(as_json: bool, **given: Any) -> int:
    """Show each bet's payout, house edge and cost per hour."""
    setup = Flags(**given).setup
    rows = edge_rows(setup.rules)
    if as_json:
        print_json(
            [
                {
                    "bet": row.spot.id,
                    "name": row.spot.name,
                    "pays": row.pays,
                    "edge": str(row.edge),
                    "edge_per_roll": str(row.per_roll),
                    "stake": cents_to_dollars(row.stake),
                    "cost_per_hour": cents_to_dollars(row.hourly_cost),
                }
                for row in rows
            ]
        )
    else:
        make_console().print(odds_report(rows, setup))
    return 0


@options.command_with_example("craps tables")
@options.as_json
def tables_command(as_json: bool) -> int:
    """List the tables you can play at, and their rules."""
    tables, faults = all_tables()
    print_notices(*faults)
    if as_json:
        print_json([{"name": t.name, "description": t.description, "rules": rules_to_values(t.rules)} for t in tables])
        return 0
    for table in tables:
        own = nonstandard_rule_keys(table.rules)
        print(f"{table.name}\n  {table.description}\n  {format_rule_settings(table.rules, own or RULE_KEYS)}\n")
    print("Each table uses the standard rules, except as shown. To play at one, run: craps --new --table NAME")
    print(f"To make your own, press g at the table. Your tables are saved in {printable(str(PLAYER_TABLES.folder))}")
    return 0


@options.command_with_example("craps dice rolls.csv --dice-columns die1,die2")
@click.argument("file", shell_complete=completion.complete_files)
@options.dice_reading
@options.as_json
def dice_command(file: str, dice_format: str | None, dice_columns: list[str] | None, as_json: bool) -> int:
    """Check a file of recorded rolls to see if the dice look fair.

    If FILE is -, the rolls are read from standard input.
    """
    name = "Standard input" if file == "-" else file
    text = read_all(standard_input(), name, LARGEST_FILE) if file == "-" else read_text(file, LARGEST_FILE)
    dice = parse_dice_text(text, name, dice_format, None, dice_columns or ())
    if not as_json:
        make_console().print(dice_report(name, dice))
        return 0
    throws, log = dice.count_throws(), dice.log
    _, p_value = most_unusual_feature(throws, log.has_faces) or ("", None)
    read = {"rolls": throws.total(), "format": "pairs" if log.has_faces else "totals"}
    skipped = [number for number, _ in log.passed_over]
    print_json(read | {"skipped_lines": skipped, "totals": count_totals(throws), "p_value": p_value})
    return 0


@options.command_with_example("craps classic --seed 3")
@options.dice
def classic_command(**given: Any) -> int:
    """Watch one basic round of craps, with no betting."""
    flags = Flags(**given)
    print_notices(*flags.notices)
    dice = flags.dice
    state: GameState = ComeOut()
    while True:
        try:
            throw, dice = dice.throw()
        except OutOfDice:
            raise UnusableFile("The dice file ran out before the game was decided. Add more rolls.") from None
        print(f"Player rolled {throw.first} + {throw.second} = {throw.total}")
        if (wins := state.passes(throw)) is not None:
            print("Player wins" if wins else "Player loses")
            return 0
        if state.point is None:
            print(f"Point is {throw.total}")
        state = state.after(throw)
