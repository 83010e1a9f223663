"""Applying an action to a table. Every change to a table goes through `apply`."""

from dataclasses import replace
from functools import reduce

from craps_tui.rules import kinds
from craps_tui.rules.actions import Action, Rebuy, Roll, TipsAndBetChanges, Wager, split_changes
from craps_tui.rules.bet import Bet
from craps_tui.rules.betting import apply_bet_change, events_between, warnings_about_bets
from craps_tui.rules.crew import give_tip, settle_crew_bets, tip_events_between
from craps_tui.rules.dice import Throw
from craps_tui.rules.events import Event, Events
from craps_tui.rules.legality import check_can_afford
from craps_tui.rules.refusal import NotAllowed, Refusal
from craps_tui.rules.settlement import settle
from craps_tui.rules.table import Table


def apply(table: Table, action: Action) -> tuple[Table, Events]:
    """Apply an action. Return the new table and its events, or raise a Refusal.

    An action that changes nothing returns the same table object.
    """
    if isinstance(action, Roll):
        return _roll(table, action.throw)
    if isinstance(action, Rebuy):
        if action.amount <= 0:
            raise NotAllowed("You have to buy at least $1 in chips.", "rebuy $500")
        after = replace(table, rack=table.rack + action.amount, buy_ins=table.buy_ins + action.amount)
        return after, events_between(table, after)
    if isinstance(action, TipsAndBetChanges):
        return _tip(table, action)
    after = table
    for each in split_changes(action):
        after = apply_bet_change(after, each)
    check_can_afford(
        table, table.rack - after.rack, action.bet if isinstance(action, Wager) and not action.to else None
    )
    events = () if after is table else events_between(table, after)
    return (after, (*events, *warnings_about_bets(after, events))) if events else (table, ())


def is_allowed(table: Table, action: Action) -> bool:
    """Return whether the table would accept an action."""
    try:
        apply(table, action)
    except Refusal:
        return False
    return True


def _tip(table: Table, tipping: TipsAndBetChanges) -> tuple[Table, Events]:
    after = reduce(give_tip, tipping.tips, reduce(apply_bet_change, tipping.changes, table))
    check_can_afford(table, table.rack - after.rack)
    events = events_between(table, after)
    return after, (*events, *tip_events_between(table, after), *warnings_about_bets(after, events))


def _roll(table: Table, throw: Throw) -> tuple[Table, Events]:
    state, rules, rack = table.state, table.rules, table.rack
    events: list[Event] = []
    standing: list[Bet] = []
    arrivals: list[Bet] = []
    for bet in table.bets:
        event, left = settle(bet, throw, state, rules)
        if event:
            if event.kind == "won" and _goes_off_and_on(bet, table):
                event, left = event._replace(stays=True), bet
            events.append(event)
            rack += event.net + bet.price - (left.price if left else 0)
        if left:
            (standing if left.id == bet.id else arrivals).append(left)
    if crew := table.crew:
        crew, theirs = settle_crew_bets(table, throw)
        events += theirs
    after = state.after(throw, rules.numbers)
    if after.point and not state.point:
        events.append(Event("point-set", number=after.point))
    elif state.point and not after.point:
        events.append(Event("seven-out" if throw.total == 7 else "point-made", number=state.point))
    return Table(rules, after, (*standing, *arrivals), rack, table.buy_ins, crew), tuple(events)


def _goes_off_and_on(bet: Bet, table: Table) -> bool:
    """Return whether winning Come odds stay on the table.

    They do when a new Come bet of the same size is about to take the winning Come bet's place.
    """
    spot = bet.spot
    return spot.kind is kinds.COME_ODDS and table.stake("come") == table.stake(spot.flat or "")
