"""The coach, which shows a one-line tip when the player makes a costly bet. It never repeats a tip."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from craps_tui.game.journal import JournalEntry
from craps_tui.game_review.mistakes import (
    BetMistake,
    BetMistakeKind,
    bet_display_name,
    better_bets,
    mistake_for_removing_dont_bet,
    mistakes_on_table,
)
from craps_tui.odds.edges import format_percent, house_edge
from craps_tui.rules import kinds
from craps_tui.rules.bet import Bet
from craps_tui.rules.betting import rounding_loss_warning
from craps_tui.rules.catalog import ODDS_FOR_FLAT_BET, SPOTS, is_offered
from craps_tui.rules.dice import ways_to_roll
from craps_tui.rules.legality import is_put_bet, require_bet
from craps_tui.rules.money import dollars
from craps_tui.rules.payouts import make_bet, payout_for_bet
from craps_tui.rules.settlement import is_working
from craps_tui.rules.table import Table

_LEAST_SAVING_MENTIONED = 25  # cents for each decision
_EXPENSIVE = Fraction(1, 18)
_EXPENSIVE_BET_TOPIC = "expensive"
"""The only topic that is saved, so that a player hears it once ever instead of once each session."""


class CoachTip(NamedTuple):
    """A tip from the coach. The coach gives only one tip on each topic."""

    topic: str
    text: str


class Coach:
    """An adviser that watches the player's bets during one session, and gives at most one tip on each topic."""

    def __init__(self, said: Iterable[str] = (), remember: Callable[[list[str]], None] = lambda topics: None) -> None:
        """Start coaching.

        `said` lists the topics that the player has already had tips on. `remember` is called to save that list.
        """
        self._said, self._remember = set(said), remember

    def advise(self, table: Table, entry: JournalEntry) -> CoachTip | None:
        """Return a tip about the player's latest bet or roll, or None if there is nothing new to say."""
        mistakes, expensive = partial(_mistake_tips, said=self._said), partial(_expensive, said=self._said)
        for tips in (mistakes, _canceling, _no_odds, expensive, _off):
            for tip in tips(table, entry):
                if tip.topic not in self._said:
                    self._said.add(tip.topic)
                    if tip.topic == _EXPENSIVE_BET_TOPIC:
                        self._remember([_EXPENSIVE_BET_TOPIC])
                    return tip
        return None


def _mistake_tips(table: Table, entry: JournalEntry, said: set[str]) -> Iterator[CoachTip]:
    """Yield a tip for each betting mistake that the latest bet or roll revealed, such as leaving odds unused."""
    changes = [event for event in entry.events if event.kind in ("staked", "returned")]
    put = {it.bet: it.amount for it in changes if it.kind == "staked" and is_put_bet(table, it.bet)}
    for event in changes:
        kind = SPOTS[event.bet].kind
        if event.kind == "returned" and kind.rule == "line" and kind.dont and event.number:
            chance = f"{ways_to_roll(7)} times in {ways_to_roll(7) + ways_to_roll(event.number)}"
            worth = round(mistake_for_removing_dont_bet(event.bet, event.number, event.amount, table.rules).saving)
            if worth >= _LEAST_SAVING_MENTIONED:
                yield CoachTip(
                    "giving up", f"That bet wins {chance}. Taking it down costs you {dollars(worth)} on average."
                )
    touched = {event.bet for event in entry.events}
    numbers = {bet.number for bet in table.bets if entry.throw or bet.id in touched}
    on_those = Table(table.rules, table.state, tuple(bet for bet in table.bets if bet.number in numbers))
    for misplay in mistakes_on_table(on_those, put):
        is_news = (misplay.kind is BetMistakeKind.ODDS_FIRST or misplay.bet in touched) and _topic(misplay) not in said
        if is_news and round(misplay.saving, 6) >= _LEAST_SAVING_MENTIONED:
            yield CoachTip(_topic(misplay), _tip(misplay, table))


def _topic(misplay: BetMistake) -> str:
    kind = SPOTS[misplay.bet].kind
    if misplay.kind is BetMistakeKind.ROUNDING:
        return f"rounding {misplay.bet}"
    if misplay.kind is BetMistakeKind.ODDS_FIRST:
        return f"odds before {kind.name}"
    return f"{SPOTS[misplay.better_bet].kind.name} over {kind.name}"


def _tip(misplay: BetMistake, table: Table) -> str:
    spot, other, saving = SPOTS[misplay.bet], SPOTS[misplay.better_bet], dollars(round(misplay.saving))
    if misplay.kind is BetMistakeKind.ROUNDING:
        return rounding_loss_warning(table, require_bet(table, spot.id)) or ""
    if misplay.kind is BetMistakeKind.ODDS_FIRST:
        flat = SPOTS[other.flat or ""].name
        return f"Odds on your {flat} bet have no house edge, so they beat your {spot.name} bet."
    amount = dollars(sum(wager.amount for wager in better_bets(misplay, table.rules)))
    return f"Try {amount} on {bet_display_name(other.id)}. It wins on the same rolls, and saves {saving} on average."


def _bets_on_numbers(table: Table) -> list[Bet]:
    """Return the bets that stay up until their number or a 7 rolls, such as Place 6. Odds bets are left out."""
    return [bet for bet in table.bets if bet.number and bet.spot.kind.rule in ("line", "number")]


def _canceling(table: Table, entry: JournalEntry) -> Iterator[CoachTip]:
    pairs = [(table.bet(bet), table.bet(f"dont-{bet}")) for bet in ("pass", "come")]
    numbered = _bets_on_numbers(table)
    for wrong in (bet for bet in numbered if bet.spot.kind.dont):
        pairs += [(bet, wrong) for bet in numbered if bet.number == wrong.number and not bet.spot.kind.dont]
    for right, against in pairs:
        if right and against:
            topic = f"cancelling {right.spot.kind.name} {against.spot.kind.name}"
            yield CoachTip(
                topic,
                f"Your {right.spot.name} and {against.spot.name} bets cancel out, but you pay the house edge on both.",
            )


def _no_odds(table: Table, entry: JournalEntry) -> Iterator[CoachTip]:
    numbered = _bets_on_numbers(table)
    just_arrived = {event.number for event in entry.events if event.kind in ("point-set", "moved")}
    for flat in (bet for bet in numbered if bet.id in ODDS_FOR_FLAT_BET):
        odds = ODDS_FOR_FLAT_BET[flat.id]
        is_bare = is_offered(SPOTS[odds], table.rules) and not table.stake(odds)
        if entry.throw and is_bare and flat.number not in just_arrived:
            pays = payout_for_bet(odds, table.rules, flat.number).ratio
            yield CoachTip(
                f"no odds {flat.spot.kind.name}",
                f"You could add odds to your {flat.spot.name} bet. They pay {pays}, with no house edge.",
            )


def _expensive(table: Table, entry: JournalEntry, said: set[str]) -> Iterator[CoachTip]:
    if _EXPENSIVE_BET_TOPIC in said:  # skip computing edges, which would slow down every betting key
        return
    for event in entry.events:
        bet = table.bet(event.bet) if event.kind == "staked" else None
        if not bet or not (bet.spot.kind.handler == "stickman" or bet.spot.kind.is_side_bet):
            continue
        if (edge := house_edge(bet, table.rules)) > _EXPENSIVE:
            line = format_percent(house_edge(make_bet("pass", table.rules.minimum, table.rules), table.rules))
            edges = f"The house edge is {format_percent(edge)}, compared with {line} on the Pass line."
            yield CoachTip(_EXPENSIVE_BET_TOPIC, f"{bet.spot.name} is expensive. {edges}")


def _off(table: Table, entry: JournalEntry) -> Iterator[CoachTip]:
    for bet in table.bets:
        if is_working(bet, table.state, table.rules):
            continue
        if bet.working is None:
            group = "Come odds" if bet.spot.kind is kinds.COME_ODDS else f"{bet.spot.kind.name} bets"
            yield CoachTip(f"resting {group}", f"{group} are off on the come-out roll, so they can't win or lose.")
        elif entry.throw and entry.throw.total == bet.number:
            yield CoachTip(
                f"called off {bet.id}", f"Your {bet.spot.name} bet is still turned off, so it couldn't win or lose."
            )
