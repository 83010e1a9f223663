"""The syntax tree of a strategy, and the evaluation of its expressions."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, TypeVar

from craps_tui.calls.phrases import Amount, Relative
from craps_tui.rules.catalog import SPOTS, BetId

LARGEST = 1_000_000_000
COUNTS = ("rolls", "shooters", "shooter rolls", "points made")
VALUES = ("min", "net", "rack", "win", *COUNTS, "shooter net")
BOX_VALUES = (Relative.POINT.value, Relative.LAST.value)


@dataclass(frozen=True)
class Value:
    """A number that a strategy can read.

    It is one of VALUES or BOX_VALUES; a `variable`; a bet's `stake` or `hits`; a `count` of bets; an `amount` as it is
    for one bet; or `hits of it`, which are those of whichever of its bets has just won.
    """

    name: str
    at: int = 0
    """Which variable."""
    bets: tuple[BetId, ...] = ()
    amount: Amount | None = None
    on: Relative | None = None
    """With this, only the one of its bets that is on that number counts."""


@dataclass(frozen=True)
class Fact:
    """Something about the game or the latest roll."""

    name: Literal["point", "new shooter", "rolled", "won", "lost"]
    numbers: frozenset[int] = frozenset()
    """For `point`, 0 is the come-out."""
    bets: tuple[BetId, ...] = ()
    faces: frozenset[tuple[int, int]] = frozenset()
    """For `rolled`, the throws that count besides those totals, each with its lower face first."""
    on: Relative | None = None


@dataclass(frozen=True)
class Operation:
    """Arithmetic, a comparison, `and` or `or`. `not A` is `A = False`."""

    sign: str
    left: "Term"
    right: "Term"


Term = int | Value | Fact | Operation
Leaf = TypeVar("Leaf", bound=Value | Fact)


class Call(NamedTuple):
    text: str
    variables: tuple[tuple[str, int], ...] = ()
    """Each `$NAME` in it, and which variable that is."""
    subjects: tuple[Fact, ...] = ()
    """The wins and losses that its rule tests, which say what `it` is."""
    reads_last_number: bool = False


class Assignment(NamedTuple):
    text: str
    at: int
    term: Term


class Stop(NamedTuple):
    text: str = "stop"


Step = Call | Assignment | Stop


class Rule(NamedTuple):
    line: int
    text: str
    is_else: bool
    condition: Term
    steps: tuple[Step, ...]

    @property
    def stops(self) -> bool:
        return any(isinstance(step, Stop) for step in self.steps)


class Strategy(NamedTuple):
    name: str
    description: str
    text: str
    variables: tuple[tuple[str, Term], ...]
    """Each one's name, and its value at the start of a run."""
    rules: tuple[Rule, ...]

    @property
    def steps(self) -> Iterator[Step]:
        return (step for rule in self.rules for step in rule.steps)

    @property
    def terms(self) -> Iterator[Term]:
        """All that it evaluates."""
        yield from (term for _, term in self.variables)
        yield from (rule.condition for rule in self.rules)
        yield from (step.term for step in self.steps if isinstance(step, Assignment))

    @property
    def leaves(self) -> list[Value | Fact]:
        return [part for term in self.terms for part in parts(term) if isinstance(part, Value | Fact)]


def parts(term: Term) -> Iterator[Term]:
    """The term and all that is in it."""
    yield term
    if isinstance(term, Operation):
        yield from parts(term.left)
        yield from parts(term.right)


def reads(term: Term, *names: str) -> bool:
    return any(isinstance(part, Value | Fact) and part.name in names for part in parts(term))


def subjects_of(condition: Term) -> tuple[Fact, ...]:
    """The `won` and `lost` in a condition, but for any under a `not`."""
    if isinstance(condition, Operation) and condition.sign in ("and", "or"):
        return subjects_of(condition.left) + subjects_of(condition.right)
    return (condition,) if isinstance(condition, Fact) and condition.name in ("won", "lost") else ()


def on_number(leaf: Leaf, number: int) -> Leaf:
    """The same with only its bet on this number, if it has one."""
    return replace(leaf, bets=tuple(bet for bet in leaf.bets if SPOTS[bet].number == number), on=None)


COMPARISONS = {
    "<=": operator.le, ">=": operator.ge, "!=": operator.ne, "<": operator.lt, ">": operator.gt, "=": operator.eq,
}  # fmt: skip
_SUMS = {"+": operator.add, "-": operator.sub, "*": operator.mul}
_LOGIC = COMPARISONS | {"and": operator.and_, "or": operator.or_}


class Arithmetic(NamedTuple):
    """The two operations that differ between integers and arrays."""

    divided: Callable[[Any, Any], Any]
    """Rounded down, and 0 for a division by zero."""
    within_limits: Callable[[Any], Any]


def within_limits(number: int) -> int:
    return max(-LARGEST, min(number, LARGEST))


_ON_INTEGERS = Arithmetic(lambda left, right: left // right if right else 0, within_limits)


def evaluate(term: Term, read: Callable[[Value | Fact], Any], arithmetic: Arithmetic = _ON_INTEGERS) -> Any:
    if isinstance(term, Operation):
        left, right = evaluate(term.left, read, arithmetic), evaluate(term.right, read, arithmetic)
        if term.sign in _LOGIC:
            return _LOGIC[term.sign](left, right)
        return (
            arithmetic.divided(left, right)
            if term.sign == "/"
            else arithmetic.within_limits(_SUMS[term.sign](left, right))
        )
    return term if isinstance(term, int) else read(term)
