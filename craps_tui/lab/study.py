"""Testing a strategy: choosing between exact calculation and simulation, and collecting all the results."""

import random
from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

from craps_tui.lab.array_runs import ArrayEngineCache, ArraySessionBatch
from craps_tui.lab.chain import MAX_STATES, CannotBuildMarkovChain, MarkovChain, ProgressCallback, build_markov_chain
from craps_tui.lab.chain_runs import FlattenedMarkovChain, MarkovSessionBatch
from craps_tui.lab.exact import TooLargeForExactResults, exact_session_figures, long_run_averages
from craps_tui.lab.figures import SessionFigures
from craps_tui.lab.simulation import (
    HourlyFigures,
    SessionBatch,
    ShooterFigures,
    SimulationResult,
    TripFigures,
    estimate_trip_figures,
    simulate,
    simulate_first_hour,
    simulate_shooters,
)
from craps_tui.odds.edges import ROLLS_AN_HOUR
from craps_tui.rules.dice import THROWS
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import Cents
from craps_tui.strategy.lint import StrategyLinter
from craps_tui.strategy.runner import DEFAULT_ROLLS, DEFAULT_RUNS, SessionLimits, play_session
from craps_tui.strategy.syntax import Strategy

_QUICK_STATES, _QUICK_SESSIONS = 400, 400
_WATCHED_RUNS, _WATCHED_ROLLS = 10, 200  # played to find warnings when there is no chain


class StrategyResults(NamedTuple):
    """Everything that the lab found out about one strategy."""

    strategy: Strategy
    states: int | None
    loss_per_roll: float | None
    exact: SessionFigures | None
    reason: str | None
    """Why the results could not be calculated exactly, or None if they were."""
    simulated: SimulationResult
    shooters: ShooterFigures
    trip: TripFigures | None
    warnings: list[str]
    hour: HourlyFigures | None = None
    """The average loss and amount bet per hour. They are exact if `loss_per_roll` is set, and otherwise simulated."""

    @property
    def most_accurate_figures(self) -> SessionFigures:
        """The exact session results if they could be calculated, and otherwise the simulated results."""
        return self.exact or self.simulated.figures


def analyze_strategy(
    strategy: Strategy,
    rules: HouseRules,
    run: SessionLimits,
    runs: int = DEFAULT_RUNS,
    seed: int | None = None,
    stage: Callable[[str], ProgressCallback] = lambda name: lambda share: None,
    with_trip: bool = True,
) -> StrategyResults:
    """Test a strategy, and return its results and any warnings about likely mistakes.

    To report progress, `stage` is called with the name of each phase of the work, and returns a callback for that
    phase.
    """
    linter = StrategyLinter(strategy)
    chain, reason, start = _prepare(strategy, rules, run.bankroll, MAX_STATES, linter, stage("reading the strategy"))
    states = loss = exact = hour = None
    if chain:
        states, (loss, swing, wagered) = int(chain.is_still_betting.sum()), long_run_averages(chain)
        hour = HourlyFigures(loss * ROLLS_AN_HOUR, wagered * ROLLS_AN_HOUR)
        try:
            exact = exact_session_figures(chain, run, swing, stage("calculating exact results"))
        except TooLargeForExactResults as why:
            reason = str(why)
    else:
        _watch_plain_runs(strategy, rules, run, linter)
    simulated = simulate(start, run, runs, seed, stage("simulating"))
    trip = estimate_trip_figures(start, run, seed, stage("estimating the bankroll")) if with_trip else None
    if with_trip and not hour:
        hour = simulate_first_hour(start, run.bankroll, seed)
    shooters = simulate_shooters(start, rules, run, seed)
    return StrategyResults(
        strategy, states, loss, exact, reason, simulated, shooters, trip, list(linter.warnings()), hour=hour
    )


def estimate_strategy_results(
    strategy: Strategy, rules: HouseRules, run: SessionLimits, seed: int | None
) -> StrategyResults:
    """Return rough results quickly, from a small simulation, to show while `analyze_strategy` works."""
    start = partial(ArraySessionBatch, ArrayEngineCache(strategy, rules, run.bankroll, set()))
    simulated = simulate(start, run, max(_QUICK_SESSIONS * DEFAULT_ROLLS // run.rolls, 1), seed, lambda share: None)
    loss = -simulated.expected * simulated.runs / max(simulated.rolls, 1) * ROLLS_AN_HOUR
    hour = HourlyFigures(loss, 0)
    return StrategyResults(strategy, None, None, None, None, simulated, ShooterFigures(0, 0), None, [], hour)


class HourlyCost(NamedTuple):
    """A strategy's average loss in an hour, and whether that figure is exact or simulated."""

    an_hour: Cents
    is_exact: bool


@lru_cache(maxsize=128)  # a menu of strategies asks again each time that it opens
def hourly_cost(strategy: Strategy, rules: HouseRules, bankroll: Cents) -> HourlyCost:
    """Return a strategy's average loss in an hour, quickly. It is simulated if the strategy has many states."""
    chain, _, start = _prepare(strategy, rules, bankroll, _QUICK_STATES, StrategyLinter(strategy), lambda share: None)
    if chain:
        return HourlyCost(round(long_run_averages(chain).loss * ROLLS_AN_HOUR), is_exact=True)
    return HourlyCost(round(simulate_first_hour(start, bankroll, 0, _QUICK_SESSIONS).loss), is_exact=False)


def _prepare(
    strategy: Strategy,
    rules: HouseRules,
    bankroll: Cents,
    most_states: int,
    linter: StrategyLinter,
    progress: ProgressCallback,
) -> tuple[MarkovChain | None, str | None, Callable[[int], SessionBatch]]:
    """Build a strategy's Markov chain if possible, and choose a simulation engine.

    Return the chain or None, the reason if there is no chain, and a function that starts a batch of simulated sessions.
    """
    try:
        chain = build_markov_chain(strategy, rules, bankroll, most_states, linter.record_turn, progress)
    except CannotBuildMarkovChain as why:
        return None, str(why), partial(ArraySessionBatch, ArrayEngineCache(strategy, rules, bankroll, linter.fired))
    return chain, None, partial(MarkovSessionBatch, FlattenedMarkovChain(chain))


def _watch_plain_runs(strategy: Strategy, rules: HouseRules, run: SessionLimits, linter: StrategyLinter) -> None:
    chance, rolls = random.Random(0), min(run.rolls, _WATCHED_ROLLS)
    for _ in range(_WATCHED_RUNS):
        for played in play_session(strategy, rules, run._replace(rolls=rolls), chance.choices(THROWS, k=rolls)):
            if played.turn:
                linter.record_turn(played.turn)
