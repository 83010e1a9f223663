"""Who is at a shared table, who is set and who shoots. Times are seconds on any one clock."""

from itertools import count
from typing import NamedTuple

PLACES, HOST = 4, 0
LONGEST_NAME = 20


class Place(NamedTuple):
    name: str
    secret: str = ""
    is_here: bool = False
    set_at: float | None = None


class Room(NamedTuple):
    places: tuple[Place | None, ...]
    pace: float = 0
    """How long after the shooter is set the dice go without the others. With 0 they wait."""
    shooter: int = HOST
    shooter_since: float = 0

    @property
    def present(self) -> dict[int, Place]:
        return {at: place for at, place in enumerate(self.places) if place and place.is_here}

    def place_for(self, secret: str) -> int | None:
        """The guest's own place, or else a free one."""
        own = (at for at, place in enumerate(self.places) if at != HOST and place and place.secret == secret)
        return next(own, self.places.index(None) if None in self.places else None)

    def _with(self, at: int, place: Place | None, now: float) -> "Room":
        room = self._replace(places=(*self.places[:at], place, *self.places[at + 1 :]))
        return room if room.shooter in room.present else room.dice_passed(now)

    def seated(self, at: int, name: str, secret: str, now: float) -> "Room":
        """With someone at a place, under a name that no one else has."""
        taken = {"you", *(place.name.casefold() for other, place in enumerate(self.places) if place and other != at)}
        names = (f"{name[: LONGEST_NAME - 2]} {number}" if number > 1 else name for number in count(1))
        return self._with(at, Place(next(each for each in names if each.casefold() not in taken), secret, True), now)

    def without(self, at: int, now: float, keeps_place: bool) -> "Room":
        place = self.places[at]
        return self._with(at, Place(place.name, place.secret) if place and keeps_place else None, now)

    def with_set(self, at: int, is_set: bool, now: float) -> "Room":
        place = self.present[at]
        if is_set == (place.set_at is not None):
            return self
        return self._with(at, place._replace(set_at=now if is_set else None), now)

    def dice_passed(self, now: float) -> "Room":
        """With the dice at the next player who is here."""
        after = ((self.shooter + step) % PLACES for step in range(1, PLACES + 1))
        return self._replace(shooter=next(at for at in after if at in self.present), shooter_since=now)

    def rolled(self, is_seven_out: bool, now: float) -> "Room":
        room = self._replace(places=tuple(place and place._replace(set_at=None) for place in self.places))
        return room.dice_passed(now) if is_seven_out else room

    @property
    def waiting_for(self) -> list[int]:
        return [at for at, place in self.present.items() if place.set_at is None]

    @property
    def dice_go_at(self) -> float | None:
        """When the dice go without those who are not set."""
        set_at = self.present[self.shooter].set_at
        return max(set_at, self.shooter_since) + self.pace if self.pace and set_at is not None else None

    @property
    def dice_move_at(self) -> float | None:
        """When they move on from a shooter who keeps someone waiting."""
        waiting = [place.set_at for place in self.present.values() if place.set_at is not None]
        if not (self.pace and waiting and self.shooter in self.waiting_for):
            return None
        return max(min(waiting), self.shooter_since) + 2 * self.pace

    def is_due(self, now: float) -> bool:
        return not self.waiting_for or (self.dice_go_at is not None and now >= self.dice_go_at)
