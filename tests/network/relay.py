"""A relay on loopback that sees every message, as a tunnel does, and may tamper with them."""

import asyncio
from contextlib import suppress

from websockets.asyncio.client import connect
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

from craps_tui.network.address import read_address

TO_HOST, TO_GUEST = "to the host", "to the guest"


class Relay:
    def __init__(self, company):
        self._company = company
        self.requests, self.close_codes = [], []
        self.messages = {TO_HOST: [], TO_GUEST: []}
        self.tamper = {}
        """For each direction, a function that returns what to send in place of the next message."""

    async def open(self):
        server = await self._company.enter_async_context(serve(self._relay, "127.0.0.1", 0, close_timeout=0.1))
        self.address = read_address(f"127.0.0.1:{server.sockets[0].getsockname()[1]}/{self._company.address.code}")
        return self

    async def _relay(self, guest):
        self.requests.append(guest.request.serialize())
        async with connect(f"ws://{self._company.address.where}{guest.request.path}", proxy=None) as host:
            await asyncio.gather(self._forward(guest, host, TO_HOST), self._forward(host, guest, TO_GUEST))

    async def _forward(self, source, destination, direction):
        with suppress(ConnectionClosed):
            async for message in source:
                self.messages[direction].append(message)
                for each in self.tamper.pop(direction, lambda same: [same])(message):
                    await destination.send(each)
        await source.wait_closed()
        self.close_codes.append(source.close_code)
        await destination.close()
