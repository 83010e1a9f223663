"""Everything a player can do to a table. Each action prints as its canonical call."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from craps_tui.rules.catalog import BetId
from craps_tui.rules.dice import Throw
from craps_tui.rules.money import DOLLAR, Cents

Verb = Literal["down", "off", "off-come-out", "working", "normal"]


class Wager(NamedTuple):
    """An amount to add to a bet, or with `to` the total that it is to have."""

    bet: BetId
    amount: Cents
    to: bool = False

    def __str__(self) -> str:
        return f"{self.bet} {'to ' if self.to else ''}${self.amount // DOLLAR}"


class Order(NamedTuple):
    """An order to take bets down, or that says when they work."""

    verb: Verb
    bets: tuple[BetId, ...]

    def __str__(self) -> str:
        return " ".join((self.verb, *self.bets))


Change = Wager | Order


class Together(NamedTuple):
    """Several changes as one call: all or nothing."""

    changes: tuple[Change, ...]

    def __str__(self) -> str:
        return " + ".join(map(str, self.changes))


class Roll(NamedTuple):
    throw: Throw

    def __str__(self) -> str:
        return f"roll {self.throw.first} {self.throw.second}"


class Rebuy(NamedTuple):
    amount: Cents

    def __str__(self) -> str:
        return f"rebuy ${self.amount // DOLLAR}"


class Tip(NamedTuple):
    """Chips for the crew: handed in, or with `bet` put on that bet for them."""

    amount: Cents
    bet: BetId = ""

    def __str__(self) -> str:
        return f"{Wager(self.bet, self.amount)} for the crew" if self.bet else f"tip ${self.amount // DOLLAR}"


class Tipping(NamedTuple):
    """Tips, with any changes to the player's own bets that go with them: all or nothing."""

    tips: tuple[Tip, ...]
    changes: tuple[Change, ...] = ()

    def __str__(self) -> str:
        return " + ".join(map(str, (*self.changes, *self.tips)))


Action = Change | Together | Tipping | Roll | Rebuy


def together(changes: Sequence[Change]) -> Change | Together:
    return changes[0] if len(changes) == 1 else Together(tuple(changes))


def apart(action: Change | Together) -> tuple[Change, ...]:
    """The changes that an action is made of."""
    return action.changes if isinstance(action, Together) else (action,)
