"""A strategy at a table as a Markov chain, explored with the real `apply`.

A state is the felt after a turn's bets. The latest roll is no part of it, because the next turn sees only the
roll that leads to it. Nor is the rack: a run can afford a state when bankroll + net covers its price.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from craps_tui.calls.recent import Recent
from craps_tui.lab.conditions import Moment
from craps_tui.lab.strategy import Strategy
from craps_tui.rules.actions import Roll
from craps_tui.rules.bet import Bet
from craps_tui.rules.catalogue import SPOTS
from craps_tui.rules.dice import THROWS
from craps_tui.rules.engine import apply
from craps_tui.rules.events import Event, Events, net_of
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import Cents
from craps_tui.rules.states import ComeOut, Point
from craps_tui.rules.table import Table

WAYS = len(THROWS)
ENDED = 0
"""The state of a run that is over: it goes nowhere and wins nothing."""
UNKNOWN = -1

Progress = Callable[[float], None]
"""Told the share of some work that is done."""

_ORDER = {bet: at for at, bet in enumerate(SPOTS)}
_MIRROR = [next(at for at, t in enumerate(THROWS) if (t.second, t.first) == (s.first, s.second)) for s in THROWS]


class State(NamedTuple):
    point: int | None
    bets: tuple[Bet, ...]
    losses: Events
    """What `rebet` would bring back, if the strategy says it."""


class Chain:
    """States are known by their offset, 36 × their number, so `offset + throw` is a place in the arrays."""

    def __init__(self, strategy: Strategy, rules: HouseRules) -> None:
        self._strategy, self._rules = strategy, rules
        self._reads_losses = strategy.reads_old_losses
        self.forget()

    def forget(self) -> None:
        self._states: list[State] = [State(None, (), ())]
        self._offsets: dict[State, int] = {}
        self._turns: dict[object, int] = {}
        self.next = np.full(64 * WAYS, UNKNOWN, np.intp)
        self.result = np.zeros(64 * WAYS, np.int64)
        self.price = np.zeros(64 * WAYS, np.int64)
        self.next[:WAYS] = ENDED
        self.highest_price: Cents = 0
        self.is_complete = False
        self.start = self._after_turn(Moment(Table(self._rules)))

    def __len__(self) -> int:
        return len(self._states) - 1

    def explore(self, most_states: int, progress: Progress) -> bool:
        """Find every state, unless there are more than so many."""
        done = 0
        while done < len(self) <= most_states:
            done += 1
            progress(len(self) / most_states)
            for place in range(done * WAYS, (done + 1) * WAYS):
                self.follow(place)
        self.is_complete = done == len(self)
        return self.is_complete

    def follow(self, place: int) -> int:
        """The offset that one throw leads to from one state."""
        if self.next[place] == UNKNOWN:
            number, throw = divmod(place, WAYS)
            point, bets, losses = self._states[number]
            table, events = apply(Table(self._rules, Point(point) if point else ComeOut(), bets), Roll(THROWS[throw]))
            total = THROWS[throw].total
            # The ways to roll one total mostly end alike, and then one turn serves them all.
            if (key := (number, total, events)) not in self._turns:
                if len(self._turns) > WAYS:
                    self._turns.clear()
                self._turns[key] = self._after_turn(Moment(table, Recent((), losses).after(events), total))
            both = [place, number * WAYS + _MIRROR[throw]]
            self.next[both], self.result[both] = self._turns[key], net_of(events)
        return int(self.next[place])

    def keep_only(self, offsets: list[int]) -> list[int]:
        """Forget all other states, to bound memory. Returns the new offsets of these."""
        kept = [self._states[offset // WAYS] for offset in offsets]
        self.forget()
        return [self._offset(state) if old != ENDED else ENDED for old, state in zip(offsets, kept, strict=True)]

    def _after_turn(self, moment: Moment) -> int:
        table, _ = self._strategy.turn(moment)
        lost = moment.recent.losses if self._reads_losses else ()
        losses = sorted((Event("lost", event.bet, stake=event.stake) for event in lost), key=lambda e: _ORDER[e.bet])
        return self._offset(State(table.point, tuple(sorted(table.bets, key=lambda b: _ORDER[b.id])), tuple(losses)))

    def _offset(self, state: State) -> int:
        offset = self._offsets.setdefault(state, len(self._states) * WAYS)
        if offset == len(self._states) * WAYS:
            self._states.append(state)
            if offset == len(self.next):
                self.next = np.pad(self.next, (0, offset), constant_values=UNKNOWN)
                self.result, self.price = np.pad(self.result, (0, offset)), np.pad(self.price, (0, offset))
            self.price[offset] = price = sum(bet.price for bet in state.bets)
            self.highest_price = max(self.highest_price, price)
        return offset
