"""Turning a spoken amount into a Wager on one bet."""

from bisect import bisect_left

from craps_tui.calls.clauses import Manner
from craps_tui.calls.recent import Recent
from craps_tui.calls.targets import Amount
from craps_tui.rules import amounts, kinds
from craps_tui.rules.actions import Wager
from craps_tui.rules.catalogue import SPOTS, BetId
from craps_tui.rules.legality import check_offered, check_raise, held_bet, is_put_bet
from craps_tui.rules.money import Cents, dollars, round_down
from craps_tui.rules.payouts import make_bet
from craps_tui.rules.refusal import NoSuchBet, NotAllowed, NotUnderstood
from craps_tui.rules.table import Table


def size_wager(table: Table, recent: Recent, bet: BetId, manner: Manner, amount: Amount | None) -> Wager:
    check_offered(SPOTS[bet], table.rules)
    if manner == "parlay":
        return Wager(bet, _parlay(table, recent, bet))
    if manner == "half press":
        step = amounts.unit(table, bet)
        return Wager(bet, max(round_down(_just_won(recent, bet, "half press") // 2, step), step))
    if manner == "halve":
        return Wager(bet, _halved(table, bet), to=True)
    if manner == "restore":
        return Wager(bet, in_cents(table, bet, amount) if amount else _last_lost(table, recent, bet), to=True)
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
            raise NotUnderstood(f"{SPOTS[bet].name} has several payouts, so give its stake.", _example(table, bet))
        return Wager(bet, amounts.stake_to_win(table, bet, size))
    return Wager(bet, size, to=manner == "to")


def _example(table: Table, bet: BetId) -> str:
    return f"{bet} {dollars(amounts.opening_amount(table, bet))}"


def in_cents(table: Table, bet: BetId, amount: Amount) -> Cents:
    if amount.measure == "minimums":
        return amounts.proper(table, bet, amount.size * table.rules.minimum)
    if amount.measure == "units":
        return amount.size * amounts.usual_step(table, bet)
    return amount.size


def _odds_total(table: Table, bet: BetId, amount: Amount) -> Cents:
    if not SPOTS[bet].flat:
        raise NotUnderstood(f"Multiples and max are for odds, not {SPOTS[bet].name}.", _example(table, bet))
    check_raise(table, SPOTS[bet])
    if amount == Amount("times", 6) and SPOTS[bet].kind.dont and table.rules.odds == "3-4-5x":
        return amounts.most_stake(table, bet)  # which there is six times the flat bet, on any number
    if amount.measure == "times":
        return amounts.odds_at_multiple(table, bet, amount.size)
    held, limit = table.stake(bet), amounts.most_stake(table, bet)
    affordable = round_down(held + max(table.rack, 0), amounts.unit(table, bet))
    if affordable > held and affordable >= amounts.least_stake(table, bet):
        return min(limit, affordable)
    # The rack allows nothing more. Keep what is there, or ask for the least so that the refusal names its price.
    return held or amounts.opening_amount(table, bet)


def without_vig(table: Table, bet: BetId, amount: Amount) -> Amount:
    """An amount that is not proper, but is a proper stake and its vig, is that stake."""
    step = amounts.unit(table, bet)
    if SPOTS[bet].kind is not kinds.LAY or amount.measure != "cents" or not amount.size % step:
        return amount
    stakes = range(step, amount.size, step)
    at = bisect_left(stakes, amount.size, key=lambda stake: make_bet(bet, stake, table.rules).price)
    is_a_price = at < len(stakes) and make_bet(bet, stakes[at], table.rules).price == amount.size
    return Amount("cents", stakes[at]) if is_a_price else amount


def _halved(table: Table, bet: BetId) -> Cents:
    """Half of a bet, down to a proper amount but never under the least."""
    held, least = held_bet(table, bet).stake, amounts.proper(table, bet, amounts.least_stake(table, bet))
    return min(max(round_down(held // 2, amounts.unit(table, bet)), least), held)


def _last_lost(table: Table, recent: Recent, bet: BetId) -> Cents:
    name, stake = SPOTS[bet].name, dict(recent.lost_stakes).get(bet)
    if not stake or table.stake(bet):
        state = "is up already" if stake else "has not lost"
        raise NoSuchBet(f"{name} {state}. Give an amount.", _example(table, bet))
    if is_put_bet(table, bet):
        raise NotAllowed("That is a put bet, which skips the come-out. Give its amount.", f"{bet} {dollars(stake)}")
    return stake


def _just_won(recent: Recent, bet: BetId, verb: str) -> Cents:
    if not (won := recent.won(bet)):
        name = SPOTS[bet].name
        raise NoSuchBet(f"{name} has not just won, so there is nothing to {verb}.", f"press {bet}")
    return won


def _parlay(table: Table, recent: Recent, bet: BetId) -> Cents:
    name, held, won = SPOTS[bet].name, table.stake(bet), _just_won(recent, bet, "parlay")
    added = round_down(held + won, amounts.unit(table, bet)) - held
    if added <= 0:
        raise NotAllowed(f"{dollars(won)} is less than a unit of {name}.", f"{bet} up a unit")
    return added
