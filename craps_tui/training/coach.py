"""The coach: one line, only when there is something worth saying, and never the same thing twice."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import lru_cache, partial
from typing import NamedTuple

from craps_tui.odds.edges import edge_of, percent
from craps_tui.play.journal import Entry
from craps_tui.rules import kinds
from craps_tui.rules.amounts import least_stake, most_stake, proper
from craps_tui.rules.bet import Bet
from craps_tui.rules.betting import rounding_note
from craps_tui.rules.catalogue import ODDS_BEHIND, SPOTS, bet_on, is_offered
from craps_tui.rules.dice import ways
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import dollars
from craps_tui.rules.payouts import make_bet, outcome_of
from craps_tui.rules.settlement import is_working
from craps_tui.rules.table import Table

_SAME_RESULT = {False: ("place", "buy"), True: ("lay", "lose")}
_WORTH_SAYING, _EXPENSIVE = Fraction(1, 400), Fraction(1, 18)
_EXPENSE = "expensive"
"""The topic that is spoken of once ever, and not once a sitting."""


class Tip(NamedTuple):
    topic: str
    text: str


class Coach:
    def __init__(self, said: Iterable[str] = (), remember: Callable[[list[str]], None] = lambda topics: None) -> None:
        """A coach for one sitting. `said` has the topics that are said once ever, as `remember` was last given them."""
        self._said, self._remember = set(said), remember

    def advise(self, table: Table, entry: Entry) -> Tip | None:
        """Something new about the table as this call has left it."""
        for tips in (
            _rounding,
            _giving_up,
            _cancelling,
            _no_odds,
            partial(_cheaper, said=self._said),
            partial(_expensive, said=self._said),
            _off,
        ):
            for tip in tips(table, entry):
                if tip.topic not in self._said:
                    self._said.add(tip.topic)
                    if tip.topic == _EXPENSE:
                        self._remember([_EXPENSE])
                    return tip
        return None


def _rounding(table: Table, entry: Entry) -> Iterator[Tip]:
    for event in entry.events:
        if (bet := table.bet(event.bet)) and event.kind != "note" and (note := rounding_note(table, bet)):
            yield Tip(f"rounding {bet.id}", note)


def _giving_up(table: Table, entry: Entry) -> Iterator[Tip]:
    for event in entry.events:
        kind = SPOTS[event.bet].kind if event.kind == "returned" else None
        if kind and kind.rule == "line" and kind.dont and event.number:
            chance = f"{ways(7)} times in {ways(7) + ways(event.number)}"
            yield Tip("giving up", f"On the {event.number} that {kind.name} bet was the favorite: it wins {chance}.")


def _against_seven(table: Table) -> list[Bet]:
    """The bets that are a number against the 7, apart from odds."""
    return [bet for bet in table.bets if bet.number and bet.spot.kind.rule in ("line", "number")]


def _cancelling(table: Table, entry: Entry) -> Iterator[Tip]:
    pairs = [(table.bet(bet), table.bet(f"dont-{bet}")) for bet in ("pass", "come")]
    numbered = _against_seven(table)
    for wrong in (bet for bet in numbered if bet.spot.kind.dont):
        pairs += [(bet, wrong) for bet in numbered if bet.number == wrong.number and not bet.spot.kind.dont]
    for right, against in pairs:
        if right and against:
            topic = f"cancelling {right.spot.kind.name} {against.spot.kind.name}"
            yield Tip(topic, f"{right.spot.name} and {against.spot.name} cancel out, and you pay the edge on both.")


def _no_odds(table: Table, entry: Entry) -> Iterator[Tip]:
    numbered = _against_seven(table)
    just_arrived = {event.number for event in entry.events if event.kind in ("point-set", "moved")}
    for flat in (bet for bet in numbered if bet.id in ODDS_BEHIND):
        odds, dont = ODDS_BEHIND[flat.id], flat.spot.kind.dont
        if not is_offered(SPOTS[odds], table.rules) or table.stake(odds) >= most_stake(table, odds):
            continue
        pays = outcome_of(odds, table.rules, flat.number).ratio
        for bet in numbered:
            if bet.number == flat.number and bet.spot.kind.rule == "number" and bet.spot.kind.dont == dont:
                edge = percent(_edge(bet, table.rules))
                yield Tip(
                    f"odds before {bet.spot.kind.name}",
                    f"{bet.spot.name} costs {edge}; odds on {flat.spot.name} pay {pays} and cost nothing.",
                )
        if entry.throw and not table.stake(odds) and flat.number not in just_arrived:
            yield Tip(
                f"no odds {flat.spot.kind.name}",
                f"{flat.spot.name} has no odds {SPOTS[odds].kind.sits} it. They pay {pays}, with no house edge.",
            )


def _cheaper(table: Table, entry: Entry, said: set[str]) -> Iterator[Tip]:
    for event in entry.events:
        bet = table.bet(event.bet) if event.kind in ("staked", "returned") else None
        if not bet or bet.spot.kind.rule != "number":
            continue
        others = {f"{other.spot.kind.name} over {bet.spot.kind.name}": other for other in _alike(table, bet)}
        if said.issuperset(others):  # an edge takes a moment to work out, and a key is waiting
            continue
        topic, best = min(others.items(), key=lambda item: _cost(item[1], table.rules))
        own, other = _edge(bet, table.rules), _edge(best, table.rules)
        if own - other > _WORTH_SAYING and _cost(best, table.rules) < _cost(bet, table.rules):
            costs = f"costs {percent(other)}, not {percent(own)}"
            yield Tip(topic, f"{best.spot.name} for {dollars(best.stake)} wins on the same roll and {costs}.")


def _alike(table: Table, bet: Bet) -> Iterator[Bet]:
    """The other ways to bet about this amount on the same result."""
    for family in _SAME_RESULT[bet.spot.kind.dont]:
        other = bet_on(family, bet.number)
        if other != bet.id and is_offered(SPOTS[other], table.rules):
            stake = proper(table, other, max(bet.stake, least_stake(table, other)))
            if stake <= most_stake(table, other):
                yield make_bet(other, stake, table.rules)


def _expensive(table: Table, entry: Entry, said: set[str]) -> Iterator[Tip]:
    if _EXPENSE in said:  # an edge takes a moment to work out, and a key is waiting
        return
    for event in entry.events:
        bet = table.bet(event.bet) if event.kind == "staked" else None
        if not bet or not (bet.spot.kind.handler == "stickman" or bet.spot.kind.is_side_bet):
            continue
        if (edge := _edge(bet, table.rules)) > _EXPENSIVE:
            line = percent(_edge(make_bet("pass", table.rules.minimum, table.rules), table.rules))
            keeps = f"the house keeps {percent(edge)}, and {line} of a Pass bet"
            yield Tip(_EXPENSE, f"{bet.spot.name} is expensive: {keeps}.")


def _off(table: Table, entry: Entry) -> Iterator[Tip]:
    for bet in table.bets:
        if is_working(bet, table.state, table.rules):
            continue
        if bet.working is None:
            group = "Come odds" if bet.spot.kind is kinds.COME_ODDS else f"{bet.spot.kind.name} bets"
            yield Tip(f"resting {group}", f"{group} are off on a come-out: no win, no loss, unless called on.")
        elif entry.throw and entry.throw.total == bet.number:
            yield Tip(f"called off {bet.id}", f"{bet.spot.name} is still off, so that roll did not count for it.")


def _cost(bet: Bet, rules: HouseRules) -> Fraction:
    """What a bet loses on average, in cents. A smaller edge on a larger stake can come to more."""
    return _edge(bet, rules) * bet.price


@lru_cache(maxsize=512)
def _edge(bet: Bet, rules: HouseRules) -> Fraction:
    return edge_of(bet, rules)
