"""The fast simulation engine, which plays many sessions by looking up each roll in a strategy's Markov chain."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from craps_tui.lab.chain import THROW_COUNT, MarkovChain, stop_condition_holds
from craps_tui.rules.money import Cents
from craps_tui.strategy.turn import RefusedBetStep

_NONE = np.zeros(0, np.intp)


class FlattenedMarkovChain:
    """A Markov chain's arrays, flattened for fast lookup.

    The entry for a state and a roll is at `36 * state + roll`.
    """

    def __init__(self, chain: MarkovChain) -> None:
        self.start = chain.start * THROW_COUNT
        self.next, self.result = chain.next.ravel() * THROW_COUNT, chain.result.ravel()
        self.expected, self.wagered = chain.expected.ravel(), chain.wagered.ravel()
        self.closing, self.playing = (
            np.repeat(chain.state_if_session_ends * THROW_COUNT, THROW_COUNT),
            np.repeat(chain.is_still_betting, THROW_COUNT),
        )
        self.prices, self.highest_price = np.repeat(chain.bet_costs, THROW_COUNT), int(chain.bet_costs.max())
        self.stop_condition_masks = {
            guard: np.repeat(has_it, THROW_COUNT) for guard, has_it in chain.stop_condition_masks.items()
        }
        self.skips, self.first_skips, self.skip_lists = chain.skips.ravel(), chain.first_skips, chain.skip_lists


class MarkovSessionBatch:
    """A batch of simulated sessions that is played by lookups in a Markov chain.

    It implements the SessionBatch protocol.
    """

    def __init__(self, tables: FlattenedMarkovChain, count: int) -> None:
        self._tables = tables
        self._states = np.full(count, tables.start, np.intp)
        self.nets = np.zeros(count, np.int64)
        self._places, self._results = np.empty(count, np.intp), np.empty(count, np.int64)
        self._values, self.expected = np.empty(count), 0.0
        self._skips = np.full(count, tables.first_skips, np.intp)
        """For each session, the bets that will be refused on its next turn, as an index into `skip_lists`."""
        self._times_skipped = np.zeros(len(tables.skip_lists), np.int64)

    def make_bets_or_end_sessions(self, bankroll: Cents) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        tables, states, nets = self._tables, self._states, self.nets
        stopped = broke = _NONE
        for guard, has_it in tables.stop_condition_masks.items():
            stopped = np.append(
                stopped, self.end_sessions(np.flatnonzero(has_it[states] & stop_condition_holds(guard, nets)))
            )
        if nets.min() + bankroll < tables.highest_price:
            low = np.flatnonzero(nets < tables.highest_price - bankroll)
            broke = self.end_sessions(low[nets[low] + bankroll < tables.prices[states[low]]])
        return stopped, broke

    def end_sessions(self, runs: NDArray[np.intp]) -> NDArray[np.intp]:
        runs = runs[self._tables.playing[self._states[runs]]]
        self._states[runs] = self._tables.closing[self._states[runs]]
        self._skips[runs] = 0
        return runs

    def roll(self, throws: NDArray[np.uint8]) -> None:
        places = np.add(self._states, throws, out=self._places)
        # Every index is in range. "clip" only spares NumPy a copy.
        self._tables.next.take(places, out=self._states, mode="clip")
        self.nets += self._tables.result.take(places, out=self._results, mode="clip")
        self.expected += self._tables.expected.take(places, out=self._values, mode="clip").sum()
        if len(self._times_skipped) > 1:
            self._times_skipped += np.bincount(self._skips, minlength=len(self._times_skipped))
            self._tables.skips.take(places, out=self._skips, mode="clip")

    def refused_bet_counts(self) -> Counter[RefusedBetStep]:
        counts = Counter[RefusedBetStep]()
        for skips, times in zip(self._tables.skip_lists, self._times_skipped.tolist(), strict=True):
            for skip in skips:
                counts[skip] += times
        return +counts

    def wagered(self) -> Cents:
        return int(self._tables.wagered[self._places].sum())

    def money_on_table(self) -> NDArray[np.int64]:
        return self._tables.prices[self._states]

    def has_bets(self) -> bool:
        return bool(self._states.any())
