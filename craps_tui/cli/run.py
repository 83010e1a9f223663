"""`craps run`, which plays bets and rolls in plain text from a file, a pipe or a prompt."""

import io
import sys
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from typing import Any

import click

from craps_tui.cli import completion, options
from craps_tui.cli.call_loop import PlainTextGameLoop, ScriptSetupRefused
from craps_tui.cli.flags import Flags, UsageError, print_notices
from craps_tui.files.text_files import open_binary, read_lines, standard_input
from craps_tui.game.game import CrapsGame
from craps_tui.game.journal import Journal
from craps_tui.game.narration import describe_table
from craps_tui.network.session import Session
from craps_tui.store.player_database import PlayerDatabase

_LONGEST_LINE = 2**20
_GREETING = 'Type a bet, such as "pass", and then type "roll". Type "help" for more examples, or "quit" to leave.'


@options.command_with_example("echo 'pass 10; roll 3 3; odds max; roll' | craps run --seed 1")
@click.argument("file", required=False, shell_complete=completion.complete_files)
@options.game_options
@options.as_json_lines("reply")
def run_command(file: str | None, as_json: bool, **given: Any) -> int:
    """Play in plain text, by typing or from a script.

    FILE is a script of bets and rolls. Without it, they are read from standard input. The game is saved only if
    you name it with --game.
    """
    flags = Flags(**given)
    at_prompt = file is None and sys.stdin is not None and sys.stdin.isatty()
    with suppress(ScriptSetupRefused), ExitStack() as stack:
        lines = _prompted() if at_prompt else script_lines(_source(file, stack))
        game, resumed = _open_game(flags, stack, at_prompt)
        loop = PlainTextGameLoop(Session(game), flags, resumed, as_json, at_prompt)
        print_notices(*flags.notices)
        loop.report_save_status()
        if at_prompt:
            print_notices(*describe_table(game.table), _GREETING)
        for line in lines:
            list(loop.play_line(line))
            if loop.has_quit:
                break
    return int(loop.was_refused or game.journal.save_error is not None)


def _source(path: str | None, stack: ExitStack) -> io.BufferedReader:
    return standard_input() if path is None or path == "-" else stack.enter_context(open_binary(path))


def _open_game(flags: Flags, stack: ExitStack, at_prompt: bool) -> tuple[CrapsGame, bool]:
    if not flags.given.game_name:
        return CrapsGame(flags.setup, Journal()), False
    home = PlayerDatabase(sync_each_roll=at_prompt)
    stack.callback(home.close)
    game, resumed = flags.open_game(home)

    def close(error: type[BaseException] | None, *_: object) -> None:
        said, has_calls = game.journal.save_error, game.journal.length > 0
        game.journal.close()
        print_notices(*(notice for notice in home.notices if notice not in flags.notices))
        if game.journal.save_error != said:
            print_notices(game.journal.save_error or "Saving is working again.")
        if error in (UsageError, ScriptSetupRefused) and not (resumed or has_calls or game.journal.save_error):
            # The script's opening lines were wrong, so this game never began.
            home.run_on_saved_games(lambda games: games.delete(games.require(game.journal.name)))

    stack.push(close)
    return game, resumed


def script_lines(stream: io.BufferedReader) -> Iterator[str]:
    """Yield the lines of a script. A line that is far too long is cut short, and will be refused."""
    pieces = read_lines(stream, _LONGEST_LINE)
    for line in pieces:
        endless = len(line) > _LONGEST_LINE // 4 and not line.endswith("\n") and len(line.encode()) >= _LONGEST_LINE
        # Such a line is refused as one call that is too long, and the rest of it is not kept.
        yield line.replace(";", " ") if endless else line
        while endless and not next(pieces, "\n").endswith("\n"):
            pass


def _prompted() -> Iterator[str]:
    with suppress(ImportError):
        import readline  # noqa: F401 - gives input() line editing and history
    with suppress(EOFError):
        while True:
            yield input("> ")
