"""The animation of a roll. The game has already settled the roll, so a frame depends only on the elapsed time."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from craps_tui.game.narration import settlement_phase_of, sort_in_settlement_order
from craps_tui.game.seat import YOU
from craps_tui.rules.events import CREW_DECISION_KINDS, Event, Events, net_profit_by_bet
from craps_tui.rules.table import Table
from craps_tui.tui.felt.view import AnimationProgress, ChipDestination, FeltView, MovingChips, OtherPlayer

THROW_SECONDS = 0.38
_SLIDE_SECONDS = 0.36
_SECONDS_BETWEEN_SLIDES = 0.12  # the next group of chips starts while the last is still sliding
ANIMATION_SPEEDS = {"normal": 1.0, "slow": 0.45, "off": 0.0}
StartedEvents = list[tuple[float, Event]]
"""The events whose chips have started to move, each with its progress from 0 to 1."""


def speed_name_or_default(preference: object) -> str:
    """Return the saved animation speed if it is a known name, and otherwise "normal"."""
    return preference if isinstance(preference, str) and preference in ANIMATION_SPEEDS else "normal"


class RollAnimation(NamedTuple):
    """The animation of one roll: the dice are thrown, and then the chips move."""

    before: Table
    after: Table
    events: Events
    is_thrown: bool = True
    """Whether the dice roll across the felt. They don't when the player enters the throw."""
    others: tuple[tuple[OtherPlayer, Table, Events], ...] = ()
    """For each other player: the player before the roll, their table after it, and their events."""
    had_the_dice: bool = False

    def _timed(self, events: Events) -> Iterator[tuple[float, Event]]:
        """Yield each event with its start time. Other players' chips move at the same times as the player's own."""
        duties = sorted(set(map(settlement_phase_of, self.events)))
        for event in sort_in_settlement_order(tuple(each for each in events if each.kind not in CREW_DECISION_KINDS)):
            yield (
                self.landing_seconds
                + max(bisect_right(duties, settlement_phase_of(event)) - 1, 0) * _SECONDS_BETWEEN_SLIDES,
                event,
            )

    def _end(self, events: Events) -> float:
        return max((start + _SLIDE_SECONDS for start, _ in self._timed(events)), default=self.landing_seconds)

    @property
    def landing_seconds(self) -> float:
        """The time at which the dice stop."""
        return THROW_SECONDS if self.is_thrown else 0

    @property
    def own_chips_end_seconds(self) -> float:
        """The time at which the player's own chips stop moving."""
        return self._end(self.events)

    @property
    def total_seconds(self) -> float:
        """The time at which everyone's chips have stopped moving."""
        crew = self.landing_seconds + _SLIDE_SECONDS if self._crew_events else 0
        return max([self.own_chips_end_seconds, crew, *(self._end(events) for *_, events in self.others)])

    @property
    def _crew_events(self) -> Events:
        return tuple(event for event in self.events if event.kind in CREW_DECISION_KINDS)

    def _begun(self, events: Events, seconds: float) -> StartedEvents:
        return [(min((seconds - start) / _SLIDE_SECONDS, 1), e) for start, e in self._timed(events) if seconds >= start]

    def frame(self, still: FeltView, seconds: float) -> FeltView:
        """Return the felt at a given time in the animation. `still` is the felt after the animation ends."""
        motion = AnimationProgress(min(seconds / THROW_SECONDS, 1) if self.is_thrown else 1)
        yours, others, flights = self._begun(self.events, seconds), [], list[MovingChips]()
        for player, after, events in self.others:
            begun = self._begun(events, seconds)
            others.append(replace(player, table=_part_settled(player.table, after, begun)) if begun else player)
            flights += _flights(begun, player.position)
        table = _part_settled(self.before, self.after, yours)
        if seconds >= self.landing_seconds:
            table = replace(table, crew=self.after.crew)
            flights += _crew_flights(self._crew_events, (seconds - self.landing_seconds) / _SLIDE_SECONDS)
        motion = motion._replace(flights=(*flights, *_flights(yours, YOU)))
        for progress in (progress for progress, event in yours if not event.bet):
            motion = motion._replace(puck=progress, puck_from=self.before.point)
        return still._replace(
            table=table,
            results={} if still.by_hand else net_profit_by_bet(tuple(event for _, event in yours)),
            by_hand=still.by_hand and still.by_hand._replace(loose_stacks={}, line_up=None),
            lit=frozenset() if still.by_hand else still.lit,
            banner=None,
            motion=motion,
            others=tuple(others),
            has_the_dice=self.had_the_dice,
        )


def _part_settled(before: Table, after: Table, begun: StartedEvents) -> Table:
    """Return the table partway through a roll's animation, with only the events in `begun` applied."""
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


def _crew_flights(decided: Events, progress: float) -> Iterator[MovingChips]:
    """Yield the moving chips of the bets made for the dealers. They slide to the dealer whether they win or lose."""
    for event in decided if progress < 1 else ():
        won = event.amount if event.kind == "crew-won" else 0
        yield MovingChips(event.to, event.stake + won, ChipDestination.DEALER, progress, belongs_to_crew=True)


def _flights(begun: StartedEvents, position: int) -> Iterator[MovingChips]:
    for progress, event in begun:
        if progress < 1 and event.kind in ("lost", "moved"):
            yield MovingChips(event.bet, event.stake, event.to or ChipDestination.DEALER, progress, position)
        elif progress < 1 and event.kind in ("won", "returned"):
            yield MovingChips(event.bet, event.amount, ChipDestination.RAIL, progress, position)
