"""Everything that the lab finds out about one strategy."""

from collections.abc import Callable
from typing import NamedTuple

from craps_tui.lab.chain import Chain, Progress
from craps_tui.lab.exact import TooLarge, exact_figures, long_run
from craps_tui.lab.figures import Figures, Run
from craps_tui.lab.simulation import Replay, Simulated, replay, simulate
from craps_tui.lab.strategy import Strategy
from craps_tui.rules.house import HouseRules

MOST_STATES = 3000
DEFAULT_RUNS = 100_000


class Study(NamedTuple):
    strategy: Strategy
    states: int | None
    loss_per_roll: float | None
    exact: Figures | None
    reason: str | None
    """Why there are no exact figures."""
    simulated: Simulated
    recorded: Replay | None

    @property
    def best(self) -> Figures:
        return self.exact or self.simulated.figures


def study(
    strategy: Strategy,
    rules: HouseRules,
    run: Run,
    runs: int = DEFAULT_RUNS,
    seed: int | None = None,
    recorded: bytes | None = None,
    stage: Callable[[str], Progress] = lambda name: lambda share: None,
) -> Study:
    """`stage` is told each part of the work as it begins."""
    chain = Chain(strategy, rules)
    states = loss = exact = reason = None
    if chain.explore(MOST_STATES, stage("exploring")):
        states, (loss, swing) = len(chain), long_run(chain)
        try:
            exact = exact_figures(chain, run, swing, stage("exact figures"))
        except TooLarge as why:
            reason = str(why)
    else:
        reason = f"it has more than {MOST_STATES:,} states, as happens when bets grow without limit"
    simulated = simulate(chain, run, runs, seed, stage("simulating"))
    replayed = replay(chain, run, recorded, stage("recorded rolls")) if recorded else None
    return Study(strategy, states, loss, exact, reason, simulated, replayed)
