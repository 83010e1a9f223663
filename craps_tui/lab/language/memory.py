"""What a strategy remembers between turns, and how much of that can make a difference to it."""

from collections.abc import Iterator
from typing import NamedTuple

from craps_tui.calls.clauses import Idiom, Stake
from craps_tui.lab.language.evaluation import COMPARISONS, evaluate
from craps_tui.lab.language.parsing import phrase_of
from craps_tui.lab.language.syntax import (
    COUNTS,
    LARGEST,
    Assignment,
    Call,
    Fact,
    Operation,
    Strategy,
    Term,
    Value,
    parts,
)
from craps_tui.rules.dice import Throw
from craps_tui.rules.events import Events, net_of
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import DOLLAR, Cents


class Memory(NamedTuple):
    variables: tuple[int, ...] = ()
    rolls: int = 0
    shooters: int = 1
    shooter_rolls: int = 0
    points_made: int = 0
    shooter_net: Cents = 0
    rolled: int = 0
    """The latest total."""

    def after(self, throw: Throw, events: Events) -> "Memory":
        ending = events[-1].kind if events else ""
        if ending == "seven-out":
            return Memory(self.variables, self.rolls + 1, self.shooters + 1, rolled=throw.total)
        hand = self.shooter_rolls + 1, self.points_made + (ending == "point-made"), self.shooter_net + net_of(events)
        return Memory(self.variables, self.rolls + 1, self.shooters, *hand, throw.total)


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


class Forgetting:
    """A count that only rises, and is only compared with constants, is the same to a strategy once past them all."""

    def __init__(self, strategy: Strategy, house: HouseRules) -> None:
        self._strategy, self._constants = strategy, _Constants(house)
        self._counts = [self._ceiling(Value(name)) for name in COUNTS]
        self._variables = [self._ceiling(Value("variable", at)) for at in range(len(strategy.variables))]
        self._reads_net = any(Value("shooter net") in parts(term) for term in self._terms())

    def __call__(self, memory: Memory) -> Memory:
        def capped(counts: tuple[int, ...], ceilings: list[int | None]) -> tuple[int, ...]:
            return tuple(n if top is None else min(n, top) for n, top in zip(counts, ceilings, strict=True))

        rolls, shooters, of_hand, points = capped(memory[1:5], self._counts)
        return Memory(
            capped(memory.variables, self._variables),
            rolls,
            shooters,
            of_hand,
            points,
            memory.shooter_net * self._reads_net,
        )

    def _terms(self) -> Iterator[Term]:
        yield from (rule.condition for rule in self._strategy.rules)
        yield from (step.term for step in self._strategy.steps if isinstance(step, Assignment))

    def _ceiling(self, count: Value) -> int | None:
        """None if every value of it may matter."""
        bounds = [0]
        for step in self._strategy.steps:
            if isinstance(step, Call) and count.name == "variable" and count.at in dict(step.variables).values():
                return None
            if isinstance(step, Assignment) and count in parts(step.term) and not self._only_raises(step, count):
                return None
        for part in (part for rule in self._strategy.rules for part in parts(rule.condition)):
            if isinstance(part, Operation) and count in (part.left, part.right):
                bound = self._constants.value_of(part.right if part.left == count else part.left)
                if bound is None or part.sign not in COMPARISONS:
                    return None
                bounds.append(bound + 1)
        return max(bounds)

    def _only_raises(self, step: Assignment, count: Value) -> bool:
        term = step.term
        adds_to_itself = isinstance(term, Operation) and (term.sign, term.left) == ("+", Value("variable", step.at))
        rise = self._constants.value_of(term.right) if isinstance(term, Operation) else None
        return adds_to_itself and count == Value("variable", step.at) and rise is not None and rise >= 0


class _Constants:
    def __init__(self, house: HouseRules) -> None:
        self._minimum = house.minimum // DOLLAR

    def value_of(self, term: Term) -> int | None:
        varies = any(isinstance(part, Value | Fact) and part != Value("min") for part in parts(term))
        return None if varies else int(evaluate(term, self))

    def read(self, leaf: Value | Fact) -> int:
        return self._minimum

    def held_within_limits(self, number: int) -> int:
        return within_limits(number)


def within_limits(number: int) -> int:
    return max(-LARGEST, min(number, LARGEST))
