"""Hosts and guests in this process, and peers who say whatever they are told. All are on loopback."""

import asyncio
import json
import logging
from contextlib import AsyncExitStack
from logging.handlers import BufferingHandler
from unittest.mock import patch

from websockets.asyncio.client import connect

from craps_tui.game.dice_source import DiceSource
from craps_tui.game.game import Game, Setup
from craps_tui.network import messages
from craps_tui.network.address import listen_on, read_address
from craps_tui.network.games import new_guest_game, new_hosted_game
from craps_tui.network.guest import Guest, look
from craps_tui.network.host import Host
from craps_tui.rules.dice import THROWS, Throw

PATIENCE = 60
"""Only a failing test waits so long."""


async def until(is_so):
    async with asyncio.timeout(PATIENCE):
        while not is_so():
            await asyncio.sleep(0.002)


def recorded(*throws):
    return DiceSource(recorded=bytes(THROWS.index(Throw(*throw)) for throw in throws))


def throws_of(game):
    return [entry.throw for entry in game.journal.entries() if entry.throw]


def friends_of(session):
    return {seat.name: seat for seat in session.game.others}


def sit(name="Mock", **changes):
    return {"type": "sit", "version": messages.VERSION, "name": name, "secret": name, "roll": 0} | changes


async def heard_until_closed(peer):
    heard = []
    async with asyncio.timeout(PATIENCE):
        await peer.wait_closed()
    async for message in peer:
        heard.append(json.loads(message))
    return heard


class Company(AsyncExitStack):
    """A context that ends its sessions, and fails if one raised anything, even what a library would keep quiet."""

    async def __aenter__(self):
        self.heard, self._errors = {}, BufferingHandler(10**6)
        logger = logging.Logger("watched", logging.ERROR)
        logger.addHandler(self._errors)
        asyncio.get_running_loop().set_exception_handler(lambda _, context: logger.error("%s", context))
        self.enter_context(patch.dict(messages.CONNECTION, logger=logger))
        self.callback(self._check)
        return self

    def _check(self):
        assert [(each.getMessage(), each.exc_info) for each in self._errors.buffer] == []

    def start(self, session):
        self.heard[session] = []
        session.tell = self.heard[session].append
        running = asyncio.create_task(session.run())

        async def stop():
            session.end()
            await running

        self.push_async_callback(stop)
        return session

    def told(self, session):
        return [notice.text for notice in self.heard[session]]

    def open(self, game=None, port=0, pace=0, real_dice=False, **setup):
        game = game or new_hosted_game(Game, Setup(**{"dice": DiceSource(1)} | setup))
        listener = self.enter_context(listen_on("127.0.0.1", port))
        self.host = self.start(Host(game, "Hal", listener, pace, real_dice))
        self.address = read_address(self.host.join_by)
        return self.host

    async def join(self, name, game=None):
        game = game or new_guest_game(Game, self.address.code, *await look(self.address))
        guest = self.start(Guest(game, name, self.address))
        await until(lambda: game.is_at_its_table or guest.is_over)
        return guest

    async def connect(self, *said, **options):
        peer = await connect(self.address.url, proxy=None, **{"max_queue": None, "close_timeout": 0.1} | options)
        self.push_async_callback(peer.close)
        for message in said:
            await peer.send(json.dumps(message))
        return peer

    async def roll(self, *sessions):
        roll = self.host.roll
        for session in sessions:
            session.call("roll")
        await until(lambda: all(session.roll > roll for session in sessions))
