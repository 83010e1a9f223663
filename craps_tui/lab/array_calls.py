"""Making a strategy's bets in many simulated sessions (runs) at once.

Most requests are handled in two steps, each cached separately. The first finds which bets the request changes, which
depends on which bets are up but not on their amounts. The second changes each bet, which depends only on that bet and
its odds.
"""

from functools import partial
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from craps_tui.calls.history import RecentRolls
from craps_tui.calls.phrases import BetAmountClause, Clause, DownOffOrOnClause, RelativeNumber, SharedAmountClause
from craps_tui.calls.resolver import bet_changes_for_clause, resolve_to_action, split_clause_by_bet
from craps_tui.lab.array_bets import BetArrays, BetCache, IntArray
from craps_tui.lab.array_caches import ArrayCache, ListRegistry, ObjectRegistry, hash_columns, pack_bits
from craps_tui.rules.actions import BetStatusChange, CombinedChanges, Wager
from craps_tui.rules.betting import apply_bet_change
from craps_tui.rules.catalog import ODDS_FOR_FLAT_BET, SPOTS, BetId
from craps_tui.rules.engine import apply
from craps_tui.rules.refusal import NoSuchBet, Refusal
from craps_tui.strategy.parsing import parse_strategy_call
from craps_tui.strategy.syntax import BetStep

NO_BET_REFUSAL = 1
"""The error code for trying to change a bet that isn't on the table. 0 means success, and other errors are higher."""
_FROM_THE_WIN = ("parlay", "half press")


class _OneBetChange(NamedTuple):
    """A change to one bet."""

    bet: BetId
    change: BetAmountClause | Wager | BetStatusChange | None


class _ChangeFigures(NamedTuple):
    row: Any
    partner: Any
    """The array row of the related bet: the odds for a line bet, or the line bet for odds."""
    reads_win: Any


class BatchBetMaker:
    """An object that makes a strategy's bets in many simulated sessions at once, caching each distinct result."""

    def __init__(self, known: BetCache) -> None:
        self._known = known
        self._parts = ObjectRegistry(self._figures_of_part, _OneBetChange("", None))
        self._plans, self._layouts = ListRegistry(), ListRegistry()
        self._calls: dict[BetStep, int] = {}
        self._plan_of, self._change_of, self._whole_of = ArrayCache(), ArrayCache(), ArrayCache()
        self._refusals: dict[str, int] = {}
        self.reasons: dict[int, str] = {}
        """The message for each error code that `make_bets` can return."""

    def _figures_of_part(self, part: _OneBetChange) -> _ChangeFigures:
        partner = part.bet and (SPOTS[part.bet].flat or ODDS_FOR_FLAT_BET.get(part.bet, ""))
        reads_win = isinstance(part.change, BetAmountClause) and part.change.manner in _FROM_THE_WIN
        return _ChangeFigures(
            self._known.row_index_for_bet(part.bet), self._known.row_index_for_bet(partner), reads_win
        )

    def _refused(self, refusal: Refusal) -> int:
        if isinstance(refusal, NoSuchBet):
            return -NO_BET_REFUSAL
        number = self._refusals.setdefault(str(refusal), NO_BET_REFUSAL + 1 + len(self._refusals))
        self.reasons[number] = str(refusal)
        return -number

    def make_bets(self, call: BetStep, felts: BetArrays, runs: NDArray[np.intp], values: list[IntArray]) -> IntArray:
        """Carry out one step of a strategy, such as "pass to $step", in the simulated sessions listed in `runs`.

        `values` holds the step's variables. Return an error code for each session, or 0 where it succeeded.
        """
        clauses = parse_strategy_call(call, (1,) * len(values), self._known.rules).clauses
        asked = [felts.games.take(runs), self._calls.setdefault(call, len(self._calls)), *values]
        if call.reads_last_number:
            asked.append(felts.last_numbers[runs])
        if not all(map(_splits_by_bet, clauses)):
            return self._make_whole(call, felts, runs, values, asked)
        before, refusals = felts.bets.take(runs, axis=1), np.zeros(len(runs), np.int64)
        settled = self._known.settlements.columns
        for at, clause in enumerate(clauses):
            facts = [(felts.bets[1:].take(runs, axis=1) if at else before[1:]) != 0]
            if _looks_at_wins(clause):
                latest = felts.settlements[1:].take(runs, axis=1)
                facts.append(settled.is_won.take(latest))
                if any(fact.name == "lost" for fact in call.subjects):
                    facts.append(settled.is_lost.take(latest))
            by_row = chain.from_iterable(zip(*facts, strict=True))  # so that a new row leaves the old keys as they are
            keys = hash_columns([*asked, at, *pack_bits(by_row)])
            plans = self._plan_of.look_up(keys, partial(self._plan, call, at, felts, runs, values))
            felts.add_missing_rows()
            if plans.min() < 0:
                refusals = np.where(refusals, refusals, np.maximum(-plans, 0))
            those = np.flatnonzero((plans > 0) & (refusals == 0))
            for parts in self._plans.items:
                part = parts.take(plans.take(those))
                if not part.all():
                    those, part = those[part > 0], part[part > 0]
                if not those.size:
                    break
                if (refused := self._change(felts, runs.take(those), part)).any():
                    refusals[those], those = refused, those[refused == 0]
        if (refused := np.flatnonzero(refusals)).size:
            felts.bets[:, runs[refused]] = 0
            felts.bets[: len(before), runs[refused]] = before[:, refused]
        return refusals

    def _plan(
        self, call: BetStep, at: int, felts: BetArrays, runs: NDArray[np.intp], values: list[IntArray], asker: int
    ) -> int:
        table, recent = felts.table_for_session(runs[asker]), felts.recent_rolls(runs[asker], call)
        try:
            clause = parse_strategy_call(call, tuple(int(each[asker]) for each in values), table.rules).clauses[at]
            if isinstance(clause, DownOffOrOnClause):
                [order] = bet_changes_for_clause(clause, table, recent)
                assert isinstance(order, BetStatusChange)
                apply_bet_change(table, order)  # it is legal as a whole, or not at all
                each = (
                    Wager(bet, 0, to=True) if order.verb == "down" else BetStatusChange(order.verb, (bet,))
                    for bet in order.bets
                )
                parts = list(map(_OneBetChange, order.bets, each))
            else:
                stakes = (
                    each for each in split_clause_by_bet(clause, table, recent) if isinstance(each, BetAmountClause)
                )
                parts = [_OneBetChange(stake.targets[0].name, stake) for stake in stakes]
        except Refusal as refusal:
            return self._refused(refusal)
        return self._plans.id_for(tuple(map(self._parts.id_for, parts)))

    def _change(self, felts: BetArrays, runs: NDArray[np.intp], parts: IntArray) -> IntArray:
        """Change one bet in each of these simulated sessions.

        Return an error code for each, or 0 where it succeeded.
        """
        columns = self._parts.columns
        rows, partners = columns.row.take(parts), columns.partner.take(parts)
        flat, count = felts.bets.reshape(-1), felts.bets.shape[1]
        own, other = rows * count + runs, partners * count + runs
        won = felts.settlements.take(own) * columns.reads_win.take(parts)

        def work_out(asker: int) -> int:
            run, (bet, wanted) = runs[asker], self._parts.things[parts[asker]]
            table = felts.table_for_session(run, [rows[asker], partners[asker]])
            event = self._known.settlements.things[won[asker]].event
            assert wanted
            try:
                recent = RecentRolls((event,) if event else ())
                [each] = (
                    bet_changes_for_clause(wanted, table, recent) if isinstance(wanted, BetAmountClause) else [wanted]
                )
                table = apply_bet_change(table, each)
            except Refusal as refusal:
                return self._refused(refusal)
            number, partner = self._known.bets.id_for, self._known.ids[partners[asker]]
            return number(table.bet(bet)) << 32 | number(table.bet(partner) if partner else None)

        keys = hash_columns([parts, felts.games.take(runs), flat.take(own), flat.take(other), won])
        answers = self._change_of.look_up(keys, work_out)
        made = np.maximum(answers, 0)  # a refused call is undone afterwards
        flat[own], flat[other] = made >> 32, made & 0xFFFFFFFF
        return made - answers

    def _make_whole(
        self, call: BetStep, felts: BetArrays, runs: NDArray[np.intp], values: list[IntArray], asked: list[Any]
    ) -> IntArray:
        """Carry out a step that can't be handled one bet at a time, such as `rebet`.

        Return an error code for each simulated session, or 0 where it succeeded.
        """

        def work_out(asker: int) -> int:
            table = felts.table_for_session(runs[asker])
            try:
                phrase = parse_strategy_call(call, tuple(int(each[asker]) for each in values), table.rules)
                action = resolve_to_action(phrase, table, felts.recent_rolls(runs[asker], call))
                assert isinstance(action, Wager | BetStatusChange | CombinedChanges)
                table, _ = apply(table, action)
            except Refusal as refusal:
                return self._refused(refusal)
            return self._layouts.id_for(tuple(map(self._known.bets.id_for, table.bets)))

        rows = zip(felts.bets, felts.settlements, *felts.lost.values(), strict=True)
        keys = hash_columns([felts.point_is_new[runs], *asked, *(each[runs] for row in rows for each in row)])
        answers = self._whole_of.look_up(keys, work_out)
        felts.add_missing_rows()
        changed, layouts = runs[answers >= 0], answers[answers >= 0]
        felts.bets[:, changed] = 0
        for step in range(int(self._layouts.lengths[layouts].max(initial=0))):
            bets = self._layouts.items[step][layouts]
            felts.bets[self._known.bets.columns.row[bets], changed] = bets
        return np.maximum(-answers, 0)


def _splits_by_bet(clause: Clause) -> bool:
    if isinstance(clause, DownOffOrOnClause):
        return clause.targets[0].kind != "same"
    return isinstance(clause, SharedAmountClause) or (
        isinstance(clause, BetAmountClause) and clause.manner != "restore"
    )


def _looks_at_wins(clause: Clause) -> bool:
    targets = (*clause.targets, *clause.but) if isinstance(clause, BetAmountClause | DownOffOrOnClause) else ()
    if any(target.kind == "it" or isinstance(target.number, RelativeNumber) for target in targets):
        return True
    return isinstance(clause, BetAmountClause) and clause.manner in _FROM_THE_WIN
