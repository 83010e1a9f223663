"""The flags that several commands share, and the parsers for their values."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

import click

from craps_tui.cli import completion
from craps_tui.files.rule_values import parse_bankroll
from craps_tui.game.tournament import MAX_TOURNAMENT_ROLLS
from craps_tui.rules.money import Cents
from craps_tui.rules.prose import quoted
from craps_tui.rules.rule_types import BadRule

F = TypeVar("F", bound=Callable[..., Any])
_LONGEST_PACE = 600


def integer_range_parser(least: int, most: int) -> Callable[[str], int]:
    """Return a parser for a whole number in this range."""

    def read(given: str | int) -> int:
        text = str(given)
        digits = text.replace(",", "").replace("_", "")
        if not (digits.isascii() and digits.isdigit() and len(digits) < 30 and least <= int(digits) <= most):
            raise click.BadParameter(f"use a whole number from {least:,} to {most:,}, not {quoted(text)}.")
        return int(digits)

    return read


def seconds_parser(allow_zero: bool = False) -> Callable[[str], float]:
    """Return a parser for a flag that is a number of seconds. If `allow_zero` is set, 0 is accepted."""

    def read(text: str) -> float:
        with suppress(ValueError):
            if 0 < float(text) <= _LONGEST_PACE or (allow_zero and float(text) == 0):
                return float(text)
        least = "from 0" if allow_zero else "above 0,"
        raise click.BadParameter(f"use a number of seconds {least} up to {_LONGEST_PACE}, not {quoted(str(text))}.")

    return read


def parse_whole_dollars(text: str) -> Cents:
    """Parse an amount in whole dollars, and return it in cents."""
    try:
        return parse_bankroll(text)
    except BadRule:
        raise click.BadParameter(f"use whole dollars from $1 to $1,000,000,000, not {quoted(text)}.") from None


def parse_game_name(text: str) -> str:
    """Parse the name of a saved game."""
    if not text:
        raise click.BadParameter("the name can't be empty.")
    return text.encode(errors="backslashreplace").decode()


def _column_names(text: str) -> list[str]:
    names = [name.strip() for name in text.split(",")]
    if len(names) > 2 or not all(names):
        raise click.BadParameter("name one or two columns by heading or by number, such as die1,die2 or 2,3.")
    return names


def _all_of(*options: Callable[[F], F]) -> Callable[[F], F]:
    def add(function: F) -> F:
        for option in reversed(options):
            function = option(function)
        return function

    return add


def command_with_example(
    example: str, cls: type[click.Command] = click.Command
) -> Callable[[Callable[..., int]], click.Command]:
    """Return a decorator that makes a command with an example in its help. Every command accepts --no-save."""

    def make(function: Callable[..., int]) -> click.Command:
        made = click.command(cls=cls, epilog=f"\b\nexample:\n  {example}")(function)
        if not any(param.name == "no_save" for param in made.params):
            made.params.append(click.Option(["--no-save"], is_flag=True, hidden=True, expose_value=False))
        return made

    return make


def as_json_lines(what: str) -> Callable[[F], F]:
    """Return the --json flag of a command that prints a line of JSON for each `what`."""
    return click.option("--json", "as_json", is_flag=True, help=f"Print one line of JSON per {what}.")


as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")
no_save = click.option("--no-save", is_flag=True, help="Don't save or change anything.")
seed = click.option("--seed", type=int, metavar="N", help="Get the same rolls every time you use this number.")
game = click.option(
    "--game",
    "game_name",
    type=parse_game_name,
    metavar="NAME",
    shell_complete=completion.complete_games,
    help="The name of the saved game to use.",
)
game_argument = click.argument("name", required=False, type=parse_game_name, shell_complete=completion.complete_games)
bankroll = click.option(
    "--bankroll", type=parse_whole_dollars, metavar="DOLLARS", help="How much money you start with (default 1000)."
)
table = _all_of(
    click.option(
        "--table",
        metavar="NAME|FILE",
        shell_complete=completion.complete_tables,
        help="The table to play at: a name from 'craps tables', or a TOML file of house rules.",
    ),
    click.option(
        "--rule",
        "rules",
        multiple=True,
        metavar="KEY=VALUE",
        shell_complete=completion.complete_rules,
        help="Change a house rule, such as minimum=15. You can use this more than once.",
    ),
)
dice_reading = _all_of(
    click.option(
        "--dice-format",
        type=click.Choice(["pairs", "totals"]),
        help="Whether the dice file lists both dice or only the totals.",
    ),
    click.option(
        "--dice-columns",
        type=_column_names,
        metavar="A[,B]",
        help="Which column of the dice file has the rolls, or which two have the dice.",
    ),
)
dice = _all_of(
    seed,
    click.option(
        "--dice",
        metavar="FILE",
        shell_complete=completion.complete_files,
        help="Use the rolls in this file instead of random dice.",
    ),
    dice_reading,
)
new = click.option("--new", is_flag=True, help="Start a new game. Your old game stays saved.")
real_dice = click.option("--real-dice", is_flag=True, help="Roll real dice and type in each roll.")
tournament = click.option(
    "--tournament",
    type=integer_range_parser(1, MAX_TOURNAMENT_ROLLS),
    metavar="ROLLS",
    help="Play a tournament of this many rolls, such as 30. The player with the most chips wins.",
)
network_options = _all_of(
    click.option("--name", help="The name that your friends see. It is remembered for next time."),
    game,
    no_save,
    click.option("--plain", is_flag=True, help="Play in plain text instead of on the full-screen table."),
    as_json_lines("reply or notice"),
)
game_options = _all_of(
    table,
    bankroll,
    dice,
    click.option(
        "--with",
        "players",
        multiple=True,
        metavar="STRATEGY",
        shell_complete=completion.complete_strategies,
        help="Add a computer player who uses this strategy. You can add up to three.",
    ),
    tournament,
    game,
    new,
    no_save,
)
