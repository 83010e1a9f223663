"""Reviewing the player's bets on a tournament's final roll, and finding the bet with the best chance to win."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from craps_tui.game.seat import YOU
from craps_tui.game.tournament import TournamentRollSnapshot, chips_after_each_throw
from craps_tui.rules.actions import Wager
from craps_tui.rules.amounts import maximum_stake, minimum_stake
from craps_tui.rules.betting import apply_bet_change
from craps_tui.rules.catalog import Spot, offered_spots
from craps_tui.rules.dice import DISTINCT_THROWS
from craps_tui.rules.engine import is_allowed
from craps_tui.rules.money import DOLLAR, Cents, round_up
from craps_tui.rules.table import Table


class LastBetReview(NamedTuple):
    """How many of the 36 possible rolls would have won the tournament, with the player's bets and with the best bet."""

    winning_throws: int
    best_bet: Wager | None
    """The best single bet to add to the table that the roll before left, or None if no bet helps."""
    best_winning_throws: int


def review_last_bet(roll: TournamentRollSnapshot) -> LastBetReview:
    """Compare the player's last bets with the best single bet, given everyone else's last bets."""
    others = [chips_after_each_throw(table) for position, table in roll.tables.items() if position != YOU]
    needed = tuple(max((chips[at] for chips in others), default=0) for at in range(len(DISTINCT_THROWS)))
    return LastBetReview(_winning_throws(roll.tables[YOU], needed), *_best_bet(roll.own_start, needed))


def _winning_throws(table: Table, needed: tuple[Cents, ...]) -> int:
    results = zip(DISTINCT_THROWS, chips_after_each_throw(table), needed, strict=True)
    return sum(ways for (_, ways), chips, enough in results if chips >= enough)


@lru_cache(maxsize=1)  # every reply after the last roll asks again
def _best_bet(start: Table, needed: tuple[Cents, ...]) -> tuple[Wager | None, int]:
    best, most = None, _winning_throws(start, needed)
    wagers = (wager for spot in offered_spots(start.rules) for wager in _wagers_worth_trying(start, spot, needed))
    for wager in sorted(wagers, key=lambda wager: wager.amount):
        if (throws := _winning_throws(apply_bet_change(start, wager), needed)) > most:
            best, most = wager, throws
    return best, most


def _wagers_worth_trying(start: Table, spot: Spot, needed: tuple[Cents, ...]) -> Iterator[Wager]:
    """Yield the bets on `spot` that could be the best final bet.

    These are the minimum, and the smallest amount that reaches the `needed` chips on each possible roll. Bets so large
    that the player can't also afford the required Pass bet are searched separately.
    """

    @lru_cache
    def after(amount: Cents) -> Table:
        return apply_bet_change(start, Wager(spot.id, amount))

    @lru_cache
    def chips(amount: Cents) -> list[Cents]:
        return chips_after_each_throw(after(amount))

    amounts = _legal_amounts(start, spot)
    too_large = bisect_left(amounts, True, key=lambda amount: after(amount).rack < 0)
    no_forced_bet = bisect_left(amounts, True, hi=too_large, key=lambda it: after(it).rack < start.rules.minimum)
    for part in filter(None, (amounts[:no_forced_bet], amounts[no_forced_bet:too_large])):
        yield Wager(spot.id, part[0])
        for at, enough in enumerate(needed):
            if chips(part[0])[at] < enough <= chips(part[-1])[at]:
                yield Wager(spot.id, part[_first_to_reach(part, chips, at, enough)])


def _first_to_reach(amounts: range, chips: Callable[[Cents], list[Cents]], throw: int, enough: Cents) -> int:
    return bisect_left(amounts, enough, key=lambda amount: chips(amount)[throw])


def _legal_amounts(table: Table, spot: Spot) -> range:
    """Return the amounts that the table's limits let the player add to a spot, up to their rack."""
    held, step = table.stake(spot.id), DOLLAR * (1 if spot.allows_uneven_split else len(spot.parts) or 1)
    least = round_up(max(minimum_stake(table, spot.id) - held, DOLLAR), step)
    if not is_allowed(table, Wager(spot.id, least)):
        return range(0)
    return range(least, min(maximum_stake(table, spot.id) - held, table.rack) + 1, step)
