"""A roll, frame by frame. The game has already moved on; a frame depends only on the roll and the time."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from craps_tui.play.dealer_order import duty_of, in_dealer_order
from craps_tui.rules.events import Event, Events, nets_by_bet
from craps_tui.rules.table import Table
from craps_tui.tui.felt.view import FeltView, Flight, Motion

THROW_SECONDS = 0.38
_DUTY_SECONDS = 0.36
_NEXT_DUTY_SECONDS = 0.12  # a dealer starts on the next while chips are still sliding
SPEEDS = {"normal": 1.0, "slow": 0.45, "off": 0.0}


def speed_named(preference: object) -> str:
    return preference if isinstance(preference, str) and preference in SPEEDS else "normal"


class Animation(NamedTuple):
    before: Table
    after: Table
    events: Events
    is_thrown: bool = True
    """Real dice, and a throw that is typed, do not cross the felt."""

    def _timed(self) -> Iterator[tuple[float, Event]]:
        """Each event, and when the dealer starts on it."""
        for at, (_, events) in enumerate(groupby(in_dealer_order(self.events), duty_of)):
            yield from ((self.landing + at * _NEXT_DUTY_SECONDS, event) for event in events)

    @property
    def landing(self) -> float:
        return THROW_SECONDS if self.is_thrown else 0

    @property
    def seconds(self) -> float:
        return max((start + _DUTY_SECONDS for start, _ in self._timed()), default=self.landing)

    def frame(self, still: FeltView, seconds: float) -> FeltView:
        """`still` is the felt as it will be when all is done."""
        bets = {bet.id: bet for bet in self.before.bets}
        state, rack = self.before.state, self.before.rack
        motion = Motion(min(seconds / THROW_SECONDS, 1) if self.is_thrown else 1)
        begun = [(min((seconds - start) / _DUTY_SECONDS, 1), e) for start, e in self._timed() if seconds >= start]
        for progress, event in begun:
            if not event.bet:
                state, motion = self.after.state, motion._replace(puck=progress, puck_from=self.before.point)
                continue
            was, left = bets.pop(event.bet), self.after.bet(event.bet)
            if left and (event.stays or event.kind == "marked"):
                bets[event.bet] = left
            if progress < 1:
                motion = motion._replace(flights=(*motion.flights, *_flights(event, progress)))
            elif event.kind != "moved":
                rack += event.net + (0 if event.bet in bets else was.price)
        for progress, event in begun:
            if progress == 1 and (arrived := self.after.bet(event.to)):
                bets.setdefault(event.to, arrived)
        table = replace(self.before, state=state, bets=tuple(bets.values()), rack=rack)
        results = nets_by_bet(tuple(event for _, event in begun))
        return still._replace(table=table, results=results, finished_hand=None, motion=motion)


def _flights(event: Event, progress: float) -> Iterator[Flight]:
    if event.kind in ("lost", "moved"):
        yield Flight(event.bet, event.stake, event.to or "dealer", progress)
    elif event.kind in ("won", "returned"):
        yield Flight(event.bet, event.amount, "rail", progress)
