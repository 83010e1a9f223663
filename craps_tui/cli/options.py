"""The flags that several commands share, and the parsers for their values."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

import click

from craps_tui.cli import completion
from craps_tui.files.rule_values import parse_bankroll
from craps_tui.rules.money import Cents
from craps_tui.rules.prose import quoted
from craps_tui.rules.rule_types import BadRule

F = TypeVar("F", bound=Callable[..., Any])
_LONGEST_PACE = 600


def integer_between(least: int, most: int) -> Callable[[str], int]:
    """Return a parser for a whole number in this range."""

    def read(given: str | int) -> int:
        text = str(given)
        digits = text.replace(",", "").replace("_", "")
        if not (digits.isascii() and digits.isdigit() and len(digits) < 30 and least <= int(digits) <= most):
            raise click.BadParameter(f"give a whole number from {least:,} to {most:,}, not {quoted(text)}.")
        return int(digits)

    return read


def seconds_parser(may_be_none: bool = False) -> Callable[[str], float]:
    """Return a parser for a number of seconds. If `may_be_none` is true, 0 is allowed."""

    def read(text: str) -> float:
        with suppress(ValueError):
            if 0 < float(text) <= _LONGEST_PACE or (may_be_none and float(text) == 0):
                return float(text)
        least = "from 0" if may_be_none else "above 0 and"
        raise click.BadParameter(f"give seconds, {least} up to {_LONGEST_PACE}, not {quoted(str(text))}.")

    return read


def whole_dollars(text: str) -> Cents:
    """Parse an amount in whole dollars, and return it in cents."""
    try:
        return parse_bankroll(text)
    except BadRule:
        raise click.BadParameter(f"give whole dollars from $1 to $1,000,000,000, not {quoted(text)}.") from None


def game_name(text: str) -> str:
    """Parse the name of a saved game."""
    if not text:
        raise click.BadParameter("give the game a name.")
    return text.encode(errors="backslashreplace").decode()


def _column_names(text: str) -> list[str]:
    names = [name.strip() for name in text.split(",")]
    if len(names) > 2 or not all(names):
        raise click.BadParameter("give one column or two, by heading or number, as in die1,die2 or 2,3.")
    return names


def _all_of(*options: Callable[[F], F]) -> Callable[[F], F]:
    def add(function: F) -> F:
        for option in reversed(options):
            function = option(function)
        return function

    return add


def command(example: str) -> Callable[[Callable[..., int]], click.Command]:
    """Return a decorator that makes a command with an example in its help. Every command accepts --no-save."""

    def make(function: Callable[..., int]) -> click.Command:
        made = click.command(epilog=f"\b\nexample:\n  {example}")(function)
        if not any(param.name == "no_save" for param in made.params):
            made.params.append(click.Option(["--no-save"], is_flag=True, hidden=True, expose_value=False))
        return made

    return make


as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
no_save = click.option("--no-save", is_flag=True, help="Don't save or change anything.")
seed = click.option("--seed", type=int, metavar="N", help="Make the dice repeatable.")
game = click.option(
    "--game",
    "game_name",
    type=game_name,
    metavar="NAME",
    shell_complete=completion.complete_games,
    help="The saved game to use.",
)
bankroll = click.option("--bankroll", type=whole_dollars, metavar="DOLLARS", help="The starting rack (default 1000).")
table = _all_of(
    click.option(
        "--table",
        metavar="NAME|FILE",
        shell_complete=completion.complete_tables,
        help="A built-in table, or a TOML file of house rules.",
    ),
    click.option(
        "--rule",
        "rules",
        multiple=True,
        metavar="KEY=VALUE",
        shell_complete=completion.complete_rules,
        help="Set one house rule; repeat it for more.",
    ),
)
dice_reading = _all_of(
    click.option(
        "--dice-format", type=click.Choice(["pairs", "totals"]), help="How to read a dice file that could be either."
    ),
    click.option(
        "--dice-columns", type=_column_names, metavar="A[,B]", help="The column of throws, or the two of dice."
    ),
)
dice = _all_of(
    seed,
    click.option(
        "--dice", metavar="FILE", shell_complete=completion.complete_files, help="Play recorded throws in order."
    ),
    dice_reading,
)
new = click.option("--new", is_flag=True, help="Start afresh, and keep the old game.")
real_dice = click.option("--real-dice", is_flag=True, help="Throw your own dice and type the two faces.")
network_options = _all_of(
    click.option("--name", help="What friends see you as. It is remembered."),
    game,
    no_save,
    click.option("--plain", is_flag=True, help="Read calls as craps run does, without the felt."),
    as_json,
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
        help="Another player, who plays this strategy; up to three.",
    ),
    game,
    new,
    no_save,
)
