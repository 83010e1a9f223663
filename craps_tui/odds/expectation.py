"""What a bet is expected to bring, in cents."""

from functools import lru_cache

from craps_tui.odds.outlook import outlook
from craps_tui.rules.catalogue import SPOTS, BetId
from craps_tui.rules.events import DECISIONS, Events
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import Cents
from craps_tui.rules.payouts import make_bet
from craps_tui.rules.states import ComeOut


@lru_cache(maxsize=16384)
def value_of(bet: BetId, number: int | None, stake: Cents, rules: HouseRules) -> float:
    return float(outlook(make_bet(bet, stake, rules, number), ComeOut(), rules).value)


def expected_when_made(bet: BetId, number: int | None, stake: Cents, rules: HouseRules) -> float:
    """A bet's expected result. A line bet's is that of the bet as it was first made, at one edge for any stake."""
    spot = SPOTS[bet]
    if spot.kind.rule == "line":
        return value_of(spot.family, None, rules.minimum, rules) * stake / rules.minimum
    return value_of(bet, number, stake, rules)


def expected_of(roll: Events, rules: HouseRules) -> float:
    """The expected result of the bets that a roll decided."""
    return sum(expected_when_made(e.bet, e.number, e.stake, rules) for e in roll if e.kind in DECISIONS)


def wagered_on(roll: Events) -> Cents:
    return sum(event.stake for event in roll if event.kind in DECISIONS)
