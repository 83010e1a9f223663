"""A guest, who plays the host's rolls on a game of their own."""

import asyncio
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from time import monotonic

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from craps_tui.game.game import Game, Setup
from craps_tui.game.seat import YOU, Friend
from craps_tui.network import messages
from craps_tui.network.address import Address
from craps_tui.network.messages import BadMessage, Message, checking, dump, load, of_type, require, whole, words
from craps_tui.network.room import LONGEST_NAME, PLACES
from craps_tui.network.session import Notice, Session
from craps_tui.rules.actions import Roll
from craps_tui.rules.dice import THROWS
from craps_tui.rules.refusal import NotAllowed

_SECONDS_BETWEEN_MESSAGES, _SECONDS_TO_ANSWER = 0.05, 10
_FIRST_RETRY, _SLOWEST_RETRY = 0.1, 2
_REFUSALS = {
    "version": "The host has another version of craps. Both of you upgrade, and then try again.",
    "full": "The table is full. Ask the host to free a place.",
    "freed": "The host has freed your place. Ask them before you join again.",
    "replaced": "This game has joined the table from another program. Go on there.",
    "ahead": "Your game has rolls that the host's has lost, so it goes on alone.",
}


class NoAnswer(NotAllowed):
    """The host is not there just now."""


class Ahead(NotAllowed):
    """The guest has played rolls that the host has not."""


@contextmanager
def _in_words(address: Address) -> Iterator[None]:
    """Whatever goes wrong with a connection, as a refusal that says what to do."""
    absent = NoAnswer(
        f"No table answers at {address.where}. Check the address, and that the host is running craps host."
    )
    try:
        yield
    except InvalidStatus as error:
        if error.response.status_code != 404:  # as from a tunnel whose far end is down
            raise absent from None
        raise NotAllowed(f"No table at {address.where} has that code. Ask the host for the line to join by.") from None
    except (OSError, WebSocketException, EOFError, ValueError):
        raise absent from None
    except BadMessage:
        raise NotAllowed(f"{address.where} says what no craps table would. Check the address with the host.") from None


class _Direct(connect):
    """A connection to the address that the player gave, and to no other that a host may name."""

    def process_redirect(self, error: Exception) -> Exception:
        return error


def _connect(address: Address) -> connect:
    return _Direct(address.url, proxy=None, max_size=messages.LARGEST_FROM_HOST, **messages.CONNECTION)


async def _hear(host: ClientConnection) -> Message:
    await asyncio.sleep(0)  # messages that are already here would otherwise keep the player's keys waiting
    message = load(await host.recv())
    if message.get("type") != "refused":
        return message
    if (why := of_type(str, message.get("why"))) == "gone":
        raise NoAnswer("The host has left.")
    raise (Ahead if why == "ahead" else NotAllowed)(_REFUSALS.get(why, _REFUSALS["version"]))


async def look(address: Address) -> tuple[Setup, int]:
    """A table's rules and bankroll, and the rolls before this hand. A seat is taken only once a game is saved."""
    with _in_words(address):
        async with asyncio.timeout(_SECONDS_TO_ANSWER), _connect(address) as host:
            await host.send(dump("look", version=messages.VERSION))
            table = await _hear(host)
        return messages.read_setup(table.get("setup")), whole(table.get("start"))


class Guest(Session):
    def __init__(self, game: Game, name: str, address: Address) -> None:
        super().__init__(game, name)
        self._address, game.shared = address, self.shared._replace(url=address.url)
        game.journal.keep_up()
        self._to_say: deque[str] = deque()
        self._has_news = asyncio.Event()
        self._has_sat = False

    def publish(self) -> None:
        self.is_sent = False
        self._has_news.set()
        self.changed()

    def chat(self, text: str) -> None:
        self.tell(Notice(text, self.name))
        self._to_say.append(dump("say", text=text))
        self.publish()

    def pass_the_dice(self) -> None:
        if self.game.shooter == YOU:
            self._to_say.append(dump("pass"))
            self.publish()

    async def run(self) -> None:
        trying = asyncio.create_task(self._keep_trying())
        trying.add_done_callback(lambda _: self.end())
        try:
            await self._ended.wait()
        finally:
            trying.cancel()
            with suppress(asyncio.CancelledError):
                await trying
            self.changed()

    async def _keep_trying(self) -> None:
        wait = _FIRST_RETRY
        while self.game.shared:
            try:
                with _in_words(self._address):
                    await self._sit()
            except NoAnswer as absent:
                if self.lost_at is None:
                    self.lost_at, wait = monotonic(), _FIRST_RETRY
                    lost = "The host is gone." if self._has_sat else str(absent)
                    self.tell(Notice(f"{lost} Your game is safe, and this keeps trying."))
            except NotAllowed as refusal:
                if isinstance(refusal, Ahead):
                    self.game.go_on_alone()
                    self.game.journal.keep_up()
                self.tell(Notice(str(refusal)))
                return
            self.changed()
            await asyncio.sleep(wait := min(2 * wait, _SLOWEST_RETRY))

    async def _sit(self) -> None:
        async with _connect(self._address) as host:
            hello = dump("sit", version=messages.VERSION, name=self.name, secret=self.shared.secret, roll=self.roll)
            await host.send(hello)
            sending = asyncio.create_task(self._keep_up(host))
            try:
                while (message := await _hear(host)) is not None and self.game.shared and not self.is_over:
                    self._obey(message)
            finally:
                sending.cancel()
                self.game.is_at_its_table, self.dice_go_at = False, None

    def _obey(self, message: Message) -> None:
        if message.get("type") == "rolls":
            self._play_rolls(message)
        elif message.get("type") == "notice":
            name = words(message["name"], LONGEST_NAME) if message.get("name") else ""
            self.tell(Notice(words(message.get("text"), messages.LONGEST_NOTICE), name))
        else:
            require(message.get("type") == "room" and whole(message.get("roll")) == self.roll)
            self._see(message)

    def _play_rolls(self, message: Message) -> None:
        throws = [THROWS[whole(each, 0, len(THROWS) - 1)] for each in of_type(list, message.get("throws"))]
        require(whole(message.get("after")) == self.roll and len(throws) <= messages.ROLLS_A_PAGE)
        is_seated = self.game.is_at_its_table  # if not, more may be to come, and no bet may be made ahead of them
        for throw in throws:
            self.is_set, self.dice_go_at, self.game.is_at_its_table = False, None, True
            self.play(str(Roll(throw)))
        self.game.is_at_its_table = is_seated and not self.is_over
        self.publish()

    def _see(self, room: Message) -> None:
        friends = {}
        with checking():
            for at, name, is_here, is_set, table in of_type(list, room["players"]):
                friend = Friend(words(name, LONGEST_NAME), of_type(bool, is_here), of_type(bool, is_set))
                friends[whole(at, 0, PLACES - 1)] = friend, messages.read_table(table, self.game.table)
            place, shooter = (whole(room[key], 0, PLACES - 1) for key in ("you", "shooter"))
            self.dice_go_at = None if room["seconds"] is None else monotonic() + whole(room["seconds"], 0, 10**4)
            require(shooter in friends)
            self.name, self.place = friends.pop(place)[0].name, place
        self.mirror(friends, shooter)
        if not self.game.is_at_its_table:
            self.game.is_at_its_table, self._has_sat, self.lost_at = True, True, None
            self.tell(Notice(f"You are at the table, as {self.name}."))
            self.publish()

    async def _keep_up(self, host: ClientConnection) -> None:
        """Send only the latest table, and only so often. Being set for a new roll need not wait its turn."""
        sent_at, set_for = 0.0, None
        with suppress(ConnectionClosed):
            while True:
                self._has_news.clear()
                wait = sent_at + _SECONDS_BETWEEN_MESSAGES - monotonic()
                is_newly_set = self.is_set and set_for != self.roll and not self._to_say
                if self.is_sent or not self.game.is_at_its_table:
                    await self._has_news.wait()
                elif wait > 0 and not is_newly_set:
                    with suppress(TimeoutError):
                        async with asyncio.timeout(wait):
                            await self._has_news.wait()
                elif self._to_say:
                    sent_at = monotonic()
                    await host.send(self._to_say.popleft())
                else:
                    sent_at, set_for, self.is_sent = monotonic(), self.roll if self.is_set else set_for, True
                    table = messages.table_for_friends(self.game.table)
                    await host.send(dump("me", roll=self.roll, set=self.is_set, table=table))
                    self.changed()
