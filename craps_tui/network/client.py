"""A guest's encrypted connection to the host, and plain explanations of the ways that it can fail."""

import asyncio
import ssl
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from http import HTTPStatus

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import InvalidStatus, WebSocketException
from websockets.frames import CloseCode

from craps_tui.game.game import Setup
from craps_tui.network import messages
from craps_tui.network.address import Address
from craps_tui.network.encryption import OVERHEAD, DamagedMessage, KeyExchange, SecureChannel, WrongJoinCode
from craps_tui.network.messages import BadMessage, Message, decode_message, encode_message, read_int, require_type
from craps_tui.rules.refusal import NotAllowed

ANSWER_SECONDS = 20
"""How long to wait for the host. It is longer than a full line of handshakes can take."""


class HostUnreachable(NotAllowed):
    """The host can't be reached right now, but trying again may work."""


class NotAdmitted(NotAllowed):
    """Raised when a server answers but does not let the guest join. A corrupted connection can also cause this."""


class RejectedByHost(NotAllowed):
    """Raised when the host refuses or removes the guest. The message gives the host's reason."""

    def __init__(self, why: str) -> None:
        super().__init__(_REASONS.get(why, _REASONS["version"]))
        self.why = why


_REASONS = {
    "version": "The host has a different version of craps. You should both upgrade, and then try again.",
    "full": "The table is full. Ask the host to free a seat.",
    "started": "This tournament has already started. Ask the host to tell you when the next one opens.",
    "freed": "The host removed you from the table. Ask them before you join again.",
    "replaced": "You just joined this table from another window. Keep playing there.",
    "closed": "The host closed the table, so now you're playing alone.",
    "different rolls": (
        "The host's rolls don't match the rolls in your game, perhaps because the host restored a backup. "
        "This game is saved, but it can't go back to the table. Join again to get a seat with a new game."
    ),
}


class HostConnection:
    """A guest's connection to the host, after both ends have proved that they know the code."""

    def __init__(self, websocket: ClientConnection, channel: SecureChannel) -> None:
        self.websocket, self.channel = websocket, channel

    async def send(self, message: str) -> None:
        await self.websocket.send(self.channel.encrypt(message))

    async def receive(self) -> Message:
        """Return the host's next message. Raise HostUnreachable or RejectedByHost if it ends the connection."""
        await asyncio.sleep(0)  # messages that have already arrived would otherwise delay the player's keys
        message = decode_message(self.channel.decrypt(await self.websocket.recv()))
        if message.get("type") != "refused":
            return message
        if (why := require_type(str, message.get("why"))) == "gone":
            raise HostUnreachable("The host has left.")
        raise RejectedByHost(why)


class _ConnectWithoutRedirects(connect):
    def process_redirect(self, error: Exception) -> Exception:
        return error


async def shake_hands(websocket: ClientConnection, code: str) -> HostConnection:
    """Agree on keys with the host. Raise WrongJoinCode if the host has a different code."""
    async with asyncio.timeout(ANSWER_SECONDS):
        exchange = await asyncio.to_thread(KeyExchange, code, is_host=False)
        await websocket.send(exchange.greeting)
        channel = await asyncio.to_thread(exchange.finish, await websocket.recv())
        channel.check_proof(await websocket.recv())
        await websocket.send(channel.proof)
    return HostConnection(websocket, channel)


@asynccontextmanager
async def connect_to_host(address: Address) -> AsyncIterator[HostConnection]:
    """Open an encrypted connection to the host. Connection failures raise NotAllowed with advice for the player."""
    options = {"proxy": None, "max_size": messages.LARGEST_FROM_HOST + OVERHEAD, **messages.CONNECTION_OPTIONS}
    with _explaining_failures(address.where):
        async with _ConnectWithoutRedirects(address.url_without_code, **options) as websocket:
            try:
                yield await shake_hands(websocket, address.code)
            except BadMessage:
                await websocket.close(CloseCode.POLICY_VIOLATION)
                raise


@contextmanager
def _explaining_failures(where: str) -> Iterator[None]:
    no_answer = f"No table answers at {where}. Check the address, and that the host is running craps host."
    try:
        yield
    except InvalidStatus as error:
        if error.response.status_code != HTTPStatus.NOT_FOUND:  # as from a tunnel whose far end is down
            raise HostUnreachable(no_answer) from None
        raise NotAdmitted(
            f"The server at {where} turned you away. The host may need to upgrade craps. If not, check the address."
        ) from None
    except ssl.SSLCertVerificationError as error:
        reason = error.verify_message.rstrip(".")
        raise NotAllowed(f"The certificate of {where} can't be trusted: {reason}. Ask the host to check it.") from None
    except ssl.SSLError:
        raise NotAdmitted(f"A secure connection to {where} failed. Try the address without wss://.") from None
    except (OSError, WebSocketException, EOFError, ValueError):
        raise HostUnreachable(no_answer) from None
    except WrongJoinCode:
        raise NotAdmitted(f"No table at {where} has that code. Ask the host for the full address.") from None
    except DamagedMessage:
        raise HostUnreachable(f"A message from {where} was damaged on the way. Try again.") from None
    except BadMessage:
        raise NotAdmitted(f"{where} didn't answer like a craps table. Check the address with the host.") from None


async def fetch_setup(address: Address) -> tuple[Setup, int]:
    """Ask the host for the game's setup and the number of rolls before the current shooter, without joining."""
    async with connect_to_host(address) as host, asyncio.timeout(ANSWER_SECONDS):
        await host.send(encode_message("look", version=messages.VERSION))
        table = await host.receive()
        return messages.read_setup(table.get("setup")), read_int(table.get("start"))
