"""What the bets on the felt would win or lose on the next roll."""

from functools import lru_cache
from typing import NamedTuple

from craps_tui.odds.expectation import bet_expectation, settle_on_every_throw
from craps_tui.rules.bet import Bet
from craps_tui.rules.dice import DISTINCT_THROWS, TOTALS, Throw
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import Cents
from craps_tui.rules.states import GameState
from craps_tui.rules.table import Table

_PLACES = {total: [at for at, (t, _) in enumerate(DISTINCT_THROWS) if t.total == total] for total in TOTALS}


class DiceTotalPreview(NamedTuple):
    """What the player would win or lose if the next roll were a particular total, such as 8."""

    total: int
    net: Cents
    """The amount won or lost on this total, except for the dice combinations in `exceptions`."""
    exceptions: tuple[tuple[Throw, Cents], ...]
    """The throws that give a different result, such as the hard way, each with that result."""


@lru_cache(maxsize=1024)
def net_by_throw(bet: Bet, state: GameState, rules: HouseRules) -> tuple[Cents, ...]:
    """Return what a bet would win or lose on each of the 21 different rolls, in the order of DISTINCT_THROWS."""
    return tuple([event.net if event else 0 for event, _ in settle_on_every_throw(bet, state, rules)])


def preview_next_roll(table: Table) -> list[DiceTotalPreview]:
    """Return what all the bets together would win or lose on each total from 2 to 12."""
    each_bet = [net_by_throw(bet, table.state, table.rules) for bet in table.bets]
    nets = list(map(sum, zip(*each_bet, strict=True))) or [0] * len(DISTINCT_THROWS)
    prospects = []
    for total, places in _PLACES.items():
        found = [nets[at] for at in places]
        usual = max(found, key=found.count)  # a tie goes to the first, which is never the hard way
        others = tuple((DISTINCT_THROWS[at][0], nets[at]) for at in places if nets[at] != usual)
        prospects.append(DiceTotalPreview(total, usual, others))
    return prospects


def expected_value_of_all_bets(table: Table) -> Cents:
    """Return the average result of leaving the bets up until they are decided.

    Bets that are called off do not count.
    """
    bets = (bet for bet in table.bets if bet.working is not False)
    return round(sum(float(bet_expectation(bet, table.state, table.rules).value) for bet in bets))
