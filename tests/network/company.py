"""Hosts and guests in this process, and peers who say whatever they are told. All are on loopback."""

import asyncio
import hashlib
import json
import logging
from contextlib import AsyncExitStack, suppress
from logging.handlers import BufferingHandler
from unittest.mock import patch

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from craps_tui.game.dice_source import DiceSource
from craps_tui.game.game import CrapsGame, Setup
from craps_tui.network import messages
from craps_tui.network.address import listen_on, read_address
from craps_tui.network.client import fetch_setup, shake_hands
from craps_tui.network.games import new_guest_game, new_hosted_game
from craps_tui.network.guest import Guest
from craps_tui.network.tournament_host import create_host_session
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


NO_ROLLS = {"start": 0, "roll": 0, "rolls": hashlib.sha256().hexdigest()}


def sit(name="Mock", **changes):
    return {"type": "sit", "version": messages.VERSION, "name": name, "secret": name} | NO_ROLLS | changes


async def heard_until_closed(peer):
    heard = []
    async with asyncio.timeout(PATIENCE):
        await peer.websocket.wait_closed()
    with suppress(ConnectionClosed):
        while True:
            heard.append(json.loads(peer.channel.decrypt(await peer.websocket.recv())))
    return heard


class Company(AsyncExitStack):
    """A context that ends its sessions, and fails if one raised anything, even what a library would keep quiet."""

    async def __aenter__(self):
        self.heard, self._errors = {}, BufferingHandler(10**6)
        logger = logging.Logger("watched", logging.ERROR)
        logger.addHandler(self._errors)
        asyncio.get_running_loop().set_exception_handler(lambda _, context: logger.error("%s", context))
        self.enter_context(patch.dict(messages.CONNECTION_OPTIONS, logger=logger))
        self.callback(self._check)
        return self

    def _check(self):
        assert [(each.getMessage(), each.exc_info) for each in self._errors.buffer] == []

    def start(self, session):
        self.heard[session] = []
        session.on_notice = self.heard[session].append
        running = asyncio.create_task(session.run())

        async def stop():
            session.close()
            await running

        self.push_async_callback(stop)
        return session

    def told(self, session):
        return [notice.text for notice in self.heard[session]]

    def open(self, game=None, port=0, pace=0, real_dice=None, **setup):
        game = game or new_hosted_game(CrapsGame, Setup(**{"dice": DiceSource(1)} | setup))
        listener = self.enter_context(listen_on("127.0.0.1", port))
        self.host = self.start(create_host_session(game, "Hal", listener, pace, real_dice))
        self.address = read_address(self.host.join_address)
        return self.host

    def restore(self, host, *throws):
        """Close a table, and reopen it with the same code and seats but with these rolls as its whole history."""
        host.close()
        game = CrapsGame(Setup()).run(*(f"roll {first} {second}" for first, second in throws))
        game.extras = dict(host.game.extras)
        return self.open(game)

    async def join(self, name, game=None, address=None):
        address = address or self.address
        game = game or new_guest_game(CrapsGame, address.code, *await fetch_setup(address))
        guest = self.start(Guest(game, name, address))
        await until(lambda: guest.is_connected or guest.is_closed)
        return guest

    async def open_websocket(self, url=None, **options):
        options = {"max_queue": None, "close_timeout": 0.1} | options
        websocket = await connect(url or self.address.url_without_code, proxy=None, **options)
        self.push_async_callback(websocket.close)
        return websocket

    async def connect(self, *said, **options):
        """Connect with the right code, and send some messages."""
        peer = await shake_hands(await self.open_websocket(**options), self.address.code)
        for message in said:
            await peer.send(json.dumps(message))
        return peer

    async def roll(self, *sessions):
        roll = self.host.roll
        for session in sessions:
            session.call("roll")
        await until(lambda: all(session.roll > roll for session in sessions))
