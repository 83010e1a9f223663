"""A game's statistics, worked out from its journal."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from craps_tui.game.journal import Hand, JournalEntry, add_roll
from craps_tui.odds.expectation import expected_value, expected_when_made
from craps_tui.rules.catalog import SPOTS, BetId
from craps_tui.rules.events import DECISION_KINDS, Event
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import Cents


@dataclass
class BetTotals:
    """The totals for one kind of bet."""

    decided: int = 0
    wagered: Cents = 0
    net: Cents = 0
    expected: float = 0
    """The average result of these bets, in cents."""


@dataclass
class Statistics:
    """The statistics of a game. Money is in cents."""

    bankrolls: list[Cents]
    """The starting bankroll, and then the bankroll plus the net result after each roll."""
    totals: Counter[int] = field(default_factory=Counter)
    hands: list[Hand] = field(default_factory=list)
    points_set: int = 0
    points_made: int = 0
    by_kind: dict[str, BetTotals] = field(default_factory=dict)
    expected_by_bet: defaultdict[BetId, float] = field(default_factory=lambda: defaultdict(float))
    expectations: list[float] = field(default_factory=lambda: [0.0])
    """The average result of the bets so far: 0 at the start, and then its value after each roll."""
    expected_so_far: float = 0
    tips: Cents = 0
    tips_since_roll: Cents = 0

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
        return self.bankrolls[-1] - self.bankrolls[0] - self.tips_since_roll

    @property
    def expected(self) -> Cents:
        return round(self.expected_so_far)

    @property
    def luck(self) -> Cents:
        """How much better the bets did than their average result."""
        return self.net + self.tips - self.expected


def statistics(entries: Iterable[JournalEntry], rules: HouseRules, bankroll: Cents) -> Statistics:
    """Return the statistics for a game's journal entries."""
    figures = Statistics([bankroll])
    for entry in entries:
        if entry.throw:
            figures.bankrolls.append(bankroll + entry.net)
            figures.tips_since_roll = 0
            figures.totals[entry.throw.total] += 1
            add_roll(figures.hands, entry)
        for event in entry.events:
            if event.kind == "point-set":
                figures.points_set += 1
            elif event.kind == "point-made":
                figures.points_made += 1
            elif event.kind == "tipped":
                figures.tips += event.amount
                figures.tips_since_roll += event.amount
            elif event.bet:
                _tally(figures, event, rules)
        if entry.throw:
            figures.expectations.append(figures.expected_so_far)
    return figures


def _tally(figures: Statistics, event: Event, rules: HouseRules) -> None:
    kind = SPOTS[event.bet].kind
    has_point = kind.rule == "line" and event.number is not None
    if event.kind not in DECISION_KINDS and not (has_point and event.kind in ("staked", "returned")):
        return
    tally = figures.by_kind.setdefault(kind.name, BetTotals())
    if event.kind in DECISION_KINDS:
        tally.decided += 1
        tally.wagered += event.stake
        tally.net += event.net
        expected = expected_when_made(event.bet, event.number, event.stake, rules)
    else:
        # A put bet skips the come-out, and a Don't bet taken down gives up its point: each has its own cost.
        bet = event.bet, event.number, event.amount, rules
        difference = expected_value(*bet) - expected_when_made(*bet)
        expected = difference if event.kind == "staked" else -difference
    tally.expected += expected
    figures.expected_by_bet[event.bet] += expected
    figures.expected_so_far += expected
