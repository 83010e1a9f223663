"""What each bet pays and what it costs. All payouts are defined here."""

from fractions import Fraction
from functools import lru_cache

from craps_tui.rules import kinds
from craps_tui.rules.bet import Bet, Outcome, WorkingCall
from craps_tui.rules.catalog import SPOTS, BetId, Spot, make_bet_id
from craps_tui.rules.dice import ways_to_roll
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import DOLLAR, Cents, round_down
from craps_tui.rules.rule_types import Payout

_VIG_PERCENT = 5
VIG_RATE = Fraction(_VIG_PERCENT, 100)
"""The commission on a Buy or a Lay bet."""

# Keyed by the number of ways to roll the number, so that 4 and 10 share an entry.
_HOUSE_ODDS = {
    kinds.PLACE: {1: Fraction(11, 2), 2: Fraction(11, 4), 3: Fraction(9, 5), 4: Fraction(7, 5), 5: Fraction(7, 6)},
    kinds.LOSE: {3: Fraction(5, 11), 4: Fraction(5, 8), 5: Fraction(4, 5)},
}
_VIG_ROUNDING = {"down": 0, "nearest": 50 * DOLLAR, "up": 100 * DOLLAR - 1}
"""The amount to add to the vig before rounding it down to the dollar, in hundredths of a cent."""


@lru_cache(maxsize=1024)
def payout_for_bet(bet: BetId, rules: HouseRules, number: int | None = None) -> Outcome:
    """Return a bet's name and payout odds, such as Place 6 at 7:6.

    For a bet with several payouts, such as the Field, return the basic payout. `number` is the point, for a line bet or
    its odds.
    """
    spot = SPOTS[bet]
    name = f"{spot.name} on the {number}" if number and not spot.number else spot.name
    return Outcome(name, _odds(spot, rules, spot.number or number))


def _odds(spot: Spot, rules: HouseRules, number: int | None) -> Payout:
    if number and spot.kind in _HOUSE_ODDS:
        return _HOUSE_ODDS[spot.kind][ways_to_roll(number)]
    if number and (spot.flat or spot.kind in (kinds.BUY, kinds.LAY)):
        true_odds = Fraction(ways_to_roll(7), ways_to_roll(number))
        return 1 / true_odds if spot.kind.dont else true_odds
    if spot.parts:
        return _odds(SPOTS[spot.parts[0]], rules, None)
    if spot.kind is kinds.HARD:
        return rules.hard_four if number in (4, 10) else rules.hard_six
    if spot.faces:
        is_a_pair = spot.faces[0] == spot.faces[1]
        hop, own = (rules.hard_hop, rules.two_twelve) if is_a_pair else (rules.easy_hop, rules.three_eleven)
        return hop if spot.family == "hop" or own is None else own
    if spot.side_bet:
        return next(iter(spot.side_bet.payouts_by_steps_completed(rules).values()))
    return {"any-7": rules.any_seven, "any-craps": rules.any_craps}.get(spot.id, 1)


def field_payout(total: int, rules: HouseRules) -> Outcome:
    """Return the odds that a Field bet pays when this total is rolled, such as 2:1 on a 2."""
    return Outcome("Field", {2: rules.field_two, 12: rules.field_twelve}.get(total, 1))


def rounded_win(outcome: Outcome, stake: Cents, rules: HouseRules) -> Cents:
    """Return what a bet wins, rounded down to the dollar or the cent as the house rules say."""
    pays, per = outcome.odds.as_integer_ratio()
    return round_down(stake * pays // per, rules.rounding_unit)


def vig_on(spot: Spot, stake: Cents, rules: HouseRules) -> Cents:
    """Return the commission on a Buy bet (5% of the bet) or a Lay bet (5% of the win). Return 0 for any other bet."""
    if spot.kind is not kinds.BUY and spot.kind is not kinds.LAY:
        return 0
    base = rounded_win(payout_for_bet(spot.id, rules), stake, rules) if spot.kind.dont else stake
    hundredths = base * _VIG_PERCENT
    if rules.rounding == "cent":
        return hundredths // 100
    return max(round_down((hundredths + _VIG_ROUNDING[rules.vig_rounding]) // 100, DOLLAR), DOLLAR)


def as_automatic_buy(bet: Bet, rules: HouseRules) -> Bet | None:
    """Return a Place bet as a Buy bet, if this table automatically pays it as one when that pays more. Else None."""
    if not rules.auto_buy or bet.spot.kind is not kinds.PLACE:
        return None
    buy = SPOTS[make_bet_id("buy", bet.number)]
    true_odds = payout_for_bet(buy.id, rules)
    as_a_buy = rounded_win(true_odds, bet.stake, rules) - vig_on(buy, bet.stake, rules)
    return Bet(buy.id, bet.stake, true_odds) if as_a_buy > rounded_win(bet.outcome, bet.stake, rules) else None


def win_quoted_by_dealer(bet: Bet, rules: HouseRules) -> Cents:
    """Return what a dealer would say that a bet wins.

    The commission on a Buy or a Lay is not subtracted, except on a Place bet that is automatically paid as a Buy.
    """
    if bought := as_automatic_buy(bet, rules):
        return rounded_win(bought.outcome, bet.stake, rules) - vig_on(bought.spot, bet.stake, rules)
    return rounded_win(bet.outcome, bet.stake, rules)


def lost_to_rounding(bet: Bet, rules: HouseRules) -> Fraction:
    """Return how many cents of a bet's win are lost to rounding.

    For a bet with several parts, such as the Horn, return the largest loss on any part.
    """
    if as_automatic_buy(bet, rules):  # even after rounding, it pays more than the Place bet's exact odds
        return Fraction(0)
    if not (parts := bet.spot.parts):
        return bet.outcome.win_amount(bet.stake) % rules.rounding_unit
    stakes = {part: Fraction(bet.stake * parts.count(part), len(parts)) for part in parts}
    wins = (payout_for_bet(part, rules).win_amount(stake) - (bet.stake - stake) for part, stake in stakes.items())
    return max(win % rules.rounding_unit for win in wins)


def vig_is_up_front(spot: Spot, rules: HouseRules) -> bool:
    """Return whether this table takes a Buy's or a Lay's vig when the bet is made."""
    if rules.vig == "4-10-on-win":
        return spot.id not in ("buy-4", "buy-10")
    return rules.vig == "up-front" or (rules.vig == "buy-on-win" and spot.kind is kinds.LAY)


def make_bet(
    bet: BetId,
    stake: Cents,
    rules: HouseRules,
    number: int | None = None,
    working: WorkingCall = None,
    hits: frozenset[int] = frozenset(),
) -> Bet:
    """Return a new Bet, with its payout odds and any up-front commission set by the house rules."""
    spot = SPOTS[bet]
    number = spot.number or number
    vig = vig_on(spot, stake, rules) if vig_is_up_front(spot, rules) else 0
    return Bet(bet, stake, payout_for_bet(bet, rules, number), number, vig, working, hits)
