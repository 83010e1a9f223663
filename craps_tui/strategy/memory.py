"""What a strategy remembers between turns, and how much of that can make a difference to it."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from craps_tui.calls.phrases import Idiom, Relative, Stake
from craps_tui.rules.catalog import BetId
from craps_tui.rules.dice import Throw
from craps_tui.rules.events import Events, net_of
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import DOLLAR, Cents
from craps_tui.rules.table import Table
from craps_tui.strategy.parsing import phrase_of
from craps_tui.strategy.syntax import (
    COMPARISONS,
    COUNTS,
    LARGEST,
    Assignment,
    Call,
    Fact,
    Operation,
    Strategy,
    Term,
    Value,
    evaluate,
    parts,
)

HITS = ("hits", "hits of it")


class Memory(NamedTuple):
    """A strategy's variables and counts. The last three fields are None unless it reads them."""

    variables: tuple[int, ...] = ()
    rolls: int = 0
    shooters: int = 1
    shooter_rolls: int = 0
    points_made: int = 0
    shooter_net: Cents = 0
    rolled: int = 0
    """The latest total."""
    faces: tuple[int, ...] | None = None
    last_number: int | None = None
    hits: tuple[tuple[BetId, int], ...] | None = None
    """For each bet that is up and has won, how many times."""

    @classmethod
    def blank(cls, strategy: Strategy) -> "Memory":
        leaves = strategy.leaves
        reads_last_number = any(isinstance(step, Call) and step.reads_last_number for step in strategy.steps) or any(
            leaf.on is Relative.LAST or leaf.name == Relative.LAST.value for leaf in leaves
        )
        return cls(
            faces=() if any(isinstance(leaf, Fact) and leaf.faces for leaf in leaves) else None,
            last_number=0 if reads_last_number else None,
            hits=() if any(leaf.name in HITS for leaf in leaves) else None,
        )

    def after(self, throw: Throw, events: Events, table: Table) -> "Memory":
        """`table` is as the roll has left it."""
        ending = events[-1].kind if events else ""
        is_out = ending == "seven-out"
        return Memory(
            variables=self.variables,
            rolls=self.rolls + 1,
            shooters=self.shooters + 1 if is_out else self.shooters,
            shooter_rolls=0 if is_out else self.shooter_rolls + 1,
            points_made=0 if is_out else self.points_made + (ending == "point-made"),
            shooter_net=0 if is_out else self.shooter_net + net_of(events),
            rolled=throw.total,
            faces=None if self.faces is None else throw.faces,
            last_number=throw.total
            if self.last_number is not None and throw.total in table.rules.numbers
            else self.last_number,
            hits=None if self.hits is None else self._hits_after(events, table),
        )

    def joining(self, throws: Sequence[Throw], events: Events, table: Table) -> "Memory":
        """For a game that is under way: it sees its throws, and the latest one's events, but counts from now."""
        seen = self
        for at, throw in enumerate(throws, 1):
            seen = seen.after(throw, events if at == len(throws) else (), table)
        return self._replace(rolled=seen.rolled, faces=seen.faces, last_number=seen.last_number, hits=seen.hits)

    def with_hits_of(self, bets: Container[BetId]) -> "Memory":
        return self._replace(hits=tuple((bet, n) for bet, n in self.hits if bet in bets)) if self.hits else self

    def _hits_after(self, events: Events, table: Table) -> tuple[tuple[BetId, int], ...]:
        hits = dict(self.hits or ())
        for event in events:
            if event.kind == "won" and event.stays:
                hits[event.bet] = hits.get(event.bet, 0) + 1
        return tuple(sorted((bet, count) for bet, count in hits.items() if table.stake(bet)))


def recalled(strategy: Strategy, house: HouseRules) -> set[str]:
    """The fields of Recent, beyond the latest roll, that its calls look back to."""
    calls = (step for step in strategy.steps if isinstance(step, Call))
    clauses = [clause for call in calls for clause in phrase_of(call, (1,) * len(call.variables), house).clauses]
    restores = any(isinstance(clause, Stake) and clause.manner == "restore" for clause in clauses)
    needs = {
        "losses": Idiom.REBET in clauses or restores,
        "seven_out": Idiom.SAME_LAYOUT in clauses,
        "lost_stakes": restores,
    }
    return {field for field, is_needed in needs.items() if is_needed}


class MemoryTrimmer:
    """Cuts a memory down to what can still make a difference to a strategy.

    A count that only rises, and is only compared with constants, is the same to it once past them all.
    """

    def __init__(self, strategy: Strategy, house: HouseRules) -> None:
        self._strategy, self._minimum, leaves = strategy, house.minimum // DOLLAR, strategy.leaves
        self._counts = {name: self._ceiling(Value(name)) for name in COUNTS}
        self._variables = [self._ceiling(Value("variable", at)) for at in range(len(strategy.variables))]
        self._reads_net = Value("shooter net") in leaves
        self._hits: dict[BetId, int] = {}
        for leaf in (leaf for leaf in set(leaves) if isinstance(leaf, Value) and leaf.name in HITS):
            ceiling = self._ceiling(leaf)
            self._hits |= {bet: max(ceiling, self._hits.get(bet, 0)) for bet in leaf.bets}

    def __call__(self, memory: Memory) -> Memory:
        return Memory(
            variables=tuple(map(min, memory.variables, self._variables)),
            rolls=min(memory.rolls, self._counts["rolls"]),
            shooters=min(memory.shooters, self._counts["shooters"]),
            shooter_rolls=min(memory.shooter_rolls, self._counts["shooter rolls"]),
            points_made=min(memory.points_made, self._counts["points made"]),
            shooter_net=memory.shooter_net if self._reads_net else 0,
            faces=None if memory.faces is None else (),
            last_number=memory.last_number,
            hits=memory.hits and tuple((bet, min(n, top)) for bet, n in memory.hits if (top := self._hits.get(bet))),
        )

    def _ceiling(self, count: Value) -> int:
        """The value past which all are alike: LARGEST, if every one may matter."""
        bounds = [0]
        for step in self._strategy.steps:
            if isinstance(step, Call) and count.name == "variable" and count.at in dict(step.variables).values():
                return LARGEST
            if isinstance(step, Assignment) and count in parts(step.term) and not self._only_raises(step, count):
                return LARGEST
        for part in (part for rule in self._strategy.rules for part in parts(rule.condition)):
            if isinstance(part, Operation) and count in (part.left, part.right):
                bound = self._constant(part.right if part.left == count else part.left)
                if bound is None or part.sign not in COMPARISONS:
                    return LARGEST
                bounds.append(bound + 1)
        return max(bounds)

    def _only_raises(self, step: Assignment, count: Value) -> bool:
        term = step.term
        adds_to_itself = isinstance(term, Operation) and (term.sign, term.left) == ("+", Value("variable", step.at))
        rise = self._constant(term.right) if isinstance(term, Operation) else None
        return adds_to_itself and count == Value("variable", step.at) and rise is not None and rise >= 0

    def _constant(self, term: Term) -> int | None:
        varies = any(isinstance(part, Value | Fact) and part != Value("min") for part in parts(term))
        return None if varies else int(evaluate(term, lambda leaf: self._minimum))
