"""Rebuilding the table as it was at any past roll, by replaying from the start of that shooter's turn."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from craps_tui.game.journal import Journal, JournalEntry
from craps_tui.game_review.review import Review
from craps_tui.game_review.wording import HISTORY_DAMAGED
from craps_tui.rules.actions import Roll
from craps_tui.rules.betting import WORKING_BY_VERB
from craps_tui.rules.crew import with_crew_bet_amount
from craps_tui.rules.engine import apply
from craps_tui.rules.payouts import make_bet
from craps_tui.rules.refusal import NotAllowed
from craps_tui.rules.table import Table


class PastRoll(NamedTuple):
    """One roll of a game, with the table before and after it."""

    before: Table
    """The table when the dice were thrown."""
    roll: JournalEntry
    after: Table


class GameReplay:
    """A game's history, from which the table at any roll can be looked up."""

    def __init__(self, journal: Journal, review: Review) -> None:
        """Prepare to replay a game. Raise NotAllowed if the game has no rolls, or if part of its history was lost."""
        if journal.has_gaps():
            raise NotAllowed(HISTORY_DAMAGED)
        if not review.figures.rolls:
            raise NotAllowed("There is nothing to replay yet. Press Space to roll.")
        self.review, self._journal = review, journal
        self.hand_ends = [start.rolls for start in review.hand_starts]
        """The number of the last roll of each finished hand, after an initial 0."""
        # Stepping through a replay asks for the same hand many times.
        self._cached_hand = lru_cache(maxsize=2)(lambda hand: list(self._rolls_of_hand(hand)))

    def past_roll(self, roll: int) -> PastRoll:
        """Return the roll with this number, where the first roll is 1, along with the tables before and after it."""
        at = bisect_left(self.hand_ends, roll) - 1
        return self._cached_hand(at)[roll - self.hand_ends[at] - 1]

    def _rolls_of_hand(self, hand: int) -> Iterator[PastRoll]:
        (start, *later), rules = self.review.hand_starts[hand : hand + 2], self.review.setup.rules
        bets = tuple(make_bet(bet, stake, rules, working=working) for bet, stake, working in start.bets)
        table = _with_money(Table(rules, bets=bets), start.rack, start.net)
        for entry in self._journal.entries(start.position, later[0].position if later else None):
            before = table
            table = apply(table, Roll(entry.throw))[0] if entry.throw else _after_call(table, entry)
            table = _with_money(table, entry.rack, entry.net)
            if entry.throw:
                yield PastRoll(before, entry, table)


def _after_call(table: Table, call: JournalEntry) -> Table:
    """Return the table with the bet changes from one journal entry applied.

    This reads the entry's events instead of its text, because text such as "undo" does not say what changed.
    """
    bets = {bet.id: bet for bet in table.bets}
    for event in call.events:
        if event.kind == "called":
            bets[event.bet] = replace(bets[event.bet], working=WORKING_BY_VERB[event.text])
        elif event.kind in ("staked", "returned"):
            working = held.working if (held := bets.get(event.bet)) else None
            bets[event.bet] = make_bet(event.bet, event.stake, table.rules, event.number, working)
        elif event.kind == "tipped" and event.to:
            table = with_crew_bet_amount(table, event.to, event.stake)
    return replace(table, bets=tuple(bet for bet in bets.values() if bet.stake))


def _with_money(table: Table, rack: int, net: int) -> Table:
    return replace(table, rack=rack, buy_ins=rack + table.on_felt - net)
