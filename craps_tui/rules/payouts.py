"""What each bet pays and what it costs. No other module knows a payout."""

from fractions import Fraction
from functools import lru_cache

from craps_tui.rules import kinds
from craps_tui.rules.bet import Bet, Working
from craps_tui.rules.catalogue import SPOTS, BetId, Spot
from craps_tui.rules.dice import ways
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import Cents, round_down
from craps_tui.rules.outcome import Outcome

VIG = Fraction(5, 100)

# By the ways to roll the number, so that 4 and 10 share a row.
_HOUSE_ODDS = {
    kinds.PLACE: {1: Fraction(11, 2), 2: Fraction(11, 4), 3: Fraction(9, 5), 4: Fraction(7, 5), 5: Fraction(7, 6)},
    kinds.LOSE: {3: Fraction(5, 11), 4: Fraction(5, 8), 5: Fraction(4, 5)},
    kinds.HARD: {3: Fraction(7), 5: Fraction(9)},
}
_FIXED_ODDS = {"any-7": 4, "any-craps": 7}


@lru_cache(maxsize=1024)
def outcome_of(bet: BetId, rules: HouseRules, number: int | None = None) -> Outcome:
    """The Outcome that a bet stands on. Where it has several, as the Field has, this is its first.

    `number` is the point of a line bet or of its odds.
    """
    spot = SPOTS[bet]
    name = f"{spot.name} on the {number}" if number and not spot.number else spot.name
    return Outcome(name, _odds(spot, rules, spot.number or number))


def _odds(spot: Spot, rules: HouseRules, number: int | None) -> int | Fraction:
    if number and spot.kind in _HOUSE_ODDS:
        return _HOUSE_ODDS[spot.kind][ways(number)]
    if number and (spot.flat or spot.kind in (kinds.BUY, kinds.LAY)):
        true_odds = Fraction(ways(7), ways(number))
        return 1 / true_odds if spot.kind.dont else true_odds
    if spot.parts:
        return _odds(SPOTS[spot.parts[0]], rules, None)
    if spot.faces:
        return rules.hard_hop if spot.faces[0] == spot.faces[1] else rules.easy_hop
    if spot.side_bet:
        return next(iter(spot.side_bet.pays(rules).values()))
    return _FIXED_ODDS.get(spot.id, 1)


@lru_cache(maxsize=128)
def field_outcome(total: int, rules: HouseRules) -> Outcome:
    return Outcome("Field", {2: rules.field_two, 12: rules.field_twelve}.get(total, 1))


def rounded_win(outcome: Outcome, stake: Cents, rules: HouseRules) -> Cents:
    return round_down(stake * outcome.odds.numerator // outcome.odds.denominator, rules.coin)


def vig_on(spot: Spot, stake: Cents, rules: HouseRules) -> Cents:
    """The commission on a Buy's stake or a Lay's win, whenever it is due."""
    if spot.kind not in (kinds.BUY, kinds.LAY):
        return 0
    base = rounded_win(outcome_of(spot.id, rules), stake, rules) if spot.kind.dont else stake
    vig = round_down(base * VIG.numerator // VIG.denominator, rules.coin)
    return max(vig, rules.coin) if rules.rounding == "dollar" else vig


def vig_is_up_front(spot: Spot, rules: HouseRules) -> bool:
    return rules.vig == "up-front" or (rules.vig == "buy-on-win" and spot.kind is kinds.LAY)


def make_bet(
    bet: BetId,
    stake: Cents,
    rules: HouseRules,
    number: int | None = None,
    working: Working = None,
    hits: frozenset[int] = frozenset(),
) -> Bet:
    """A Bet with the Outcome and the vig that this table gives it."""
    spot = SPOTS[bet]
    number = spot.number or number
    vig = vig_on(spot, stake, rules) if vig_is_up_front(spot, rules) else 0
    return Bet(bet, stake, outcome_of(bet, rules, number), number, vig, working, hits)
