"""Making, changing and taking down the bets on a table."""

from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from craps_tui.rules import kinds
from craps_tui.rules.actions import BetChange, BetStatusChange, BetStatusVerb, Wager
from craps_tui.rules.amounts import maximum_stake, minimum_stake, nearest_full_paying_amounts
from craps_tui.rules.bet import Bet, WorkingCall
from craps_tui.rules.catalog import ODDS_FOR_FLAT_BET, SPOTS, BetId, make_bet_id
from craps_tui.rules.events import Event, Events
from craps_tui.rules.legality import check_stake, check_status_change, is_put_bet, require_bet
from craps_tui.rules.money import Cents, dollars
from craps_tui.rules.payouts import lost_to_rounding, make_bet
from craps_tui.rules.prose import join_words
from craps_tui.rules.refusal import NotAllowed
from craps_tui.rules.table import Table

WORKING_BY_VERB: dict[str, WorkingCall] = {
    "off": False,
    "off-come-out": "off-come-out",
    "working": True,
    "normal": None,
}
VERB_BY_WORKING = {working: cast(BetStatusVerb, verb) for verb, working in WORKING_BY_VERB.items()}


def apply_bet_change(table: Table, wanted: BetChange) -> Table:
    """Return the table after one bet is changed, or raise a Refusal.

    This does not check that the player can afford the change. `engine.apply` does that.
    """
    if isinstance(wanted, Wager):
        if wanted.amount < 0 or not (wanted.amount or wanted.to):
            raise NotAllowed("A bet has to be at least $1.", f"down {wanted.bet}")
        stake = wanted.amount if wanted.to else table.stake(wanted.bet) + wanted.amount
        check_stake(table, wanted.bet, stake)
        return _set_stake(table, wanted.bet, stake)
    return _apply_order(table, wanted)


def _apply_order(table: Table, order: BetStatusChange) -> Table:
    for bet in order.bets:
        check_status_change(table, order.verb, bet)
    for bet in order.bets:
        if order.verb == "down":
            table = _set_stake(table, bet, 0)
        else:
            table = _replace_bet(table, bet, replace(require_bet(table, bet), working=WORKING_BY_VERB[order.verb]))
    return table


def _set_stake(table: Table, bet: BetId, stake: Cents) -> Table:
    held = table.bet(bet)
    if stake == (held.stake if held else 0):
        return table
    working = held.working if held else None
    table = _replace_bet(
        table, bet, make_bet(bet, stake, table.rules, table.number_of(bet), working) if stake else None
    )
    odds = ODDS_FOR_FLAT_BET.get(bet)
    if odds and table.stake(odds) > (limit := maximum_stake(table, odds)):
        return _set_stake(table, odds, limit)
    return table


def _replace_bet(table: Table, bet: BetId, new: Bet | None) -> Table:
    held = table.bet(bet)
    bets = [new if each is held else each for each in table.bets] if held else [*table.bets, new]
    rack = table.rack + (held.price if held else 0) - (new.price if new else 0)
    return Table(table.rules, table.state, tuple(filter(None, bets)), rack, table.buy_ins, table.crew)


def events_between(before: Table, after: Table) -> Events:
    """Compare a table before and after some bet changes, and return an event for each difference."""
    old, new = ({bet.id: bet for bet in table.bets} for table in (before, after))
    events = [Event("rebuy", amount=after.buy_ins - before.buy_ins)] if after.buy_ins != before.buy_ins else []
    for bet_id, bet in (old | new).items():
        was, now = old.get(bet_id), new.get(bet_id)
        stake = now.stake if now else 0
        if added := stake - (was.stake if was else 0):
            vig = abs((now.vig if now else 0) - (was.vig if was else 0))
            events.append(
                Event("staked" if added > 0 else "returned", bet_id, abs(added), stake, 0, bet.number, vig=vig)
            )
        if now and now.working != (was.working if was else None):
            events.append(Event("called", bet_id, stake=stake, text=VERB_BY_WORKING[now.working]))
    return tuple(events)


def changes_between(before: Table, after: Table) -> list[BetChange]:
    """Return the changes that turn one table's bets into another's. Line and Come bets come before their odds."""
    changes: list[BetChange] = []
    for bet in sorted(dict.fromkeys(it.id for it in (*after.bets, *before.bets)), key=lambda it: bool(SPOTS[it].flat)):
        was, now = before.bet(bet), after.bet(bet)
        if before.stake(bet) != after.stake(bet):
            changes.append(Wager(bet, after.stake(bet), to=True))
        if now and now.working != (was.working if was else None):
            changes.append(BetStatusChange(VERB_BY_WORKING[now.working], (bet,)))
    return changes


def warnings_about_bets(table: Table, events: Events) -> Iterator[Event]:
    """Yield the dealer's warnings about bets that were just changed, such as an amount that loses to rounding."""
    for event in events:
        if event.kind in ("staked", "returned") and (bet := table.bet(event.bet)):
            if event.kind == "staked" and is_put_bet(table, bet.id):
                text = "That's called a put bet. It skips the come-out roll, which is your best chance to win."
                yield Event("note", bet.id, text=text)
            if event.kind == "staked" and bet.spot.kind is kinds.BUY and table.stake(make_bet_id("place", bet.number)):
                text = (
                    f'You also have a Place bet on the {bet.number}. To make it a Buy bet, say "buy my {bet.number}".'
                )
                yield Event("note", bet.id, text=text)
            if remark := rounding_loss_warning(table, bet):
                yield Event("note", bet.id, text=remark)


def rounding_loss_warning(table: Table, bet: Bet) -> str | None:
    """Return a warning that a bet's win will be rounded down, with better amounts. Return None if it pays in full."""
    lost = lost_to_rounding(bet, table.rules)
    if not lost:
        return None
    least, most = minimum_stake(table, bet.id), maximum_stake(table, bet.id)
    better = [
        dollars(amount) for amount in nearest_full_paying_amounts(table, bet.id, bet.stake) if least <= amount <= most
    ]
    loss = dollars(round(lost)) if lost >= 1 else "less than a cent"
    advice = f" Bet {join_words(better, 'or')} instead." if better else ""
    return f"Wins are rounded down, so {dollars(bet.stake)} on {bet.spot.name} is paid {loss} short.{advice}"
