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


class TournamentRollSnapshot(NamedTuple):
    """A snapshot of every player's bets at the latest roll of a tournament."""

    own_start: Table
    """The player's table after the roll before, without any bets that they made since."""
    tables: Mapping[int, Table]
    """Everyone's table when the dice were thrown, by rail position."""
    forced_bet: Wager | None = None
    """The Pass bet that the dealer made for the player, if he made one."""


def total_chip_value(table: Table) -> Cents:
    """Return a player's total chips: those in their rack, plus the cost of their bets on the table."""
    return table.rack + table.on_felt


def rank_by_chips(chips: Cents, everyone: list[Cents]) -> int:
    """Return the place of a player with these chips, where 1 is first."""
    return 1 + sum(other > chips for other in everyone)


def forced_pass_bet(table: Table) -> Wager | None:
    """Return the Pass bet that the dealer makes for a player with no line bet on a come-out, or None."""
    if table.point or table.rack < table.rules.minimum or any(map(table.stake, LINE_BETS)):
        return None
    return Wager("pass", table.rules.minimum)


def with_forced_pass_bet(table: Table) -> Table:
    """Return the table with the tournament's required Pass bet added, if the player still needs one."""
    return apply(table, forced)[0] if (forced := forced_pass_bet(table)) else table


def chips_after_each_throw(table: Table) -> list[Cents]:
    """Return a player's chips after each of the DISTINCT_THROWS, counting any forced Pass bet."""
    nets = [net_by_throw(bet, table.state, table.rules) for bet in with_forced_pass_bet(table).bets]
    return [total_chip_value(table) + sum(each[at] for each in nets) for at in range(len(DISTINCT_THROWS))]


def ranks_by_dice_total(tables: Mapping[int, Table]) -> dict[int, set[int]]:
    """Return the ranks that the player could have after the next roll, for each dice total.

    A total can have several, because 4-4 may pay differently from 5-3.
    """
    chips = {position: chips_after_each_throw(table) for position, table in tables.items()}
    places: dict[int, set[int]] = {total: set() for total in TOTALS}
    for at, (throw, _) in enumerate(DISTINCT_THROWS):
        places[throw.total].add(rank_by_chips(chips[YOU][at], [each[at] for each in chips.values()]))
    return places
