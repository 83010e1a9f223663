"""Modeling a strategy as a Markov chain, which is built by playing the strategy on every possible roll.

A state holds the bets and the strategy's memory, but not the latest roll or the player's winnings. Winnings are checked
separately: a session can enter a state only if it can afford the bets, and a `stop` rule that depends on winnings is
stored as a condition on the state. When a session ends, extra states settle its remaining bets.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from craps_tui.calls.history import RecentRolls
from craps_tui.odds.expectation import expected_value_of_decided_bets, total_of_decided_bets
from craps_tui.rules.amounts import maximum_stake
from craps_tui.rules.bet import Bet
from craps_tui.rules.catalog import SPOTS, BetId
from craps_tui.rules.dice import DISTINCT_THROWS, THROWS, Throw
from craps_tui.rules.events import Event, net_profit_of
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import DOLLAR, Cents
from craps_tui.rules.states import ComeOut, GameState, Point
from craps_tui.rules.table import Table, new_table
from craps_tui.strategy.memory import MemoryTrimmer, StrategyMemory, roll_history_fields_needed
from craps_tui.strategy.runner import take_down_removable_bets
from craps_tui.strategy.syntax import (
    LARGEST_VALUE,
    ArithmeticFunctions,
    Assignment,
    Expression,
    GameCondition,
    NamedValue,
    Operation,
    Strategy,
    StrategyRule,
    evaluate,
    uses_any_name,
)
from craps_tui.strategy.turn import (
    RefusedBetStep,
    StrategyContext,
    StrategyTurnResult,
    condition_holds,
    initial_context,
    take_turn,
)

MAX_STATES = 3000
THROW_COUNT = len(THROWS)
ENDED_STATE = 0
"""The index of the final state, in which the session is over and no bets are left."""
ProgressCallback = Callable[[float], None]
"""A function that is called with the fraction of the work that is done."""

BET_ORDER = {bet: at for at, bet in enumerate(SPOTS)}
DISTINCT_THROW_INDEX = np.array([[each.faces for each, _ in DISTINCT_THROWS].index(throw.faces) for throw in THROWS])
"""For each index into THROWS, the index of the same throw in DISTINCT_THROWS."""
_STRIDE = 8  # shares no factor with the 21 throws
_SIZES_SEEN_BEFORE_GIVING_UP = 60
_CANNOT_LIMIT_A_BET = ("count", "min", "net", "rack", "the point", "the last number")
"""The values that a strategy can read without learning how large a bet has grown."""
_UNDER_WAY = ComeOut(new_shooter=False, after_seven=False)


class CannotBuildMarkovChain(Exception):
    """Raised when a strategy cannot be modeled as a Markov chain. The message says why."""


class MarkovState(NamedTuple):
    """One state of a strategy's Markov chain: the point, the bets, and what the strategy remembers."""

    game: GameState
    bets: tuple[Bet, ...]
    closing: int | None = None
    """The index of the state to go to if the session ends here, or None if it has already ended."""
    recent: RecentRolls = RecentRolls()
    memory: StrategyMemory = StrategyMemory()
    stops: Expression = False
    """The condition on the player's winnings under which the strategy quits in this state, such as `net < -100`."""


class _Transition(NamedTuple):
    """The state that one throw leads to, and the money that it wins or loses."""

    to: int
    result: Cents = 0
    expected: float = 0
    wagered: Cents = 0
    skips: int = 0
    """The bets that the table refuses on the next turn, as an index into MarkovChain.skip_lists."""


@dataclass(frozen=True)
class MarkovChain:
    """A strategy's Markov chain. Each array has a row for each state, and a column for each of THROWS."""

    next: NDArray[np.intp]
    result: NDArray[np.int64]
    expected: NDArray[np.float64]
    wagered: NDArray[np.int64]
    skips: NDArray[np.intp]
    states: list[MarkovState]
    start: int
    first_skips: int
    skip_lists: list[tuple[RefusedBetStep, ...]]
    """Each distinct set of bets that the table refused in one turn. The first set is empty."""

    @property
    def is_still_betting(self) -> NDArray[np.bool_]:
        """For each state, whether the strategy is still betting. If not, its last bets are waiting to be settled."""
        return np.array([state.closing is not None for state in self.states])

    @property
    def state_if_session_ends(self) -> NDArray[np.intp]:
        """For each state, the index of the state to go to if the session ends there."""
        return np.array([at if state.closing is None else state.closing for at, state in enumerate(self.states)])

    @property
    def bet_costs(self) -> NDArray[np.int64]:
        """For each state, the total cost of its bets, in cents."""
        return np.array([0 if s.closing is None else sum(bet.price for bet in s.bets) for s in self.states])

    @property
    def stop_condition_masks(self) -> dict[Expression, NDArray[np.bool_]]:
        """Each condition for quitting, such as `net < -100`, with a mask of the states where it applies."""
        stops = [state.stops for state in self.states]
        return {guard: np.array([each == guard for each in stops]) for guard in set(stops) if guard is not False}


ARRAY_ARITHMETIC = ArithmeticFunctions(
    divided=lambda left, right: np.where(right == 0, 0, left // np.where(right == 0, 1, right)),
    within_limits=lambda number: np.minimum(np.maximum(number, -LARGEST_VALUE), LARGEST_VALUE),
)
"""Division and clamping for evaluating a strategy's expressions on NumPy arrays."""


def stop_condition_holds(guard: Expression, nets: NDArray[np.int64]) -> NDArray[np.bool_]:
    """Evaluate a strategy's condition for quitting, such as `net < -100`, for each amount in `nets`."""

    def read(leaf: NamedValue | GameCondition) -> Any:
        assert isinstance(leaf, NamedValue)
        return ARRAY_ARITHMETIC.within_limits((nets + leaf.at) // DOLLAR)

    return np.broadcast_to(evaluate(guard, read, ARRAY_ARITHMETIC), nets.shape)


def build_markov_chain(
    strategy: Strategy,
    rules: HouseRules,
    bankroll: Cents,
    most_states: int = MAX_STATES,
    watch: Callable[[StrategyTurnResult], None] = lambda turn: None,
    progress: ProgressCallback = lambda share: None,
) -> MarkovChain:
    """Return a strategy's Markov chain, calling `watch` with each turn that is tried.

    Raise CannotBuildMarkovChain if the bets depend on the player's money, or need more than `most_states` states.
    """
    return _ChainBuilder(strategy, rules, bankroll, watch).explore(most_states, progress)


class _ChainBuilder:
    """A search that finds every state a strategy can reach."""

    def __init__(
        self, strategy: Strategy, rules: HouseRules, bankroll: Cents, watch: Callable[[StrategyTurnResult], None]
    ) -> None:
        sizes = any(uses_any_name(step.term, "net", "rack") for step in strategy.steps if isinstance(step, Assignment))
        if sizes or any(uses_any_name(rule.condition, "net", "rack") and not rule.stops for rule in strategy.rules):
            raise CannotBuildMarkovChain("its bets depend on how much money you have")
        self._strategy, self._rules, self._bankroll, self._watch = strategy, rules, bankroll, watch
        self._guarded = {rule.line for rule in strategy.rules if uses_any_name(rule.condition, "net", "rack")}
        self._trim, self._recalled = MemoryTrimmer(strategy, rules), roll_history_fields_needed(strategy, rules)
        self._numbers = {MarkovState(_UNDER_WAY, ()): ENDED_STATE}
        self._states = list(self._numbers)
        self._playing = 0
        values = (leaf for leaf in strategy.values_and_conditions if isinstance(leaf, NamedValue))
        has_ladder = any(step.text.lower().startswith("ladder") for step in strategy.steps)
        self._can_limit_bets = (
            has_ladder or bool(strategy.variables) or any(it.name not in _CANNOT_LIMIT_A_BET for it in values)
        )
        self._sizes = defaultdict[BetId, set[Cents]](set)
        self._skip_lists: dict[tuple[RefusedBetStep, ...], int] = {(): 0}

    def explore(self, most_states: int, progress: ProgressCallback) -> MarkovChain:
        start, first_skips = self._after_turn(initial_context(self._strategy, new_table(self._rules, self._bankroll)))
        moves: list[dict[tuple[int, int], _Transition]] = []
        unfinished = deque[tuple[int, Iterator[tuple[Throw, _Transition]]]]()
        # Try one throw at a time, new states first. That finds out much sooner if there are too many states.
        while unfinished or len(moves) < len(self._states):
            if self._playing > most_states or len(self._states) > 3 * most_states:
                raise CannotBuildMarkovChain(
                    f"it can get into more than {most_states:,} different situations, {self._cause()}"
                )
            if len(moves) < len(self._states):
                progress(self._playing / most_states)
                self._give_up_if_a_bet_only_grows(self._states[len(moves)], most_states)
                unfinished.appendleft((len(moves), self._moves(len(moves))))
                moves.append({})
            number, rest = unfinished.popleft()
            throw, move = next(rest)
            moves[number][throw.faces] = move
            if len(moves[number]) < len(DISTINCT_THROWS):
                unfinished.append((number, rest))

        def column(figure: Callable[[_Transition], float], dtype: type = np.int64) -> NDArray[Any]:
            figures = [[figure(row[throw.faces]) for throw, _ in DISTINCT_THROWS] for row in moves]
            return np.array(figures, dtype)[:, DISTINCT_THROW_INDEX]

        return MarkovChain(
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

    def _give_up_if_a_bet_only_grows(self, state: MarkovState, most_states: int) -> None:
        """Raise CannotBuildMarkovChain early if one bet keeps growing, which would need too many states."""
        for bet in () if self._can_limit_bets else state.bets:
            sizes = self._sizes[bet.id]
            sizes.add(bet.stake)
            if len(sizes) == _SIZES_SEEN_BEFORE_GIVING_UP and not bet.spot.flat:
                step = max(high - low for low, high in pairwise(sorted(sizes)))
                sizes_in_all = maximum_stake(Table(self._rules, state.game, state.bets), bet.id) // step
                if sizes_in_all * len(self._rules.numbers) > most_states:
                    raise CannotBuildMarkovChain(
                        f"it can get into more than {most_states:,} different situations, "
                        f"because its {bet.spot.name} bet keeps growing"
                    )

    def _cause(self) -> str:
        """Return text that explains why the strategy has too many states, such as "because it counts so many rolls"."""
        states = [state for state in self._states if state.closing is not None]
        memories = [state.memory for state in states]
        values: dict[str, set[object]] = {
            "because it makes so many different bets": {(state.bets, state.recent) for state in states},
            "because it counts so many rolls": {memory.rolls for memory in memories},
            "because it counts so many shooters": {memory.shooters for memory in memories},
            "because it counts so many of a shooter's rolls": {memory.shooter_rolls for memory in memories},
            "because it counts so many points made": {memory.points_made for memory in memories},
            "because it tracks the winnings on each shooter": {memory.shooter_net for memory in memories},
            "because it counts so many hits": {(memory.hits, memory.shooter_hits) for memory in memories},
            "because it counts so many rolls since a 7": {memory.rolls_since_7 for memory in memories},
        }
        for at, (name, _) in enumerate(self._strategy.variables):
            values[f'because "{name}" can have so many values'] = {memory.variables[at] for memory in memories}
        return max(values, key=lambda cause: len(values[cause]))

    def _moves(self, number: int) -> Iterator[tuple[Throw, _Transition]]:
        """Yield each possible roll from the state with this index, along with where it leads."""
        state, alike = self._states[number], dict[object, _Transition]()
        moment = StrategyContext(Table(self._rules, state.game, state.bets, 0, 0), state.recent, state.memory)
        first = number * _STRIDE % len(DISTINCT_THROWS)
        for throw, _ in DISTINCT_THROWS[first:] + DISTINCT_THROWS[:first]:
            if state.stops is True:
                yield throw, _Transition(ENDED_STATE)
                continue
            after, events = moment.after_roll(throw)
            # Most ways to roll a total have the same result, so they can share one turn.
            if (key := (throw.total, after.memory.faces, events)) not in alike:
                to, skips = (self._closing(after.table), 0) if state.closing is None else self._after_turn(after)
                alike[key] = _Transition(
                    to,
                    net_profit_of(events),
                    expected_value_of_decided_bets(events, self._rules),
                    total_of_decided_bets(events),
                    skips,
                )
            yield throw, alike[key]

    def _closing(self, table: Table) -> int:
        bets = _in_order(take_down_removable_bets(table).bets)
        reads_the_point = table.point and any(bet.spot.depends_on_point for bet in bets)
        return self._number(MarkovState(table.state if reads_the_point else _UNDER_WAY, bets))

    def _after_turn(self, moment: StrategyContext) -> tuple[int, int]:
        """Let the strategy make its bets.

        Return the index of the resulting state, and the index of its set of refused bets.
        """
        guards: list[Expression] = []
        guarded: list[StrategyRule] = []

        def fires(rule: StrategyRule, now: StrategyContext) -> bool:
            if rule.line in self._guarded:
                guards.append(self._on_the_net(rule.condition, now))
                guarded.append(rule)
            return rule.line not in self._guarded and condition_holds(rule, now)

        turn = take_turn(self._strategy, moment, fires)
        self._watch(turn._replace(fired=(*turn.fired, *guarded)))
        closing = self._closing(moment.table)
        if turn.stops:  # every run ends here, so the bets and the memory do not matter
            return self._number(MarkovState(_UNDER_WAY, (), closing, stops=True)), 0
        stops: Expression = False
        for guard in guards:
            stops = guard if stops is False else Operation("or", stops, guard)
        table, recent, memory, _ = turn.after
        game = Point(table.point) if table.point else ComeOut()
        state = MarkovState(game, _in_order(table.bets), closing, self._kept(recent), self._trim(memory), stops)
        return self._number(state), self._skip_lists.setdefault(turn.skips, len(self._skip_lists))

    def _on_the_net(self, term: Expression, now: StrategyContext) -> Expression:
        """Simplify an expression so that its only unknown is `net`, the player's winnings.

        `rack` becomes `net` plus a constant, and that constant is stored in the NamedValue's `at` field.
        """
        if not uses_any_name(term, "net", "rack"):
            constant: int = evaluate(term, now.read)
            return constant
        if isinstance(term, Operation):
            return Operation(term.sign, self._on_the_net(term.left, now), self._on_the_net(term.right, now))
        return NamedValue("net", 0 if term == NamedValue("net") else self._bankroll - now.table.on_felt)

    def _kept(self, recent: RecentRolls) -> RecentRolls:
        if not self._recalled:
            return RecentRolls()
        losses = sorted(
            (Event("lost", event.bet, stake=event.stake) for event in recent.losses), key=lambda e: BET_ORDER[e.bet]
        )
        whole = RecentRolls(
            (), tuple(losses), tuple(sorted(recent.seven_out, key=lambda e: BET_ORDER[e[0]])), recent.lost_stakes
        )
        return RecentRolls(**{field: getattr(whole, field) for field in self._recalled})

    def _number(self, state: MarkovState) -> int:
        number = self._numbers.setdefault(state, len(self._states))
        if number == len(self._states):
            self._states.append(state)
            self._playing += state.closing is not None
        return number


def _in_order(bets: tuple[Bet, ...]) -> tuple[Bet, ...]:
    return tuple(sorted(bets, key=lambda bet: BET_ORDER[bet.id]))
