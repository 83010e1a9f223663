"""The amounts that each bet can have: its minimum, its maximum, its default, and the multiples that pay in full."""

from bisect import bisect_left, bisect_right
from fractions import Fraction
from math import ceil, lcm

from craps_tui.rules import kinds
from craps_tui.rules.bet import Outcome
from craps_tui.rules.catalog import SPOTS, BetId
from craps_tui.rules.money import CHIPS, DOLLAR, LARGEST_AMOUNT, Cents, round_down, round_up
from craps_tui.rules.payouts import VIG_RATE, make_bet, payout_for_bet, win_quoted_by_dealer
from craps_tui.rules.table import Table

# The vig is at least $1, so on a smaller amount than this it is more than 5%.
SMALLEST_FAIR_VIG_AMOUNT: Cents = int(DOLLAR / VIG_RATE)
_PROPS = (kinds.HARD, kinds.PROP)


def current_payout(table: Table, bet: BetId) -> Outcome:
    """Return the name and payout odds that a bet has at this table, given the current point."""
    return payout_for_bet(bet, table.rules, table.number_of(bet))


def bet_unit(table: Table, bet: BetId) -> Cents:
    """Return the smallest amount that wins whole dollars on a bet, such as $6 on Place 6, which pays 7:6."""
    if parts := SPOTS[bet].parts:
        return len(parts) * lcm(*(current_payout(table, part).odds.denominator for part in parts)) * DOLLAR
    return current_payout(table, bet).odds.denominator * DOLLAR


def round_up_to_unit(table: Table, bet: BetId, amount: Cents) -> Cents:
    """Round an amount up so that it wins whole dollars. On Place 6, $10 becomes $12."""
    return round_up(amount, bet_unit(table, bet))


def nearest_full_paying_amounts(table: Table, bet: BetId, stake: Cents) -> tuple[Cents, Cents]:
    """Return the closest amounts below and above `stake` that win whole dollars: $6 and $12 for $10 on Place 6."""
    size = bet_unit(table, bet)
    return round_down(stake, size), round_up(stake, size)


def one_unit_increase(table: Table, bet: BetId) -> Cents:
    """Return how much a bet grows when the player says "up a unit": $6 on Place 6, or $5 on the Pass line."""
    kind = SPOTS[bet].kind
    return (
        round_up_to_unit(table, bet, CHIPS[1])
        if kind.table_minimum and kind is not kinds.PLACE
        else bet_unit(table, bet)
    )


def bet_needed_to_win(table: Table, bet: BetId, win: Cents) -> Cents:
    """Return the smallest bet that wins at least `win`, rounded up so that it pays in whole dollars."""
    stake, rules = round_up_to_unit(table, bet, ceil(win / current_payout(table, bet).odds)), table.rules
    if not rules.auto_buy or SPOTS[bet].kind is not kinds.PLACE:
        return stake
    step = bet_unit(table, bet)
    return step * bisect_left(
        range(0, stake, step), win, key=lambda less: win_quoted_by_dealer(make_bet(bet, less, rules), rules)
    )


def odds_amount_at_multiple(table: Table, odds: BetId, multiple: int | Fraction) -> Cents:
    """Return the size of an odds bet at a multiple of its line bet, such as $20 for 2x odds on a $10 Pass bet.

    For Don't bets, the multiple sets how much the odds win.
    """
    spot = SPOTS[odds]
    amount = ceil(multiple * table.stake(spot.flat or ""))
    return bet_needed_to_win(table, odds, amount) if spot.kind.dont else round_up_to_unit(table, odds, amount)


def minimum_stake(table: Table, bet: BetId) -> Cents:
    """Return the smallest amount that the table accepts on a bet."""
    spot = SPOTS[bet]
    if spot.flat:
        return table.rules.odds_minimum
    if spot.kind in _PROPS:
        return max(table.rules.prop_minimum, len(spot.parts) * DOLLAR)
    return table.rules.minimum if spot.kind.table_minimum else DOLLAR


def maximum_stake(table: Table, bet: BetId) -> Cents:
    """Return the largest amount that the table accepts on a bet."""
    spot, rules = SPOTS[bet], table.rules
    most = rules.maximum
    if spot.flat:
        number = table.number_of(bet)
        most = odds_amount_at_multiple(table, bet, rules.odds_multiple(number)) if number else 0
    elif spot.kind in _PROPS:
        most = rules.prop_maximum or most
    elif spot.side_bet:
        most = rules.side_maximum or most
    elif spot.kind in (kinds.LAY, kinds.LOSE):
        # The limit is on the rounded win, so it is the last dollar before the win passes the maximum.
        first_too_high = ceil((rules.maximum + rules.rounding_unit) / current_payout(table, bet).odds)
        most = round_down(first_too_high - 1, DOLLAR)
    return min(most, LARGEST_AMOUNT)


def default_bet_amount(table: Table, bet: BetId) -> Cents:
    """Return the amount to bet when the player names a bet but no amount.

    That is the table minimum, rounded up to pay in whole dollars. A Buy or a Lay is raised further, until the $1
    minimum commission is only 5%.
    """
    kind, least = SPOTS[bet].kind, minimum_stake(table, bet)
    opening = round_up_to_unit(table, bet, least)
    if kind is kinds.BUY:
        opening = max(opening, round_up_to_unit(table, bet, SMALLEST_FAIR_VIG_AMOUNT))
    elif kind is kinds.LAY:
        opening = max(opening, bet_needed_to_win(table, bet, SMALLEST_FAIR_VIG_AMOUNT))
    if SPOTS[bet].flat:
        return opening
    # A table with a very low maximum may have no room for that.
    return max(least, min(opening, round_down(maximum_stake(table, bet), bet_unit(table, bet))))


def largest_affordable_increase(table: Table, bet: BetId) -> Cents:
    """Return the largest amount that the player can afford to add to a bet, or 0 if they can't afford the minimum.

    The bet's new total still pays in whole dollars.
    """
    held, step = table.bet(bet), bet_unit(table, bet)
    funds = table.rack + (held.price if held else 0)
    stakes = range(round_up_to_unit(table, bet, minimum_stake(table, bet)), funds + 1, step)
    count = bisect_right(stakes, funds, key=lambda stake: make_bet(bet, stake, table.rules).price)
    return max(stakes[count - 1] - table.stake(bet), 0) if count else 0
