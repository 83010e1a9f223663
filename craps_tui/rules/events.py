"""Events, which record what a call or a roll did. The log, the JSON and the statistics are built from them."""

from typing import Literal, NamedTuple

from craps_tui.rules.catalog import BetId
from craps_tui.rules.money import Cents

EventKind = Literal[
    "won", "lost", "pushed", "moved", "returned", "marked",
    "point-set", "point-made", "seven-out",
    "staked", "called", "note", "rebuy",
    "tipped", "crew-won", "crew-lost", "crew-pushed",
]  # fmt: skip
DECISION_KINDS = ("won", "lost", "pushed")
CREW_DECISION_KINDS = ("crew-won", "crew-lost", "crew-pushed")


class Event(NamedTuple):
    """One thing that a call or a roll did. Money is in cents."""

    kind: EventKind
    bet: BetId = ""
    amount: Cents = 0
    """The amount that was won, lost or moved."""
    stake: Cents = 0
    """The bet's amount before the roll, or after the call."""
    net: Cents = 0
    """The change in the player's net."""
    number: int | None = None
    pays: str = ""
    vig: Cents = 0
    """The commission taken out of a win, or paid or refunded with a change."""
    stays: bool = False
    """Whether the bet is still on the felt afterwards."""
    to: BetId = ""
    """The bet that a Come bet moved to, or the crew's bet. `bet` is always the player's own."""
    text: str = ""


Events = tuple[Event, ...]


def net_of(events: Events) -> Cents:
    """Return the total change in the player's net from these events."""
    return sum(event.net for event in events)


def nets_by_bet(events: Events) -> dict[BetId, Cents]:
    """Return the change in the player's net from each bet that won or lost money."""
    return {event.bet: event.net for event in events if event.net}
