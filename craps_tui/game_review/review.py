"""A game's review, from one reading of its journal: its figures, its mistakes, and where each hand begins."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from craps_tui.game.game import Setup
from craps_tui.game.journal import Entry
from craps_tui.game.statistics import Statistics, statistics
from craps_tui.game_review.mistakes import Held, Misplay, MisplayKind, gave_up, misplays
from craps_tui.rules.bet import Working
from craps_tui.rules.betting import WORKING
from craps_tui.rules.catalog import SPOTS, BetId
from craps_tui.rules.events import DECISIONS, Events
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import Cents


@dataclass
class Finding:
    """One mistake, however often it was made."""

    first: Misplay
    first_roll: int
    """The roll that decided it, or that it was given up after."""
    first_put: Cents = 0
    times: int = 0
    saved: float = 0
    has_varied: bool = False
    """Whether it was also made with another amount, or on another point."""

    @property
    def saving(self) -> Cents:
        return round(self.saved)


class HandStart(NamedTuple):
    """The table as a shooter takes the dice. A seven-out leaves no bet with a point or any progress."""

    position: int
    """How many entries of the journal come before it."""
    rolls: int
    bets: tuple[tuple[BetId, Cents, Working], ...]
    rack: Cents
    net: Cents


@dataclass
class Review:
    setup: Setup
    figures: Statistics
    findings: list[Finding]
    """The largest saving first."""
    by_roll: dict[int, tuple[Misplay, ...]]
    hand_starts: list[HandStart]

    @property
    def tips(self) -> Cents:
        return self.figures.tips

    @property
    def cost(self) -> Cents:
        return -self.figures.expected

    @property
    def savings(self) -> Cents:
        return round(sum(finding.saved for finding in self.findings))


def review_of(entries: Iterable[Entry], setup: Setup) -> Review:
    reader = _Reader(setup.rules, [HandStart(0, 0, (), setup.bankroll, 0)])
    figures = statistics(reader.passing_on(entries), setup.rules, setup.bankroll)
    findings = sorted(reader.findings.values(), key=lambda finding: -finding.saved)
    return Review(setup, figures, findings, reader.by_roll, reader.hand_starts)


@dataclass
class _Reader:
    """Judges entries as they go by. It reads only their events, so a gap in the journal costs only what was in it."""

    rules: HouseRules
    hand_starts: list[HandStart]
    findings: dict[tuple[MisplayKind, BetId], Finding] = field(default_factory=dict)
    by_roll: dict[int, tuple[Misplay, ...]] = field(default_factory=dict)
    _stakes: dict[BetId, Cents] = field(default_factory=dict)
    _called: dict[BetId, Working] = field(default_factory=dict)
    _added: Counter[tuple[BetId, int]] = field(default_factory=Counter)
    """What calls have added to flat bets on their numbers, or taken from them. An undo cancels out."""

    def passing_on(self, entries: Iterable[Entry]) -> Iterator[Entry]:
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
                self._called[event.bet] = WORKING[event.text]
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
                self._count(gave_up(bet, number, -self._added.pop((bet, number)), self.rules), roll)

    def _judge_roll(self, roll: Entry, position: int) -> None:
        decided: list[Held] = []
        for event in roll.events:
            if event.kind in DECISIONS:
                put = self._added.pop((event.bet, event.number or 0), 0)
                decided.append(Held(event.bet, event.number, event.stake, put))
            elif event.kind == "returned":
                decided.append(Held(event.bet, event.number, event.amount, is_judged=False))
            if event.bet and not event.stays and event.kind != "marked":
                self._restake(event.bet, 0)
        for misplay in misplays(tuple(decided), self.rules):
            self._count(misplay, roll.counts.roll, next((it.put for it in decided if it.bet == misplay.bet), 0))
        if roll.events[-1].kind == "seven-out":
            bets = tuple((bet, stake, self._called.get(bet)) for bet, stake in self._stakes.items())
            self.hand_starts.append(HandStart(position, roll.counts.roll, bets, roll.rack, roll.net))

    def _count(self, misplay: Misplay, roll: int, put: Cents = 0) -> None:
        key = misplay.kind, misplay.bet
        finding = self.findings.get(key) or self.findings.setdefault(key, Finding(misplay, roll, put))
        finding.times += 1
        finding.has_varied |= misplay != finding.first
        finding.saved += misplay.saving
        self.by_roll[roll] = (*self.by_roll.get(roll, ()), misplay)
