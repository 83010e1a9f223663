"""Expected values, found by settling a bet against every throw until the bet is decided."""

from collections import Counter, defaultdict
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from craps_tui.rules.bet import Bet
from craps_tui.rules.catalog import SPOTS, BetId
from craps_tui.rules.dice import DISTINCT_THROWS, THROWS
from craps_tui.rules.dice import ways as ways_to_roll
from craps_tui.rules.events import DECISIONS, Events
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import DOLLAR, Cents
from craps_tui.rules.payouts import make_bet
from craps_tui.rules.settlement import Settled, settle
from craps_tui.rules.states import ComeOut, GameState, Point


class Outlook(NamedTuple):
    value: Fraction
    """The expected change in the player's net, in cents."""
    rolls: Fraction
    """The expected count of rolls until the decision."""


Node = tuple[Bet, GameState]
_COME_OUT = ComeOut()
_A_THROW = {throw.total: throw for throw in THROWS}


def on_every_throw(bet: Bet, state: GameState, rules: HouseRules) -> tuple[Settled, ...]:
    """A bet settled against each of DISTINCT_THROWS."""
    return tuple([settle(bet, throw, state, rules) for throw, _ in DISTINCT_THROWS])


def outlook(bet: Bet, state: GameState, rules: HouseRules) -> Outlook:
    """A bet's prospects from here, working on every roll."""
    kind = bet.spot.kind
    if kind.rule == "number" and bet.number:
        return _against_the_seven(replace(bet, working=True), bet.number, rules)
    if not kind.is_side_bet:
        start = _node(replace(bet, working=True), state)
        return _solved(start, rules)[start]
    # A side bet has up to 1,024 states. It pays whole multiples, so one solution at $1 serves every stake.
    unit = replace(bet, stake=DOLLAR)
    solved = _solved((replace(unit, hits=frozenset()), _COME_OUT), rules)
    value, rolls = solved[_node(unit, state)]
    return Outlook(value * bet.stake / DOLLAR, rolls)


def _against_the_seven(bet: Bet, number: int, rules: HouseRules) -> Outlook:
    """A bet that only its number or a 7 decides needs two throws settled, and the coach asks of several at each key."""
    net = 0
    for total in (number, 7):
        event, _ = settle(bet, _A_THROW[total], _COME_OUT, rules)
        assert event
        net += ways_to_roll(total) * event.net
    deciding = ways_to_roll(number) + ways_to_roll(7)
    return Outlook(Fraction(net, deciding), Fraction(len(THROWS), deciding))


def _node(bet: Bet, state: GameState) -> Node:
    """A bet and the state that it reads. Only a side bet may read the point; any other carries its own number."""
    return bet, Point(state.point) if state.point and bet.spot.reads_point else _COME_OUT


class _Equation:
    """A node's outlook, as constants plus a share of other nodes' outlooks."""

    def __init__(self, node: Node, rules: HouseRules, index: dict[Node, int], nodes: list[Node]) -> None:
        bet, state = node
        net, ways_to = 0, Counter[int]()
        own, reads_point = index[node], bet.spot.reads_point
        for (throw, ways), (event, left) in zip(DISTINCT_THROWS, on_every_throw(bet, state, rules), strict=True):
            if event and event.kind in DECISIONS:
                net += ways * event.net
            elif left == bet and not reads_point:
                ways_to[own] += ways
            elif left:
                after = _node(left, state.after(throw, rules.numbers)) if reads_point else (left, state)
                if after not in index:
                    index[after] = len(nodes)
                    nodes.append(after)
                ways_to[index[after]] += ways
        self.value, self.rolls = Fraction(net, len(THROWS)), Fraction(1)
        self.shares = {other: Fraction(ways, len(THROWS)) for other, ways in ways_to.items()}

    def drop_loop(self, own: int) -> None:
        if own not in self.shares:
            return
        leaves = 1 - self.shares.pop(own)
        self.value /= leaves
        self.rolls /= leaves
        self.shares = {other: share / leaves for other, share in self.shares.items()}

    def substitute(self, number: int, other: "_Equation") -> None:
        share = self.shares.pop(number)
        self.value += share * other.value
        self.rolls += share * other.rolls
        for each, part in other.shares.items():
            self.shares[each] = self.shares.get(each, 0) + share * part


@lru_cache(maxsize=2048)
def _solved(start: Node, rules: HouseRules) -> dict[Node, Outlook]:
    """Every reachable node's outlook, by Gaussian elimination from the farthest back, which keeps it sparse."""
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
    return {node: Outlook(equation.value, equation.rolls) for node, equation in zip(nodes, equations, strict=True)}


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
