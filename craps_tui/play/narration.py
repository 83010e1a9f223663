"""Events and tables in a dealer's words."""

from collections.abc import Sequence

from craps_tui.play.dealer_order import in_dealer_order
from craps_tui.play.journal import Entry
from craps_tui.play.seat import Seat
from craps_tui.rules.bet import Bet
from craps_tui.rules.catalogue import SPOTS
from craps_tui.rules.events import CREW_DECISIONS, Event
from craps_tui.rules.money import dollars, signed
from craps_tui.rules.settlement import is_working
from craps_tui.rules.table import Table

_CALLED = {
    "off": "is off",
    "working": "is working",
    "off-come-out": "is off on come-outs",
    "normal": "is back to normal",
}


def narrate(event: Event, brief: bool = False) -> str:
    name = SPOTS[event.bet].name if event.bet else ""
    amount, stake = dollars(event.amount), dollars(event.stake)
    match event.kind:
        case "won" if brief:
            return f"{name} wins {amount}."
        case "won" if SPOTS[event.bet].parts:
            return f"{name} wins {amount} on {stake}: {event.pays} on the part that hit, less the rest."
        case "won":
            vig = f", after {dollars(event.vig)} vig" if event.vig else ""
            again = ", off and on" if event.stays and SPOTS[event.bet].flat else ""
            return f"{name} wins {amount} on {stake} at {event.pays}{vig}{again}."
        case "lost":
            return f"{name} loses {amount}."
        case "pushed":
            return f"{name} pushes."
        case "moved":
            return f"{name} moves to the {event.number}."
        case "returned":
            vig = f", and its {dollars(event.vig)} vig" if event.vig else ""
            return f"{name} is down to {stake}." if event.stake else f"{name}: {amount} back{vig}."
        case "marked":
            return f"{name} marks the {event.number}."
        case "point-set":
            return f"The point is {event.number}."
        case "point-made":
            return f"The {event.number} is made."
        case "seven-out":
            return "New shooter."
        case "staked":
            return f"{stake} on {name}." if event.amount == event.stake else f"{name} is up to {stake}."
        case "called":
            return f"{name} {_CALLED[event.text]}."
        case "rebuy":
            return f"Bought in for {amount}." if event.amount > 0 else f"Buy-in of {dollars(-event.amount)} undone."
        case "note":
            return event.text
        case "tipped":
            return _tipped(event)
        case "crew-won":
            return f"The crew's {SPOTS[event.to].name} wins them {amount}."
        case "crew-lost":
            return f"The crew's {SPOTS[event.to].name} loses."
        case "crew-pushed":
            return f"The crew's {SPOTS[event.to].name} pushes, and they keep the {stake}."


def _tipped(event: Event) -> str:
    where = f" on {SPOTS[event.to].name}" if event.to else ""
    if event.amount < 0:
        return f"Tip of {dollars(-event.amount)}{where} undone."
    return f"{dollars(event.amount)}{where} for the crew."


def narrate_each(events: Sequence[Event]) -> list[str]:
    """A sentence for each event. The crew says thanks once, after the last that is theirs."""
    lines = list(map(narrate, events))
    theirs = [at for at, e in enumerate(events) if e.kind in CREW_DECISIONS or (e.kind == "tipped" and e.amount > 0)]
    if theirs:
        has_lost = all(events[at].kind == "crew-lost" for at in theirs)
        lines[theirs[-1]] += " Thanks for the bet." if has_lost else " Thank you!"
    return lines


def narrate_all(entry: Entry) -> list[str]:
    """A call's events; those of a roll in the order that a dealer works."""
    return narrate_each(in_dealer_order(entry.events) if entry.throw else entry.events)


def standing(bet: Bet, table: Table) -> str:
    """The word for a bet's standing: "off" if it is not working, "working" if it is called so, else none."""
    if not is_working(bet, table.state, table.rules):
        return "off"
    return "working" if bet.working is True else ""


def describe_money(table: Table) -> str:
    return f"Rack {dollars(table.rack)}, on the felt {dollars(table.on_felt)}, net {signed(table.net)}."


def describe_table(table: Table) -> list[str]:
    lines = [f"The point is {table.point}." if table.point else "The puck is off: the next roll is a come-out."]
    for bet in table.bets:
        hits = bet.spot.side_bet.progress(bet.hits) if bet.spot.side_bet and bet.hits else ""
        remarks = (dollars(bet.stake), bet.vig and f"{dollars(bet.vig)} vig paid", standing(bet, table), hits)
        lines.append(f"{bet.spot.name}: {', '.join(remark for remark in remarks if remark)}.")
    crew = [f"For the crew, {bet.spot.name}: {dollars(bet.stake)}." for bet in table.crew]
    return [*lines, *([] if table.bets else ["No bets."]), *crew, describe_money(table)]


def describe_player(seat: Seat) -> str:
    bets = ", ".join(f"{bet.spot.name} {dollars(bet.stake)}" for bet in seat.table.bets) or "no bets"
    doing = {None: "has", "broke": "went broke, and has"}.get(seat.ended, "has stopped, and has")
    return f"{seat.name} {doing} {bets}. {describe_money(seat.table)}"
