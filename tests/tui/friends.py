"""Friends on loopback, for a table that is on screen."""

import asyncio

from craps_tui.game.dice_source import DiceSource
from craps_tui.game.game import CrapsGame, Setup
from craps_tui.network.address import listen_on, read_address
from craps_tui.network.client import fetch_setup
from craps_tui.network.games import new_guest_game, new_hosted_game
from craps_tui.network.guest import Guest
from craps_tui.network.host import Host

_running = set()


def host_of(name="Ann", pace=0, real_dice=False):
    game = new_hosted_game(CrapsGame, Setup(dice=DiceSource(1)))
    return Host(game, name, listen_on("127.0.0.1", 0), pace, real_dice)


def started(session):
    _running.add(task := asyncio.create_task(session.run()))
    task.add_done_callback(_running.discard)
    return session


async def until(is_so):
    async with asyncio.timeout(20):
        while not is_so():
            await asyncio.sleep(0.01)


async def guest_of(host, name):
    address = read_address(host.join_address)
    return Guest(new_guest_game(CrapsGame, address.code, *await fetch_setup(address)), name, address)


async def seated(host, name, *calls):
    guest = started(await guest_of(host, name))
    await until(lambda: guest.is_connected)
    for call in calls:
        guest.call(call)
    return guest
