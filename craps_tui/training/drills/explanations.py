"""Sentences that explain an answer's arithmetic step by step. The amounts come from the rules engine."""

from fractions import Fraction
from math import floor

from craps_tui.rules import kinds
from craps_tui.rules.amounts import bet_unit, current_payout, odds_amount_at_multiple
from craps_tui.rules.bet import Bet, Outcome
from craps_tui.rules.catalog import SPOTS, BetId
from craps_tui.rules.dice import Throw
from craps_tui.rules.events import Event
from craps_tui.rules.house import HouseRules
from craps_tui.rules.legality import require_bet
from craps_tui.rules.money import DOLLAR, Cents, dollars
from craps_tui.rules.payouts import (
    VIG_RATE,
    as_automatic_buy,
    field_payout,
    make_bet,
    payout_for_bet,
    rounded_win,
    win_quoted_by_dealer,
)
from craps_tui.rules.table import Table


def describe_vig_rounding(rules: HouseRules) -> str:
    """Return how this table rounds the vig (the fee on a Buy or Lay bet), such as "rounded down"."""
    way = rules.vig_rounding if rules.rounding == "dollar" else "down"
    return "rounded to the nearest dollar" if way == "nearest" else f"rounded {way}"


def explain_payout(win: Event, table: Table, throw: Throw, is_brief: bool = False) -> str:
    """Return sentences that show the arithmetic behind a bet's winnings. `table` is the table before the throw."""
    bet, rules = require_bet(table, win.bet), table.rules
    if bet.spot.parts:
        return f"{bet.spot.name}: {_split_win(win, throw, rules)}."
    bought = as_automatic_buy(bet, rules)
    name = f"{bet.spot.name}, paid as a Buy bet" if bought else bet.spot.name
    outcome = field_payout(throw.total, rules) if bet.spot.kind is kinds.FIELD else (bought or bet).outcome
    return f"{name}: {_win_by_units(win.stake, outcome, rules, is_brief)}{_less_vig(win.vig, win.amount)}."


def _win_by_units(stake: Cents, outcome: Outcome, rules: HouseRules, is_brief: bool = False) -> str:
    pays, per = (figure * DOLLAR for figure in outcome.odds.as_integer_ratio())
    (count, over), win = divmod(stake, per), rounded_win(outcome, stake, rules)
    if is_brief or per == DOLLAR or not count or stake == per:
        return f"{dollars(stake)} at {outcome.ratio} wins {_rounded(outcome.win_amount(stake), win)}"
    start = f"every {dollars(per)} wins {dollars(pays)}. Your {dollars(stake)} is {count} × {dollars(per)}"
    if not over:
        return f"{start}, so it wins {count} × {dollars(pays)} = {dollars(win)}"
    rest = win - count * pays
    return (
        f"{start} plus {dollars(over)}. The extra {dollars(over)} wins {_rounded(outcome.win_amount(over), rest)}, "
        f"so you get {dollars(count * pays)} + {dollars(rest)} = {dollars(win)}"
    )


def _split_win(win: Event, throw: Throw, rules: HouseRules) -> str:
    parts = SPOTS[win.bet].parts
    winners = [part for part in parts if throw.total in SPOTS[part].totals]
    hit, outcome = win.stake // len(parts) * len(winners), payout_for_bet(winners[0], rules)
    paid, rest = floor(outcome.win_amount(hit)), win.stake - hit
    return (
        f"the {dollars(hit)} on the {throw.total} wins {dollars(paid)} at {outcome.ratio}. "
        f"The other {dollars(rest)} loses, which leaves {_rounded(paid - rest, win.amount)}"
    )


def _rounded(exact: Cents | Fraction, paid: Cents) -> str:
    return dollars(paid) if floor(exact) == paid else f"{dollars(floor(exact))}, rounded down to {dollars(paid)}"


def _less_vig(vig: Cents, paid: Cents) -> str:
    return f", or {dollars(paid)} after the {dollars(vig)} fee" if vig else ""


def explain_win(table: Table, bet: BetId, stake: Cents) -> str:
    """Return a sentence that shows how to calculate what a bet of this size would win."""
    made = make_bet(bet, stake, table.rules, table.number_of(bet))
    if not (bought := as_automatic_buy(made, table.rules)):
        return f"{made.spot.name}: {_win_by_units(stake, made.outcome, table.rules)}."
    win = win_quoted_by_dealer(made, table.rules)
    vig = _less_vig(rounded_win(bought.outcome, stake, table.rules) - win, win)
    return f"{made.spot.name}, paid as a Buy bet: {_win_by_units(stake, bought.outcome, table.rules)}{vig}."


def explain_why_no_rounding(table: Table, bet: BetId, stake: Cents) -> str:
    """Return a sentence that shows why a bet of this size pays in whole dollars."""
    if as_automatic_buy(make_bet(bet, stake, table.rules), table.rules):
        return explain_win(table, bet, stake)
    size = bet_unit(table, bet)
    counted = f", so bet a multiple of {dollars(size)}: {stake // size} × {dollars(size)} = {dollars(stake)}"
    return f"The payout for {SPOTS[bet].name} is {current_payout(table, bet).ratio}{counted if size > DOLLAR else ''}."


def explain_cost_with_vig(bet: Bet, rules: HouseRules) -> str:
    """Return sentences that show how to calculate the total cost of a Buy or Lay bet, including its vig (fee)."""
    if not bet.vig:
        return f"You pay the fee only if you win, so you give the dealer {dollars(bet.price)}."
    base = rounded_win(bet.outcome, bet.stake, rules) if bet.spot.kind.dont else bet.stake
    of = f"the {dollars(base)} win" if bet.spot.kind.dont else dollars(base)
    how = f"but at least {dollars(DOLLAR)}" if base * VIG_RATE < DOLLAR == bet.vig else describe_vig_rounding(rules)
    return (
        f"The fee is {float(VIG_RATE):.0%} of {of}, {how}, which is {dollars(bet.vig)}. "
        f"You give the dealer {dollars(bet.stake)} + {dollars(bet.vig)} = {dollars(bet.price)}."
    )


def explain_odds_limit(table: Table, odds: BetId) -> str:
    """Return a sentence that shows how to calculate the largest odds bet allowed."""
    number = table.number_of(odds) or 0
    return f"On the {number}, the limit is {explain_odds_multiple(table, odds, table.rules.odds_multiple(number))}"


def explain_odds_multiple(table: Table, odds: BetId, multiple: int | Fraction) -> str:
    """Return a sentence that shows how to calculate an odds bet of `multiple` times the line bet, such as 2x odds."""
    flat, stake = table.stake(SPOTS[odds].flat or ""), odds_amount_at_multiple(table, odds, multiple)
    outcome, product = current_payout(table, odds), floor(multiple * flat)
    start = f"{float(multiple):g} × {dollars(flat)} = {dollars(product)}"
    if SPOTS[odds].kind.dont:
        win = rounded_win(outcome, stake, table.rules)
        raised = "" if win == product else f", rounded up to {dollars(win)}"
        return f"{start} in winnings{raised}. At {outcome.ratio}, you lay {dollars(stake)} to win that much."
    raised = (
        ""
        if stake == product
        else f", rounded up to {dollars(stake)} so that it pays in whole dollars at {outcome.ratio}"
    )
    return f"{start}{raised}."
