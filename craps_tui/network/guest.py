"""The guest's side of a network game, which applies the host's rolls to the guest's own bets."""

import asyncio
from collections import deque
from contextlib import suppress
from time import monotonic

from websockets.exceptions import ConnectionClosed

from craps_tui.game.dice_source import DiceSource
from craps_tui.game.game import CrapsGame
from craps_tui.game.seat import YOU, Friend
from craps_tui.network import client, messages
from craps_tui.network.address import Address
from craps_tui.network.client import HostConnection, HostUnreachable, NotAdmitted, RejectedByHost, connect_to_host
from craps_tui.network.live_session import LiveSession
from craps_tui.network.messages import (
    Message,
    encode_message,
    read_int,
    read_text,
    require,
    require_type,
    reraise_as_bad_message,
)
from craps_tui.network.room import LONGEST_NAME, SEAT_COUNT
from craps_tui.network.session import DiceKind, Notice
from craps_tui.rules.actions import Roll
from craps_tui.rules.dice import THROWS
from craps_tui.rules.refusal import NotAllowed
from craps_tui.rules.table import new_table

_SECONDS_BETWEEN_MESSAGES = 0.05
_FIRST_RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 0.1, 2
_TRIES_TO_BE_ADMITTED = 3


class Guest(LiveSession):
    """The guest's side of a network game. It keeps reconnecting until it is closed or the host rejects it."""

    needs_new_game = False
    """Whether the host refused this game because its rolls are not the table's."""

    def __init__(self, game: CrapsGame, name: str, address: Address) -> None:
        super().__init__(game, name)
        self._address = address
        self._save(self.membership._replace(url=address.url))
        self._outbox: deque[str] = deque()
        self._has_news = asyncio.Event()
        self._was_seated = False
        self._tries_left = _TRIES_TO_BE_ADMITTED

    def send_state_to_friends(self) -> None:
        self.is_published = False
        self._has_news.set()
        self.on_change()

    def chat(self, text: str) -> None:
        self.on_notice(Notice(text, self.name))
        self._outbox.append(encode_message("say", text=text))
        self.send_state_to_friends()

    def pass_the_dice(self) -> None:
        if self.game.shooter == YOU:
            self._outbox.append(encode_message("pass"))
            self.send_state_to_friends()

    async def run(self) -> None:
        connecting = asyncio.create_task(self._keep_connecting())
        connecting.add_done_callback(lambda _: self.close())
        try:
            await self._closed.wait()
        finally:
            connecting.cancel()
            with suppress(asyncio.CancelledError):
                await connecting
            self.on_change()

    async def _keep_connecting(self) -> None:
        wait = _FIRST_RETRY_SECONDS
        while not self.is_closed:
            try:
                async with connect_to_host(self._address) as host:
                    await self._stay_seated(host)
            except (HostUnreachable, NotAdmitted) as failure:
                self._tries_left -= isinstance(failure, NotAdmitted)
                if not self._tries_left:
                    self.on_notice(Notice(str(failure)))
                    return
                if self.lost_at is None and (self._was_seated or isinstance(failure, HostUnreachable)):
                    self.lost_at, wait = monotonic(), _FIRST_RETRY_SECONDS
                    lost = "Lost the connection to the host." if self._was_seated else str(failure)
                    self.on_notice(Notice(f"{lost} Your game is safe. Trying again."))
            except NotAllowed as refusal:
                if isinstance(refusal, RejectedByHost) and refusal.why in ("closed", "different rolls"):
                    self.needs_new_game = refusal.why != "closed"
                    self._forget_table()
                self.on_notice(Notice(str(refusal)))
                return
            self.on_change()
            await asyncio.sleep(wait := min(2 * wait, _LONGEST_RETRY_SECONDS))

    async def _stay_seated(self, host: HostConnection) -> None:
        """Ask for the seat, and then handle the host's messages until the connection ends."""
        rolls = {"start": self.membership.start, "roll": self.roll, "rolls": messages.hash_rolls(self._throws)}
        rolls["rematches"] = self.membership.rematches
        await host.send(
            encode_message("sit", version=messages.VERSION, name=self.name, secret=self.membership.secret, **rolls)
        )
        sending = asyncio.create_task(self._send_changes(host))
        try:
            await self._catch_up(host)
            while not self.is_closed:
                self._handle(await host.receive())
        finally:
            sending.cancel()
            self.is_connected, self.auto_roll_time = False, None
            if self.has_left:
                with suppress(ConnectionClosed):
                    for message in (*self._outbox, encode_message("leave")):
                        await host.send(message)

    async def _catch_up(self, host: HostConnection) -> None:
        """Play the rolls that the guest missed, until the host seats them. Raise NotAllowed if the host stalls."""
        try:
            async with asyncio.timeout(client.ANSWER_SECONDS) as limit:
                while not (self.is_connected or self.is_closed):
                    roll = self.roll
                    self._handle(await host.receive())
                    if self.roll > roll:
                        limit.reschedule(asyncio.get_running_loop().time() + client.ANSWER_SECONDS)
        except TimeoutError:
            raise NotAllowed("The host answered but never gave you a seat. Ask them to restart craps host.") from None

    def _handle(self, message: Message) -> None:
        if self.is_closed:
            return
        is_tournament = bool(self.game.setup.tournament)
        if message.get("type") == "rolls" and not is_tournament:
            self._play_rolls(message)
        elif message.get("type") == "tournament roll" and is_tournament:
            self._play_tournament_roll(message)
        elif message.get("type") == "rematch" and is_tournament:
            self._join_rematch(read_int(message.get("rematches"), self.membership.rematches + 1))
        elif message.get("type") == "notice":
            name = read_text(message["name"], LONGEST_NAME) if message.get("name") else ""
            self.on_notice(Notice(read_text(message.get("text"), messages.LONGEST_NOTICE), name))
        else:
            require(message.get("type") == "room" and read_int(message.get("roll")) == self.roll)
            self._update_room(message)

    def _play_rolls(self, message: Message) -> None:
        throws = [THROWS[read_int(each, 0, len(THROWS) - 1)] for each in require_type(list, message.get("throws"))]
        require(read_int(message.get("after")) == self.roll and len(throws) <= messages.ROLLS_PER_MESSAGE)
        for throw in throws:
            self.auto_roll_time = None
            self._play_roll(str(Roll(throw)))
        self.send_state_to_friends()

    def _play_tournament_roll(self, message: Message) -> None:
        """Play a tournament roll, first changing everyone's bets to match those that the host received in time."""
        game, friends = self.game, {}
        require(read_int(message.get("after")) == self.roll and not game.is_over)
        with reraise_as_bad_message():
            throw, own = read_int(message["throw"], 0, len(THROWS) - 1), read_int(message["you"], 0, SEAT_COUNT - 1)
            self.seat_number, seats = own, {seat.position: seat for seat in game.seats}
            for number, name, changes in require_type(list, message["players"]):
                seat = seats.get(self.rail_position_of(read_int(number, 0, SEAT_COUNT - 1)))
                start = seat.steps[0] if seat else new_table(game.setup.rules, game.setup.bankroll)
                is_here = bool(seat and seat.friend and seat.friend.is_here)
                friends[number] = (
                    Friend(read_text(name, LONGEST_NAME), is_here),
                    messages.apply_encoded_bet_changes(start, changes),
                )
            counted = friends.pop(own)[1]
        if not game.table.has_same_bets_as(counted):
            game.revert_bets_to(counted)
            self.on_notice(Notice("Your latest bets reached the host after the roll, so they were returned to you."))
        self._update_friends(friends, self.seat_number_at(game.shooter))
        if auto_bet := game.auto_bet:
            auto_bet.is_due, auto_bet.is_paused = False, not message.get("latest")
        self.auto_roll_time, game.dice = None, DiceSource(recorded=bytes([throw]))
        self._play_roll("roll")
        game.dice = DiceSource()
        self.send_state_to_friends()

    def _join_rematch(self, rematches: int) -> None:
        if self.game.journal.length:
            self._switch_to_rematch(rematches)
        else:  # a newcomer's game is already fresh
            self._save(self.membership._replace(has_started=False, rematches=rematches))
        self.send_state_to_friends()

    def _update_room(self, room: Message) -> None:
        friends = {}
        with reraise_as_bad_message():
            for number, name, is_here, is_ready, table in require_type(list, room["players"]):
                friend = Friend(
                    read_text(name, LONGEST_NAME), require_type(bool, is_here), require_type(bool, is_ready)
                )
                friends[read_int(number, 0, SEAT_COUNT - 1)] = friend, messages.read_table(table, self.game.table)
            own, shooter = (read_int(room[key], 0, SEAT_COUNT - 1) for key in ("you", "shooter"))
            self.auto_roll_time = None if room["seconds"] is None else monotonic() + read_int(room["seconds"], 0, 10**4)
            dice, has_started = DiceKind(room["dice"]), room.get("started") is True
            require(shooter in friends)
            self.name, self.seat_number = friends.pop(own)[0].name, own
        self._update_friends(friends, shooter)
        is_arriving, has_changed = not self.is_connected, self.dice_kind not in (None, dice)
        if (dice, has_started) != (self.dice_kind, self.membership.has_started):
            self._save(self.membership._replace(dice=dice, has_started=has_started))
        if is_arriving:
            self.is_connected, self._was_seated, self.lost_at = True, True, None
            self._tries_left = _TRIES_TO_BE_ADMITTED
            self.on_notice(Notice(f"You are at the table, as {self.name}."))
            self.send_state_to_friends()
        if has_changed:
            self.on_notice(Notice(f"The dice have changed. This table now uses {dice.description}."))
        elif is_arriving:
            self.on_notice(Notice(f"This table uses {dice.description}."))

    async def _send_changes(self, host: HostConnection) -> None:
        """Send the host this player's chat and bets, at a limited rate. Send "ready to roll" without delay."""
        sent_at, ready_for = 0.0, None
        with suppress(ConnectionClosed):
            while True:
                self._has_news.clear()
                wait = sent_at + _SECONDS_BETWEEN_MESSAGES - monotonic()
                is_newly_ready = self.is_ready and ready_for != self.roll and not self._outbox
                if self.is_published or not self.is_connected:
                    await self._has_news.wait()
                elif wait > 0 and not is_newly_ready:
                    with suppress(TimeoutError):
                        async with asyncio.timeout(wait):
                            await self._has_news.wait()
                elif self._outbox:
                    sent_at = monotonic()
                    await host.send(self._outbox.popleft())
                else:
                    sent_at, ready_for, self.is_published = monotonic(), self.roll if self.is_ready else ready_for, True
                    table = messages.encode_table(self.game.table)
                    when = {"roll": self.roll, "rematches": self.membership.rematches}
                    await host.send(encode_message("me", **when, ready=self.is_ready, table=table))
                    self.on_change()
