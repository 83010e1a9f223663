"""The order in which a dealer settles a roll."""

from enum import IntEnum, auto

from craps_tui.rules import kinds
from craps_tui.rules.catalogue import SPOTS
from craps_tui.rules.events import CREW_DECISIONS, Event, Events


class Duty(IntEnum):
    TAKE_LOSERS = auto()
    PAY_LINE_ODDS = auto()
    PAY_LINE = auto()
    PAY_FIELD = auto()
    MOVE = auto()
    PAY_NUMBERS = auto()
    PAY_CENTRE = auto()
    SETTLE_THE_CREW = auto()


_PAID = {
    kinds.PASS_ODDS: Duty.PAY_LINE_ODDS,
    kinds.DONT_PASS_ODDS: Duty.PAY_LINE_ODDS,
    kinds.PASS: Duty.PAY_LINE,
    kinds.DONT_PASS: Duty.PAY_LINE,
    kinds.FIELD: Duty.PAY_FIELD,
    kinds.BIG: Duty.PAY_FIELD,
}


def duty_of(event: Event) -> Duty:
    if event.kind == "lost":
        return Duty.TAKE_LOSERS
    if event.kind in CREW_DECISIONS:
        return Duty.SETTLE_THE_CREW
    if event.kind == "moved" or not event.bet:
        return Duty.MOVE
    kind = SPOTS[event.bet].kind
    if kind.handler == "stickman" or kind.is_side_bet:
        return Duty.PAY_CENTRE
    return _PAID.get(kind, Duty.PAY_NUMBERS)


def in_dealer_order(roll: Events) -> Events:
    """A roll's events as a dealer works: Don't Come travels, then Come, then the puck; side bets are marked last."""
    return tuple(sorted(roll, key=lambda e: (duty_of(e), e.kind == "marked", not e.bet, e.bet == "come")))
