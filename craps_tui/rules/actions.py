"""Everything a player can do to a table. Each action prints as its canonical call."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from craps_tui.rules.catalogue import BetId
from craps_tui.rules.dice import Throw
from craps_tui.rules.money import DOLLAR, Cents

Verb = Literal["down", "off", "working", "normal"]


@dataclass(frozen=True, slots=True)
class Wager:
    """Add an amount to a bet, or with `to` make that its total."""

    bet: BetId
    amount: Cents
    to: bool = False

    def __str__(self) -> str:
        return f"{self.bet} {'to ' if self.to else ''}${self.amount // DOLLAR}"


@dataclass(frozen=True, slots=True)
class Order:
    """Take bets down, or say when they work."""

    verb: Verb
    bets: tuple[BetId, ...]

    def __str__(self) -> str:
        return " ".join((self.verb, *self.bets))


Change = Wager | Order


@dataclass(frozen=True, slots=True)
class Together:
    """Several changes as one call: all or nothing."""

    changes: tuple[Change, ...]

    def __str__(self) -> str:
        return " + ".join(map(str, self.changes))


@dataclass(frozen=True, slots=True)
class Roll:
    throw: Throw

    def __str__(self) -> str:
        return f"roll {self.throw.first} {self.throw.second}"


@dataclass(frozen=True, slots=True)
class Rebuy:
    amount: Cents

    def __str__(self) -> str:
        return f"rebuy ${self.amount // DOLLAR}"


Action = Change | Together | Roll | Rebuy


def together(changes: Sequence[Change]) -> Change | Together:
    return changes[0] if len(changes) == 1 else Together(tuple(changes))
