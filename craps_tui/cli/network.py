"""The commands for playing with friends: `host` and `join`."""

import asyncio
import signal
import sys
from contextlib import suppress
from typing import Any

import click

from craps_tui.cli import options
from craps_tui.cli.flags import Flags, UsageError, tell
from craps_tui.cli.plain_friends import PlainPlayer
from craps_tui.cli.screen import why_no_screen
from craps_tui.cli.table import run_table
from craps_tui.files.text_files import UnusableFile
from craps_tui.game.game import Game, Setup, Shared
from craps_tui.network.address import PORT, listen_on, read_address
from craps_tui.network.games import game_before, new_guest_game, new_hosted_game
from craps_tui.network.guest import Guest, look
from craps_tui.network.host import PACE, Host
from craps_tui.network.session import Session, read_name
from craps_tui.rules.prose import quoted
from craps_tui.rules.refusal import NotAllowed, Refusal
from craps_tui.store.home import Home
from craps_tui.store.profile import Profile

_NAMELESS = "Player"


class Sitting:
    """A context in which a Refusal ends the command, with its sentence."""

    def __init__(self, name: str | None, plain: bool, as_json: bool, **given: Any) -> None:
        self.flags, self._as_json = Flags(**given), as_json
        self._is_plain = plain or as_json or bool(why_no_screen())
        self.home = None if self.flags.given.no_save else Home()
        self._profile = Profile(self.home, self.flags.notices)
        self.name = self._own_name(name)

    def _own_name(self, given: str | None) -> str:
        name = self._profile.preference("name") if given is None else given
        if name is None and not (sys.stdin and sys.stdin.isatty()):
            return _NAMELESS
        try:
            if name is None:
                print("What should your friends call you? ", end="", file=sys.stderr, flush=True)
                name = sys.stdin.readline().strip() or _NAMELESS
            self._profile.remember("name", name := read_name(str(name)))
        except Refusal as mistake:
            raise UsageError(f"--name: {mistake}") from None
        return name

    def __enter__(self) -> "Sitting":
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if self.home:
            self.home.close()
        if isinstance(error, Refusal):
            raise UnusableFile(str(error)) from None

    def new_game(self, setup: Setup) -> Game:
        return self.home.open_game(self.flags.given.game_name, lambda: setup, new=True)[0] if self.home else Game(setup)

    def play(self, session: Session) -> int:
        if self._is_plain:
            tell(*self.flags.notices, *(self.home.notices if self.home else ()))
            if callable(signal.getsignal(signal.SIGINT)):  # with this handler, asyncio stops between two calls
                signal.signal(signal.SIGINT, signal.default_int_handler)
            return asyncio.run(PlainPlayer(session, self._as_json).run())
        from craps_tui.tui.app import TableApp

        if session.join_by:
            print(f"Friends join with:  craps join {session.join_by}", flush=True)
        return run_table(TableApp(session.game, self._profile, session=session), self.home)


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
def host_command(real_dice: bool, port: int, listen: str | None, pace: float | None, **given: Any) -> int:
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


@options.command("craps join 192.168.1.20:7711/K7QM-2XPD --name Ann")
@click.argument("address")
@options.among_friends
def join_command(address: str, **given: Any) -> int:
    """Join a friend's table, or go back to it. ADDRESS is HOST:PORT/CODE, or a ws:// or wss:// URL."""
    try:
        where = read_address(address)
    except Refusal as mistake:
        raise UsageError(str(mistake)) from None
    with Sitting(**given) as sitting:
        game = game_before(sitting.home, sitting.flags.given.game_name, where.code)
        game = game or new_guest_game(sitting.new_game, where.code, *asyncio.run(look(where)))
        return sitting.play(Guest(game, sitting.name, where))
