"""Every bet at a table, with what it pays and what it costs."""

from fractions import Fraction
from typing import NamedTuple

from craps_tui.odds.expectation import outlook
from craps_tui.odds.preview import results
from craps_tui.rules import kinds
from craps_tui.rules.amounts import FULL_VIG_AMOUNT, even_amounts, opening_amount, stake_to_win, unit
from craps_tui.rules.bet import Bet
from craps_tui.rules.catalog import Spot, bet_on, offered
from craps_tui.rules.dice import DISTINCT_THROWS
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import Cents
from craps_tui.rules.payouts import automatic_buy, make_bet, outcome_of
from craps_tui.rules.prose import listed
from craps_tui.rules.states import ComeOut, Point, Window
from craps_tui.rules.table import Table

ROLLS_AN_HOUR = 100


class Edge(NamedTuple):
    spot: Spot
    pays: str
    edge: Fraction
    """Expected loss over price, per bet decided."""
    per_roll: Fraction
    stake: Cents
    """What `hourly_cost` is for: the opening amount, or that of an automatic buy."""
    hourly_cost: Cents


def edge_of(bet: Bet, rules: HouseRules) -> Fraction:
    return -outlook(bet, ComeOut(), rules).value / bet.price


def percent(fraction: Fraction | float, places: int = 2) -> str:
    return f"{float(fraction):.{places}%}"


def direct_spots(rules: HouseRules) -> list[Spot]:
    """The bets that can be made directly."""
    direct = [spot for spot in offered(rules) if spot.kind.window is not Window.NEVER]
    return [spot for spot in direct if rules.put_bets or spot.kind is not kinds.COME_POINT]


def edges(rules: HouseRules) -> list[Edge]:
    return [edge_row(spot, rules) for spot in direct_spots(rules)]


def edge_row(spot: Spot, rules: HouseRules) -> Edge:
    # Line odds need some point to stand on. Their edge is the same on all.
    table = Table(rules, Point(4)) if spot.flat else Table(rules)
    number = table.number_of(spot.id)
    quoted = make_bet(spot.id, _quoted_stake(table, spot), rules, number)
    edge = edge_of(quoted, rules)
    opening = make_bet(spot.id, opening_amount(table, spot.id), rules, number)
    if automatic_buy(quoted, rules) and opening.stake < quoted.stake <= rules.maximum:
        opening = quoted  # a smaller bet may not be bought, and its hour would not be at this edge
    value, rolls = outlook(opening, ComeOut(), rules)
    return Edge(spot, pays(spot, rules), edge, edge / rolls, opening.stake, round(-value / rolls * ROLLS_AN_HOUR))


def _quoted_stake(table: Table, spot: Spot) -> Cents:
    if spot.kind is kinds.BUY or (spot.kind is kinds.PLACE and table.rules.auto_buy):
        return even_amounts(table, spot.id, FULL_VIG_AMOUNT)[1]
    if spot.kind is kinds.LAY:
        return stake_to_win(table, spot.id, FULL_VIG_AMOUNT)
    return unit(table, spot.id)


def pays(spot: Spot, rules: HouseRules) -> str:
    """A bet's odds, or a short phrase where it has several."""
    if spot.flat and not spot.number:
        return listed(dict.fromkeys(outcome_of(spot.id, rules, n).ratio for n in rules.numbers), "or")
    if spot.side_bet and len(steps := spot.side_bet.pays(rules)) > 1:
        return ", ".join(f"{odds}:1 for {count}" for count, odds in steps.items())
    if spot.kind is kinds.PLACE and rules.auto_buy:
        return f"{outcome_of(spot.id, rules).ratio} or {outcome_of(bet_on('buy', spot.number), rules).ratio} less vig"
    if not spot.parts and spot.kind is not kinds.FIELD:
        return outcome_of(spot.id, rules).ratio
    bet = make_bet(spot.id, unit(Table(rules), spot.id), rules)
    totals: dict[Fraction, list[int]] = {}
    for (throw, _), net in zip(DISTINCT_THROWS, results(bet, ComeOut(), rules), strict=True):
        if net > 0:
            totals.setdefault(Fraction(net, bet.stake), []).append(throw.total)
    return ", ".join(
        f"{odds.numerator}:{odds.denominator}" + (f" on {'/'.join(map(str, sorted(on)))}" if len(on) < 5 else "")
        for odds, on in sorted(totals.items())
    )
