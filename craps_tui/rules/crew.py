"""Tips, and bets made for the dealers (the crew). A tip counts as the player's loss as soon as it is given."""

from collections.abc import Iterator
from dataclasses import replace

from craps_tui.rules import kinds
from craps_tui.rules.actions import Tip
from craps_tui.rules.amounts import maximum_stake
from craps_tui.rules.bet import Bet
from craps_tui.rules.catalog import SPOTS, BetId
from craps_tui.rules.dice import Throw
from craps_tui.rules.events import Event, EventKind, Events
from craps_tui.rules.legality import check_offered
from craps_tui.rules.money import DOLLAR, Cents, dollars
from craps_tui.rules.payouts import make_bet
from craps_tui.rules.refusal import NotAllowed
from craps_tui.rules.settlement import settle
from craps_tui.rules.table import Table

_KINDS = (kinds.PASS, kinds.FIELD, kinds.PLACE, kinds.HARD, kinds.PROP)
_CREW_EVENT_KINDS: dict[EventKind, EventKind] = {"won": "crew-won", "lost": "crew-lost", "pushed": "crew-pushed"}


def give_tip(table: Table, tip: Tip) -> Table:
    """Return the table after one tip, or raise a Refusal.

    This does not check that the player can afford the tip. `engine.apply` does that.
    """
    if tip.amount < DOLLAR or tip.amount % DOLLAR:
        raise NotAllowed("A tip has to be at least $1, in whole dollars.", "tip $1")
    if tip.bet:
        check_crew_bet(table, tip.bet)
        stake, most = _stakes(table).get(tip.bet, 0) + tip.amount, maximum_stake(table, tip.bet)
        if stake > most:
            raise NotAllowed(f"The maximum {SPOTS[tip.bet].name} bet for the crew is {dollars(most)}.")
        table = with_crew_bet_amount(table, tip.bet, stake)
    return replace(table, rack=table.rack - tip.amount)


def check_crew_bet(table: Table, bet: BetId) -> None:
    """Raise NotAllowed if this bet cannot be made for the crew now."""
    spot = SPOTS[bet]
    if spot.kind not in _KINDS:
        raise NotAllowed(
            f"You can't bet {spot.name} for the crew. Try the Pass line, the Field, a Place bet, a hardway "
            "or a one-roll bet."
        )
    check_offered(spot, table.rules)
    if spot.kind is kinds.PASS and table.point:
        instead = Tip(DOLLAR, f"place-{table.point}")
        raise NotAllowed("You can only bet the Pass line for the crew on a come-out.", str(instead))


def with_crew_bet_amount(table: Table, bet: BetId, stake: Cents) -> Table:
    """Return the table with the crew's bet set to this amount. An amount of 0 removes the bet."""
    crew = {each.id: each for each in table.crew} | {bet: make_bet(bet, stake, table.rules)}
    return replace(table, crew=tuple(each for each in crew.values() if each.stake))


def tip_events_between(before: Table, after: Table) -> Iterator[Event]:
    """Compare a table before and after some tips were given, and yield an event for each tip."""
    old, new, handed_in = _stakes(before), _stakes(after), before.net - after.net
    for bet in old | new:
        if added := new.get(bet, 0) - old.get(bet, 0):
            handed_in -= added
            yield Event("tipped", amount=added, stake=new.get(bet, 0), net=-added, to=bet)
    if handed_in:
        yield Event("tipped", amount=handed_in, net=-handed_in)


def settle_crew_bets(table: Table, throw: Throw) -> tuple[tuple[Bet, ...], Events]:
    """Settle the crew's bets against a throw. Return the bets that stay up, and the events for the others."""
    standing, events = [], []
    for bet in table.crew:
        event, left = settle(bet, throw, table.state, table.rules)
        if event:
            events.append(
                Event(_CREW_EVENT_KINDS[event.kind], amount=event.amount, stake=bet.stake, pays=event.pays, to=bet.id)
            )
        elif left:
            standing.append(left)
    return tuple(standing), tuple(events)


def _stakes(table: Table) -> dict[BetId, Cents]:
    return {bet.id: bet.stake for bet in table.crew}
