"""The one evaluation of a term. Its operators work alike on one run's integers and on arrays of many runs'."""

import operator
from collections.abc import Callable
from typing import Any, Protocol

from craps_tui.lab.language.syntax import Fact, Operation, Term, Value

COMPARISONS = {
    "<=": operator.le, ">=": operator.ge, "!=": operator.ne, "<": operator.lt, ">": operator.gt, "=": operator.eq,
}  # fmt: skip
_ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda left, right: left // (right + (right == 0)) * (right != 0),
}
_LOGIC = COMPARISONS | {"and": operator.and_, "or": operator.or_}


class Sight(Protocol):
    """What a strategy can see."""

    def read(self, leaf: Value | Fact) -> Any: ...

    def held_within_limits(self, number: Any) -> Any: ...


def evaluate(term: Term, sight: Sight) -> Any:
    if isinstance(term, Operation):
        left, right = evaluate(term.left, sight), evaluate(term.right, sight)
        if term.sign in _LOGIC:
            return _LOGIC[term.sign](left, right)
        return sight.held_within_limits(_ARITHMETIC[term.sign](left, right))
    return term if isinstance(term, int) else sight.read(term)
