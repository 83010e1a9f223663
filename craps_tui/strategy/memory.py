"""What a strategy remembers between turns, and which parts of that can affect its bets."""

from collections.abc import Container, Sequence
from math import lcm
from typing import Any, NamedTuple

from craps_tui.calls.phrases import BetAmountClause, RelativeNumber, RemakeLostBets
from craps_tui.rules.catalog import SPOTS, BetId
from craps_tui.rules.dice import Throw
from craps_tui.rules.events import Events, net_profit_of
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import DOLLAR, Cents
from craps_tui.rules.table import Table
from craps_tui.strategy.parsing import parse_strategy_call
from craps_tui.strategy.syntax import (
    COMPARISONS,
    COUNTER_NAMES,
    HIT_BETS,
    LARGEST_VALUE,
    Assignment,
    BetStep,
    Expression,
    GameCondition,
    NamedValue,
    Operation,
    Strategy,
    evaluate,
    subexpressions,
)

_HIT_VALUES = ("hits", "hits of it")
_HIT_BETS = frozenset(HIT_BETS)


class StrategyMemory(NamedTuple):
    """A strategy's variables and counters. The last three fields are None unless the strategy uses them."""

    variables: tuple[int, ...] = ()
    rolls: int = 0
    shooters: int = 1
    shooter_rolls: int = 0
    points_made: int = 0
    shooter_net: Cents = 0
    shooter_hits: int = 0
    rolls_since_7: int = 0
    rolled: int = 0
    """The latest total."""
    faces: tuple[int, ...] | None = None
    last_number: int | None = None
    hits: tuple[tuple[BetId, int], ...] | None = None
    """The number of wins of each bet that is still up."""

    @classmethod
    def empty_for(cls, strategy: Strategy) -> "StrategyMemory":
        """Return an empty memory that tracks only what this strategy uses."""
        leaves = strategy.values_and_conditions
        reads_last_number = any(isinstance(step, BetStep) and step.reads_last_number for step in strategy.steps) or any(
            leaf.on is RelativeNumber.LAST or leaf.name == RelativeNumber.LAST.value for leaf in leaves
        )
        return cls(
            faces=() if any(isinstance(leaf, GameCondition) and leaf.faces for leaf in leaves) else None,
            last_number=0 if reads_last_number else None,
            hits=() if any(leaf.name in _HIT_VALUES for leaf in leaves) else None,
        )

    def after(self, throw: Throw, events: Events, table: Table) -> "StrategyMemory":
        """Return the memory after a roll. `table` is the table after that roll."""
        ending = events[-1].kind if events else ""
        is_out = ending == "seven-out"
        return StrategyMemory(
            variables=self.variables,
            rolls=self.rolls + 1,
            shooters=self.shooters + 1 if is_out else self.shooters,
            shooter_rolls=0 if is_out else self.shooter_rolls + 1,
            points_made=0 if is_out else self.points_made + (ending == "point-made"),
            shooter_net=0 if is_out else self.shooter_net + net_profit_of(events),
            shooter_hits=0
            if is_out
            else self.shooter_hits + any(e.kind == "won" and e.bet in _HIT_BETS for e in events),
            rolls_since_7=0 if throw.total == 7 else self.rolls_since_7 + 1,
            rolled=throw.total,
            faces=None if self.faces is None else throw.faces,
            last_number=throw.total
            if self.last_number is not None and throw.total in table.rules.numbers
            else self.last_number,
            hits=None if self.hits is None else self._hits_after(events, table),
        )

    def after_joining_mid_game(self, rolls: Sequence[tuple[Throw, Events]], table: Table) -> "StrategyMemory":
        """Return the memory for a strategy that starts in the middle of a game.

        Facts about the dice, such as the rolls since a 7, are taken from `rolls`. Other counts start from now.
        """
        seen = self
        for throw, events in rolls:
            seen = seen._replace(hits=self.hits).after(throw, events, table)
        known = ("shooter_hits", "rolls_since_7", "rolled", "faces", "last_number", "hits")
        return self._replace(**{field: getattr(seen, field) for field in known})

    def with_win_counts_only_for(self, bets: Container[BetId]) -> "StrategyMemory":
        """Return a copy that keeps the win counts for `bets`, and forgets those of every other bet."""
        return self._replace(hits=tuple((bet, n) for bet, n in self.hits if bet in bets)) if self.hits else self

    def _hits_after(self, events: Events, table: Table) -> tuple[tuple[BetId, int], ...]:
        hits = dict(self.hits or ())
        for event in events:
            if event.kind == "won" and event.stays:
                hits[event.bet] = hits.get(event.bet, 0) + 1
        return tuple(sorted((bet, count) for bet, count in hits.items() if table.stake(bet)))


def roll_history_fields_needed(strategy: Strategy, house: HouseRules) -> set[str]:
    """Return which RecentRolls fields a strategy needs. For example, one that says "rebet" needs "losses"."""
    calls = (step for step in strategy.steps if isinstance(step, BetStep))
    clauses = [
        clause for call in calls for clause in parse_strategy_call(call, (1,) * len(call.variables), house).clauses
    ]
    restores = any(isinstance(clause, BetAmountClause) and clause.manner == "restore" for clause in clauses)
    needs = {
        "losses": RemakeLostBets.REBET in clauses or restores,
        "seven_out": RemakeLostBets.SAME_LAYOUT in clauses,
        "lost_stakes": restores,
    }
    return {field for field, is_needed in needs.items() if is_needed}


class _CountLimit(NamedTuple):
    """A rule for shrinking a counter without changing a strategy's bets.

    Values below `ceiling` are kept. Larger values wrap around, repeating every `period`.
    """

    ceiling: int = 0
    period: int = 1

    def reduce(self, count: int) -> int:
        return count if count < self.ceiling else self.ceiling + (count - self.ceiling) % self.period

    def joined(self, other: "_CountLimit") -> "_CountLimit":
        return _CountLimit(max(self.ceiling, other.ceiling), lcm(self.period, other.period))


_NO_LIMIT = _CountLimit(LARGEST_VALUE)


class MemoryTrimmer:
    """A callable that drops the parts of a strategy's memory that can't affect its bets.

    That leaves the lab fewer states to solve. For example, if a strategy only tests `hits >= 2`, every count above 3 is
    stored as 3. If it only tests `hits % 2`, every count is stored as 0 or 1.
    """

    def __init__(self, strategy: Strategy, house: HouseRules) -> None:
        self._strategy, self._minimum, leaves = strategy, house.minimum // DOLLAR, strategy.values_and_conditions
        self._counts = {name.replace(" ", "_"): self._limit(NamedValue(name)) for name in COUNTER_NAMES}
        self._variables = [self._limit(NamedValue("variable", at)) for at in range(len(strategy.variables))]
        self._reads_net = NamedValue("shooter net") in leaves
        self._hits: dict[BetId, _CountLimit] = {}
        for leaf in (leaf for leaf in set(leaves) if isinstance(leaf, NamedValue) and leaf.name in _HIT_VALUES):
            limit = self._limit(leaf)
            if limit.period > 1 and _can_win_together(leaf.bets):  # the larger count need not have the larger remainder
                limit = _NO_LIMIT
            self._hits |= {bet: limit.joined(self._hits.get(bet, _CountLimit(1))) for bet in leaf.bets}

    def __call__(self, memory: StrategyMemory) -> StrategyMemory:
        counts: dict[str, Any] = {field: limit.reduce(getattr(memory, field)) for field, limit in self._counts.items()}
        return StrategyMemory(
            variables=tuple(map(_CountLimit.reduce, self._variables, memory.variables)),
            shooter_net=memory.shooter_net if self._reads_net else 0,
            faces=None if memory.faces is None else (),
            last_number=memory.last_number,
            hits=memory.hits and tuple((bet, self._hits[bet].reduce(n)) for bet, n in memory.hits if bet in self._hits),
            **counts,
        )

    def _limit(self, count: NamedValue) -> _CountLimit:
        """Return how far a counter or a variable can be shrunk without changing the strategy's bets."""
        terms, limit = [rule.condition for rule in self._strategy.rules], _CountLimit()
        for step in self._strategy.steps:
            if isinstance(step, BetStep) and count.name == "variable" and count.at in dict(step.variables).values():
                return _NO_LIMIT
            if isinstance(step, Assignment) and not self._only_raises(step, count):
                terms.append(step.term)
        if count in terms:
            return _NO_LIMIT
        for part in (part for term in terms for part in subexpressions(term)):
            if isinstance(part, Operation) and count in (part.left, part.right):
                other = self._constant(part.right if part.left == count else part.left)
                if other is not None and part.sign in COMPARISONS:
                    limit = limit.joined(_CountLimit(other + 1))
                elif other is not None and part.sign == "%" and part.left == count:
                    limit = limit.joined(_CountLimit(period=abs(other) or 1))
                else:
                    return _NO_LIMIT
        return limit

    def _only_raises(self, step: Assignment, count: NamedValue) -> bool:
        term = step.term
        adds_to_itself = isinstance(term, Operation) and (term.sign, term.left) == (
            "+",
            NamedValue("variable", step.at),
        )
        rise = self._constant(term.right) if isinstance(term, Operation) else None
        return adds_to_itself and count == NamedValue("variable", step.at) and rise is not None and rise >= 0

    def _constant(self, term: Expression) -> int | None:
        varies = any(
            isinstance(part, NamedValue | GameCondition) and part != NamedValue("min") for part in subexpressions(term)
        )
        return None if varies else int(evaluate(term, lambda leaf: self._minimum))


def _can_win_together(bets: Sequence[BetId]) -> bool:
    return len(bets) > 1 and {SPOTS[bet].family for bet in bets} not in ({"place"}, {"buy"}, {"hard"})
