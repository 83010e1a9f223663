"""The rules of a tournament: who is winning, the forced Pass bet, and what is not allowed."""

from collections.abc import Mapping
from typing import NamedTuple

from craps_tui.game.seat import YOU
from craps_tui.odds.preview import net_by_throw
from craps_tui.rules.actions import Wager
from craps_tui.rules.catalog import LINE_BETS
from craps_tui.rules.dice import DISTINCT_THROWS, TOTALS
from craps_tui.rules.engine import apply
from craps_tui.rules.money import Cents
from craps_tui.rules.table import Table

DEFAULT_TOURNAMENT_ROLLS, MAX_TOURNAMENT_ROLLS = 30, 500
TOURNAMENT_OVER = "The tournament is over, and the result is final."


class Standing(NamedTuple):
    """One player's chips and place in a tournament. Equal chips share a place, and money is in cents."""

    name: str
    chips: Cents
    place: int


class LatestRoll(NamedTuple):
    """The tables that a tournament's latest roll was played on."""

    own_start: Table
    """The player's table after the roll before, without any bets that they made since."""
    tables: Mapping[int, Table]
    """Everyone's table when the dice were thrown, by rail position."""
    forced_bet: Wager | None = None
    """The Pass bet that the dealer made for the player, if he made one."""


def chips_of(table: Table) -> Cents:
    """Return a player's chips: their rack plus their bets, at what they paid for them."""
    return table.rack + table.on_felt


def place_of(chips: Cents, everyone: list[Cents]) -> int:
    """Return the place of a player with these chips, where 1 is first."""
    return 1 + sum(other > chips for other in everyone)


def forced_pass_bet(table: Table) -> Wager | None:
    """Return the Pass bet that the dealer makes for a player with no line bet on a come-out, or None."""
    if table.point or table.rack < table.rules.minimum or any(map(table.stake, LINE_BETS)):
        return None
    return Wager("pass", table.rules.minimum)


def with_forced_pass_bet(table: Table) -> Table:
    """Return the table as it would be when the dice are thrown."""
    return apply(table, forced)[0] if (forced := forced_pass_bet(table)) else table


def chips_after_each_throw(table: Table) -> list[Cents]:
    """Return a player's chips after each of the DISTINCT_THROWS, counting any forced Pass bet."""
    nets = [net_by_throw(bet, table.state, table.rules) for bet in with_forced_pass_bet(table).bets]
    return [chips_of(table) + sum(each[at] for each in nets) for at in range(len(DISTINCT_THROWS))]


def places_by_total(tables: Mapping[int, Table]) -> dict[int, set[int]]:
    """Return the places that the player could hold after each total. The hard way may give a different place."""
    chips = {position: chips_after_each_throw(table) for position, table in tables.items()}
    places: dict[int, set[int]] = {total: set() for total in TOTALS}
    for at, (throw, _) in enumerate(DISTINCT_THROWS):
        places[throw.total].add(place_of(chips[YOU][at], [each[at] for each in chips.values()]))
    return places
