"""A strategy at a table as a Markov chain, explored with the plain runner's own turns.

A state is the felt and the memory after a turn's bets. The latest roll is no part of it, because the next turn sees
only the roll that leads to it. Nor is the net: a run can afford a state when bankroll + net covers its price, and a
`stop` on the net is a guard that the state carries. Playing out has states of its own, in which no turn is taken.
"""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from craps_tui.calls.history import Recent
from craps_tui.odds.expectation import expected_of, wagered_on
from craps_tui.rules.bet import Bet
from craps_tui.rules.catalog import SPOTS
from craps_tui.rules.dice import DISTINCT_THROWS, THROWS, Throw
from craps_tui.rules.events import Event, net_of
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import DOLLAR, Cents
from craps_tui.rules.states import ComeOut, GameState, Point
from craps_tui.rules.table import Table, new_table
from craps_tui.strategy.memory import Memory, MemoryTrimmer, recalled
from craps_tui.strategy.runner import closed
from craps_tui.strategy.syntax import (
    LARGEST,
    Arithmetic,
    Assignment,
    Fact,
    Operation,
    Rule,
    Strategy,
    Term,
    Value,
    evaluate,
    reads,
)
from craps_tui.strategy.turn import Moment, Skip, Turn, holds, opening, take_turn

MOST_STATES = 3000
WAYS = len(THROWS)
ENDED = 0
"""The state of a run that is over and played out: it goes nowhere and wins nothing."""
Progress = Callable[[float], None]
"""Told the share of some work that is done."""

BET_ORDER = {bet: at for at, bet in enumerate(SPOTS)}
DISTINCT = np.array([[each.faces for each, _ in DISTINCT_THROWS].index(throw.faces) for throw in THROWS])
"""For each place in THROWS, its place in DISTINCT_THROWS."""
_STRIDE = 8  # shares no factor with the 21 throws
_UNDER_WAY = ComeOut(new_shooter=False, after_seven=False)


class NoChain(Exception):
    """The message says why the strategy is not a chain that can be known whole."""


class State(NamedTuple):
    game: GameState
    bets: tuple[Bet, ...]
    closing: int | None = None
    """The state that plays out the bets from before this turn. None if this is such a state itself."""
    recent: Recent = Recent()
    memory: Memory = Memory()
    stops: Term = False
    """When the turn that led here ends the run, as a condition on the net alone."""


class Move(NamedTuple):
    """What one throw does to a state."""

    to: int
    result: Cents = 0
    expected: float = 0
    wagered: Cents = 0
    skips: int = 0
    """The calls that the next turn skips, as a place in the chain's `skip_lists`."""


@dataclass(frozen=True)
class Chain:
    """Each array has a row for each state, and a column for each of THROWS."""

    next: NDArray[np.intp]
    result: NDArray[np.int64]
    expected: NDArray[np.float64]
    wagered: NDArray[np.int64]
    skips: NDArray[np.intp]
    states: list[State]
    start: int
    first_skips: int
    skip_lists: list[tuple[Skip, ...]]
    """Each set of calls that some turn skips. The first is empty."""

    @property
    def playing(self) -> NDArray[np.bool_]:
        return np.array([state.closing is not None for state in self.states])

    @property
    def closing(self) -> NDArray[np.intp]:
        return np.array([at if state.closing is None else state.closing for at, state in enumerate(self.states)])

    @property
    def prices(self) -> NDArray[np.int64]:
        return np.array([0 if s.closing is None else sum(bet.price for bet in s.bets) for s in self.states])

    @property
    def guards(self) -> dict[Term, NDArray[np.bool_]]:
        """Each way to stop, and the states that have it."""
        stops = [state.stops for state in self.states]
        return {guard: np.array([each == guard for each in stops]) for guard in set(stops) if guard is not False}


ON_ARRAYS = Arithmetic(
    divided=lambda left, right: np.where(right == 0, 0, left // np.where(right == 0, 1, right)),
    within_limits=lambda number: np.minimum(np.maximum(number, -LARGEST), LARGEST),
)
"""The strategy language's arithmetic, on arrays that hold a number for each session."""


def stops_at(guard: Term, nets: NDArray[np.int64]) -> NDArray[np.bool_]:
    def read(leaf: Value | Fact) -> Any:
        assert isinstance(leaf, Value)
        return ON_ARRAYS.within_limits((nets + leaf.at) // DOLLAR)

    return np.broadcast_to(evaluate(guard, read, ON_ARRAYS), nets.shape)


def build_chain(
    strategy: Strategy,
    rules: HouseRules,
    bankroll: Cents,
    most_states: int = MOST_STATES,
    watch: Callable[[Turn], None] = lambda turn: None,
    progress: Progress = lambda share: None,
) -> Chain:
    """Return a strategy's Markov chain, calling `watch` with each turn that is tried.

    Raise NoChain if the bets depend on the player's money, or if there are more than `most_states` states.
    """
    return _ChainBuilder(strategy, rules, bankroll, watch).explore(most_states, progress)


class _ChainBuilder:
    def __init__(self, strategy: Strategy, rules: HouseRules, bankroll: Cents, watch: Callable[[Turn], None]) -> None:
        sizes = any(reads(step.term, "net", "rack") for step in strategy.steps if isinstance(step, Assignment))
        if sizes or any(reads(rule.condition, "net", "rack") and not rule.stops for rule in strategy.rules):
            raise NoChain("its bets depend on the net or the rack")
        self._strategy, self._rules, self._bankroll, self._watch = strategy, rules, bankroll, watch
        self._guarded = {rule.line for rule in strategy.rules if reads(rule.condition, "net", "rack")}
        self._trim, self._recalled = MemoryTrimmer(strategy, rules), recalled(strategy, rules)
        self._numbers = {State(_UNDER_WAY, ()): ENDED}
        self._states = list(self._numbers)
        self._playing = 0
        self._skip_lists: dict[tuple[Skip, ...], int] = {(): 0}

    def explore(self, most_states: int, progress: Progress) -> Chain:
        start, first_skips = self._after_turn(opening(self._strategy, new_table(self._rules, self._bankroll)))
        moves: list[dict[tuple[int, int], Move]] = []
        unfinished = deque[tuple[int, Iterator[tuple[Throw, Move]]]]()
        # One throw at a time, and new states first. It is no more work in all, and too many states show much sooner.
        while unfinished or len(moves) < len(self._states):
            if self._playing > most_states or len(self._states) > 3 * most_states:
                raise NoChain(f"it has more than {most_states:,} states, {self._cause()}")
            if len(moves) < len(self._states):
                progress(self._playing / most_states)
                unfinished.appendleft((len(moves), self._moves(len(moves))))
                moves.append({})
            number, rest = unfinished.popleft()
            throw, move = next(rest)
            moves[number][throw.faces] = move
            if len(moves[number]) < len(DISTINCT_THROWS):
                unfinished.append((number, rest))

        def column(figure: Callable[[Move], float], dtype: type = np.int64) -> NDArray[Any]:
            figures = [[figure(row[throw.faces]) for throw, _ in DISTINCT_THROWS] for row in moves]
            return np.array(figures, dtype)[:, DISTINCT]

        return Chain(
            next=column(lambda move: move.to, np.intp),
            result=column(lambda move: move.result),
            expected=column(lambda move: move.expected, np.float64),
            wagered=column(lambda move: move.wagered),
            skips=column(lambda move: move.skips, np.intp),
            states=self._states,
            start=start,
            first_skips=first_skips,
            skip_lists=list(self._skip_lists),
        )

    def _cause(self) -> str:
        """What takes the most values among the states found."""
        states = [state for state in self._states if state.closing is not None]
        memories = [state.memory for state in states]
        values: dict[str, set[object]] = {
            "because its bets take so many sizes and places": {(state.bets, state.recent) for state in states},
            "because it counts so many rolls": {memory.rolls for memory in memories},
            "because it counts so many shooters": {memory.shooters for memory in memories},
            "because it counts so many of a shooter's rolls": {memory.shooter_rolls for memory in memories},
            "because it counts so many points made": {memory.points_made for memory in memories},
            "because it follows the shooter's net": {memory.shooter_net for memory in memories},
            "because it counts so many hits": {memory.hits for memory in memories},
        }
        for at, (name, _) in enumerate(self._strategy.variables):
            values[f'because "{name}" takes so many values'] = {memory.variables[at] for memory in memories}
        return max(values, key=lambda cause: len(values[cause]))

    def _moves(self, number: int) -> Iterator[tuple[Throw, Move]]:
        """A state's moves. States start on different throws, so that the search soon tries them all."""
        state, alike = self._states[number], dict[object, Move]()
        moment = Moment(Table(self._rules, state.game, state.bets, 0, 0), state.recent, state.memory)
        first = number * _STRIDE % len(DISTINCT_THROWS)
        for throw, _ in DISTINCT_THROWS[first:] + DISTINCT_THROWS[:first]:
            if state.stops is True:
                yield throw, Move(ENDED)
                continue
            after, events = moment.after_roll(throw)
            # The ways to roll one total mostly end alike, and then one turn serves them all.
            if (key := (throw.total, after.memory.faces, events)) not in alike:
                to, skips = (self._closing(after.table), 0) if state.closing is None else self._after_turn(after)
                alike[key] = Move(to, net_of(events), expected_of(events, self._rules), wagered_on(events), skips)
            yield throw, alike[key]

    def _closing(self, table: Table) -> int:
        bets = _in_order(closed(table).bets)
        reads_the_point = table.point and any(bet.spot.reads_point for bet in bets)
        return self._number(State(table.state if reads_the_point else _UNDER_WAY, bets))

    def _after_turn(self, moment: Moment) -> tuple[int, int]:
        """The numbers of the state that a turn leads to, and of the calls that it skips."""
        guards: list[Term] = []
        guarded: list[Rule] = []

        def fires(rule: Rule, now: Moment) -> bool:
            if rule.line in self._guarded:
                guards.append(self._on_the_net(rule.condition, now))
                guarded.append(rule)
            return rule.line not in self._guarded and holds(rule, now)

        turn = take_turn(self._strategy, moment, fires)
        self._watch(turn._replace(fired=(*turn.fired, *guarded)))
        closing = self._closing(moment.table)
        if turn.stops:  # no run rolls on from here, so the state needs no future
            return self._number(State(_UNDER_WAY, (), closing, stops=True)), 0
        stops: Term = False
        for guard in guards:
            stops = guard if stops is False else Operation("or", stops, guard)
        table, recent, memory = turn.after
        game = Point(table.point) if table.point else ComeOut()
        state = State(game, _in_order(table.bets), closing, self._kept(recent), self._trim(memory), stops)
        return self._number(state), self._skip_lists.setdefault(turn.skips, len(self._skip_lists))

    def _on_the_net(self, term: Term, now: Moment) -> Term:
        """The term with all but the net filled in. A `net` left in it has the cents to add to the net as its `at`."""
        if not reads(term, "net", "rack"):
            constant: int = evaluate(term, now.read)
            return constant
        if isinstance(term, Operation):
            return Operation(term.sign, self._on_the_net(term.left, now), self._on_the_net(term.right, now))
        return Value("net", 0 if term == Value("net") else self._bankroll - now.table.on_felt)

    def _kept(self, recent: Recent) -> Recent:
        if not self._recalled:
            return Recent()
        losses = sorted(
            (Event("lost", event.bet, stake=event.stake) for event in recent.losses), key=lambda e: BET_ORDER[e.bet]
        )
        whole = Recent(
            (), tuple(losses), tuple(sorted(recent.seven_out, key=lambda e: BET_ORDER[e[0]])), recent.lost_stakes
        )
        return Recent(**{field: getattr(whole, field) for field in self._recalled})

    def _number(self, state: State) -> int:
        number = self._numbers.setdefault(state, len(self._states))
        if number == len(self._states):
            self._states.append(state)
            self._playing += state.closing is not None
        return number


def _in_order(bets: tuple[Bet, ...]) -> tuple[Bet, ...]:
    return tuple(sorted(bets, key=lambda bet: BET_ORDER[bet.id]))
