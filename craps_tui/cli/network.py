"""The commands for playing with friends: `host` and `join`.

`craps --help` imports this module, so each command imports the network and encryption libraries only when it runs.
"""

import asyncio
import signal
import socket
import sys
from contextlib import suppress
from functools import partial
from typing import Any

import click

from craps_tui.cli import options
from craps_tui.cli.flags import Flags, UsageError, print_notices
from craps_tui.cli.plain_network import NetworkGameLoop
from craps_tui.cli.screen import reason_full_screen_unavailable
from craps_tui.cli.table import run_table_app
from craps_tui.files.text_files import UnusableFile
from craps_tui.game.game import CrapsGame, Setup
from craps_tui.network.address import DEFAULT_PORT, EVERY_INTERFACE, listen_on, listening_interface, read_address
from craps_tui.network.games import (
    LISTEN_PREFERENCE,
    new_guest_game,
    new_hosted_game,
    resume_shared_game,
    saved_listen_interface,
)
from craps_tui.network.live_session import LiveSession, parse_player_name
from craps_tui.network.session import DEFAULT_PACE, membership_of
from craps_tui.rules.prose import join_words, quoted
from craps_tui.rules.refusal import NotAllowed, Refusal
from craps_tui.store.player_database import PlayerDatabase
from craps_tui.store.profile import Profile

_DEFAULT_NAME = "Player"


class NetworkCommandContext:
    """A context manager that loads what both `craps host` and `craps join` need: flags, player name and database."""

    def __init__(self, name: str | None, plain: bool, as_json: bool, **given: Any) -> None:
        self.flags, self._as_json = Flags(**given), as_json
        self._is_plain = plain or as_json or bool(reason_full_screen_unavailable())
        self.home = None if self.flags.given.no_save else PlayerDatabase()
        self.profile = Profile(self.home, self.flags.notices)
        self.name = self._own_name(name)

    def _own_name(self, given: str | None) -> str:
        name = self.profile.preference("name") if given is None else given
        if name is None and not (sys.stdin and sys.stdin.isatty()):
            return _DEFAULT_NAME
        try:
            if name is None:
                print("What should your friends call you? ", end="", file=sys.stderr, flush=True)
                name = sys.stdin.readline().strip() or _DEFAULT_NAME
            self.profile.save_preference("name", name := parse_player_name(str(name)))
        except Refusal as mistake:
            raise UsageError(f"--name: {mistake}") from None
        return name

    def __enter__(self) -> "NetworkCommandContext":
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if self.home:
            self.home.close()
        if isinstance(error, Refusal):
            raise UnusableFile(str(error)) from None

    def new_game(self, setup: Setup) -> CrapsGame:
        return (
            self.home.open_game(self.flags.given.game_name, lambda: setup, new=True)[0]
            if self.home
            else CrapsGame(setup)
        )

    def _replace_game(self, session: LiveSession, setup: Setup) -> CrapsGame:
        self.profile.close_game(session.game)
        return self.new_game(setup)

    def play(self, session: LiveSession) -> int:
        if self._is_plain:
            session.replace_game = partial(self._replace_game, session)
            print_notices(*self.flags.notices, *(self.home.notices if self.home else ()))
            if callable(signal.getsignal(signal.SIGINT)):  # with this handler, asyncio stops between two calls
                signal.signal(signal.SIGINT, signal.default_int_handler)
            return asyncio.run(NetworkGameLoop(session, self.flags, self._as_json).run())
        from craps_tui.tui.app import TableApp

        if session.join_address:
            print(f"Friends join with:  craps join {session.join_address}", flush=True)
        return run_table_app(TableApp(session.game, self.profile, session=session), self.home)


@options.command_with_example("craps host --table strip")
@options.table
@options.bankroll
@options.dice
@click.option(
    "--real-dice/--no-real-dice",
    default=None,
    help="Roll real dice and type in each roll. The table remembers this setting.",
)
@click.option(
    "--port",
    type=options.integer_range_parser(0, 65535),
    metavar="N",
    help=f"The port to listen on (default {DEFAULT_PORT}; 0 picks a free one). The table remembers this setting.",
)
@click.option(
    "--listen",
    metavar="ADDRESS",
    help=f"The network address to listen on, or {EVERY_INTERFACE} (the default). This setting is remembered.",
)
@click.option(
    "--pace",
    type=options.seconds_parser(allow_zero=True),
    metavar="SECONDS",
    help=(
        f"How long to wait for the other players once the shooter is ready (default {DEFAULT_PACE}; 0 means no limit)."
    ),
)
@options.tournament
@options.new
@options.network_options
def host_command(port: int | None, listen: str | None, pace: float | None, **given: Any) -> int:
    """Host a table for up to three friends.

    If you have hosted before, this reopens your last table.
    """
    from craps_tui.network.tournament_host import create_host_session

    with NetworkCommandContext(**given) as command:
        game = None if command.flags.given.new else _table_to_reopen(command)
        interface = saved_listen_interface(command.profile, game) if listen is None else listen
        with _listen("" if interface == EVERY_INTERFACE else interface, port, game) as listener:
            if listen is not None:
                command.profile.save_preference(LISTEN_PREFERENCE, listening_interface(listener))
            game = game or new_hosted_game(command.new_game, command.flags.setup)
            return command.play(create_host_session(game, command.name, listener, pace, command.flags.given.real_dice))


def _table_to_reopen(command: NetworkCommandContext) -> CrapsGame | None:
    """Return the game that the player last hosted, or None to start a new one.

    Raise UsageError if the flags conflict with a game that --game named or that is holding seats for guests.
    """
    name = command.flags.given.game_name
    game = resume_shared_game(command.home, name, None)
    if not (game and (membership := membership_of(game)) and (has := command.flags.describe_conflict(game.setup))):
        return game
    game.journal.close()
    guests = [guest[0] for guest in membership.guests if guest]
    if not (name or guests):
        return None
    table = f"The game {quoted(name)}" if name else "Your last table"
    seats = f", and is holding seats for {join_words(guests)}" if guests else ""
    raise UsageError(
        f"{table} has {has}{seats}. Remove the conflicting flag to reopen it, or add --new to start a new table."
    )


def _listen(interface: str, port: int | None, game: CrapsGame | None) -> socket.socket:
    """Open the listening socket. Prefer the port that this game used last time, since friends will reconnect to it."""
    membership = membership_of(game) if game else None
    last_port = membership.port if membership else 0
    if port == 0 and last_port:
        with suppress(NotAllowed):
            return listen_on(interface, last_port)
    return listen_on(interface, last_port or DEFAULT_PORT if port is None else port)


@options.command_with_example("craps join 192.168.1.20:7711/K7QM-2XPD --name Ann")
@click.argument("address")
@options.network_options
def join_command(address: str, **given: Any) -> int:
    """Join or rejoin a friend's table.

    ADDRESS is the address that your friend sends you. It looks like HOST:PORT/CODE, or is a ws:// or wss:// URL.
    """
    from craps_tui.network.client import fetch_setup
    from craps_tui.network.guest import Guest

    try:
        where = read_address(address)
    except Refusal as mistake:
        raise UsageError(str(mistake)) from None
    with NetworkCommandContext(**given) as command:
        game = resume_shared_game(command.home, command.flags.given.game_name, where.code)
        game = game or new_guest_game(command.new_game, where.code, *asyncio.run(fetch_setup(where)))
        return command.play(Guest(game, command.name, where))
