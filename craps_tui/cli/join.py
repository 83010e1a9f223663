"""`craps join`: stand at a friend's table."""

import asyncio
from typing import Any

import click

from craps_tui.cli import options
from craps_tui.cli.flags import UsageError
from craps_tui.cli.friends import Sitting
from craps_tui.friends.address import read_address
from craps_tui.friends.games import game_before, new_guest_game
from craps_tui.friends.guest import Guest, look
from craps_tui.rules.refusal import Refusal


@options.command("craps join 192.168.1.20:7711/K7QM-2XPD --name Ann")
@click.argument("address")
@options.among_friends
def main(address: str, **given: Any) -> int:
    """Join a friend's table, or go back to it. ADDRESS is HOST:PORT/CODE, or a ws:// or wss:// URL."""
    try:
        where = read_address(address)
    except Refusal as mistake:
        raise UsageError(str(mistake)) from None
    with Sitting(**given) as sitting:
        game = game_before(sitting.home, sitting.flags.given.game_name, where.code)
        game = game or new_guest_game(sitting.new_game, where.code, *asyncio.run(look(where)))
        return sitting.play(Guest(game, sitting.name, where))
