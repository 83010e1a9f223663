"""A roll, frame by frame. The game has already moved on; a frame depends only on the roll and the time."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from craps_tui.game.narration import duty_of, in_dealer_order
from craps_tui.game.seat import YOU
from craps_tui.rules.events import CREW_DECISIONS, Event, Events, nets_by_bet
from craps_tui.rules.table import Table
from craps_tui.tui.felt.view import FeltView, Flight, Motion, OffTheFelt, OtherPlayer

THROW_SECONDS = 0.38
_DUTY_SECONDS = 0.36
_NEXT_DUTY_SECONDS = 0.12  # a dealer starts on the next while chips are still sliding
SPEEDS = {"normal": 1.0, "slow": 0.45, "off": 0.0}
Begun = list[tuple[float, Event]]
"""Events that the dealer has started on, each with its progress from 0 to 1."""


def speed_named(preference: object) -> str:
    return preference if isinstance(preference, str) and preference in SPEEDS else "normal"


class Animation(NamedTuple):
    before: Table
    after: Table
    events: Events
    is_thrown: bool = True
    """Whether the dice cross the felt. Real dice and a typed throw do not."""
    others: tuple[tuple[OtherPlayer, Table, Events], ...] = ()
    """Each other player as the roll found them, with the table that it left and what it did."""
    had_the_dice: bool = False

    def _timed(self, events: Events) -> Iterator[tuple[float, Event]]:
        """Each event, and when the dealer starts on it. Your bets set the pace, and others' are swept up with them."""
        duties = sorted(set(map(duty_of, self.events)))
        for event in in_dealer_order(tuple(each for each in events if each.kind not in CREW_DECISIONS)):
            yield self.landing + max(bisect_right(duties, duty_of(event)) - 1, 0) * _NEXT_DUTY_SECONDS, event

    def _end(self, events: Events) -> float:
        return max((start + _DUTY_SECONDS for start, _ in self._timed(events)), default=self.landing)

    @property
    def landing(self) -> float:
        return THROW_SECONDS if self.is_thrown else 0

    @property
    def seconds(self) -> float:
        """How long you wait for your result."""
        return self._end(self.events)

    @property
    def all_seconds(self) -> float:
        """How long everyone's chips take, which is longer only where the roll decides nothing of yours."""
        crew = self.landing + _DUTY_SECONDS if self._crews else 0
        return max([self.seconds, crew, *(self._end(events) for *_, events in self.others)])

    @property
    def _crews(self) -> Events:
        return tuple(event for event in self.events if event.kind in CREW_DECISIONS)

    def _begun(self, events: Events, seconds: float) -> Begun:
        return [(min((seconds - start) / _DUTY_SECONDS, 1), e) for start, e in self._timed(events) if seconds >= start]

    def frame(self, still: FeltView, seconds: float) -> FeltView:
        """The felt at a moment of the roll. `still` is the felt as it will be when all is done."""
        motion = Motion(min(seconds / THROW_SECONDS, 1) if self.is_thrown else 1)
        yours, others, flights = self._begun(self.events, seconds), [], list[Flight]()
        for player, after, events in self.others:
            begun = self._begun(events, seconds)
            others.append(replace(player, table=_part_settled(player.table, after, begun)) if begun else player)
            flights += _flights(begun, player.position)
        table = _part_settled(self.before, self.after, yours)
        if seconds >= self.landing:
            table = replace(table, crew=self.after.crew)
            flights += _crew_flights(self._crews, (seconds - self.landing) / _DUTY_SECONDS)
        motion = motion._replace(flights=(*flights, *_flights(yours, YOU)))
        for progress in (progress for progress, event in yours if not event.bet):
            motion = motion._replace(puck=progress, puck_from=self.before.point)
        return still._replace(
            table=table,
            results={} if still.by_hand else nets_by_bet(tuple(event for _, event in yours)),
            by_hand=still.by_hand and still.by_hand._replace(lying={}, line_up=None),
            lit=frozenset() if still.by_hand else still.lit,
            banner=None,
            motion=motion,
            others=tuple(others),
            has_the_dice=self.had_the_dice,
        )


def _part_settled(before: Table, after: Table, begun: Begun) -> Table:
    """The table with some events settled. Money on its way is still the player's: the net changes as it arrives."""
    bets, state, rack, net = {bet.id: bet for bet in before.bets}, before.state, before.rack, before.net
    for progress, event in begun:
        if not event.bet:
            state = after.state
            continue
        was, left = bets.pop(event.bet), after.bet(event.bet)
        if left and (event.stays or event.kind == "marked"):
            bets[event.bet] = left
        if progress == 1 and event.kind != "moved":
            rack, net = rack + event.net + (0 if event.bet in bets else was.price), net + event.net
    for progress, event in begun:
        if progress == 1 and event.to and (arrived := after.bet(event.to)):
            bets.setdefault(event.to, arrived)
    table = replace(before, state=state, bets=tuple(bets.values()), rack=rack)
    return replace(table, buy_ins=table.buy_ins + table.net - net)


def _crew_flights(decided: Events, progress: float) -> Iterator[Flight]:
    """The crew's chips go to the dealer's side whatever happens, and a winner's have grown."""
    for event in decided if progress < 1 else ():
        won = event.amount if event.kind == "crew-won" else 0
        yield Flight(event.to, event.stake + won, OffTheFelt.DEALER, progress, is_the_crews=True)


def _flights(begun: Begun, position: int) -> Iterator[Flight]:
    for progress, event in begun:
        if progress < 1 and event.kind in ("lost", "moved"):
            yield Flight(event.bet, event.stake, event.to or OffTheFelt.DEALER, progress, position)
        elif progress < 1 and event.kind in ("won", "returned"):
            yield Flight(event.bet, event.amount, OffTheFelt.RAIL, progress, position)
