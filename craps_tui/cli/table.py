"""The `craps` command itself, which opens the table."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import click

from craps_tui import __version__
from craps_tui.cli import options
from craps_tui.cli.commands import LazyCommandGroup
from craps_tui.cli.flags import Flags, print_notices
from craps_tui.cli.screen import garbage_collection_paused, require_full_screen
from craps_tui.files.text_files import UnusableFile
from craps_tui.game.game import CrapsGame
from craps_tui.game.tournament_narration import describe_progress, describe_result
from craps_tui.network.session import Session
from craps_tui.rules.prose import printable, quoted
from craps_tui.store.player_database import PlayerDatabase
from craps_tui.store.profile import Profile

if TYPE_CHECKING:
    from craps_tui.tui.app import TableApp


@click.group(
    cls=LazyCommandGroup,
    invoke_without_command=True,
    epilog="\b\nexample:\n  craps --new --table fifteen-dollar --bankroll 500",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120},
)
@options.game_options
@options.real_dice
@click.version_option(__version__, message="craps %(version)s")
@click.pass_context
def craps(context: click.Context, /, real_dice: bool, **given: Any) -> int:
    """Play and learn craps in your terminal.

    Run craps with no command to open the table and resume your last game.
    """
    return 0 if context.invoked_subcommand else _open_table(Flags(**given, real_dice=real_dice or None))


def _open_table(flags: Flags) -> int:
    require_full_screen()
    with garbage_collection_paused():
        home = None if flags.given.no_save else PlayerDatabase()
        game = flags.open_game(home)[0] if home else CrapsGame(flags.setup)

        from craps_tui.tui.app import TableApp

        app = TableApp(game, Profile(home, flags.notices), real_dice=bool(flags.given.real_dice))
    return run_table_app(app, home)


def run_table_app(app: "TableApp", home: PlayerDatabase | None) -> int:
    """Run the app, and then print a summary and where the game was saved. Return the exit code."""
    app.run()
    with suppress(UnusableFile):  # how the game was saved is told next
        print_notices(*_summary(app.play.games_played))
    if home:
        game = app.play.betting.game
        home.close()  # which may yet save it
        for number, (earlier, start) in enumerate(app.play.games_played[:-1], 1):
            if earlier.journal.save_error and earlier.journal.length > start:
                print_notices(f"{_label(earlier, number)}: {earlier.journal.save_error}")
        again = 'Run "craps" to resume it.'
        if (session := Session(game)).is_shared:
            again = f'Run "craps {"join" if session.is_guest else "host"}" to return to the table.'
        print_notices(*home.notices, game.journal.save_error or f"Saved as {quoted(game.journal.name or '')}. {again}")
    return app.return_code or 0


def _summary(sitting: Sequence[tuple[CrapsGame, int]]) -> Iterator[str]:
    """Yield the lines printed on exit, which summarize each game played since the program started."""
    from craps_tui.game_review.review import build_review
    from craps_tui.game_review.wording import exit_summary

    for number, (game, start) in enumerate(sitting, 1):
        if game.journal.length == start:
            continue
        if game.setup.tournament:
            lines = [describe_result(game, game.display_name) if game.is_over else describe_progress(game)]
        else:
            lines = exit_summary(build_review(game.journal.entries(start), game.setup))
        if len(sitting) == 1:
            yield from lines
        else:
            result, *details = lines or ["no rolls."]
            yield f"{_label(game, number)}: {result}"
            yield from (f"  {line}" for line in details)


def _label(game: CrapsGame, number: int) -> str:
    return quoted(game.journal.name) if game.journal.name else f"Game {number} ({printable(game.setup.title)})"
