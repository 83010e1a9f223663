"""A strategy's results by the shooter, from a sample of runs."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from craps_tui.lab.array_felts import TOTALS
from craps_tui.lab.simulation import SAMPLE_RUNS, Runs, fair_dice, generator_for
from craps_tui.rules.dice import THROWS
from craps_tui.rules.house import HouseRules
from craps_tui.rules.states import ComeOut, Point
from craps_tui.strategy.runner import Run

_MOST_ROLLS = 200


class Shooters(NamedTuple):
    mean: float
    """What a shooter's bets were expected to bring. The mean of their nets would be mostly luck."""
    ahead: float


def by_shooter(start: Callable[[int], Runs], rules: HouseRules, run: Run, seed: int | None) -> Shooters:
    """The last shooter of a run is played to the end, since a hand that is cut short is more often a long one."""
    games = [Point(point) if point in rules.numbers else ComeOut() for point in range(max(rules.numbers) + 1)]
    next_point = np.array([[game.after(throw, rules.numbers).point or 0 for throw in THROWS] for game in games])
    runs, begun, ahead = start(SAMPLE_RUNS), 0, 0
    points, nets_before = np.zeros((2, SAMPLE_RUNS), np.int64)
    is_playing, is_in_hand = np.ones(SAMPLE_RUNS, np.bool_), np.zeros(SAMPLE_RUNS, np.bool_)
    for roll, throws in enumerate(fair_dice(generator_for(seed), SAMPLE_RUNS)):
        if run.goal is not None:
            is_playing[runs.end(np.flatnonzero(runs.nets >= run.goal))] = False
        if roll >= min(run.rolls, _MOST_ROLLS):
            is_playing[runs.end(np.flatnonzero(~is_in_hand))] = False
        is_playing[np.concatenate(runs.take_turn(run.bankroll))] = False
        begun += int(np.count_nonzero(is_playing & ~is_in_hand))
        is_in_hand |= is_playing
        if not is_in_hand.any():
            break
        runs.roll(throws)
        over = np.flatnonzero(is_in_hand & (points > 0) & (TOTALS[throws] == 7))
        ahead += int(np.count_nonzero(runs.nets[over] > nets_before[over]))
        nets_before[over], is_in_hand[over], points = runs.nets[over], False, next_point[points, throws]
    return Shooters(float(runs.expected) / max(begun, 1), ahead / max(begun, 1))
