"""One amount shared among several bets, as in "$22 inside"."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from craps_tui.calls.clauses import Manner, Spread
from craps_tui.calls.targets import Amount
from craps_tui.rules.amounts import least_stake, unit
from craps_tui.rules.catalogue import BetId, bet_on
from craps_tui.rules.money import DOLLAR, Cents, dollars
from craps_tui.rules.prose import listed
from craps_tui.rules.refusal import UnderMinimum, Uneven
from craps_tui.rules.table import Table

Whose = Literal["yours", "crew", "both"]


class _Way(NamedTuple):
    """A way to share: the same count of steps on each bet."""

    steps: dict[BetId, Cents]
    fewest: int = 1


def share_out(spread: Spread, table: Table, whose: Whose = "yours") -> list[tuple[BetId, Amount | None]]:
    amount, ways = spread.amount, list(_ways(spread, table, whose))
    if amount is None or amount.measure != "cents":
        return [(bet, amount) for bet in ways[0].steps]
    fitting: set[Cents] = set()
    for steps, fewest in ways:
        step = sum(steps.values())
        count, over = divmod(amount.size, step)
        if not over and not 0 < count < fewest:
            return [(bet, Amount("cents", count * size)) for bet, size in steps.items()]
        fitting |= {max(each, fewest) * step for each in (count, count + 1)}
    near = [max((a for a in fitting if a < amount.size), default=0), min(a for a in fitting if a > amount.size)]
    choices = listed((dollars(each) for each in near if each), "or")
    if near[0] or over:
        raise (Uneven if near[0] else UnderMinimum)(
            f"{dollars(amount.size)} {spread.name} does not share out evenly. Say {choices}."
        )
    raise UnderMinimum(f"{dollars(amount.size)} {spread.name} is under this table's minimum. Say {choices}.")


def _ways(spread: Spread, table: Table, whose: Whose) -> Iterator[_Way]:
    """The ways that an amount may be meant, the likeliest first."""
    without_point = tuple(bet for bet in spread.bets if bet != bet_on("place", table.point))
    groups = {None: [spread.bets, without_point], True: [spread.bets], False: [without_point]}[spread.with_point]
    if whose == "crew":  # their bets have no minimum, and need not pay evenly
        yield from (_Way({bet: unit(table, bet) for bet in bets}) for bets in groups)
        yield from (_Way(dict.fromkeys(bets, DOLLAR)) for bets in groups)
        return
    owners = 2 if whose == "both" else 1
    for bets in groups:
        yield _Way({bet: owners * unit(table, bet) for bet in bets}, _fewest_units(table, bets, spread.manner))


def _fewest_units(table: Table, bets: tuple[BetId, ...], manner: Manner) -> int:
    is_new = manner == "to" or (manner == "add" and not all(map(table.stake, bets)))
    return max(-(-_shortfall(table, bet, manner) // unit(table, bet)) for bet in bets) if is_new else 1


def _shortfall(table: Table, bet: BetId, manner: Manner) -> Cents:
    """The least share that brings a bet to the minimum."""
    return max(least_stake(table, bet) - (table.stake(bet) if manner == "add" else 0), 1)
