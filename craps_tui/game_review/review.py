"""Building a game's review from its journal: its statistics, its betting mistakes, and where each shooter began."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from craps_tui.game.game import Setup
from craps_tui.game.journal import JournalEntry
from craps_tui.game.statistics import Statistics, compute_statistics
from craps_tui.game_review.advice import Advice, AdviceCollector, BetRecommendation, judge_bets
from craps_tui.game_review.mistakes import (
    BetMistake,
    BetMistakeKind,
    BetUnderReview,
    find_betting_mistakes,
    mistake_for_removing_dont_bet,
)
from craps_tui.rules.bet import WorkingCall
from craps_tui.rules.betting import WORKING_BY_VERB
from craps_tui.rules.catalog import SPOTS, BetId
from craps_tui.rules.events import DECISION_KINDS, Events
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import Cents


@dataclass
class BetMistakeTally:
    """One kind of betting mistake on one bet, with how often the player made it and what it cost in total."""

    first: BetMistake
    first_roll: int
    """The number of the roll that first decided the bet, or after which the bet was taken down."""
    first_put: Cents = 0
    """How much of the first bet was added after it had its number."""
    times: int = 0
    saved: float = 0
    has_varied: bool = False
    """Whether the mistake was also made with a different amount or on a different point."""

    @property
    def saving(self) -> Cents:
        """The total that the better bet would have saved, rounded to a cent."""
        return round(self.saved)


class HandStartSnapshot(NamedTuple):
    """A snapshot of the player's bets and money when a new shooter takes the dice, from which a replay can start."""

    position: int
    """The number of journal entries before this hand."""
    rolls: int
    bets: tuple[tuple[BetId, Cents, WorkingCall], ...]
    rack: Cents
    net: Cents


@dataclass
class Review:
    """A game's statistics and betting mistakes."""

    setup: Setup
    figures: Statistics
    findings: list[BetMistakeTally]
    """The mistakes, with the largest total saving first."""
    by_roll: dict[int, tuple[BetMistake, ...]]
    """The mistakes that each roll decided, by roll number."""
    hand_starts: list[HandStartSnapshot]
    advice: list[Advice]
    """What would save the player the most, largest saving first."""

    @property
    def tips(self) -> Cents:
        return self.figures.tips

    @property
    def cost(self) -> Cents:
        """The amount that the player's bets in this game would lose on average, in cents."""
        return -self.figures.expected

    @property
    def savings(self) -> Cents:
        """How much less the bets would have cost without any of the mistakes."""
        return round(sum(finding.saved for finding in self.findings))


def build_review(entries: Iterable[JournalEntry], setup: Setup) -> Review:
    """Return the review of a game's journal entries."""
    reader = _MisplayFinder(setup.rules, [HandStartSnapshot(0, 0, (), setup.bankroll, 0)])
    figures = compute_statistics(reader.scan(entries), setup.rules, setup.bankroll)
    if setup.tournament:  # a costly bet can be the best way to win
        return Review(setup, figures, [], {}, reader.hand_starts, [])
    findings = sorted(reader.findings.values(), key=lambda finding: -finding.saved)
    return Review(setup, figures, findings, reader.by_roll, reader.hand_starts, reader.advice.ranked())


@dataclass
class _MisplayFinder:
    """A scanner that collects the betting mistakes in a game's journal, even if some entries are missing."""

    rules: HouseRules
    hand_starts: list[HandStartSnapshot]
    findings: dict[tuple[BetMistakeKind, BetId], BetMistakeTally] = field(default_factory=dict)
    by_roll: dict[int, tuple[BetMistake, ...]] = field(default_factory=dict)
    advice: AdviceCollector = field(default_factory=AdviceCollector)
    _stakes: dict[BetId, Cents] = field(default_factory=dict)
    _called: dict[BetId, WorkingCall] = field(default_factory=dict)
    _added: Counter[tuple[BetId, int]] = field(default_factory=Counter)
    """The net amount added to each flat bet after it had its number. It is negative if chips were taken down."""

    def scan(self, entries: Iterable[JournalEntry]) -> Iterator[JournalEntry]:
        """Check each journal entry for mistakes, and yield it unchanged so that the caller can compute statistics."""
        rolls = 0
        for position, entry in enumerate(entries, 1):
            if entry.throw:
                self._judge_what_was_given_up(rolls)
                rolls = entry.counts.roll
                if entry.events:
                    self._judge_roll(entry, position)
            else:
                self._follow_call(entry.events)
            yield entry
        self._judge_what_was_given_up(rolls)

    def _follow_call(self, events: Events) -> None:
        for event in events:
            if event.kind == "called":
                self._called[event.bet] = WORKING_BY_VERB[event.text]
            elif event.kind in ("staked", "returned"):
                self._restake(event.bet, event.stake)
                if event.number and SPOTS[event.bet].kind.rule == "line":
                    self._added[event.bet, event.number] += event.amount if event.kind == "staked" else -event.amount

    def _restake(self, bet: BetId, stake: Cents) -> None:
        if stake:
            self._stakes[bet] = stake
        else:
            self._stakes.pop(bet, None)
            self._called.pop(bet, None)

    def _judge_what_was_given_up(self, roll: int) -> None:
        for (bet, number), amount in list(self._added.items()):
            if amount < 0:
                misplay = mistake_for_removing_dont_bet(bet, number, -self._added.pop((bet, number)), self.rules)
                self._count(misplay, roll)
                self.advice.add(BetRecommendation(bet, misplay.stake, misplay.saving, misplay), roll)

    def _judge_roll(self, roll: JournalEntry, position: int) -> None:
        decided: list[BetUnderReview] = []
        for event in roll.events:
            if event.kind in DECISION_KINDS:
                put = self._added.pop((event.bet, event.number or 0), 0)
                decided.append(BetUnderReview(event.bet, event.number, event.stake, put))
            elif event.kind == "returned":
                decided.append(BetUnderReview(event.bet, event.number, event.amount, is_judged=False))
            if event.bet and not event.stays and event.kind != "marked":
                self._restake(event.bet, 0)
        for misplay in find_betting_mistakes(tuple(decided), self.rules):
            self._count(misplay, roll.counts.roll, next((it.put for it in decided if it.bet == misplay.bet), 0))
        for verdict in judge_bets(tuple(decided), self.rules):
            self.advice.add(verdict, roll.counts.roll)
        if roll.events[-1].kind == "seven-out":
            bets = tuple((bet, stake, self._called.get(bet)) for bet, stake in self._stakes.items())
            self.hand_starts.append(HandStartSnapshot(position, roll.counts.roll, bets, roll.rack, roll.net))

    def _count(self, misplay: BetMistake, roll: int, put: Cents = 0) -> None:
        key = misplay.kind, misplay.bet
        finding = self.findings.get(key) or self.findings.setdefault(key, BetMistakeTally(misplay, roll, put))
        finding.times += 1
        finding.has_varied |= misplay != finding.first
        finding.saved += misplay.saving
        self.by_roll[roll] = (*self.by_roll.get(roll, ()), misplay)
