"""Turning a spoken amount into a Wager on one bet."""

from craps_tui.calls.phrases import Amount, Manner
from craps_tui.calls.recent import Recent
from craps_tui.rules import amounts
from craps_tui.rules.actions import Wager
from craps_tui.rules.catalogue import SPOTS, BetId
from craps_tui.rules.legality import check_offered, check_raise, held_bet
from craps_tui.rules.money import Cents, dollars, round_down
from craps_tui.rules.refusal import NotAllowed, NotUnderstood
from craps_tui.rules.table import Table


def size_wager(table: Table, recent: Recent, bet: BetId, manner: Manner, amount: Amount | None) -> Wager:
    check_offered(SPOTS[bet], table.rules)
    if manner == "parlay":
        return Wager(bet, _parlay(table, recent, bet))
    held = held_bet(table, bet).stake if manner in ("press", "less") else 0
    if amount is None:
        return Wager(bet, held or amounts.opening_amount(table, bet))
    if amount.measure in ("times", "max"):
        return Wager(bet, _odds_total(table, bet, amount), to=True)
    size = in_cents(table, bet, amount)
    if manner == "less":
        return Wager(bet, max(held - size, 0), to=True)
    if manner == "to-win":
        if SPOTS[bet].parts:
            raise NotUnderstood(f'{SPOTS[bet].name} has several payouts. Say its stake, as in "{bet} $20".')
        return Wager(bet, amounts.stake_to_win(table, bet, size))
    return Wager(bet, size, to=manner == "to")


def in_cents(table: Table, bet: BetId, amount: Amount) -> Cents:
    if amount.measure == "minimums":
        return amounts.proper(table, bet, amount.size * table.rules.minimum)
    if amount.measure == "units":
        return amount.size * amounts.usual_step(table, bet)
    return amount.size


def _odds_total(table: Table, bet: BetId, amount: Amount) -> Cents:
    if not SPOTS[bet].flat:
        raise NotUnderstood(f'"2x" and "max" are for odds. Say an amount for {SPOTS[bet].name}, as in "{bet} $30".')
    check_raise(table, SPOTS[bet])
    if amount.measure == "times":
        return amounts.odds_at_multiple(table, bet, amount.size)
    held, limit = table.stake(bet), amounts.most_stake(table, bet)
    affordable = round_down(held + max(table.rack, 0), amounts.unit(table, bet))
    if affordable > held and affordable >= amounts.least_stake(table, bet):
        return min(limit, affordable)
    # The rack allows nothing more. Keep what is there, or ask for the least so that the refusal names its price.
    return held or amounts.opening_amount(table, bet)


def _parlay(table: Table, recent: Recent, bet: BetId) -> Cents:
    name, held = SPOTS[bet].name, table.stake(bet)
    won = sum(event.amount for event in recent.roll if event.kind == "won" and event.bet == bet)
    if not won:
        raise NotAllowed(f'{name} has not just won, so there is nothing to parlay. Say "press" to double a bet.')
    added = round_down(held + won, amounts.unit(table, bet)) - held
    if added <= 0:
        raise NotAllowed(f'{dollars(won)} is less than a unit of {name}. Say "{bet} up a unit".')
    return added
