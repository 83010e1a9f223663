"""The lab's figures, from Python."""

from collections.abc import Mapping
from dataclasses import dataclass

from craps_tui.api.game import TableName, setup_of
from craps_tui.lab.language.parsing import BadStrategy, read_strategy
from craps_tui.lab.runner import DEFAULT_ROLLS, DEFAULT_RUNS, MOST_ROLLS, MOST_RUNS, Run
from craps_tui.rules.money import DOLLAR, LARGEST_AMOUNT


@dataclass(frozen=True, kw_only=True)
class LabFigures:
    """What comes of a run, as in the lab's JSON. Money is in cents, and chances are from 0 to 1."""

    is_exact: bool
    """Whether the figures are exact, or else from simulated runs."""
    loss_per_roll: float | None
    mean: float
    ahead: float
    broke: float
    goal: float | None
    stopped: float
    percentiles: Mapping[int, int]
    warnings: tuple[str, ...]


def lab_figures(
    strategy: str,
    table: TableName = "standard",
    *,
    bankroll: int = 1000,
    rolls: int = DEFAULT_ROLLS,
    goal: int | None = None,
    runs: int = DEFAULT_RUNS,
    seed: int | None = None,
    **house_rules: object,
) -> LabFigures:
    """The lab's figures for a strategy's text. The bankroll, the goal and the house rules are in dollars."""
    from craps_tui.lab.figures import PERCENTILES  # with NumPy
    from craps_tui.lab.study import study

    setup = setup_of(table, bankroll, house_rules)
    limits = [("rolls", rolls, MOST_ROLLS), ("runs", runs, MOST_RUNS)]
    if goal is not None:
        limits.append(("goal", goal, LARGEST_AMOUNT // DOLLAR))
    for name, value, most in limits:
        if not (isinstance(value, int) and 1 <= value <= most):
            raise ValueError(f"{name} is a whole number from 1 to {most:,}, not {value!r}.")
    try:
        plan = read_strategy("strategy", strategy, setup.rules)
    except BadStrategy as mistake:
        raise ValueError(f"The strategy: {mistake}") from None
    found = study(plan, setup.rules, Run(rolls, setup.bankroll, goal and goal * DOLLAR), runs, seed, with_trip=False)
    best = found.best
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
    )
