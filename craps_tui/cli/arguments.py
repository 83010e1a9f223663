"""Every command and flag. These names are public."""

import argparse
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from craps_tui import __version__
from craps_tui.rules.house import BadRule
from craps_tui.rules.money import Cents
from craps_tui.rules.prose import did_you_mean, quoted
from craps_tui.store.rule_values import read_bankroll


class UsageError(Exception):
    """The flags are wrong, or contradict a script or a saved game."""


def _whole(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        digits = text.replace(",", "").replace("_", "")
        if not (digits.isascii() and digits.isdigit() and len(digits) < 30 and least <= int(digits) <= most):
            raise argparse.ArgumentTypeError(f"give a whole number from {least:,} to {most:,}, not {quoted(text)}")
        return int(digits)

    return read


def _dollars(text: str) -> Cents:
    try:
        return read_bankroll(text)
    except BadRule:
        raise argparse.ArgumentTypeError(f"give whole dollars from $1 to $1,000,000,000, not {quoted(text)}") from None


def _name(text: str) -> str:
    if not text:
        raise argparse.ArgumentTypeError("give the game a name")
    return text.encode(errors="backslashreplace").decode()


def _column_names(text: str) -> list[str]:
    names = [name.strip() for name in text.split(",")]
    if len(names) > 2 or not all(names):
        raise argparse.ArgumentTypeError("give one column or two, by heading or number, as in die1,die2 or 2,3")
    return names


_SWITCH = {"action": "store_true"}
_FLAGS: dict[str, tuple[str, dict[str, Any]]] = {
    "--table": ("a built-in table, or a TOML file of house rules", {"metavar": "NAME|FILE"}),
    "--rule": ("set one house rule; repeat it for more", {"metavar": "KEY=VALUE", "action": "append"}),
    "--bankroll": ("the starting rack (default 1000)", {"metavar": "DOLLARS", "type": _dollars}),
    "--seed": ("make the dice repeatable", {"metavar": "N", "type": int}),
    "--dice": ("play recorded throws in order", {"metavar": "FILE"}),
    "--dice-format": ("how to read a dice file that could be either", {"choices": ("pairs", "totals")}),
    "--dice-columns": ("the column of throws, or the two of dice", {"metavar": "A[,B]", "type": _column_names}),
    "--game": ("the saved game to use", {"metavar": "NAME", "type": _name}),
    "--with": ("another player, who plays this strategy; up to three", {"metavar": "STRATEGY", "action": "append"}),
    "--new": ("start afresh, and keep the old game", _SWITCH),
    "--no-save": ("touch no file", _SWITCH),
    "--real-dice": ("throw your own dice and type the two faces", _SWITCH),
    "--json": ("print JSON", _SWITCH),
    "--csv": ("one row a roll, for a spreadsheet", _SWITCH),
    "--plain": ("ask in plain text, without the felt", _SWITCH),
    "--count": ("questions in a round or a worksheet (default 10)", {"metavar": "K", "type": _whole(1, 100_000)}),
    "--level": ("stay at one level, from 1 to 3", {"metavar": "N", "type": _whole(1, 3)}),
    "--pace": ("in a rehearsal, how long the dice stay in the middle", {"metavar": "SECONDS", "type": float}),
    "--rolls": ("the length of a run (default 200)", {"metavar": "R", "type": _whole(1, 100_000)}),
    "--runs": ("how many runs to simulate (default 100,000)", {"metavar": "N", "type": _whole(1, 100_000_000)}),
    "--goal": ("a net at which to leave the table", {"metavar": "DOLLARS", "type": _dollars}),
    "--show": ("print the strategy's text, as a start for your own", _SWITCH),
    "--trace": ("play one run on --dice or --seed, and print each turn", _SWITCH),
    "--delete": ("delete this game for good", {"metavar": "NAME", "type": _name}),
}
_TABLE = "--table --rule"
_DICE = "--seed --dice --dice-format --dice-columns"
_GAME = f"{_TABLE} --bankroll {_DICE} --with --game --new --no-save"


class Command(NamedTuple):
    does: str
    flags: str
    example: str
    operand: tuple[str, str | None, str] | None = None
    """Its name, how many there may be, and what it is."""


COMMANDS = {
    "run": Command(
        "play calls from a file or standard input, without the full-screen table",
        f"{_GAME} --json",
        "echo 'pass 10; roll 3 3; odds max; roll' | craps run --seed 1",
        ("file", "?", "a script of calls"),
    ),
    "classic": Command("one textbook game, with no bets", f"{_DICE} --no-save", "craps classic --seed 3"),
    "dice": Command(
        "how a log of rolls is read, and whether its dice look fair",
        "--dice-format --dice-columns",
        "craps dice rolls.csv --dice-columns die1,die2",
        ("file", None, "a log of rolls"),
    ),
    "odds": Command(
        "every bet: what it pays, its edge and its cost per hour", f"{_TABLE} --json", "craps odds --table crapless"
    ),
    "train": Command(
        "practise: a first lesson, and drills",
        f"{_TABLE} --seed --plain --json --count --level --pace --no-save",
        "craps train payouts --table fifteen-dollar",
        ("drill", "*", "placement, amounts, payouts, rules, strategy NAME, lesson, rehearsal [PLAN] or progress"),
    ),
    "lab": Command(
        "exact figures and simulated runs for betting strategies",
        f"{_TABLE} --bankroll {_DICE} --rolls --runs --goal --show --trace --json",
        "craps lab pass-odds iron-cross --bankroll 300 --goal 100",
        ("strategy", "*", "a name or a file; with none, the names are listed"),
    ),
    "games": Command("list the saved games, or delete one", "--json --delete", 'craps games --delete "game 1"'),
    "stats": Command("one game's figures", "--game --json", "craps stats --game vegas"),
    "export": Command("one game as a script that replays it", "--game --csv", "craps export --csv > rolls.csv"),
    "tables": Command("the built-in tables and their rules", "--json", "craps tables"),
}
_AT_THE_TABLE = f"{_GAME} --real-dice"


def parse_arguments(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = _parser(
        argparse.ArgumentParser,
        Command(
            "A craps table in the terminal. With no command, it opens the table and resumes your game.",
            _AT_THE_TABLE,
            "craps --new --table fifteen-dollar --bankroll 500",
        ),
        prog="craps",
    )
    parser.add_argument("--version", action="version", version=f"craps {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", title="commands")
    for name, command in COMMANDS.items():
        _parser(commands.add_parser, command, name=name, help=command.does)
    args, unknown = parser.parse_known_args(argv)
    if args.command and (operand := COMMANDS[args.command].operand) and operand[1] == "*":
        # argparse stops collecting operands at the first flag.
        while unknown and not unknown[0].startswith("-"):
            getattr(args, operand[0]).append(unknown.pop(0))
    allowed = (COMMANDS[args.command].flags if args.command else _AT_THE_TABLE).split()
    given = [flag for flag in _FLAGS if hasattr(args, _field(flag))]
    if wrong := unknown or [flag for flag in given if flag not in allowed and flag != "--no-save"]:
        program = f"craps {args.command or ''}".strip()
        hint = did_you_mean(wrong[0], allowed, f'See "{program} --help".')
        raise UsageError(f"{quoted(wrong[0])} does not go with {quoted(program)}. {hint}")
    for flag in _FLAGS.keys() - given:
        setattr(args, _field(flag), None)
    return args


def _field(flag: str) -> str:
    return flag.removeprefix("--").replace("-", "_")


def _parser(make: Callable[..., argparse.ArgumentParser], command: Command, **how: str) -> argparse.ArgumentParser:
    parser = make(
        description=command.does,
        epilog=f"example:\n  {command.example}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
        **how,
    )
    if command.operand:
        name, count, meaning = command.operand
        parser.add_argument(name, nargs=count, metavar=name.upper(), help=meaning)
    # Flags have no defaults here, so that one given before the command is not lost after it.
    for flag in dict.fromkeys([*command.flags.split(), "--no-save"]):
        meaning, details = _FLAGS[flag]
        shown = meaning if flag in command.flags.split() else argparse.SUPPRESS
        parser.add_argument(flag, help=shown, default=argparse.SUPPRESS, **details)
    return parser
