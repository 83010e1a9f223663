"""The host's session, which rolls the dice for everyone and decides whose turn it is."""

import asyncio
import socket
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from time import monotonic

from websockets.exceptions import ConnectionClosed

from craps_tui.calls.phrases import NonBettingRequest
from craps_tui.game.dice_source import OutOfDice
from craps_tui.game.game import CrapsGame
from craps_tui.game.journal import is_big_win
from craps_tui.game.seat import Friend
from craps_tui.network import messages
from craps_tui.network.address import address_for_friends, describe_who_can_connect, listening_interface
from craps_tui.network.live_session import LiveSession
from craps_tui.network.messages import Message, encode_message, read_int, read_text, require, require_type
from craps_tui.network.room import HOST, LONGEST_NAME, SEAT_COUNT, Occupant, Room
from craps_tui.network.server import MESSAGES_PER_ROLL, GuestConnection, HostServer
from craps_tui.network.session import DEFAULT_PACE, DiceKind, Notice
from craps_tui.rules.actions import Roll
from craps_tui.rules.events import net_profit_of
from craps_tui.rules.money import dollars
from craps_tui.rules.prose import join_words, quoted
from craps_tui.rules.refusal import NotAllowed
from craps_tui.rules.table import Table, new_table

_SECONDS_TO_SIT, _SECONDS_TO_CLOSE, _NOTICES_KEPT, _LONGEST_SECRET = 10, 2, 200, 64
_CODE_EXPOSED = (
    "A friend tried to join with an old version of craps, and must upgrade. That version sent your code unencrypted, "
    'so consider getting a new code with "craps host --new".'
)


class Outbox:
    """The updates that are waiting to be sent to one guest. Each guest has their own, so a slow one delays nobody."""

    def __init__(self, connection: GuestConnection, roll: int, rematches: int) -> None:
        self.connection, self.roll, self.rematches = connection, roll, rematches
        self.notices: deque[Notice] = deque(maxlen=_NOTICES_KEPT)
        self.has_news = asyncio.Event()
        self.is_seated, self.reason_to_go = False, ""

    def request_disconnect(self, reason: str) -> None:
        self.reason_to_go = reason
        self.has_news.set()


class Host(LiveSession):
    """The host's side of a network game. It accepts guests and rolls the dice for everyone."""

    def __init__(
        self,
        game: CrapsGame,
        name: str,
        listener: socket.socket,
        pace: float | None = None,
        real_dice: bool | None = None,
    ) -> None:
        """Start hosting a game on a listening socket. If `pace` or `real_dice` is None, the saved setting is used."""
        super().__init__(game, name)
        if len(self._throws) != game.counts.roll:
            raise NotAllowed(
                "Some of this game's rolls were lost, so its table can't continue. Add --new to start a new table."
            )
        self._listener = listener
        self.has_real_dice = self.dice_kind is DiceKind.REAL if real_dice is None else real_dice
        self.join_address = f"{address_for_friends(listener)}/{self.membership.code}"
        self.who_can_connect = describe_who_can_connect(listening_interface(listener))
        pace = next(each for each in (pace, self.membership.pace, DEFAULT_PACE) if each is not None)
        port = listener.getsockname()[1]
        self.membership = self.membership._replace(interface=listening_interface(listener), port=port, pace=pace)
        guests = [guest and Occupant(*guest) for guest in self.membership.guests] or [None] * (SEAT_COUNT - 1)
        self.room = Room((None, *guests), 0 if self.has_real_dice else pace).with_player(HOST, name, "", monotonic())
        self._outboxes: dict[int, Outbox] = {}
        self._room_before_roll: Message = {}
        self._are_guests_ready = self._is_code_exposed = False
        self._timer: asyncio.TimerHandle | None = None
        self.is_connected = True
        self._save_table()

    async def run(self) -> None:
        self.on_notice(Notice(f"{self.who_can_connect} This table uses {self._next_dice().description}."))
        self._advance()
        server = await HostServer(self.membership.code, self._greet, self._warn_of_exposed_code).open(self._listener)
        try:
            await self._closed.wait()
        finally:
            self.close()
            for outbox in self._outboxes.values():
                outbox.request_disconnect("gone" if self.is_shared else "closed")
            server.close(close_connections=False)
            await asyncio.wait([asyncio.ensure_future(server.wait_closed())], timeout=_SECONDS_TO_CLOSE)

    # The host's own moves

    def send_state_to_friends(self) -> None:
        self.room = self.room.with_ready_status(HOST, self.is_ready, monotonic())
        self._advance()

    def ask_to_roll(self, roll: Roll | NonBettingRequest) -> None:
        if not self.has_real_dice:
            if isinstance(roll, Roll):
                raise NotAllowed('To type in your own dice, host with --real-dice. Say "roll" when you\'re ready.')
            super().ask_to_roll(roll)
        elif waiting := [self._name(number) for number in self.room.waiting_for if number != HOST]:
            raise NotAllowed(f"Wait for {join_words(waiting)} to be ready, and then roll.")
        elif isinstance(roll, Roll):
            self._throw(str(roll))
            self._advance()
        else:
            raise NotAllowed('Throw your dice and type them in, as in "roll 3 4".')

    def chat(self, text: str) -> None:
        self._announce(text, self._name(HOST))

    def pass_the_dice(self, number: int = HOST) -> None:
        if self.room.shooter == number and len(self.room.connected_players) > 1:
            self.room = self.room.with_next_shooter(monotonic())
            self._announce(f"{self._name(number)} passes the dice to {self._name(self.room.shooter)}.")
            self._advance()

    def free_seat(self, name: str) -> None:
        numbers = {each.name.casefold(): number for number, each in enumerate(self.room.seats) if each}
        if (number := numbers.get(name.casefold(), HOST)) == HOST:
            raise NotAllowed(f'No guest is named {quoted(name)}. Say "status" to list them.')
        self._remove(number, f"{self._name(number)}'s seat is free.")

    # The table

    def _name(self, number: int) -> str:
        occupant = self.room.seats[number]
        return occupant.name if occupant else ""

    def _next_dice(self) -> DiceKind:
        if self.has_real_dice:
            return DiceKind.REAL
        return DiceKind.RANDOM if self.game.dice.is_random else DiceKind.CHOSEN

    def _players(self, received: dict[int, Table] | None = None) -> dict[int, tuple[Friend, Table]]:
        """Return each player and their table, by seat number. A table in `received` replaces the stored one."""
        game, players = self.game, {}
        latest = {seat.position: seat.table for seat in game.seats}
        empty = replace(new_table(game.setup.rules, game.setup.bankroll), state=game.table.state)
        for number, occupant in enumerate(self.room.seats):
            if occupant:
                table = (received or {}).get(number) or latest.get(self.rail_position_of(number), empty)
                players[number] = Friend(occupant.name, occupant.is_here, occupant.ready_at is not None), table
        return players

    @property
    def _may_roll(self) -> bool:
        """Whether rolling is allowed. It is not allowed before a tournament starts or after it ends."""
        return True

    def _advance(self, received: dict[int, Table] | None = None) -> None:
        """Roll or pass the dice if it is time, and update everyone."""
        if self.is_closed:
            return
        now = monotonic()
        if self._may_roll and self.room.shooter_change_time is not None and now >= self.room.shooter_change_time:
            self.room = self.room.with_next_shooter(now)
            self._announce(f"The table has waited long enough. {self._name(self.room.shooter)} has the dice.")
        self._update_everyone(received)
        were_ready = self._are_guests_ready
        self._are_guests_ready = len(self.room.connected_players) > 1 and self.room.waiting_for == [HOST]
        if self.has_real_dice and self._are_guests_ready and not were_ready:
            self.on_notice(Notice("Everyone is ready. Throw the dice."))
        if self._may_roll and not self.has_real_dice and self.room.is_time_to_roll(now):
            self._throw("roll")
            self._update_everyone()
        if self._timer:
            self._timer.cancel()
        if self._may_roll and (deadline := self.room.auto_roll_time or self.room.shooter_change_time):
            self._timer = asyncio.get_running_loop().call_later(deadline - now, self._advance)

    def _update_everyone(self, received: dict[int, Table] | None = None) -> None:
        self.auto_roll_time, friends = self.room.auto_roll_time if self._may_roll else None, self._players(received)
        del friends[HOST]
        self._update_friends(friends, self.room.shooter)
        for outbox in self._outboxes.values():
            outbox.has_news.set()

    def _throw(self, call: str) -> None:
        game, self._room_before_roll = self.game, self._room_message()
        try:
            self._play_roll(call)
        except OutOfDice:
            others = "random dice take" if game.dice.is_random else "the host's seed takes"
            self._announce(f"The dice file has run out, so {others} over.")
            game.dice = game.dice._replace(go_on=True)
            self._play_roll(call)
        if self.dice_kind != self._next_dice():
            self._save_table()
        self.room = self.room.after_roll(game.recent.is_seven_out, monotonic())
        for outbox in self._outboxes.values():
            outbox.connection.allowance += MESSAGES_PER_ROLL
        for seat in game.seats:
            if is_big_win(seat.recent.roll, seat.table):
                name = seat.name if seat.friend else self._name(HOST)
                self._announce(f"{name} wins {dollars(net_profit_of(seat.recent.roll))}!")

    def _announce(self, text: str, name: str = "", except_to: int | None = None) -> None:
        self.on_notice(notice := Notice(text, name))
        for number, outbox in self._outboxes.items():
            if number != except_to:
                outbox.notices.append(notice)
                outbox.has_news.set()

    def _warn_of_exposed_code(self) -> None:
        if not self._is_code_exposed:
            self._is_code_exposed = True
            self.on_notice(Notice(_CODE_EXPOSED))

    def _save_table(self) -> None:
        guests = tuple(each and (each.name, each.secret) for each in self.room.seats[1:])
        self._save(self.membership._replace(guests=guests, dice=self._next_dice()))

    def _remove(self, number: int, announcement: str) -> None:
        self._announce(announcement)
        if number in self._outboxes:
            self._outboxes.pop(number).request_disconnect("freed")
        self.room = self.room.without(number, monotonic(), keeps_seat=False)
        self._save_table()
        self._advance()

    # The guests

    async def _greet(self, connection: GuestConnection) -> None:
        """Answer a guest's first message, which asks either for the table's setup or for a seat."""
        async with asyncio.timeout(_SECONDS_TO_SIT):
            hello = await connection.receive()
        if read_int(hello.get("version")) != messages.VERSION:
            return await connection.send_message(encode_message("refused", why="version"))
        if self.is_closed:
            return None
        require(hello.get("type") in ("look", "sit"))
        is_looking = hello["type"] == "look"
        secret = "" if is_looking else read_text(hello.get("secret"), _LONGEST_SECRET)
        number = self.room.seat_for_token(secret)
        if not is_looking and not self._has_same_rolls(hello):
            if number is not None and self.room.seats[number]:
                self._remove(number, f"{self._name(number)}'s game has different rolls, so they need a new game.")
            return await connection.send_message(encode_message("refused", why="different rolls"))
        if (why := self._reason_to_refuse(number)) or number is None:
            return await connection.send_message(encode_message("refused", why=why))
        if is_looking:
            hand = 0 if self.game.recent.is_seven_out else self.game.counts.roll_of_hand
            setup = messages.encode_setup_for_guests(self.game.setup)
            return await connection.send_message(encode_message("table", setup=setup, start=self.roll - hand))
        name = read_text(hello.get("name"), LONGEST_NAME)
        outbox = Outbox(connection, read_int(hello.get("roll")), read_int(hello.get("rematches", 0)))
        return await self._seat(outbox, number, name, secret)

    def _reason_to_refuse(self, number: int | None) -> str | None:
        """Return why a guest can't have this seat, or None if they can. `number` is None if no seat is free."""
        return "full" if number is None else None

    def _has_same_rolls(self, hello: Message) -> bool:
        """Return whether the rolls in a guest's saved game match the host's, and begin with a new shooter."""
        roll = read_int(hello.get("roll"))
        start = read_int(hello.get("start"), 0, roll)
        if roll > self.roll or hello.get("rolls") != messages.hash_rolls(self._throws[start:roll]):
            return False
        return start in self._hand_starts

    async def _seat(self, outbox: Outbox, number: int, name: str, secret: str) -> None:
        """Seat a guest, and handle their messages until they disconnect."""
        outbox.connection.remove_from_waiting_list()
        if number in self._outboxes:
            self._outboxes[number].request_disconnect("replaced")
        arrives = "is back" if self.room.seats[number] else "has joined the table"
        self.room, self._outboxes[number] = self.room.with_player(number, name, secret, monotonic()), outbox
        self._save_table()
        self._announce(f"{self._name(number)} {arrives}.", except_to=number)
        self._advance()
        sending = asyncio.create_task(self._send_changes(outbox, number))
        try:
            while True:
                message = await outbox.connection.receive()
                if self._outboxes.get(number) is outbox and not self.is_closed:
                    self._handle(message, number)
        finally:
            sending.cancel()
            if self._outboxes.get(number) is outbox and not self.is_closed:
                del self._outboxes[number]
                self.room = self.room.without(number, monotonic(), keeps_seat=True)
                self._announce(f"{self._name(number)} is away. Their bets stay up.")
                self._advance()

    def _handle(self, message: Message, number: int) -> None:
        match message.get("type"):
            case "say":
                text = read_text(message.get("text"), messages.LONGEST_CHAT)
                self._announce(text, self._name(number), except_to=number)
            case "pass":
                self.pass_the_dice(number)
            case "leave":
                self._remove(number, f"{self._name(number)} has left the table.")
            case kind:
                require(kind == "me")
                is_this_game = message.get("rematches", 0) == self.membership.rematches
                if is_this_game and read_int(message.get("roll"), 0, self.roll) == self.roll:  # or it crossed a roll
                    table = messages.read_table(message.get("table"), self.game.table)
                    self.room = self.room.with_ready_status(
                        number, require_type(bool, message.get("ready")), monotonic()
                    )
                    self._accept_table(number, table)

    def _accept_table(self, number: int, table: Table) -> None:
        self._advance({number: table})

    async def _send_changes(self, outbox: Outbox, number: int) -> None:
        with suppress(ConnectionClosed):
            while True:
                outbox.has_news.clear()
                reason = outbox.reason_to_go
                for message in self._unsent_messages(outbox, number):
                    await outbox.connection.send_message(message)
                if reason:
                    await outbox.connection.send_message(encode_message("refused", why=reason))
                    return await outbox.connection.close()
                await outbox.has_news.wait()

    def _unsent_messages(self, outbox: Outbox, number: int) -> Iterator[str]:
        """Yield the messages that a guest has not been sent yet, ending with the table's current state."""
        while outbox.rematches != self.membership.rematches or outbox.roll < self.roll or outbox.notices:
            if outbox.rematches != self.membership.rematches:
                outbox.rematches, outbox.roll = self.membership.rematches, 0
                yield encode_message("rematch", rematches=outbox.rematches)
            elif outbox.roll < self.roll:
                yield from self._roll_messages(outbox, number)
            else:
                yield encode_message("notice", **outbox.notices.popleft()._asdict())
        if self._outboxes.get(number) is outbox and self.is_shared:
            outbox.is_seated = True
            yield encode_message("room", you=number, **self._room_message())

    def _roll_messages(self, outbox: Outbox, number: int) -> Iterator[str]:
        """Yield the messages that send a guest the next batch of rolls."""
        if outbox.roll == self._room_before_roll.get("roll") and outbox.is_seated:
            yield encode_message("room", you=number, **self._room_before_roll)
        throws = self._throws[outbox.roll : outbox.roll + messages.ROLLS_PER_MESSAGE]
        outbox.roll += len(throws)
        yield encode_message("rolls", after=outbox.roll - len(throws), throws=throws)

    def _table_to_show(self, number: int, table: Table) -> Table:
        """Return a player's table as the guests may see it."""
        return table

    def _room_message(self) -> Message:
        players = [
            [at, *friend, messages.encode_table(self._table_to_show(at, table))]
            for at, (friend, table) in self._players().items()
        ]
        turn = {"roll": self.roll, "shooter": self.room.shooter, "seconds": self.seconds_left}
        return {**turn, "dice": self._next_dice(), "players": players, "started": self.membership.has_started}
