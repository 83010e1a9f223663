"""Everything that the lab finds out about one strategy."""

import random
from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

from craps_tui.lab.array_runs import ArrayRuns, ArrayTables
from craps_tui.lab.chain import MOST_STATES, Chain, NoChain, Progress, build_chain
from craps_tui.lab.chain_runs import ChainRuns, ChainTables
from craps_tui.lab.exact import TooLarge, exact_figures, long_run
from craps_tui.lab.figures import Figures
from craps_tui.lab.simulation import Hour, Runs, Shooters, Simulated, Trip, by_shooter, first_hour, plan_trip, simulate
from craps_tui.odds.edges import ROLLS_AN_HOUR
from craps_tui.rules.dice import THROWS
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import Cents
from craps_tui.strategy.lint import Linter
from craps_tui.strategy.runner import DEFAULT_RUNS, Replay, Run, play_run
from craps_tui.strategy.syntax import Strategy

_QUICK_STATES, _QUICK_SESSIONS = 400, 400
_WATCHED_RUNS, _WATCHED_ROLLS = 10, 200  # for the warnings, where there is no chain to show every turn


class Study(NamedTuple):
    strategy: Strategy
    states: int | None
    loss_per_roll: float | None
    exact: Figures | None
    reason: str | None
    """Why there are no exact figures."""
    simulated: Simulated
    shooters: Shooters
    trip: Trip | None
    warnings: list[str]
    recorded: Replay | None = None
    hour: Hour | None = None
    """That of the long run where there is a `loss_per_roll`, and otherwise a first one."""

    @property
    def best(self) -> Figures:
        return self.exact or self.simulated.figures


def study(
    strategy: Strategy,
    rules: HouseRules,
    run: Run,
    runs: int = DEFAULT_RUNS,
    seed: int | None = None,
    stage: Callable[[str], Progress] = lambda name: lambda share: None,
    with_trip: bool = True,
) -> Study:
    """`stage` is told each part of the work as it begins."""
    linter = Linter(strategy)
    chain, reason, start = _prepare(strategy, rules, run.bankroll, MOST_STATES, linter, stage("exploring"))
    states = loss = exact = hour = None
    if chain:
        states, (loss, swing, wagered) = int(chain.playing.sum()), long_run(chain)
        hour = Hour(loss * ROLLS_AN_HOUR, wagered * ROLLS_AN_HOUR)
        try:
            exact = exact_figures(chain, run, swing, stage("exact figures"))
        except TooLarge as why:
            reason = str(why)
    else:
        _watch_plain_runs(strategy, rules, run, linter)
    simulated = simulate(start, run, runs, seed, stage("simulating"))
    trip = plan_trip(start, run, seed, stage("planning the trip")) if with_trip else None
    if with_trip and not hour:
        hour = first_hour(start, run.bankroll, seed)
    shooters = by_shooter(start, rules, run, seed)
    return Study(strategy, states, loss, exact, reason, simulated, shooters, trip, list(linter.warnings()), hour=hour)


class Cost(NamedTuple):
    an_hour: Cents
    is_exact: bool


@lru_cache(maxsize=128)  # a menu of strategies asks again each time that it opens
def hourly_cost(strategy: Strategy, rules: HouseRules, bankroll: Cents) -> Cost:
    """Return a strategy's average loss in an hour, quickly. It is simulated if the strategy has many states."""
    chain, _, start = _prepare(strategy, rules, bankroll, _QUICK_STATES, Linter(strategy), lambda share: None)
    if chain:
        return Cost(round(long_run(chain).loss * ROLLS_AN_HOUR), is_exact=True)
    return Cost(round(first_hour(start, bankroll, 0, _QUICK_SESSIONS).loss), is_exact=False)


def _prepare(
    strategy: Strategy, rules: HouseRules, bankroll: Cents, most_states: int, linter: Linter, progress: Progress
) -> tuple[Chain | None, str | None, Callable[[int], Runs]]:
    """Choose the engine for a strategy.

    Return its chain or else why it has none, and a function that starts a batch of simulated sessions.
    """
    try:
        chain = build_chain(strategy, rules, bankroll, most_states, linter.watch, progress)
    except NoChain as why:
        return None, str(why), partial(ArrayRuns, ArrayTables(strategy, rules, bankroll, linter.fired))
    return chain, None, partial(ChainRuns, ChainTables(chain))


def _watch_plain_runs(strategy: Strategy, rules: HouseRules, run: Run, linter: Linter) -> None:
    chance, rolls = random.Random(0), min(run.rolls, _WATCHED_ROLLS)
    for _ in range(_WATCHED_RUNS):
        for played in play_run(strategy, rules, run._replace(rolls=rolls), chance.choices(THROWS, k=rolls)):
            if played.turn:
                linter.watch(played.turn)
