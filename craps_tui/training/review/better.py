"""The bet to make in place of a mistake, at an amount that pays evenly."""

from craps_tui.rules.actions import Wager
from craps_tui.rules.amounts import even_amounts, least_stake, unit
from craps_tui.rules.catalogue import SPOTS, BetId
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import Cents, round_down, round_up
from craps_tui.rules.states import Point
from craps_tui.rules.table import Table
from craps_tui.training.review.judgement import SEVENS, Held, Misplay, MisplayKind, is_legal, misplays


def better_bets(misplay: Misplay, rules: HouseRules) -> tuple[Wager, ...]:
    """What to add to the table once the mistake's chips are off it. For a bet that was given up, nothing."""
    if misplay.kind is MisplayKind.GAVE_UP:
        return ()
    if not misplay.number:
        bets = SEVENS if misplay.instead in SEVENS else (misplay.instead,)
        return tuple(Wager(bet, misplay.stake // len(bets)) for bet in bets)
    if misplay.kind is MisplayKind.ODDS_FIRST:
        return _odds_and_the_rest(misplay, misplay.number, rules)
    return (Wager(misplay.instead, _even_amount(misplay.instead, misplay.number, misplay.stake, rules)),)


def _odds_and_the_rest(misplay: Misplay, number: int, rules: HouseRules) -> tuple[Wager, ...]:
    table, odds, room = Table(rules, Point(number)), misplay.instead, misplay.room
    # The limit is a proper amount, so odds that stop a whole count of units short of it are proper too.
    spare, step = max(room - misplay.stake, 0), unit(table, odds)
    near = room - round_down(spare, step), room - round_up(spare, step)
    least = min(room, least_stake(table, odds))
    amount = min((it for it in near if it >= least), key=lambda it: abs(it - misplay.stake), default=0)
    amount = amount or room - round_down(room - least, step)
    if amount < room or not is_legal(misplay.bet, rest := misplay.stake - amount, rules):
        return (Wager(odds, amount),)
    bet = next((it.instead for it in misplays((Held(misplay.bet, number, rest),), rules)), misplay.bet)
    return Wager(odds, amount), Wager(bet, _even_amount(bet, number, rest, rules))


def _even_amount(bet: BetId, number: int, stake: Cents, rules: HouseRules) -> Cents:
    """The proper amount next above or below: one that is no mistake itself, and then the nearer."""
    table = Table(rules, Point(number))
    near = reversed(even_amounts(table, bet, stake))
    legal = [it for it in near if (it >= least_stake(table, bet) if SPOTS[bet].flat else is_legal(bet, it, rules))]
    return min(legal, key=lambda it: (bool(misplays((Held(bet, number, it),), rules)), abs(it - stake)), default=stake)


def name_of(bet: BetId) -> str:
    return "Hopping the sevens" if bet in SEVENS else SPOTS[bet].name
