"""The syntax tree of a strategy, and the evaluation of its expressions."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, TypeVar

from craps_tui.calls.phrases import RelativeNumber, SpokenAmount
from craps_tui.rules.catalog import SPOTS, BetId
from craps_tui.rules.prose import printable

LARGEST_VALUE = 1_000_000_000
COUNTER_NAMES = ("rolls", "shooters", "shooter rolls", "points made", "shooter hits", "rolls since 7")
HIT_BETS = tuple(bet for bet, spot in SPOTS.items() if spot.family in ("place", "buy"))
"""The bets whose wins count as a shooter's hits."""
VALUE_NAMES = ("min", "net", "rack", "win", *COUNTER_NAMES, "shooter net")
TOURNAMENT_VALUE_NAMES = ("rolls left", "lead")
"""Values that only a tournament has. A strategy's own variable named `lead` is used instead."""
BOX_NUMBER_NAMES = (RelativeNumber.POINT.value, RelativeNumber.LAST.value)


@dataclass(frozen=True)
class NamedValue:
    """A number that a strategy can read, such as `net` or the amount on a bet.

    `name` is in VALUE_NAMES, TOURNAMENT_VALUE_NAMES or BOX_NUMBER_NAMES, or is one of these:
    - `variable`: the variable with the index `at`.
    - `stake`, `hits` or `count`: the amount, wins or number of `bets`.
    - `amount`: an amount such as "2 units", sized for one bet.
    - `hits of it`: the wins of whichever of `bets` just won.
    """

    name: str
    at: int = 0
    """The variable's index."""
    bets: tuple[BetId, ...] = ()
    amount: SpokenAmount | None = None
    on: RelativeNumber | None = None
    """If set, as in "place the point", only the bet in `bets` that is on that number is used."""


@dataclass(frozen=True)
class GameCondition:
    """A test of the game or the latest roll that is true or false, such as `come-out` or `won field`."""

    name: Literal["point", "new shooter", "rolled", "won", "lost"]
    numbers: frozenset[int] = frozenset()
    """The points or totals that make it true. For `point`, 0 means the come-out."""
    bets: tuple[BetId, ...] = ()
    faces: frozenset[tuple[int, int]] = frozenset()
    """For `rolled`, other throws that make it true, each with its lower face first."""
    on: RelativeNumber | None = None


@dataclass(frozen=True)
class Operation:
    """An operator with two operands: arithmetic, a comparison, `and` or `or`. `not A` is stored as `A = False`."""

    sign: str
    left: "Expression"
    right: "Expression"


Expression = int | NamedValue | GameCondition | Operation
_Leaf = TypeVar("_Leaf", bound=NamedValue | GameCondition)


class BetStep(NamedTuple):
    """A step of a strategy's rule that makes or changes bets, such as "pass to min"."""

    text: str
    variables: tuple[tuple[str, int], ...] = ()
    """The name and the index of each `$NAME` variable in the call."""
    subjects: tuple[GameCondition, ...] = ()
    """The `won` and `lost` tests in the rule's condition. In "won place: press it", they say which bet "it" is."""
    reads_last_number: bool = False


class Assignment(NamedTuple):
    """A step in a strategy's rule that assigns a value to a variable. `at` is the variable's index."""

    text: str
    at: int
    term: Expression


class StopStep(NamedTuple):
    """A step of a rule that ends the session."""

    text: str = "stop"


RuleStep = BetStep | Assignment | StopStep


class StrategyRule(NamedTuple):
    """One line of a strategy: a condition, and the steps to take when it is true."""

    line: int
    text: str
    is_else: bool
    condition: Expression
    steps: tuple[RuleStep, ...]
    comment: str = ""
    """The comment at the end of the rule's line."""

    @property
    def title(self) -> str:
        """What to call the rule on screen: its comment, or else its condition."""
        return printable(self.comment or self.text.partition(":")[0].strip())

    @property
    def stops(self) -> bool:
        return any(isinstance(step, StopStep) for step in self.steps)


class Strategy(NamedTuple):
    """A parsed strategy, with the text that it came from."""

    name: str
    description: str
    text: str
    variables: tuple[tuple[str, Expression], ...]
    """Each variable's name, and its value at the start of a session."""
    rules: tuple[StrategyRule, ...]

    @property
    def steps(self) -> Iterator[RuleStep]:
        return (step for rule in self.rules for step in rule.steps)

    @property
    def expressions(self) -> Iterator[Expression]:
        """Every expression in the strategy."""
        yield from (term for _, term in self.variables)
        yield from (rule.condition for rule in self.rules)
        yield from (step.term for step in self.steps if isinstance(step, Assignment))

    @property
    def values_and_conditions(self) -> list[NamedValue | GameCondition]:
        """Every value and condition that the strategy reads."""
        return [
            part
            for term in self.expressions
            for part in subexpressions(term)
            if isinstance(part, NamedValue | GameCondition)
        ]

    @property
    def needs_tournament(self) -> bool:
        """Whether the strategy reads a value that only a tournament has."""
        return any(leaf.name in TOURNAMENT_VALUE_NAMES for leaf in self.values_and_conditions)


def subexpressions(term: Expression) -> Iterator[Expression]:
    """Yield an expression and every expression inside it."""
    yield term
    if isinstance(term, Operation):
        yield from subexpressions(term.left)
        yield from subexpressions(term.right)


def uses_any_name(term: Expression, *names: str) -> bool:
    """Return whether an expression reads any of these names."""
    return any(isinstance(part, NamedValue | GameCondition) and part.name in names for part in subexpressions(term))


def won_and_lost_conditions(condition: Expression) -> tuple[GameCondition, ...]:
    """Return the tests such as `won field` or `lost pass` that a condition contains, except any that are negated."""
    if isinstance(condition, Operation) and condition.sign in ("and", "or"):
        return won_and_lost_conditions(condition.left) + won_and_lost_conditions(condition.right)
    return (condition,) if isinstance(condition, GameCondition) and condition.name in ("won", "lost") else ()


def restrict_to_bet_on_number(leaf: _Leaf, number: int) -> _Leaf:
    """Return a copy of `leaf` that keeps only the bets on `number`.

    This turns "place the point" into `place-6` when the point is 6.
    """
    return replace(leaf, bets=tuple(bet for bet in leaf.bets if SPOTS[bet].number == number), on=None)


COMPARISONS = {
    "<=": operator.le, ">=": operator.ge, "!=": operator.ne, "<": operator.lt, ">": operator.gt, "=": operator.eq,
}  # fmt: skip
_SUMS = {"+": operator.add, "-": operator.sub, "*": operator.mul}
_LOGIC = COMPARISONS | {"and": operator.and_, "or": operator.or_}


class ArithmeticFunctions(NamedTuple):
    """The division and clamping functions that `evaluate` uses, which differ for integers and NumPy arrays."""

    divided: Callable[[Any, Any], Any]
    """Division that rounds down, and gives 0 for a division by zero."""
    within_limits: Callable[[Any], Any]


def clamp_value(number: int) -> int:
    """Return the number, limited to plus or minus LARGEST_VALUE."""
    return max(-LARGEST_VALUE, min(number, LARGEST_VALUE))


_ON_INTEGERS = ArithmeticFunctions(lambda left, right: left // right if right else 0, clamp_value)


def evaluate(
    term: Expression, read: Callable[[NamedValue | GameCondition], Any], arithmetic: ArithmeticFunctions = _ON_INTEGERS
) -> Any:
    """Return the value of an expression. `read` gives the value of each name in it."""
    if isinstance(term, Operation):
        left, right = evaluate(term.left, read, arithmetic), evaluate(term.right, read, arithmetic)
        if term.sign in _LOGIC:
            return _LOGIC[term.sign](left, right)
        if term.sign in _SUMS:
            return arithmetic.within_limits(_SUMS[term.sign](left, right))
        quotient = arithmetic.divided(left, right)
        return quotient if term.sign == "/" else (left - quotient * right) * (right != 0)
    return term if isinstance(term, int) else read(term)
