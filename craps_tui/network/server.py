"""The host's WebSocket server. It admits only guests who know the code, and limits what each connection may do."""

import asyncio
import socket
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from hmac import compare_digest
from http import HTTPStatus
from time import monotonic
from weakref import WeakValueDictionary

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.http11 import Request, Response
from websockets.protocol import State

from craps_tui.network.address import is_join_code, join_code_from_url_path
from craps_tui.network.encryption import OVERHEAD, KeyExchange, SecureChannel
from craps_tui.network.messages import (
    CONNECTION_OPTIONS,
    LARGEST_FROM_GUEST,
    SILENCE_SECONDS,
    BadMessage,
    Message,
    decode_message,
    encode_message,
    require,
)

MOST_WAITING = 64
MESSAGES_PER_SECOND, MESSAGES_PER_ROLL = 40, 3
BURST = MESSAGES_PER_SECOND * SILENCE_SECONDS  # everything sent while the network stalled arrives at once
SECONDS_PER_GUESS = 0.25
HANDSHAKE_SECONDS = 10


class GuestConnection(ServerConnection):
    """The host's connection to one guest."""

    owner: "HostServer"
    channel: SecureChannel
    sender = ""
    """The IP address that the connection came from."""
    has_greeted = False
    allowance, _received_at = float(BURST), 0.0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        # asyncio does this only for sockets that it made. Without it, each roll waits 40 ms for an ACK.
        with suppress(OSError):  # the connection has already closed
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.sender = (self.remote_address or [""])[0]
        self.owner.add_to_waiting_list(self)

    def connection_lost(self, error: Exception | None) -> None:
        super().connection_lost(error)
        self.remove_from_waiting_list()

    def remove_from_waiting_list(self) -> None:
        """Remove this connection from the server's list of connections that are waiting for a seat."""
        with suppress(ValueError):
            self.owner.waiting.remove(self)

    async def receive(self) -> Message:
        """Return the guest's next message. Raise BadMessage if it is malformed, or if the guest is sending too fast."""
        await asyncio.sleep(0)  # messages that have already arrived would otherwise delay the player's keys
        data, now = await self.recv(), monotonic()
        self.allowance = min(self.allowance + (now - self._received_at) * MESSAGES_PER_SECOND, BURST) - 1
        self._received_at = now
        require(self.allowance >= 0)
        return decode_message(self.channel.decrypt(data))

    async def send_message(self, message: str) -> None:
        """Encrypt and send a message, and drop a guest who has stopped reading."""
        try:
            async with asyncio.timeout(SILENCE_SECONDS):
                await self.send(self.channel.encrypt(message))
        except TimeoutError:  # not even a ping can be sent now
            self.transport.abort()


class HostServer:
    """A server that runs the handshake on each connection, and passes those that know the code to `on_guest`."""

    def __init__(
        self, code: str, on_guest: Callable[[GuestConnection], Awaitable[None]], on_code_exposed: Callable[[], None]
    ) -> None:
        self._code, self._on_guest, self._on_code_exposed = code, on_guest, on_code_exposed
        self.waiting: list[GuestConnection] = []
        """The connections that have no seat yet, oldest first."""
        self._turn = asyncio.Lock()
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def open(self, listener: socket.socket) -> Server:
        """Start serving on a socket that is already listening."""

        class OwnConnection(GuestConnection):
            owner = self

        return await serve(
            self._serve,
            sock=listener,
            process_request=_refuse_browsers,
            create_connection=OwnConnection,
            max_size=LARGEST_FROM_GUEST + OVERHEAD,
            server_header=None,
            **CONNECTION_OPTIONS,
        )

    def add_to_waiting_list(self, connection: GuestConnection) -> None:
        """Add a connection to the waiting list. If the list is full, drop one from the address that has the most."""
        self.waiting.append(connection)
        if len(self.waiting) > MOST_WAITING:
            counts = Counter(each.sender for each in self.waiting)
            dropped = min(self.waiting, key=lambda each: (-counts[each.sender], each.has_greeted))
            dropped.remove_from_waiting_list()
            dropped.transport.abort()

    async def _serve(self, connection: ServerConnection) -> None:
        assert isinstance(connection, GuestConnection) and connection.request
        with suppress(ConnectionClosed, TimeoutError):
            try:
                if is_join_code(code := join_code_from_url_path(connection.request.path)):
                    await self._turn_away_old_guest(connection, code)
                elif await self._shake_hands(connection):
                    await self._on_guest(connection)
            except BadMessage:
                await connection.close(CloseCode.POLICY_VIOLATION)

    async def _turn_away_old_guest(self, connection: GuestConnection, code: str) -> None:
        """Refuse a guest who runs release 1.2, which puts the join code in the URL.

        The reply is the same whether the code is right or wrong.
        """
        async with asyncio.timeout(HANDSHAKE_SECONDS):
            await connection.recv()
        await connection.send(encode_message("refused", why="version"))
        await connection.close()
        if compare_digest(code, self._code):
            self._on_code_exposed()

    async def _shake_hands(self, connection: GuestConnection) -> bool:
        """Agree on encryption keys with a guest. Return False if they left. Raise WrongJoinCode for a bad code.

        To slow down guessing, handshakes run one at a time, and a wrong code holds up the next for SECONDS_PER_GUESS.
        Each address may queue only one handshake.
        """
        async with asyncio.timeout(HANDSHAKE_SECONDS):
            greeting = await connection.recv()
        connection.has_greeted = True
        async with self._queues.setdefault(connection.sender, asyncio.Lock()):
            await self._turn.acquire()
        if connection.state is not State.OPEN:
            self._turn.release()
            return False
        turn = asyncio.get_running_loop().create_future()
        turn.add_done_callback(lambda _: self._turn.release())
        asyncio.get_running_loop().call_later(SECONDS_PER_GUESS, turn.cancel)
        exchange = await asyncio.to_thread(KeyExchange, self._code, is_host=True)
        connection.channel = await asyncio.to_thread(exchange.finish, greeting)
        async with asyncio.timeout(HANDSHAKE_SECONDS):
            await connection.send(exchange.greeting)
            await connection.send(connection.channel.proof)
            connection.channel.check_proof(await connection.recv())
        turn.cancel()
        return True


def _refuse_browsers(connection: ServerConnection, request: Request) -> Response | None:
    """Return an empty 404 for a web page, or for a script in one. Only browsers send an Origin header."""
    if "Upgrade" in request.headers and "Origin" not in request.headers:
        return None
    return connection.respond(HTTPStatus.NOT_FOUND, "")
