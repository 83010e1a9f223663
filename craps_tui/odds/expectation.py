"""Expected values, found by settling a bet against every throw until the bet is decided."""

from collections import Counter, defaultdict
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from craps_tui.rules.bet import Bet
from craps_tui.rules.catalog import SPOTS, BetId
from craps_tui.rules.dice import DISTINCT_THROWS, THROWS
from craps_tui.rules.dice import ways_to_roll as ways_to_roll
from craps_tui.rules.events import DECISION_KINDS, Events
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import DOLLAR, Cents
from craps_tui.rules.payouts import make_bet
from craps_tui.rules.settlement import SettledBet, settle
from craps_tui.rules.states import ComeOut, GameState, Point


class BetExpectation(NamedTuple):
    """A bet's average result, and the average number of rolls until it is decided."""

    value: Fraction
    """The player's average profit, in cents. A loss is negative."""
    rolls: Fraction
    """The average number of rolls until the bet is decided."""


_BetState = tuple[Bet, GameState]
_COME_OUT = ComeOut()
_A_THROW = {throw.total: throw for throw in THROWS}


def settle_on_every_throw(bet: Bet, state: GameState, rules: HouseRules) -> tuple[SettledBet, ...]:
    """Settle a bet against each of the 21 different rolls of two dice, and return the results."""
    return tuple([settle(bet, throw, state, rules) for throw, _ in DISTINCT_THROWS])


def bet_expectation(bet: Bet, state: GameState, rules: HouseRules) -> BetExpectation:
    """Return a bet's average profit and the average number of rolls until it is decided, assuming it is never off."""
    kind = bet.spot.kind
    if kind.rule == "number" and bet.number:
        return _against_the_seven(replace(bet, working=True), bet.number, rules)
    if not kind.is_side_bet:
        start = _node(replace(bet, working=True), state)
        return _solve(start, rules)[start]
    # A side bet has up to 1,024 states. It pays whole multiples, so one solution at $1 serves every stake.
    unit = replace(bet, stake=DOLLAR)
    solved = _solve((replace(unit, hits=frozenset()), _COME_OUT), rules)
    value, rolls = solved[_node(unit, state)]
    return BetExpectation(value * bet.stake / DOLLAR, rolls)


def _against_the_seven(bet: Bet, number: int, rules: HouseRules) -> BetExpectation:
    """Return the average profit and duration of a bet that only `number` or a 7 can decide, such as Place 6."""
    net = 0
    for total in (number, 7):
        event, _ = settle(bet, _A_THROW[total], _COME_OUT, rules)
        assert event
        net += ways_to_roll(total) * event.net
    deciding = ways_to_roll(number) + ways_to_roll(7)
    return BetExpectation(Fraction(net, deciding), Fraction(len(THROWS), deciding))


def _node(bet: Bet, state: GameState) -> _BetState:
    """Return a (bet, game state) key. The state includes the point only if the bet is a side bet that depends on it."""
    return bet, Point(state.point) if state.point and bet.spot.depends_on_point else _COME_OUT


class _Equation:
    """A linear equation that gives a bet's expected value in one state, in terms of its values in other states."""

    def __init__(self, node: _BetState, rules: HouseRules, index: dict[_BetState, int], nodes: list[_BetState]) -> None:
        bet, state = node
        net, ways_to = 0, Counter[int]()
        own, depends_on_point = index[node], bet.spot.depends_on_point
        for (throw, ways), (event, left) in zip(DISTINCT_THROWS, settle_on_every_throw(bet, state, rules), strict=True):
            if event and event.kind in DECISION_KINDS:
                net += ways * event.net
            elif left == bet and not depends_on_point:
                ways_to[own] += ways
            elif left:
                after = _node(left, state.after(throw, rules.numbers)) if depends_on_point else (left, state)
                if after not in index:
                    index[after] = len(nodes)
                    nodes.append(after)
                ways_to[index[after]] += ways
        self.value, self.rolls = Fraction(net, len(THROWS)), Fraction(1)
        self.shares = {other: Fraction(ways, len(THROWS)) for other, ways in ways_to.items()}

    def drop_loop(self, own: int) -> None:
        """Rearrange the equation so that its own state, numbered `own`, no longer appears on the right side."""
        if own not in self.shares:
            return
        leaves = 1 - self.shares.pop(own)
        self.value /= leaves
        self.rolls /= leaves
        self.shares = {other: share / leaves for other, share in self.shares.items()}

    def substitute(self, number: int, other: "_Equation") -> None:
        """Replace the reference to state `number` with that state's equation."""
        share = self.shares.pop(number)
        self.value += share * other.value
        self.rolls += share * other.rolls
        for each, part in other.shares.items():
            self.shares[each] = self.shares.get(each, 0) + share * part


@lru_cache(maxsize=2048)
def _solve(start: _BetState, rules: HouseRules) -> dict[_BetState, BetExpectation]:
    """Return the expectation of every state that a bet can reach.

    This is Gaussian elimination, starting from the last state found so that the equations stay sparse.
    """
    nodes, index = [start], {start: 0}
    equations = [_Equation(node, rules, index, nodes) for node in nodes]  # nodes grows as they are found
    users = defaultdict[int, set[int]](set)
    for number, equation in enumerate(equations):
        for other in equation.shares:
            users[other].add(number)
    for number in reversed(range(len(nodes))):
        equation = equations[number]
        equation.drop_loop(number)
        for user in users[number]:
            if user < number:
                equations[user].substitute(number, equation)
                for other in equation.shares:
                    users[other].add(user)
    for equation in equations:
        for other in list(equation.shares):
            equation.substitute(other, equations[other])
    return {
        node: BetExpectation(equation.value, equation.rolls) for node, equation in zip(nodes, equations, strict=True)
    }


@lru_cache(maxsize=16384)
def expected_value(bet: BetId, number: int | None, stake: Cents, rules: HouseRules) -> float:
    """Return the average result, in cents, of a new bet of this amount."""
    return float(bet_expectation(make_bet(bet, stake, rules, number), ComeOut(), rules).value)


def expected_value_when_made(bet: BetId, number: int | None, stake: Cents, rules: HouseRules) -> float:
    """Return a bet's average profit in cents, as it was when the bet was made.

    For a Pass or Come bet, that is before it got its point.
    """
    spot = SPOTS[bet]
    if spot.kind.rule == "line":
        return expected_value(spot.family, None, rules.minimum, rules) * stake / rules.minimum
    return expected_value(bet, number, stake, rules)


def expected_value_of_decided_bets(roll: Events, rules: HouseRules) -> float:
    """Return the total expected value, in cents, of the bets that a roll decided.

    Each bet is valued as it was when the player made it.
    """
    return sum(expected_value_when_made(e.bet, e.number, e.stake, rules) for e in roll if e.kind in DECISION_KINDS)


def total_of_decided_bets(roll: Events) -> Cents:
    """Return the total amount of the bets that a roll decided."""
    return sum(event.stake for event in roll if event.kind in DECISION_KINDS)
