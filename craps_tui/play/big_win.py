"""What counts as a big win."""

from craps_tui.rules.events import DECISIONS, Events, net_of
from craps_tui.rules.table import Table

_MINIMUMS = 20


def is_big_win(roll: Events, after: Table) -> bool:
    """Whether a roll won at least 20 minimums, and more than twice the chips that it found on the felt."""
    gone = (event for event in roll if event.kind in (*DECISIONS, "returned") and not event.stays)
    staked = sum(bet.stake for bet in after.bets) + sum(event.stake for event in gone)
    return net_of(roll) >= _MINIMUMS * after.rules.minimum and net_of(roll) > 2 * staked
