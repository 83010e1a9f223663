"""The bets of many simulated sessions (runs) as arrays, with a row for each bet id and a column for each session.

Each cell holds the number that an ObjectRegistry gave to a Bet, or 0 if the session does not have that bet.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from craps_tui.calls.history import RecentRolls
from craps_tui.lab.array_caches import ObjectRegistry
from craps_tui.lab.chain import BET_ORDER, DISTINCT_THROW_INDEX
from craps_tui.odds.expectation import expected_value_of_decided_bets, total_of_decided_bets
from craps_tui.rules import kinds
from craps_tui.rules.actions import Roll
from craps_tui.rules.bet import Bet
from craps_tui.rules.catalog import SPOTS, BetId
from craps_tui.rules.dice import DISTINCT_THROWS, THROWS
from craps_tui.rules.engine import apply
from craps_tui.rules.events import Event
from craps_tui.rules.house import HouseRules
from craps_tui.rules.states import ComeOut, GameState, Point
from craps_tui.rules.table import Table
from craps_tui.strategy.memory import StrategyMemory
from craps_tui.strategy.runner import must_stay_until_decided
from craps_tui.strategy.syntax import BetStep
from craps_tui.strategy.turn import UNLIMITED_RACK, recent_rolls_for_call

IntArray = NDArray[np.int64]
THROW_TOTALS = np.array([throw.total for throw in THROWS])
_BY_TOTAL = DISTINCT_THROW_INDEX[[THROW_TOTALS.tolist().index(total) for total in THROW_TOTALS]]
"""For each of the 36 rolls, the index in DISTINCT_THROWS of one roll with the same total."""


def sum_per_session(column: NDArray[Any], numbers: IntArray) -> NDArray[Any]:
    """Return each simulated session's total of one bet property, such as the amount.

    This is `column[numbers[1:]].sum(axis=0)`, but faster.
    """
    total = np.zeros(numbers.shape[1], column.dtype)
    for row in numbers[1:]:  # a row at a time stays in the processor's cache
        total += column.take(row)
    return total


class _Settlement(NamedTuple):
    """What a roll did to one bet."""

    event: Event | None = None
    left: int = 0
    """The registry number of the Bet that is still on the table after the roll, or 0 if it is gone."""


class _BetFigures(NamedTuple):
    stake: Any
    price: Any
    row: Any
    is_played_out: Any
    """For each state of the game, whether the bet has to stay up after the session ends."""


class _SettlementFigures(NamedTuple):
    left: Any = 0
    net: Any = 0
    is_won: Any = False
    is_lost: Any = False
    is_hit: Any = False
    """Whether the bet won and stayed up."""
    win: Any = 0
    expected: Any = 0.0
    wagered: Any = 0


class BetCache:
    """A cache of every Bet seen in a simulation, and of what each roll does to it."""

    def __init__(self, rules: HouseRules) -> None:
        self.rules = rules
        self.games: list[GameState] = [
            ComeOut(),
            ComeOut(False, True),
            ComeOut(False, False),
            *map(Point, rules.numbers),
        ]
        self.points = np.array([game.point or 0 for game in self.games])
        self.next_game = np.array([[self.games.index(g.after(t, rules.numbers)) for t in THROWS] for g in self.games])
        self.ids: list[BetId] = []
        """The bet id of each row. Row 0 is never used, so that it can mean no bet."""
        self._rows: dict[BetId, int] = {}
        self.row_index_for_bet("")
        self.bets = ObjectRegistry[Bet | None, _BetFigures](self._figures_of_bet, None)
        self.settlements = ObjectRegistry(self._figures_of_settlement, _Settlement())
        self.cases = len(self.games) * len(DISTINCT_THROWS)
        """How many combinations of game state and dice roll there are."""
        self.settled = np.zeros(64 * self.cases, np.int32)
        """A lookup from a bet, game state and roll to an index into `settlements`, plus 1. 0 means not cached."""

    def row_index_for_bet(self, bet: BetId) -> int:
        """Return the index of the array row that holds a bet id, assigning a new row if needed."""
        if bet not in self._rows:
            self._rows[bet] = len(self.ids)
            self.ids.append(bet)
        return self._rows[bet]

    def _figures_of_bet(self, bet: Bet | None) -> _BetFigures:
        if bet is None:
            return _BetFigures(0, 0, 0, [False] * len(self.games))
        played_out = [must_stay_until_decided(bet, Table(self.rules, game)) for game in self.games]
        return _BetFigures(bet.stake, bet.price, self.row_index_for_bet(bet.id), played_out)

    def _figures_of_settlement(self, settlement: _Settlement) -> _SettlementFigures:
        event, left = settlement
        if event is None:
            return _SettlementFigures(left)
        return _SettlementFigures(
            left=left,
            net=event.net,
            is_won=event.kind == "won",
            is_lost=event.kind == "lost",
            is_hit=event.kind == "won" and event.stays,
            win=event.amount if event.kind == "won" else 0,
            expected=expected_value_of_decided_bets((event,), self.rules),
            wagered=total_of_decided_bets((event,)),
        )


class BetArrays:
    """The bets and the point in each of many simulated sessions, stored as arrays."""

    def __init__(self, known: BetCache, count: int, recalled: set[str], memory: StrategyMemory) -> None:
        self.known = known
        self.games = np.zeros(count, np.int64)
        self.bets = np.zeros((1, count), np.int64)
        self.settlements = self.bets.copy()
        """What the last roll did to each bet in each session, as an index into BetCache.settlements."""
        self.point_is_new = np.zeros(count, np.bool_)
        self.lost = {field: self.bets.copy() for field in recalled}
        """The amounts recently lost on each bet in each session, for strategies that use requests such as "rebet"."""
        self.hits = None if memory.hits is None else self.bets.copy()
        self.last_numbers = np.zeros(count, np.int64)
        self._keeps_last_numbers = memory.last_number is not None

    def add_missing_rows(self) -> None:
        """Grow the arrays so that they have a row for every bet id seen so far."""
        if more := len(self.known.ids) - len(self.bets):
            self.bets, self.settlements = (np.pad(each, ((0, more), (0, 0))) for each in (self.bets, self.settlements))
            self.lost = {field: np.pad(stakes, ((0, more), (0, 0))) for field, stakes in self.lost.items()}
            if self.hits is not None:
                self.hits = np.pad(self.hits, ((0, more), (0, 0)))

    def reset_win_counts_of_removed_bets(self) -> None:
        """Reset the win count of each bet that is no longer on the table."""
        if self.hits is not None:
            self.hits[self.bets == 0] = 0

    def row_indexes_for_bets(self, bets: tuple[BetId, ...]) -> list[int]:
        """Return the array row index for each of these bet ids, skipping any that has no row yet."""
        return [row for row, bet in enumerate(self.known.ids[: len(self.bets)]) if bet in bets]

    def stakes(self, bet: BetId) -> IntArray:
        """Return the amount on one bet in each simulated session."""
        stakes: IntArray = self.known.bets.columns.stake[self.bets[(self.row_indexes_for_bets((bet,)) or [0])[0]]]
        return stakes

    def money_on_table(self) -> IntArray:
        """Return the money that each simulated session has on the table."""
        return sum_per_session(self.known.bets.columns.price, self.bets)

    def table_for_session(self, run: int, rows: list[int] | None = None) -> Table:
        """Return one simulated session's bets as a Table.

        If `rows` is given, include only the bets in those array rows.
        """
        numbers = self.bets[:, run] if rows is None else self.bets[rows, run]
        bets = sorted(
            filter(None, map(self.known.bets.things.__getitem__, set(numbers.tolist()))), key=lambda b: BET_ORDER[b.id]
        )
        return Table(self.known.rules, self.known.games[self.games[run]], tuple(bets), UNLIMITED_RACK)

    def recent_rolls(self, run: int, call: BetStep) -> RecentRolls:
        """Return one simulated session's recent wins and losses, which a step such as "rebet" needs."""
        events = [e for at in self.settlements[:, run].tolist() if (e := self.known.settlements.things[at].event)]
        game = self.known.games[self.games[run]]
        events += [Event("point-set", number=game.point)] if self.point_is_new[run] else []
        stakes = {}
        for field, rows in self.lost.items():
            each = ((self.known.ids[row], stake) for row, stake in enumerate(rows[:, run].tolist()) if stake)
            stakes[field] = tuple(sorted(each, key=lambda pair: BET_ORDER[pair[0]]))
        losses = tuple(Event("lost", bet, stake=stake) for bet, stake in stakes.get("losses", ()))
        recent = RecentRolls(tuple(events), losses, stakes.get("seven_out", ()), stakes.get("lost_stakes", ()))
        return recent_rolls_for_call(call, recent, int(self.last_numbers[run]))

    def take_down_removable_bets(self, runs: NDArray[np.intp]) -> None:
        """Take down the bets in these simulated sessions, except those that must stay up until they are decided."""
        bets = self.bets.take(runs, axis=1)
        self.bets[:, runs] = np.where(self.known.bets.columns.is_played_out[bets, self.games[runs]], bets, 0)

    def roll(self, throws: NDArray[np.uint8]) -> None:
        """Settle the bets in every simulated session. `throws` has one roll for each session."""
        known, points = self.known, self.known.points.take(self.games)
        places, puck = throws.astype(np.intp), (points > 0) * len(DISTINCT_THROWS)
        by_faces, by_total = puck + DISTINCT_THROW_INDEX.take(places), puck + _BY_TOTAL.take(places)
        for row in range(1, len(self.bets)):
            reads_faces = SPOTS[known.ids[row]].kind.depends_on_faces
            self.settlements[row] = self._settle(row, by_faces if reads_faces else by_total, throws)
        self.add_missing_rows()
        for bets, settlements in zip(self.bets[1:], self.settlements[1:], strict=True):
            bets[:] = known.settlements.columns.left.take(settlements)
        for row in self.row_indexes_for_bets(("come", "dont-come")):
            to = known.bets.columns.row[self.bets[row]]
            moving = np.flatnonzero((to != row) & (to != 0))
            self.bets[to[moving], moving], self.bets[row, moving] = self.bets[row, moving], 0
        self.games = known.next_game.take(self.games * len(THROWS) + places)
        self.point_is_new = (points == 0) & (known.points.take(self.games) > 0)
        if self.hits is not None:
            self.hits += known.settlements.columns.is_hit[self.settlements]
            self.reset_win_counts_of_removed_bets()
        if self._keeps_last_numbers:
            self.last_numbers = np.where(
                np.isin(THROW_TOTALS, known.rules.numbers)[throws], THROW_TOTALS[throws], self.last_numbers
            )
        if self.lost:
            self._note_losses(is_seven_out=(points > 0) & (THROW_TOTALS[throws] == 7))

    def _settle(self, row: int, cases: IntArray, throws: NDArray[np.uint8]) -> NDArray[np.int32]:
        """Settle one array row's bet in every simulated session. Return indexes into BetCache.settlements."""
        known, spot, related = self.known, SPOTS[self.known.ids[row]], [row]
        if spot.kind is kinds.COME_ODDS and spot.flat:
            cases = cases + np.where(self.stakes("come") == self.stakes(spot.flat), 2 * len(DISTINCT_THROWS), 0)
            related += self.row_indexes_for_bets(("come", spot.flat))
        elif spot.depends_on_point:
            cases = self.games * len(DISTINCT_THROWS) + DISTINCT_THROW_INDEX[throws]
        if (needed := len(known.bets.things) * known.cases) > len(known.settled):
            known.settled = np.pad(known.settled, (0, 2 * needed - len(known.settled)))
        places = self.bets[row] * known.cases + cases
        found: NDArray[np.int32] = known.settled.take(places)
        if not found.all():
            unknown = np.flatnonzero(found == 0)
            for run in unknown[np.unique(places[unknown], return_index=True)[1]].tolist():
                known.settled[places[run]] = 1 + self._ask(
                    spot.id, self.table_for_session(run, related), int(throws[run])
                )
            found = known.settled.take(places)
        return found - 1

    def _ask(self, bet: BetId, table: Table, throw: int) -> int:
        if not table.bet(bet):
            return 0
        after, events = apply(table, Roll(THROWS[throw]))
        event = next((event for event in events if event.bet == bet), None)
        left = after.bet(event.to if event and event.to else bet)
        return self.known.settlements.id_for(_Settlement(event, self.known.bets.id_for(left)))

    def _note_losses(self, is_seven_out: NDArray[np.bool_]) -> None:
        columns = self.known.settlements.columns
        lost = np.where(columns.is_lost, columns.wagered, 0)[self.settlements]
        replaces = {"losses": lost.any(axis=0), "seven_out": is_seven_out, "lost_stakes": lost > 0}
        self.lost = {field: np.where(replaces[field], lost, stakes) for field, stakes in self.lost.items()}
