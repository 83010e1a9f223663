"""A strategy as it was written. It is frozen, so playing it changes nothing in it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from craps_tui.calls.targets import Amount
from craps_tui.rules.catalogue import BetId

LARGEST = 1_000_000_000
COUNTS = ("rolls", "shooters", "shooter rolls", "points made")
VALUES = ("min", "net", "rack", "win", *COUNTS, "shooter net")


@dataclass(frozen=True)
class Value:
    """One of VALUES; a `variable`; a bet's `stake`; a `count` of bets; or an `amount` as it is for one bet."""

    name: str
    at: int = 0
    """Which variable."""
    bets: tuple[BetId, ...] = ()
    amount: Amount | None = None


@dataclass(frozen=True)
class Fact:
    """Something about the game or the latest roll."""

    name: Literal["point", "new shooter", "rolled", "won", "lost"]
    numbers: frozenset[int] = frozenset()
    """For `point`, 0 is the come-out."""
    bets: tuple[BetId, ...] = ()


@dataclass(frozen=True)
class Operation:
    """Arithmetic, a comparison, `and` or `or`. `not A` is `A = False`."""

    sign: str
    left: "Term"
    right: "Term"


Term = int | Value | Fact | Operation


class Call(NamedTuple):
    text: str
    variables: tuple[tuple[str, int], ...] = ()
    """Each `$NAME` in it, and which variable that is."""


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


def parts(term: Term) -> Iterator[Term]:
    """The term and all that is in it."""
    yield term
    if isinstance(term, Operation):
        yield from parts(term.left)
        yield from parts(term.right)


def reads(term: Term, *names: str) -> bool:
    return any(isinstance(part, Value | Fact) and part.name in names for part in parts(term))
