"""The payout and the house edge of every bet at a table."""

from fractions import Fraction
from typing import NamedTuple

from craps_tui.odds.expectation import bet_expectation
from craps_tui.odds.preview import net_by_throw
from craps_tui.rules import kinds
from craps_tui.rules.amounts import (
    SMALLEST_FAIR_VIG_AMOUNT,
    bet_needed_to_win,
    bet_unit,
    default_bet_amount,
    nearest_full_paying_amounts,
)
from craps_tui.rules.bet import Bet
from craps_tui.rules.catalog import Spot, make_bet_id, offered_spots
from craps_tui.rules.dice import DISTINCT_THROWS
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import Cents
from craps_tui.rules.payouts import as_automatic_buy, make_bet, payout_for_bet
from craps_tui.rules.prose import join_words
from craps_tui.rules.states import BettingWindow, ComeOut, Point
from craps_tui.rules.table import Table

ROLLS_AN_HOUR = 100


class HouseEdgeRow(NamedTuple):
    """One bet's row in the table of odds: its payout, its house edge and its cost."""

    spot: Spot
    pays: str
    edge: Fraction
    """The house edge: the average loss each time the bet wins, loses or ties, as a fraction of its cost."""
    per_roll: Fraction
    stake: Cents
    """The size of the bet that `hourly_cost` assumes. It is usually the table minimum."""
    hourly_cost: Cents


def house_edge(bet: Bet, rules: HouseRules) -> Fraction:
    """Return a bet's house edge: its average loss as a fraction of its cost, including any commission."""
    return -bet_expectation(bet, ComeOut(), rules).value / bet.price


def format_percent(fraction: Fraction | float, places: int = 2) -> str:
    """Format a fraction as a percentage."""
    return f"{float(fraction):.{places}%}"


def directly_bettable_spots(rules: HouseRules) -> list[Spot]:
    """Return the bets that a player can make directly.

    That leaves out bets like Don't Come 6, which only a roll creates.
    """
    direct = [spot for spot in offered_spots(rules) if spot.kind.window is not BettingWindow.NEVER]
    return [spot for spot in direct if rules.put_bets or spot.kind is not kinds.COME_POINT]


def edge_rows(rules: HouseRules) -> list[HouseEdgeRow]:
    """Return a row for every bet that can be made at a table."""
    return [edge_row(spot, rules) for spot in directly_bettable_spots(rules)]


def edge_row(spot: Spot, rules: HouseRules) -> HouseEdgeRow:
    """Return the payout, house edge and hourly cost of one bet."""
    # Odds on a line bet need a point. Their edge is the same on every point.
    table = Table(rules, Point(4)) if spot.flat else Table(rules)
    number = table.number_of(spot.id)
    quoted = make_bet(spot.id, _quoted_stake(table, spot), rules, number)
    edge = house_edge(quoted, rules)
    opening = make_bet(spot.id, default_bet_amount(table, spot.id), rules, number)
    if as_automatic_buy(quoted, rules) and opening.stake < quoted.stake <= rules.maximum:
        opening = quoted  # a smaller bet might not be bought automatically, and would have another edge
    value, rolls = bet_expectation(opening, ComeOut(), rules)
    return HouseEdgeRow(
        spot, payout_text(spot, rules), edge, edge / rolls, opening.stake, round(-value / rolls * ROLLS_AN_HOUR)
    )


def _quoted_stake(table: Table, spot: Spot) -> Cents:
    if spot.kind is kinds.BUY or (spot.kind is kinds.PLACE and table.rules.auto_buy):
        return nearest_full_paying_amounts(table, spot.id, SMALLEST_FAIR_VIG_AMOUNT)[1]
    if spot.kind is kinds.LAY:
        return bet_needed_to_win(table, spot.id, SMALLEST_FAIR_VIG_AMOUNT)
    return bet_unit(table, spot.id)


def payout_text(spot: Spot, rules: HouseRules) -> str:
    """Return a bet's odds as text, such as `7:6`, or a short phrase if it has several payouts."""
    if spot.flat and not spot.number:
        return join_words(dict.fromkeys(payout_for_bet(spot.id, rules, n).ratio for n in rules.numbers), "or")
    if spot.side_bet and len(steps := spot.side_bet.payouts_by_steps_completed(rules)) > 1:
        return ", ".join(f"{odds}:1 for {count} points" for count, odds in steps.items())
    if spot.kind is kinds.PLACE and rules.auto_buy:
        return (
            f"{payout_for_bet(spot.id, rules).ratio} or "
            f"{payout_for_bet(make_bet_id('buy', spot.number), rules).ratio} minus fee"
        )
    if not spot.parts and spot.kind is not kinds.FIELD:
        return payout_for_bet(spot.id, rules).ratio
    bet = make_bet(spot.id, bet_unit(Table(rules), spot.id), rules)
    totals: dict[Fraction, list[int]] = {}
    for (throw, _), net in zip(DISTINCT_THROWS, net_by_throw(bet, ComeOut(), rules), strict=True):
        if net > 0:
            totals.setdefault(Fraction(net, bet.stake), []).append(throw.total)
    return ", ".join(
        f"{odds.numerator}:{odds.denominator}" + (f" on {'/'.join(map(str, sorted(on)))}" if len(on) < 5 else "")
        for odds, on in sorted(totals.items())
    )
