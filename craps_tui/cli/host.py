"""`craps host`: open a table to friends."""

from contextlib import suppress
from typing import Any

import click

from craps_tui.cli import options
from craps_tui.cli.friends import Sitting
from craps_tui.friends.address import PORT, listen_on
from craps_tui.friends.games import game_before, new_hosted_game
from craps_tui.friends.host import PACE, Host
from craps_tui.play.game import Shared
from craps_tui.rules.prose import quoted
from craps_tui.rules.refusal import NotAllowed


@options.command("craps host --table strip")
@options.table
@options.bankroll
@options.dice
@options.real_dice
@click.option("--port", type=options.whole(0, 65535), default=PORT, metavar="N", help=f"Default {PORT}; 0 for any.")
@click.option("--listen", metavar="ADDRESS", help="The one interface to listen on (default all).")
@click.option(
    "--pace",
    type=options.seconds(may_be_none=True),
    metavar="SECONDS",
    help=f"How long the dice wait once the shooter is set (default {PACE}; 0 for ever).",
)
@options.new
@options.among_friends
def main(real_dice: bool, port: int, listen: str | None, pace: float | None, **given: Any) -> int:
    """Open a table to up to three friends, or go on with the one that you last hosted."""
    with Sitting(**given) as sitting:
        flags, listener = sitting.flags, None
        game = None if flags.given.new else game_before(sitting.home, flags.given.game_name, None)
        if game and (has := flags.contradiction(game.setup)):
            game.journal.close()
            if flags.given.game_name:
                raise NotAllowed(f"The game {quoted(flags.given.game_name)} has {has}. Add --new to start another.")
            game = None
        # A table that was kept to one interface must not open on all because a flag was left out.
        before = game.shared if game and game.shared else Shared("")
        listen = before.interface if listen is None else listen
        pace = next(each for each in (pace, before.pace, PACE) if each is not None)
        if before.port and not port:
            with suppress(NotAllowed):  # any will do, but friends are still trying this one
                listener = listen_on(listen, before.port)
        with listener or listen_on(listen, port) as listener:
            game = game or new_hosted_game(sitting.new_game, flags.setup)
            return sitting.play(Host(game, sitting.name, listener, pace, real_dice))
