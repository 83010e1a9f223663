"""Settling one bet against one throw. Everything that pays a bet or computes an edge goes through here."""

from collections.abc import Callable
from dataclasses import replace

from craps_tui.rules import kinds
from craps_tui.rules.bet import Bet, Outcome
from craps_tui.rules.catalog import LINE_BETS, SPOTS, Spot, make_bet_id
from craps_tui.rules.dice import Throw
from craps_tui.rules.events import Event
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import round_down
from craps_tui.rules.payouts import as_automatic_buy, field_payout, make_bet, payout_for_bet, rounded_win, vig_on
from craps_tui.rules.states import ComeOut, GameState

# What happened to the bet, if anything, and what is left of it on the felt.
SettledBet = tuple[Event | None, Bet | None]

_COME_OUT = ComeOut()


def settle(bet: Bet, throw: Throw, state: GameState, rules: HouseRules) -> SettledBet:
    """Settle a bet against a throw. Return the event, if any, and the bet that stays on the felt, if any.

    `state` is the state of the game before the throw.
    """
    spot = bet.spot
    if state.point and not bet.number and (spot.flat or spot.id) in LINE_BETS:  # a Bet that was built without its point
        bet = replace(bet, number=state.point)
    return _RULES[spot.kind.rule](bet, throw, state, rules)


def is_working(bet: Bet, state: GameState, rules: HouseRules) -> bool:
    """Return whether a bet is on, meaning that the next roll can win or lose it."""
    if bet.working == "off-come-out":
        return state.point is not None
    return works_by_default(bet, state, rules) if bet.working is None else bet.working


def works_by_default(bet: Bet, state: GameState, rules: HouseRules) -> bool:
    """Return whether a bet would be on for the next roll if the player had not turned it off or on."""
    kind = bet.spot.kind
    rests = kind.is_off_on_come_out or (kind is kinds.HARD and rules.hardways == "off")
    return not rests or state.point is not None


def _settle_line(bet: Bet, throw: Throw, state: GameState, rules: HouseRules) -> SettledBet:
    if bet.number:
        return _settle_number(bet, throw, state, rules)
    kind = bet.spot.kind
    passes = _COME_OUT.passes(throw, rules.numbers)
    if passes is None and kind.stays_up:
        return None, make_bet(bet.id, bet.stake, rules, throw.total)
    if passes is None:
        there = make_bet(make_bet_id(bet.id, throw.total), bet.stake, rules)
        return Event("moved", bet.id, bet.stake, bet.stake, number=throw.total, to=there.id), there
    if kind.dont and throw.total == rules.bar:
        return _push(bet)
    return _win(bet, bet.outcome, rules) if passes != kind.dont else _lose(bet)


def _settle_number(bet: Bet, throw: Throw, state: GameState, rules: HouseRules) -> SettledBet:
    if throw.total not in (bet.number, 7):
        return None, bet
    spot = bet.spot
    if not is_working(bet, state, rules):
        # This throw decides the flat bet, so its odds are returned even though they are off.
        return (Event("returned", bet.id, bet.stake, number=bet.number), None) if spot.flat else (None, bet)
    wins = throw.is_hard if spot.kind is kinds.HARD else (throw.total == 7) == spot.kind.dont
    return _win(bet, bet.outcome, rules) if wins else _lose(bet)


def _settle_one_roll(bet: Bet, throw: Throw, state: GameState, rules: HouseRules) -> SettledBet:
    parts = bet.spot.parts or (bet.id,)
    share = bet.stake // len(parts)
    winners = [outcome for part in parts if (outcome := _winning_outcome(SPOTS[part], throw, rules))]
    if not winners:
        return _lose(bet)
    # The losing parts of a split bet are put back up out of the win.
    paid = sum(share * outcome.odds.numerator // outcome.odds.denominator for outcome in winners)
    won = round_down(paid - share * (len(parts) - len(winners)), rules.rounding_unit)
    if not won:
        return _push(bet)
    return Event("won", bet.id, won, bet.stake, won, pays=winners[0].ratio, stays=True), bet


def _winning_outcome(spot: Spot, throw: Throw, rules: HouseRules) -> Outcome | None:
    if throw.total not in spot.totals or spot.faces not in (None, throw.faces):
        return None
    return field_payout(throw.total, rules) if spot.kind is kinds.FIELD else payout_for_bet(spot.id, rules)


def _settle_side_bet(bet: Bet, throw: Throw, state: GameState, rules: HouseRules) -> SettledBet:
    side_bet = bet.spot.side_bet
    assert side_bet
    hits = side_bet.advance(bet.hits, throw, state)
    if hits == bet.hits:
        return None, bet
    if hits is None or len(hits) == len(side_bet.steps):
        odds = side_bet.payouts_by_steps_completed(rules).get(len(hits or bet.hits))
        return _win(bet, Outcome(side_bet.name, odds), rules) if odds else _lose(bet)
    return Event("marked", bet.id, stake=bet.stake, number=throw.total), Bet(bet.id, bet.stake, bet.outcome, hits=hits)


def _win(bet: Bet, outcome: Outcome, rules: HouseRules) -> SettledBet:
    spot = bet.spot
    stays = spot.kind.stays_up
    if rules.auto_buy and (bought := as_automatic_buy(bet, rules)):
        spot, outcome = bought.spot, bought.outcome
    win = rounded_win(outcome, bet.stake, rules)
    # A bet that leaves the table has used the vig that it paid up front. Any other pays its vig out of the win.
    spent = 0 if stays else bet.vig
    vig = 0 if spent else min(win, vig_on(spot, bet.stake, rules))
    event = Event("won", bet.id, win - vig, bet.stake, win - vig - spent, bet.number, outcome.ratio, vig, stays)
    if not stays:
        return event, None
    return event, make_bet(bet.id, bet.stake, rules) if spot.kind.rule == "line" else bet


def _lose(bet: Bet) -> SettledBet:
    return Event("lost", bet.id, bet.price, bet.stake, -bet.price, bet.number), None


def _push(bet: Bet) -> SettledBet:
    return Event("pushed", bet.id, stake=bet.stake, stays=True), bet


_RULES: dict[kinds.SettlementRule, Callable[[Bet, Throw, GameState, HouseRules], SettledBet]] = {
    "line": _settle_line,
    "number": _settle_number,
    "odds": _settle_number,
    "hard": _settle_number,
    "one-roll": _settle_one_roll,
    "side": _settle_side_bet,
}
