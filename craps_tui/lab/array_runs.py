"""The general simulation engine. It can play any strategy, keeping many sessions' bets and variables in arrays."""

from collections import Counter
from functools import reduce
from operator import or_
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from craps_tui.calls.phrases import RelativeNumber
from craps_tui.lab.array_bets import THROW_TOTALS, BetArrays, BetCache, IntArray, sum_per_session
from craps_tui.lab.array_calls import NO_BET_REFUSAL, BatchBetMaker
from craps_tui.lab.chain import ARRAY_ARITHMETIC
from craps_tui.rules.dice import THROWS
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import DOLLAR, Cents
from craps_tui.rules.table import Table, new_table
from craps_tui.strategy.memory import roll_history_fields_needed
from craps_tui.strategy.syntax import (
    COUNTER_NAMES,
    HIT_BETS,
    Assignment,
    BetStep,
    GameCondition,
    NamedValue,
    Strategy,
    StrategyRule,
    evaluate,
    restrict_to_bet_on_number,
)
from craps_tui.strategy.turn import RefusedBetStep, StrategyContext, initial_context


class ArrayEngineCache:
    """The caches of bets and their results that all simulated sessions of one strategy share."""

    def __init__(self, strategy: Strategy, rules: HouseRules, bankroll: Cents, fired: set[int]) -> None:
        self.strategy, self.bankroll, self.fired = strategy, bankroll, fired
        self.known = BetCache(rules)
        self.caller = BatchBetMaker(self.known)
        self._by_game: dict[NamedValue | GameCondition, IntArray] = {}

    def value_by_game_state(self, leaf: NamedValue | GameCondition) -> IntArray:
        """Return an array with the value of a strategy term, such as `come-out`, in each possible game state.

        The term must not depend on bets or money.
        """
        if leaf not in self._by_game:
            moments = (StrategyContext(Table(self.known.rules, game)) for game in self.known.games)
            self._by_game[leaf] = np.array([moment.read(leaf) for moment in moments])
        return self._by_game[leaf]


class _Skipped(NamedTuple):
    """One of a strategy's bets that was refused this turn, with the affected sessions and their error codes."""

    line: int
    call: BetStep
    runs: NDArray[np.intp]
    refusals: IntArray


class ArraySessionBatch:
    """A batch of simulated sessions that can play any strategy. It implements the SessionBatch protocol."""

    def __init__(self, tables: ArrayEngineCache, count: int) -> None:
        self._tables, self._known = tables, tables.known
        rules = self._known.rules
        start = initial_context(tables.strategy, new_table(rules, tables.bankroll)).memory
        self._felts = BetArrays(self._known, count, roll_history_fields_needed(tables.strategy, rules), start)
        self._variables = [np.full(count, value, np.int64) for value in start.variables]
        self._counts = {name: np.zeros(count, np.int64) for name in (*COUNTER_NAMES, "shooter net")}
        self._counts["shooters"] += 1
        self._names_read = {leaf.name for leaf in tables.strategy.values_and_conditions}
        self._throws: NDArray[np.uint8] | None = None
        self._decided: dict[GameCondition, Any] = {}
        """The cached values of the `won` and `lost` conditions for the latest roll."""
        self._playing = np.ones(count, np.bool_)
        self.nets, self.expected = np.zeros(count, np.int64), 0.0
        self._skipped = Counter[RefusedBetStep]()

    def value_in_each_session(self, leaf: NamedValue | GameCondition) -> Any:
        """Return the value of a term such as `net` or `won field` in every simulated session, as an array."""
        felts, known, settled = self._felts, self._known, self._known.settlements.columns
        if leaf.on:
            numbers = self.value_in_each_session(NamedValue(leaf.on.value))
            each = {
                number: one for number in known.rules.numbers if (one := restrict_to_bet_on_number(leaf, number)).bets
            }
            found = np.select(
                [numbers == number for number in each], [self.value_in_each_session(one) for one in each.values()]
            )
            return found != 0 if isinstance(leaf, GameCondition) else found
        if isinstance(leaf, GameCondition) and leaf.name in ("won", "lost"):
            if leaf not in self._decided:
                did = settled.is_won if leaf.name == "won" else settled.is_lost
                by_row = (did.take(felts.settlements[row]) for row in felts.row_indexes_for_bets(leaf.bets))
                self._decided[leaf] = reduce(or_, by_row, False)
            return self._decided[leaf]
        if isinstance(leaf, GameCondition) and leaf.name == "rolled":
            counts = np.array([throw.total in leaf.numbers or throw.faces in leaf.faces for throw in THROWS])
            return False if self._throws is None else counts[self._throws]
        if isinstance(leaf, GameCondition) or leaf.name in ("min", "amount", RelativeNumber.POINT.value):
            return self._tables.value_by_game_state(leaf).take(felts.games)
        match leaf.name:
            case "variable":
                return self._variables[leaf.at]
            case "count":
                return (
                    (felts.bets != 0)[felts.row_indexes_for_bets(leaf.bets)]
                    .sum(axis=0, dtype=np.uint8)
                    .astype(np.int64)
                )
            case RelativeNumber.LAST.value:
                return felts.last_numbers
            case "hits" | "hits of it":
                assert felts.hits is not None
                rows = felts.row_indexes_for_bets(leaf.bets)
                is_meant = leaf.name == "hits" or settled.is_won[felts.settlements[rows]]
                return felts.hits[rows].max(axis=0, initial=0, where=is_meant)
            case "stake":
                cents = felts.stakes(leaf.bets[0])
            case "win":
                cents = self._total(settled.win)
            case "net" | "rack":
                cents = self.nets if leaf.name == "net" else self.nets + self._tables.bankroll - felts.money_on_table()
            case "shooter net":
                cents = self._counts[leaf.name]
            case count:
                return self._counts[count]
        return ARRAY_ARITHMETIC.within_limits(cents // DOLLAR)

    def _total(self, column: NDArray[Any]) -> NDArray[Any]:
        """Add up one property of the last roll's results, such as the amount won, for each simulated session."""
        return sum_per_session(column, self._felts.settlements)

    def make_bets_or_end_sessions(self, bankroll: Cents) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        before, going = self._felts.bets.copy(), self._playing.copy()
        untried, skipped = going, list[_Skipped]()
        for rule in self._tables.strategy.rules:
            untried = untried & going if rule.is_else else going.copy()
            fires = untried & evaluate(rule.condition, self.value_in_each_session, ARRAY_ARITHMETIC)
            untried = untried & ~fires
            if fires.any():
                self._tables.fired.add(rule.line)
                if rule.stops:  # the rule's other steps are not carried out
                    going &= ~fires
                else:
                    skipped += self._follow(rule, fires)
        stopped = np.flatnonzero(self._playing & ~going)
        broke = np.flatnonzero(going & (self.nets + bankroll < self._felts.money_on_table()))
        for runs in (stopped, broke):
            self._felts.bets[:, runs] = 0
            self._felts.bets[: len(before), runs] = before[:, runs]
        ended = self.end_sessions(stopped), self.end_sessions(broke)
        for each in skipped:
            times = np.bincount(each.refusals[self._playing[each.runs]])
            for number in np.flatnonzero(times).tolist():
                skip = RefusedBetStep(each.line, each.call.text, self._tables.caller.reasons[number])
                self._skipped[skip] += int(times[number])
        return ended

    def _follow(self, rule: StrategyRule, fires: NDArray[np.bool_]) -> list[_Skipped]:
        runs, skipped = np.flatnonzero(fires), []
        for step in rule.steps:
            if isinstance(step, Assignment):
                self._variables[step.at] = np.where(
                    fires, evaluate(step.term, self.value_in_each_session, ARRAY_ARITHMETIC), self._variables[step.at]
                )
            elif isinstance(step, BetStep):
                values = [self._variables[at].take(runs) for _, at in step.variables]
                refusals = self._tables.caller.make_bets(step, self._felts, runs, values)
                self._felts.reset_win_counts_of_removed_bets()
                skips = np.flatnonzero(refusals > NO_BET_REFUSAL)
                for value in values:  # a call for $0 is meant to do nothing, so it is not a refusal
                    skips = skips[value[skips] > 0]
                if skips.size:
                    skipped.append(_Skipped(rule.line, step, runs[skips], refusals[skips]))
        return skipped

    def refused_bet_counts(self) -> Counter[RefusedBetStep]:
        return self._skipped

    def end_sessions(self, runs: NDArray[np.intp]) -> NDArray[np.intp]:
        runs = runs[self._playing[runs]]
        self._playing[runs] = False
        self._felts.take_down_removable_bets(runs)
        return runs

    def roll(self, throws: NDArray[np.uint8]) -> None:
        felts, counts = self._felts, self._counts
        points, rolled, self._throws = self._known.points.take(felts.games), THROW_TOTALS[throws], throws
        felts.roll(throws)
        self._decided.clear()
        felts.take_down_removable_bets(np.flatnonzero(~self._playing & felts.bets.any(axis=0)))
        results: IntArray = self._total(self._known.settlements.columns.net)
        self.nets += results
        self.expected += float(self._total(self._known.settlements.columns.expected).sum())
        goes_on = (points == 0) | (rolled != 7)
        hit = "shooter hits" in self._names_read and self.value_in_each_session(GameCondition("won", bets=HIT_BETS))
        per_shooter = {"shooter rolls": 1, "points made": rolled == points, "shooter net": results, "shooter hits": hit}
        for name in per_shooter.keys() & self._names_read:
            counts[name] = (counts[name] + per_shooter[name]) * goes_on
        if "rolls since 7" in self._names_read:
            counts["rolls since 7"] = (counts["rolls since 7"] + 1) * (rolled != 7)
        counts["rolls"] += 1
        counts["shooters"] += ~goes_on

    def wagered(self) -> Cents:
        return int(self._total(self._known.settlements.columns.wagered).sum())

    def money_on_table(self) -> IntArray:
        return np.where(self._playing, self._felts.money_on_table(), 0)

    def has_bets(self) -> bool:
        return bool(self._felts.bets.any())
