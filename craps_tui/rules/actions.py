"""Everything that a player can do to a table. `str(action)` is the text that performs it, such as `place-6 $12`."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from craps_tui.rules.catalog import BetId
from craps_tui.rules.dice import Throw
from craps_tui.rules.money import DOLLAR, Cents

BetStatusVerb = Literal["down", "off", "off-come-out", "working", "normal"]


class Wager(NamedTuple):
    """An amount to add to a bet. If `to` is set, the amount is the bet's new total instead."""

    bet: BetId
    amount: Cents
    to: bool = False

    def __str__(self) -> str:
        return f"{self.bet} {'to ' if self.to else ''}${self.amount // DOLLAR}"


class BetStatusChange(NamedTuple):
    """An instruction to take bets down, or to turn them off or on, such as `off place-6 place-8`."""

    verb: BetStatusVerb
    bets: tuple[BetId, ...]

    def __str__(self) -> str:
        return " ".join((self.verb, *self.bets))


BetChange = Wager | BetStatusChange


class CombinedChanges(NamedTuple):
    """Several bet changes that are made together. If any change is refused, none is made."""

    changes: tuple[BetChange, ...]

    def __str__(self) -> str:
        return " + ".join(map(str, self.changes))


class Roll(NamedTuple):
    """A throw of the dice, which settles the bets."""

    throw: Throw

    def __str__(self) -> str:
        return f"roll {self.throw.first} {self.throw.second}"


class Rebuy(NamedTuple):
    """A purchase of more chips for the player."""

    amount: Cents

    def __str__(self) -> str:
        return f"rebuy ${self.amount // DOLLAR}"


class Tip(NamedTuple):
    """A tip for the dealers. If `bet` is set, the money is bet there for them instead of being handed over."""

    amount: Cents
    bet: BetId = ""

    def __str__(self) -> str:
        return f"{Wager(self.bet, self.amount)} for the crew" if self.bet else f"tip ${self.amount // DOLLAR}"


class TipsAndBetChanges(NamedTuple):
    """Tips for the dealers and changes to the player's own bets, which are accepted or refused together."""

    tips: tuple[Tip, ...]
    changes: tuple[BetChange, ...] = ()

    def __str__(self) -> str:
        return " + ".join(map(str, (*self.changes, *self.tips)))


Action = BetChange | CombinedChanges | TipsAndBetChanges | Roll | Rebuy


def combine_changes(changes: Sequence[BetChange]) -> BetChange | CombinedChanges:
    """Return one action that makes all of these changes."""
    return changes[0] if len(changes) == 1 else CombinedChanges(tuple(changes))


def split_changes(action: BetChange | CombinedChanges) -> tuple[BetChange, ...]:
    """Return the single changes that an action is made of."""
    return action.changes if isinstance(action, CombinedChanges) else (action,)
