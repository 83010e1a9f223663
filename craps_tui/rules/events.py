"""What happened. The log, the JSON, the stickman and the statistics only read these."""

from typing import Literal, NamedTuple

from craps_tui.rules.catalog import BetId
from craps_tui.rules.money import Cents

EventKind = Literal[
    "won", "lost", "pushed", "moved", "returned", "marked",
    "point-set", "point-made", "seven-out",
    "staked", "called", "note", "rebuy",
    "tipped", "crew-won", "crew-lost", "crew-pushed",
]  # fmt: skip
DECISIONS = ("won", "lost", "pushed")
CREW_DECISIONS = ("crew-won", "crew-lost", "crew-pushed")


class Event(NamedTuple):
    """One thing that a call or a roll did. Money is in cents."""

    kind: EventKind
    bet: BetId = ""
    amount: Cents = 0
    """What a win hands over, what a loss takes, or else the chips that moved."""
    stake: Cents = 0
    """The stake that the roll found, or that the call left."""
    net: Cents = 0
    """The change in the player's net."""
    number: int | None = None
    pays: str = ""
    vig: Cents = 0
    """The commission taken out of a win, or paid or refunded with a change."""
    stays: bool = False
    to: BetId = ""
    """Where a bet moved to; or the crew's bet, since `bet` is only ever the player's."""
    text: str = ""


Events = tuple[Event, ...]


def net_of(events: Events) -> Cents:
    return sum(event.net for event in events)


def nets_by_bet(events: Events) -> dict[BetId, Cents]:
    return {event.bet: event.net for event in events if event.net}
