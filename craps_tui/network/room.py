"""Who is at a shared table, who is ready, and who is shooting. Times are seconds on the host's clock."""

from itertools import count
from typing import NamedTuple

SEAT_COUNT = 4
HOST = 0
"""The host's seat number."""
LONGEST_NAME = 20


class Occupant(NamedTuple):
    """The player who holds a seat."""

    name: str
    secret: str = ""
    """The token that lets a guest reclaim their seat after reconnecting."""
    is_here: bool = False
    ready_at: float | None = None
    """When the player said that they were ready for the next roll."""


class Room(NamedTuple):
    """The seats of a shared table. It is immutable, so each method returns a new room."""

    seats: tuple[Occupant | None, ...]
    pace: float = 0
    """How many seconds the dice wait for the others once the shooter is ready. With 0 they wait forever."""
    shooter: int = HOST
    shooter_since: float = 0

    @property
    def connected_players(self) -> dict[int, Occupant]:
        """The players who are connected, by seat number."""
        return {number: each for number, each in enumerate(self.seats) if each and each.is_here}

    def seat_for_token(self, secret: str) -> int | None:
        """Return the seat that belongs to this token, or else a free seat, or None if the table is full."""
        own = (number for number, each in enumerate(self.seats) if number != HOST and each and each.secret == secret)
        return next(own, self.seats.index(None) if None in self.seats else None)

    def _with(self, number: int, occupant: Occupant | None, now: float) -> "Room":
        room = self._replace(seats=(*self.seats[:number], occupant, *self.seats[number + 1 :]))
        return room if room.shooter in room.connected_players else room.with_next_shooter(now)

    def with_player(self, number: int, name: str, secret: str, now: float) -> "Room":
        """Return the room with a player in a seat. A name that is already taken gets a number after it."""
        taken = {"you", *(each.name.casefold() for other, each in enumerate(self.seats) if each and other != number)}
        names = (f"{name[: LONGEST_NAME - 2]} {suffix}" if suffix > 1 else name for suffix in count(1))
        unique = next(each for each in names if each.casefold() not in taken)
        return self._with(number, Occupant(unique, secret, is_here=True), now)

    def without(self, number: int, now: float, keeps_seat: bool) -> "Room":
        """Return the room after a player has gone, with their seat either held for them or freed."""
        occupant = self.seats[number]
        return self._with(number, Occupant(occupant.name, occupant.secret) if occupant and keeps_seat else None, now)

    def with_ready_status(self, number: int, is_ready: bool, now: float) -> "Room":
        """Return the room with a player marked as ready or not ready."""
        occupant = self.connected_players[number]
        if is_ready == (occupant.ready_at is not None):
            return self
        return self._with(number, occupant._replace(ready_at=now if is_ready else None), now)

    def with_next_shooter(self, now: float) -> "Room":
        """Return the room with the next connected player as the shooter."""
        after = ((self.shooter + step) % SEAT_COUNT for step in range(1, SEAT_COUNT + 1))
        return self._replace(
            shooter=next(number for number in after if number in self.connected_players), shooter_since=now
        )

    def after_roll(self, is_seven_out: bool, now: float) -> "Room":
        """Return the room after a roll, when nobody is ready. A seven-out passes the dice."""
        room = self._replace(seats=tuple(each and each._replace(ready_at=None) for each in self.seats))
        return room.with_next_shooter(now) if is_seven_out else room

    @property
    def waiting_for(self) -> list[int]:
        """The seat numbers of connected players who are not ready."""
        return [number for number, each in self.connected_players.items() if each.ready_at is None]

    @property
    def auto_roll_time(self) -> float | None:
        """The time at which the dice will roll even if some players are not ready."""
        ready_at = self.connected_players[self.shooter].ready_at
        return max(ready_at, self.shooter_since) + self.pace if self.pace and ready_at is not None else None

    @property
    def shooter_change_time(self) -> float | None:
        """The time at which a slow shooter loses the dice to the next player, or None if nobody is waiting."""
        waiting = [each.ready_at for each in self.connected_players.values() if each.ready_at is not None]
        if not (self.pace and waiting and self.shooter in self.waiting_for):
            return None
        return max(min(waiting), self.shooter_since) + 2 * self.pace

    def is_time_to_roll(self, now: float) -> bool:
        """Return whether it is time to roll."""
        return not self.waiting_for or (self.auto_roll_time is not None and now >= self.auto_roll_time)
