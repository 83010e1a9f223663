"""The host's session for a tournament, which decides which bets count for each roll."""

import socket
from collections.abc import Iterator
from typing import Any

from craps_tui.game.game import CrapsGame
from craps_tui.game.seat import Seat
from craps_tui.network import messages
from craps_tui.network.host import Host, Outbox
from craps_tui.network.messages import Message, encode_message, read_int
from craps_tui.network.room import HOST
from craps_tui.rules.refusal import NotAllowed
from craps_tui.rules.table import Table


def create_host_session(
    game: CrapsGame, name: str, listener: socket.socket, pace: float | None = None, real_dice: bool | None = None
) -> Host:
    """Return a Host for this game, or a TournamentHost for a tournament. A tournament can't change its kind of dice."""
    if game.setup.tournament:
        return TournamentHost(game, name, listener, pace, game.setup.real_dice)
    return Host(game, name, listener, pace, real_dice)


class TournamentHost(Host):
    """A host that saves everyone's bet changes for each roll, and sends them with that roll.

    Every program therefore settles the same bets, even for rolls that it missed.
    """

    def start_tournament(self) -> None:
        """Close the table to new players, and let the dice roll. Raise NotAllowed if nobody has joined."""
        if not self.game.others:
            raise NotAllowed("Wait for a friend to join before you start the tournament.")
        self._start()
        self._announce("The tournament has started. Good luck!")
        self._advance()

    def _start(self) -> None:
        if not self.membership.has_started:
            self._save(self.membership._replace(has_started=True))

    def start_rematch(self) -> None:
        if not self.game.is_over:
            raise NotAllowed("You can start a rematch when this tournament is over.")
        self._switch_to_rematch(self.membership.rematches + 1)
        self._advance()

    # Seats

    def _reason_to_refuse(self, number: int | None) -> str | None:
        is_new = number is None or not self.room.seats[number]
        return "started" if is_new and self.membership.has_started else super()._reason_to_refuse(number)

    def _has_same_rolls(self, hello: Message) -> bool:
        rematches = read_int(hello.get("rematches"))
        is_current = rematches == self.membership.rematches and hello.get("start") == 0
        return super()._has_same_rolls(hello) if is_current else rematches < self.membership.rematches

    def free_seat(self, name: str) -> None:
        if self._is_under_way:
            raise NotAllowed("Everyone keeps their seat until the tournament is over.")
        super().free_seat(name)

    def _remove(self, number: int, announcement: str) -> None:
        if self._is_under_way:
            return
        if not self.membership.has_started:
            self._count_bets(number, [])
        super()._remove(number, announcement)

    @property
    def _is_under_way(self) -> bool:
        return self.membership.has_started and not self.game.is_over

    def _seat_of(self, number: int) -> Seat:
        return next(seat for seat in self.game.seats if seat.position == self.rail_position_of(number))

    # Bets and rolls

    @property
    def _may_roll(self) -> bool:
        is_host_ready = HOST not in self.room.waiting_for
        return not self.game.is_over and (self.membership.has_started or is_host_ready)

    def _bets_before(self, roll: int) -> dict[str, Any]:
        return dict(self.membership.bets[roll]) if roll < len(self.membership.bets) else {}

    def _count_bets(self, number: int, changes: list[list[object]]) -> None:
        """Save a player's bet changes for the next roll, in place of any that they sent before."""
        bets = self._bets_before(self.roll) | {str(number): changes}
        earlier = map(self._bets_before, range(self.roll))
        self._save(self.membership._replace(bets=[*earlier, {seat: each for seat, each in bets.items() if each}]))

    def _accept_table(self, number: int, table: Table) -> None:
        start = self._seat_of(number).steps[0]
        changes = [] if self.game.is_over else messages.encode_bet_changes(start, table)
        counted = messages.apply_encoded_bet_changes(start, changes)
        if self.game.rolls_left != 1:
            self._update_everyone({number: counted})
        if changes != self._bets_before(self.roll).get(str(number), []):
            self._count_bets(number, changes)
        self._advance()

    def _throw(self, call: str) -> None:
        self._start()
        self._count_bets(HOST, messages.encode_bet_changes(self.game.seat.steps[0], self.game.table))
        bets = self._bets_before(self.roll)
        guests = (number for number in self._players() if number != HOST)
        self._update_everyone(
            {it: messages.apply_encoded_bet_changes(self._seat_of(it).steps[0], bets.get(str(it), [])) for it in guests}
        )
        super()._throw(call)

    # Messages

    def _table_to_show(self, number: int, table: Table) -> Table:
        return self._seat_of(number).steps[0] if self.game.rolls_left == 1 else table

    def _roll_messages(self, outbox: Outbox, number: int) -> Iterator[str]:
        roll, bets = outbox.roll, self._bets_before(outbox.roll)
        names = {self.seat_number_at(seat.position): seat.name for seat in self.game.others} | {HOST: self._name(HOST)}
        players = [[at, name, bets.get(str(at), [])] for at, name in sorted(names.items())]
        outbox.roll += 1
        is_latest = outbox.roll == self.roll
        fields = {"after": roll, "throw": self._throws[roll], "players": players, "you": number, "latest": is_latest}
        yield encode_message("tournament roll", **fields)
