"""Events, which record what a bet change or a roll did. The log, the JSON and the statistics are built from them."""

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
    """One thing that happened at the table, such as a bet being made, won or lost. Money is in cents."""

    kind: EventKind
    bet: BetId = ""
    amount: Cents = 0
    """The amount that was won, lost or moved."""
    stake: Cents = 0
    """The size of the bet: before the roll that decided it, or after the player changed it."""
    net: Cents = 0
    """The player's profit from this event. A loss is negative."""
    number: int | None = None
    pays: str = ""
    vig: Cents = 0
    """The commission that was taken out of a win, or was paid or refunded when the bet was changed."""
    stays: bool = False
    """Whether the bet is still on the felt afterwards."""
    to: BetId = ""
    """The id that a Come bet moved to, such as `come-6`. For a tip, the id of the bet made for the dealers."""
    text: str = ""


Events = tuple[Event, ...]


def net_profit_of(events: Events) -> Cents:
    """Return the player's total profit from these events. A loss is negative."""
    return sum(event.net for event in events)


def net_profit_by_bet(events: Events) -> dict[BetId, Cents]:
    """Return the player's profit or loss on each bet that won or lost money in these events."""
    return {event.bet: event.net for event in events if event.net}
