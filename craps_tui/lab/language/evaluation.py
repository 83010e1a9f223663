"""The one evaluation of a term. Its operators work alike on one run's integers and on arrays of many runs'."""

import operator
from collections.abc import Callable
from typing import Any, NamedTuple

from craps_tui.lab.language.syntax import LARGEST, Fact, Operation, Term, Value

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
