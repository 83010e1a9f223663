"""A game's figures, read from its journal."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from craps_tui.odds.outlook import outlook
from craps_tui.play.hands import Hand, add_roll
from craps_tui.play.journal import Entry
from craps_tui.rules import kinds
from craps_tui.rules.catalogue import SPOTS, BetId
from craps_tui.rules.events import DECISIONS, Event
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import Cents
from craps_tui.rules.payouts import make_bet
from craps_tui.rules.states import ComeOut

_BEFORE_TRAVEL = {kinds.COME_POINT: "come", kinds.DONT_COME_POINT: "dont-come"}


@dataclass
class Tally:
    decided: int = 0
    wagered: Cents = 0
    net: Cents = 0
    expected: float = 0
    """What the house edge makes these very bets come to, on average, in cents."""


@dataclass
class Statistics:
    bankrolls: list[Cents]
    """The starting bankroll plus the net: at the start, then after each roll."""
    totals: Counter[int] = field(default_factory=Counter)
    hands: list[Hand] = field(default_factory=list)
    points_set: int = 0
    points_made: int = 0
    by_kind: dict[str, Tally] = field(default_factory=dict)

    @property
    def rolls(self) -> int:
        return len(self.bankrolls) - 1

    @property
    def longest_hand(self) -> int:
        return max((hand.rolls for hand in self.hands), default=0)

    @property
    def past_shooters(self) -> list[Hand]:
        return [hand for hand in self.hands if hand.is_over]

    @property
    def net(self) -> Cents:
        return self.bankrolls[-1] - self.bankrolls[0]

    @property
    def expected(self) -> Cents:
        return round(sum(tally.expected for tally in self.by_kind.values()))

    @property
    def luck(self) -> Cents:
        return self.net - self.expected


def statistics(entries: Iterable[Entry], rules: HouseRules, bankroll: Cents) -> Statistics:
    figures = Statistics([bankroll])
    for entry in entries:
        if entry.throw:
            figures.bankrolls.append(bankroll + entry.net)
            figures.totals[entry.throw.total] += 1
            add_roll(figures.hands, entry)
        for event in entry.events:
            figures.points_set += event.kind == "point-set"
            figures.points_made += event.kind == "point-made"
            if event.bet:
                _tally(figures, event, rules)
    return figures


def _tally(figures: Statistics, event: Event, rules: HouseRules) -> None:
    kind = SPOTS[event.bet].kind
    has_point = kind.rule == "line" and event.number is not None
    if event.kind not in DECISIONS and not (has_point and event.kind in ("staked", "returned")):
        return
    tally = figures.by_kind.setdefault(kind.name, Tally())
    # A line bet's edge is that of the bet as it was first made.
    fresh = (_BEFORE_TRAVEL.get(kind, event.bet), None) if kind.rule == "line" else (event.bet, event.number)
    if event.kind in DECISIONS:
        tally.decided += 1
        tally.wagered += event.stake
        tally.net += event.net
        tally.expected += _value(*fresh, event.stake, rules)
    else:
        # A put bet skips the come-out, and a Don't bet taken down gives up its point: each has its own cost.
        difference = _value(event.bet, event.number, event.amount, rules) - _value(*fresh, event.amount, rules)
        tally.expected += difference if event.kind == "staked" else -difference


@lru_cache(maxsize=4096)
def _value(bet: BetId, number: int | None, stake: Cents, rules: HouseRules) -> float:
    return float(outlook(make_bet(bet, stake, rules, number), ComeOut(), rules).value)
