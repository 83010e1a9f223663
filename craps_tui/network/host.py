"""The host, who throws the dice for everyone and says whose turn it is."""

import asyncio
import socket
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from time import monotonic

from websockets.exceptions import ConnectionClosed

from craps_tui.calls.phrases import Request
from craps_tui.game.dice_source import OutOfDice
from craps_tui.game.game import Game
from craps_tui.game.journal import is_big_win
from craps_tui.game.seat import Friend
from craps_tui.network import messages
from craps_tui.network.address import interface_of, own_address
from craps_tui.network.door import MESSAGES_A_ROLL, Caller, Door
from craps_tui.network.messages import Message, dump, of_type, whole, words
from craps_tui.network.room import HOST, LONGEST_NAME, PLACES, Place, Room
from craps_tui.network.session import Notice, Session
from craps_tui.rules.actions import Roll
from craps_tui.rules.dice import THROWS
from craps_tui.rules.events import net_of
from craps_tui.rules.money import dollars
from craps_tui.rules.prose import listed, quoted
from craps_tui.rules.refusal import NotAllowed
from craps_tui.rules.table import Table, new_table

PACE = 15
_SECONDS_TO_SIT, _SECONDS_TO_CLOSE, _NOTICES_KEPT, _LONGEST_SECRET = 10, 2, 200, 64


class _Guest:
    """What one guest has yet to be sent. A slow one gets only the latest of the table, and holds no one up."""

    def __init__(self, caller: Caller, roll: int) -> None:
        self.caller, self.roll = caller, roll
        self.notices: deque[Notice] = deque(maxlen=_NOTICES_KEPT)
        self.has_news = asyncio.Event()
        self.has_sat, self.sent_away = False, ""

    def send_away(self, why: str) -> None:
        self.sent_away = why
        self.has_news.set()


class Host(Session):
    def __init__(self, game: Game, name: str, listener: socket.socket, pace: float, real_dice: bool = False) -> None:
        super().__init__(game, name)
        self._listener, self.has_real_dice = listener, real_dice
        self.join_by = f"{own_address(listener)}/{self.shared.code}"
        self.shared = self.shared._replace(interface=interface_of(listener), port=listener.getsockname()[1], pace=pace)
        self._throws = [THROWS.index(entry.throw) for entry in game.journal.entries() if entry.throw]
        if len(self._throws) != game.counts.roll:
            raise NotAllowed("Some of this game's rolls are lost, so its table cannot go on. Add --new for another.")
        guests = [guest and Place(*guest) for guest in self.shared.guests] or [None] * (PLACES - 1)
        self.room = Room((None, *guests), 0 if real_dice else pace).seated(HOST, name, "", monotonic())
        self._guests: dict[int, _Guest] = {}
        self._before_the_roll: Message = {}
        self._is_ready = False
        self._timer: asyncio.TimerHandle | None = None
        game.is_at_its_table = True
        self._save_places()

    async def run(self) -> None:
        self._review()
        server = await Door(self.shared.code, self._receive).open(self._listener)
        try:
            await self._ended.wait()
        finally:
            self.end()
            for guest in self._guests.values():
                guest.send_away("gone")
            server.close(close_connections=False)
            await asyncio.wait([asyncio.ensure_future(server.wait_closed())], timeout=_SECONDS_TO_CLOSE)

    # The host's own moves

    def publish(self) -> None:
        self.room = self.room.with_set(HOST, self.is_set, monotonic())
        self._review()

    def be_set(self, roll: Roll | Request) -> None:
        if not self.has_real_dice:
            if isinstance(roll, Roll):
                raise NotAllowed('To enter throws, host with --real-dice. "roll" says that you are set.')
            super().be_set(roll)
        elif waiting := [self._name(at) for at in self.room.waiting_for if at != HOST]:
            raise NotAllowed(f"Wait for {listed(waiting)} to be set, and then throw.")
        elif isinstance(roll, Roll):
            self._throw(str(roll))
            self._review()
        else:
            raise NotAllowed('Throw your dice, and enter them, as in "roll 3 4".')

    def chat(self, text: str) -> None:
        self._announce(text, self._name(HOST))

    def pass_the_dice(self, at: int = HOST) -> None:
        if self.room.shooter == at and len(self.room.present) > 1:
            self.room = self.room.dice_passed(monotonic())
            self._announce(f"{self._name(at)} passes the dice to {self._name(self.room.shooter)}.")
            self._review()

    def free(self, name: str) -> None:
        places = {place.name.casefold(): at for at, place in enumerate(self.room.places) if place and at != HOST}
        if not (at := places.get(name.casefold())):
            raise NotAllowed(f'No guest is named {quoted(name)}. "status" lists them.')
        self._announce(f"{self._name(at)}'s place is free.")
        if at in self._guests:
            self._guests.pop(at).send_away("freed")
        self.room = self.room.without(at, monotonic(), keeps_place=False)
        self._save_places()
        self._review()

    # The table

    def _name(self, at: int) -> str:
        place = self.room.places[at]
        return place.name if place else ""

    def _players(self, shown: dict[int, Table] | None = None) -> dict[int, tuple[Friend, Table]]:
        """Everyone by their place, with the table that they have just `shown`, or else their latest."""
        game, players = self.game, {}
        latest = {seat.position: seat.table for seat in (game.seat, *game.others)}
        empty = replace(new_table(game.setup.rules, game.setup.bankroll), state=game.table.state)
        for at, place in enumerate(self.room.places):
            if place:
                table = (shown or {}).get(at) or latest.get(self.position_of(at), empty)
                players[at] = Friend(place.name, place.is_here, place.set_at is not None), table
        return players

    def _review(self, shown: dict[int, Table] | None = None) -> None:
        """Throw the dice or move them on if it is time, and let everyone know how things stand."""
        if self.is_over:
            return
        now = monotonic()
        if self.room.dice_move_at is not None and now >= self.room.dice_move_at:
            self.room = self.room.dice_passed(now)
            self._announce(f"The table has waited long enough. {self._name(self.room.shooter)} has the dice.")
        self._show(shown)
        was_ready, self._is_ready = self._is_ready, len(self.room.present) > 1 and self.room.waiting_for == [HOST]
        if self.has_real_dice and self._is_ready and not was_ready:
            self.tell(Notice("Everyone is set. Throw the dice."))
        if not self.has_real_dice and self.room.is_due(now):
            self._throw("roll")
            self._show()
        if self._timer:
            self._timer.cancel()
        if at := self.room.dice_go_at or self.room.dice_move_at:
            self._timer = asyncio.get_running_loop().call_later(at - now, self._review)

    def _show(self, shown: dict[int, Table] | None = None) -> None:
        self.dice_go_at, friends = self.room.dice_go_at, self._players(shown)
        del friends[HOST]
        self.mirror(friends, self.room.shooter)
        for guest in self._guests.values():
            guest.has_news.set()

    def _throw(self, call: str) -> None:
        game, self._before_the_roll, self.is_set = self.game, self._room_message(), False
        try:
            self.play(call)  # which saves it
        except OutOfDice:
            self._announce("The recorded dice have run out, and random ones take over.")
            game.dice = game.dice._replace(go_on=True)
            self.play(call)
        self._throws.append(THROWS.index(game.log[-1].throw))
        self.room = self.room.rolled(game.recent.is_seven_out, monotonic())
        for guest in self._guests.values():
            guest.caller.allowance += MESSAGES_A_ROLL
        for seat in (game.seat, *game.others):
            if is_big_win(seat.recent.roll, seat.table):
                name = seat.name if seat.friend else self._name(HOST)
                self._announce(f"{name} wins {dollars(net_of(seat.recent.roll))}!")

    def _announce(self, text: str, name: str = "", but: int | None = None) -> None:
        self.tell(notice := Notice(text, name))
        for at, guest in self._guests.items():
            if at != but:
                guest.notices.append(notice)
                guest.has_news.set()

    def _save_places(self) -> None:
        guests = tuple(place and (place.name, place.secret) for place in self.room.places[1:])
        self.game.shared = self.shared._replace(guests=guests)
        self.game.journal.keep_up()

    # The guests

    async def _receive(self, caller: Caller) -> None:
        async with asyncio.timeout(_SECONDS_TO_SIT):
            hello = await caller.hear()
        if whole(hello.get("version")) != messages.VERSION:
            await caller.say(dump("refused", why="version"))
            return
        messages.require(hello.get("type") in ("look", "sit") and not self.is_over)
        is_looking = hello["type"] == "look"
        secret = "" if is_looking else words(hello.get("secret"), _LONGEST_SECRET)
        if not is_looking and whole(hello.get("roll")) > self.roll:
            await caller.say(dump("refused", why="ahead"))
        elif (at := self.room.place_for(secret)) is None:
            await caller.say(dump("refused", why="full"))
        elif is_looking:
            hand = 0 if self.game.recent.is_seven_out else self.game.counts.roll_of_hand
            await caller.say(dump("table", setup=messages.setup_for_guests(self.game.setup), start=self.roll - hand))
        else:
            await self._seat(_Guest(caller, hello["roll"]), at, words(hello.get("name"), LONGEST_NAME), secret)

    async def _seat(self, guest: _Guest, at: int, name: str, secret: str) -> None:
        guest.caller.stop_waiting()
        if at in self._guests:
            self._guests[at].send_away("replaced")
        arrives = "is back" if self.room.places[at] else "has joined the table"
        self.room, self._guests[at] = self.room.seated(at, name, secret, monotonic()), guest
        self._save_places()
        self._announce(f"{self._name(at)} {arrives}.", but=at)
        self._review()
        sending = asyncio.create_task(self._keep_up(guest, at))
        try:
            while True:
                message = await guest.caller.hear()
                if self._guests.get(at) is guest and not self.is_over:
                    self._obey(message, at)
        finally:
            sending.cancel()
            if self._guests.get(at) is guest and not self.is_over:
                del self._guests[at]
                self.room = self.room.without(at, monotonic(), keeps_place=True)
                self._announce(f"{self._name(at)} is away. Their bets ride.")
                self._review()

    def _obey(self, message: Message, at: int) -> None:
        if message.get("type") == "say":
            self._announce(words(message.get("text"), messages.LONGEST_CHAT), self._name(at), but=at)
        elif message.get("type") == "pass":
            self.pass_the_dice(at)
        else:
            messages.require(message.get("type") == "me")
            if whole(message.get("roll"), 0, self.roll) == self.roll:  # or it crossed with a roll
                table = messages.read_table(message.get("table"), self.game.table)
                self.room = self.room.with_set(at, of_type(bool, message.get("set")), monotonic())
                self._review({at: table})

    async def _keep_up(self, guest: _Guest, at: int) -> None:
        with suppress(ConnectionClosed):
            while True:
                guest.has_news.clear()
                why = guest.sent_away
                for message in self._news(guest, at):
                    await guest.caller.say(message)
                if why:
                    await guest.caller.say(dump("refused", why=why))
                    return await guest.caller.close()
                await guest.has_news.wait()

    def _news(self, guest: _Guest, at: int) -> Iterator[str]:
        """Each message is made as it is sent, so the table that ends them is that of the last roll among them."""
        while guest.roll < self.roll or guest.notices:
            if guest.roll == self.roll:
                yield dump("notice", **guest.notices.popleft()._asdict())
                continue
            if guest.roll == self._before_the_roll.get("roll") and guest.has_sat:
                yield dump("room", you=at, **self._before_the_roll)
            page = self._throws[guest.roll : guest.roll + messages.ROLLS_A_PAGE]
            guest.roll += len(page)
            yield dump("rolls", after=guest.roll - len(page), throws=page)
        if self._guests.get(at) is guest:
            guest.has_sat = True
            yield dump("room", you=at, **self._room_message())

    def _room_message(self) -> Message:
        friends = self._players()
        players = [[at, *friend, messages.table_for_friends(table)] for at, (friend, table) in friends.items()]
        return {"roll": self.roll, "shooter": self.room.shooter, "seconds": self.seconds_left, "players": players}
