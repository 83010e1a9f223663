"""A game's statistics, worked out from its journal."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import astuple, dataclass, field
from operator import add

from craps_tui.game.journal import Hand, JournalEntry, add_roll_to_hand_summaries
from craps_tui.odds.expectation import expected_value, expected_value_when_made
from craps_tui.rules.catalog import SPOTS, BetId
from craps_tui.rules.events import DECISION_KINDS, Event, net_profit_of
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import Cents


@dataclass
class BetTotals:
    """The totals for one bet, or for one kind of bet."""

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
    by_bet: defaultdict[BetId, BetTotals] = field(default_factory=lambda: defaultdict(BetTotals))
    largest_win: Cents = 0
    """The most that the player won on one roll."""
    on_table_total: Cents = 0
    """The sum, over all rolls, of the money that was on the table when the dice were thrown."""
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
    def high(self) -> Cents:
        """The best net result that the game reached."""
        return max(max(self.bankrolls) - self.bankrolls[0], self.net)

    @property
    def low(self) -> Cents:
        """The worst net result that the game reached."""
        return min(min(self.bankrolls) - self.bankrolls[0], self.net)

    @property
    def rolls_per_seven(self) -> float | None:
        """The number of rolls for each 7, or None if no 7 has rolled. Fair dice average 6."""
        return self.rolls / self.totals[7] if self.totals[7] else None

    @property
    def average_on_table(self) -> Cents:
        """The average amount that was on the table when the dice were thrown."""
        return round(self.on_table_total / max(self.rolls, 1))

    @property
    def wagered(self) -> Cents:
        """The total amount of every bet that was decided."""
        return sum(totals.wagered for totals in self.by_bet.values())

    @property
    def by_kind(self) -> dict[str, BetTotals]:
        """The totals for each kind of bet, such as all Place bets together."""
        kinds = defaultdict[str, BetTotals](BetTotals)
        for bet, totals in self.by_bet.items():
            name = SPOTS[bet].kind.name
            kinds[name] = BetTotals(*map(add, astuple(kinds[name]), astuple(totals)))
        return dict(kinds)

    @property
    def finished_hands(self) -> list[Hand]:
        return [hand for hand in self.hands if hand.is_over]

    @property
    def net(self) -> Cents:
        return self.bankrolls[-1] - self.bankrolls[0] - self.tips_since_roll

    @property
    def expected(self) -> Cents:
        return round(self.expected_so_far)

    @property
    def luck(self) -> Cents:
        """The actual result minus the expected result. It is positive if the player was lucky."""
        return self.net + self.tips - self.expected


def compute_statistics(entries: Iterable[JournalEntry], rules: HouseRules, bankroll: Cents) -> Statistics:
    """Return the statistics for a game's journal entries."""
    figures, bought, on_table = Statistics([bankroll]), bankroll, 0
    for entry in entries:
        if entry.throw:
            figures.on_table_total += on_table
            figures.largest_win = max(figures.largest_win, net_profit_of(entry.events))
            figures.bankrolls.append(bankroll + entry.net)
            figures.tips_since_roll = 0
            figures.totals[entry.throw.total] += 1
            add_roll_to_hand_summaries(figures.hands, entry)
        for event in entry.events:
            if event.kind == "point-set":
                figures.points_set += 1
            elif event.kind == "point-made":
                figures.points_made += 1
            elif event.kind == "rebuy":
                bought += event.amount
            elif event.kind == "tipped":
                figures.tips += event.amount
                figures.tips_since_roll += event.amount
            elif event.bet:
                _add_to_totals(figures, event, rules)
        on_table = entry.net + bought - entry.rack
        if entry.throw:
            figures.expectations.append(figures.expected_so_far)
    return figures


def _add_to_totals(figures: Statistics, event: Event, rules: HouseRules) -> None:
    kind = SPOTS[event.bet].kind
    has_point = kind.rule == "line" and event.number is not None
    if event.kind not in DECISION_KINDS and not (has_point and event.kind in ("staked", "returned")):
        return
    totals = figures.by_bet[event.bet]
    if event.kind in DECISION_KINDS:
        totals.decided += 1
        totals.wagered += event.stake
        totals.net += event.net
        expected = expected_value_when_made(event.bet, event.number, event.stake, rules)
    else:
        # A put bet skips the come-out, and a Don't bet taken down gives up its point: each has its own cost.
        bet = event.bet, event.number, event.amount, rules
        difference = expected_value(*bet) - expected_value_when_made(*bet)
        expected = difference if event.kind == "staked" else -difference
    totals.expected += expected
    figures.expected_so_far += expected
