"""Sentences that describe rolls, events and tables, as the dealer and the stickman would say them."""

from collections import defaultdict
from collections.abc import Sequence
from enum import IntEnum, auto
from itertools import groupby

from craps_tui.game.journal import JournalEntry
from craps_tui.game.seat import Seat
from craps_tui.rules import kinds
from craps_tui.rules.bet import Bet
from craps_tui.rules.catalog import SPOTS
from craps_tui.rules.dice import HARD_NUMBERS
from craps_tui.rules.events import CREW_DECISION_KINDS, Event, Events
from craps_tui.rules.money import Cents, dollars, signed_dollars
from craps_tui.rules.settlement import is_working
from craps_tui.rules.table import Table
from craps_tui.strategy.turn import StrategyTurnResult


class SettlementPhase(IntEnum):
    """The phases in which a dealer settles the bets after a roll, in order."""

    TAKE_LOSERS = auto()
    PAY_LINE_ODDS = auto()
    PAY_LINE = auto()
    PAY_FIELD = auto()
    MOVE = auto()
    PAY_NUMBERS = auto()
    PAY_CENTER = auto()
    SETTLE_THE_CREW = auto()


_PAID = {
    kinds.PASS_ODDS: SettlementPhase.PAY_LINE_ODDS,
    kinds.DONT_PASS_ODDS: SettlementPhase.PAY_LINE_ODDS,
    kinds.PASS: SettlementPhase.PAY_LINE,
    kinds.DONT_PASS: SettlementPhase.PAY_LINE,
    kinds.FIELD: SettlementPhase.PAY_FIELD,
    kinds.BIG: SettlementPhase.PAY_FIELD,
}


def settlement_phase_of(event: Event) -> SettlementPhase:
    """Return the phase of settling a roll in which the dealer handles this event."""
    if event.kind == "lost":
        return SettlementPhase.TAKE_LOSERS
    if event.kind in CREW_DECISION_KINDS:
        return SettlementPhase.SETTLE_THE_CREW
    if event.kind == "moved" or not event.bet:
        return SettlementPhase.MOVE
    kind = SPOTS[event.bet].kind
    if kind.handler == "stickman" or kind.is_side_bet:
        return SettlementPhase.PAY_CENTER
    return _PAID.get(kind, SettlementPhase.PAY_NUMBERS)


def sort_in_settlement_order(roll: Events) -> Events:
    """Sort a roll's events into the order in which a casino dealer handles them."""
    return tuple(sorted(roll, key=lambda e: (settlement_phase_of(e), e.kind == "marked", not e.bet, e.bet == "come")))


_NAMES = dict(enumerate("two three four five six seven eight nine ten eleven twelve".split(), 2))  # noqa: SIM905
_CRAPS = {2: "aces", 3: "ace-deuce", 12: "midnight"}
_PATTER = {
    5: "Five, no field five.",
    7: "Seven, a winner!",
    9: "Nine, center field.",
    11: "Yo eleven!",
}


def stickman_call(roll: JournalEntry) -> str:
    """Return what the stickman calls out for a roll, such as "Yo eleven!"."""
    if roll.throw is None:
        return ""
    total, name = roll.throw.total, _NAMES[roll.throw.total]
    way = f"{'hard' if roll.throw.is_hard else 'easy'} {name}" if total in HARD_NUMBERS else name
    match roll.events[-1].kind if roll.events else None:
        case "seven-out":
            return "Seven out, line away."
        case "point-made":
            return f"Winner, {way}!"
        case "point-set":
            return f"{way.capitalize()}, mark it."
    if total == 11 and roll.point is None:
        return "Yo eleven, a winner!"
    is_a_box_number = any(event.number == total and event.kind != "marked" for event in roll.events)
    if total in _CRAPS:
        craps = "" if is_a_box_number else " craps"  # it can be one at a crapless table
        return f"{name.capitalize()}{craps}, {_CRAPS[total]}."
    return _PATTER.get(total) or f"{name.capitalize()}, {way}."


_CALLED = {
    "off": "is off",
    "working": "is working",
    "off-come-out": "is off on come-outs",
    "normal": "is back on",
}


def narrate(event: Event, brief: bool = False) -> str:
    """Return a sentence that describes an event."""
    name = SPOTS[event.bet].name if event.bet else ""
    amount, stake = dollars(event.amount), dollars(event.stake)
    match event.kind:
        case "won" if brief:
            return f"{name} wins {amount}."
        case "won" if SPOTS[event.bet].parts:
            return f"{name} wins {amount} on {stake}. One part of the bet paid {event.pays}, and the other parts lost."
        case "won":
            vig = f", after the {dollars(event.vig)} fee" if event.vig else ""
            again = ", and stays up" if event.stays and SPOTS[event.bet].flat else ""
            return f"{name} wins {amount} on {stake} at {event.pays}{vig}{again}."
        case "lost":
            return f"{name} loses {amount}."
        case "pushed":
            return f"{name} pushes (a tie)."
        case "moved":
            return f"{name} moves to the {event.number}."
        case "returned":
            vig = f", plus the {dollars(event.vig)} fee" if event.vig else ""
            return f"{name} is down to {stake}." if event.stake else f"You get {amount} back from {name}{vig}."
        case "marked":
            return f"The {event.number} counts toward your {name} bet."
        case "point-set":
            return f"The point is {event.number}."
        case "point-made":
            return f"The shooter made the point of {event.number}."
        case "seven-out":
            return "New shooter."
        case "staked":
            vig = f", plus the {dollars(event.vig)} fee" if event.vig else ""
            return (
                f"{stake} on {name}{vig}."
                if event.amount == event.stake
                else f"{amount} more on {name}{vig}, for {stake} in all."
            )
        case "called":
            return f"{name} {_CALLED[event.text]}."
        case "rebuy":
            return f"Bought in for {amount}." if event.amount > 0 else f"Buy-in of {dollars(-event.amount)} undone."
        case "note":
            return event.text
        case "tipped":
            return _tipped(event)
        case "crew-won":
            return f"The crew's {SPOTS[event.to].name} bet wins them {amount}."
        case "crew-lost":
            return f"The crew's {SPOTS[event.to].name} bet loses."
        case "crew-pushed":
            return f"The crew's {SPOTS[event.to].name} bet ties, and they keep the {stake}."


def _tipped(event: Event) -> str:
    where = f" on {SPOTS[event.to].name}" if event.to else ""
    if event.amount < 0:
        return f"Tip of {dollars(-event.amount)}{where} undone."
    return f"{dollars(event.amount)}{where} for the crew."


def narrate_events(events: Sequence[Event]) -> list[str]:
    """Return a sentence for each event, with the crew's thanks after the last event about a tip."""
    lines = list(map(narrate, events))
    theirs = [
        at for at, e in enumerate(events) if e.kind in CREW_DECISION_KINDS or (e.kind == "tipped" and e.amount > 0)
    ]
    if theirs:
        has_lost = all(events[at].kind == "crew-lost" for at in theirs)
        lines[theirs[-1]] += " Thanks for the bet." if has_lost else " Thank you!"
    return lines


def narrate_call(entry: JournalEntry) -> list[str]:
    """Return a sentence for each of a call's events, with a roll's events in the dealer's order."""
    events = sort_in_settlement_order(entry.events) if entry.throw else entry.events
    return narrate_events(sorted(events, key=lambda event: event.kind == "seven-out"))


def off_or_working_label(bet: Bet, table: Table) -> str:
    """Return "off" if a bet is not active for the next roll, "working" if the player turned it on, or else ""."""
    if not is_working(bet, table.state, table.rules):
        return "off"
    return "working" if bet.working is True else ""


def describe_money(table: Table) -> str:
    """Return a sentence with the player's rack, the money on the table and the net result."""
    return f"Rack {dollars(table.rack)}, on the table {dollars(table.on_felt)}, net {signed_dollars(table.net)}."


def describe_table(table: Table) -> list[str]:
    """Return lines that list the point, every bet and the player's money."""
    lines = [
        f"The point is {table.point}." if table.point else "There is no point yet, so the next roll is a come-out."
    ]
    for bet in table.bets:
        hits = bet.spot.side_bet.describe_progress(bet.hits) if bet.spot.side_bet and bet.hits else ""
        remarks = (
            dollars(bet.stake),
            bet.vig and f"{dollars(bet.vig)} fee paid",
            off_or_working_label(bet, table),
            hits,
        )
        lines.append(f"{bet.spot.name}: {', '.join(remark for remark in remarks if remark)}.")
    crew = [f"For the crew, {bet.spot.name}: {dollars(bet.stake)}." for bet in table.crew]
    return [*lines, *([] if table.bets else ["No bets."]), *crew, describe_money(table)]


def describe_player(seat: Seat) -> str:
    """Return a line that lists another player's bets and money."""
    bets = ", ".join(f"{bet.spot.name} {dollars(bet.stake)}" for bet in seat.table.bets) or "no bets"
    doing = {None: "has", "broke": "went broke, and has"}.get(seat.ended, "has stopped betting, and has")
    return f"{seat.name} {doing} {bets}. {describe_money(seat.table)}"


def narrate_strategy_turn(turn: StrategyTurnResult) -> str:
    """Return sentences that name each of a strategy's rules that changed a bet, and say what it did."""
    sentences = []
    for rule, calls in groupby((call for call in turn.calls if call.changes), key=lambda call: call.rule):
        events = [event for call in calls for event in call.events if event.kind != "note"]
        sentences.append(f'Rule "{rule.title}": {_narrate_briefly(events)}')
    return " ".join(sentences)


def _narrate_briefly(events: Sequence[Event]) -> str:
    """Describe bet changes, grouping the bets that end at the same amount, as in "Place 6, 8 up to $30."."""
    names = defaultdict[tuple[str, str], list[str]](list)
    for event in events:
        name = SPOTS[event.bet].name
        kind, number = name.rsplit(" ", 1) if name[-1].isdigit() else (name, "")
        if event.kind == "called":
            change = _CALLED[event.text].removeprefix("is ")
        elif event.kind == "returned":
            change = f"down to {dollars(event.stake)}" if event.stake else "taken down"
        else:
            change = f"{'for' if event.amount == event.stake else 'up to'} {dollars(event.stake)}"
        names[kind, change].append(number)
    parts = (" ".join(filter(None, [kind, ", ".join(numbers), change])) for (kind, change), numbers in names.items())
    return f"{'; '.join(parts)}."


def narrate_strategy_stop(net: Cents) -> str:
    """Return a sentence that says a strategy has stopped betting, and how much it won or lost."""
    if net > 0:
        return f"Nice! Your strategy quits {dollars(net)} ahead."
    return f"Your strategy quits here, {f'{dollars(-net)} behind' if net else 'breaking even'}."
