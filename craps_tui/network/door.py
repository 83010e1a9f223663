"""The host's door: it lets in only those with the code, and only so many at a time."""

import asyncio
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress
from hmac import compare_digest
from http import HTTPStatus
from time import monotonic

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from craps_tui.network.address import code_in
from craps_tui.network.messages import CONNECTION, LARGEST_FROM_GUEST, SILENCE, BadMessage, Message, load, require

MOST_WAITING = 16
MESSAGES_A_SECOND, MESSAGES_A_ROLL = 40, 3
BURST = MESSAGES_A_SECOND * SILENCE  # all that was sent while the network stalled arrives at once
_WRONG_CODE_SECONDS = 1


class Caller(ServerConnection):
    """A connection, and how many more messages it may send just now."""

    door: "Door"
    allowance, _heard_at = float(BURST), 0.0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        # asyncio does this only for sockets of its own making. Without it, each roll waits 40 ms for an ACK.
        with suppress(OSError):  # it has gone already
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.door.waiting.append(self)
        if len(self.door.waiting) > MOST_WAITING:  # the oldest goes, so that idlers cannot keep a friend out
            self.door.waiting.pop(0).transport.abort()

    def connection_lost(self, error: Exception | None) -> None:
        super().connection_lost(error)
        self.stop_waiting()

    def stop_waiting(self) -> None:
        with suppress(ValueError):
            self.door.waiting.remove(self)

    async def hear(self) -> Message:
        await asyncio.sleep(0)  # messages that are already here would otherwise keep the player's keys waiting
        data, now = await self.recv(), monotonic()
        self.allowance = min(self.allowance + (now - self._heard_at) * MESSAGES_A_SECOND, BURST) - 1
        self._heard_at = now
        require(self.allowance >= 0)
        return load(data)

    async def say(self, message: str) -> None:
        try:
            async with asyncio.timeout(SILENCE):
                await self.send(message)
        except TimeoutError:  # it reads nothing, so not even a ping can be sent to it
            self.transport.abort()


class Door:
    def __init__(self, code: str, receive: Callable[[Caller], Awaitable[None]]) -> None:
        self._code, self._receive = code, receive
        self.waiting: list[Caller] = []
        """The connections that have no seat yet, oldest first."""

    async def open(self, listener: socket.socket) -> Server:
        class OwnCaller(Caller):
            door = self

        limits = {"max_size": LARGEST_FROM_GUEST, "server_header": None, **CONNECTION}
        return await serve(self._enter, sock=listener, process_request=self._vet, create_connection=OwnCaller, **limits)

    async def _vet(self, caller: ServerConnection, request: Request) -> Response | None:
        """Only a browser sends an Origin, and no page has any business here."""
        has_code = compare_digest(code_in(request.path).encode(errors="replace"), self._code.encode())
        if has_code and "Upgrade" in request.headers and "Origin" not in request.headers:
            return None
        await asyncio.sleep(_WRONG_CODE_SECONDS)
        return caller.respond(HTTPStatus.NOT_FOUND, "")

    async def _enter(self, caller: ServerConnection) -> None:
        assert isinstance(caller, Caller)
        with suppress(ConnectionClosed, BadMessage, TimeoutError):
            await self._receive(caller)
