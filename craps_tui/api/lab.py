"""Testing a strategy from Python."""

from collections.abc import Mapping
from dataclasses import dataclass

from craps_tui.api.game import NameOrPath, build_setup, check_integer, read_strategy
from craps_tui.rules.money import DOLLAR, LARGEST_AMOUNT
from craps_tui.strategy.runner import DEFAULT_ROLLS, DEFAULT_RUNS, MAX_ROLLS, MAX_RUNS, SessionLimits


@dataclass(frozen=True, kw_only=True)
class LabFigures:
    """The lab's results for a strategy, as in its JSON. Money is in cents, and chances are from 0 to 1."""

    is_exact: bool
    """Whether the figures were calculated exactly instead of simulated."""
    loss_per_roll: float | None
    mean: float
    ahead: float
    broke: float
    goal: float | None
    stopped: float
    percentiles: Mapping[int, int]
    warnings: tuple[str, ...]
    stderr: float = 0
    """The standard error of the simulated mean."""
    expected: float = 0
    """The average simulated result with luck removed: each bet that was made counts at its expected value."""
    reason: str | None = None
    """Why the figures are not exact."""


def lab_figures(
    strategy: NameOrPath,
    table: NameOrPath = "standard",
    *,
    bankroll: int = 1000,
    rolls: int = DEFAULT_ROLLS,
    goal: int | None = None,
    runs: int = DEFAULT_RUNS,
    seed: int | None = None,
    **house_rules: object,
) -> LabFigures:
    """Test a strategy, given as a name, a file or its text, and return the results. Arguments are in dollars."""
    from craps_tui.lab.figures import PERCENTILES  # with NumPy
    from craps_tui.lab.study import analyze_strategy

    setup = build_setup(table, bankroll, house_rules)
    run = SessionLimits(check_integer("rolls", rolls, MAX_ROLLS), setup.bankroll)
    if goal is not None:
        run = run._replace(goal=check_integer("goal", goal, LARGEST_AMOUNT // DOLLAR) * DOLLAR)
    runs, seed = check_integer("runs", runs, MAX_RUNS), None if seed is None else check_integer("seed", seed)
    found = analyze_strategy(read_strategy(strategy, setup.rules), setup.rules, run, runs, seed, with_trip=False)
    best = found.most_accurate_figures
    return LabFigures(
        is_exact=found.exact is not None,
        loss_per_roll=found.loss_per_roll,
        mean=best.mean,
        ahead=best.ahead,
        broke=best.broke,
        goal=best.goal,
        stopped=best.stopped,
        percentiles={percent: best.spread.percentile(percent) for percent in PERCENTILES},
        warnings=tuple(found.warnings),
        stderr=found.simulated.stderr,
        expected=found.simulated.expected,
        reason=found.reason,
    )
