"""The dice for a practice visit. Random rolls are generated repeatedly until they make a short, varied visit."""

import random
from typing import NamedTuple

from craps_tui.rules.dice import THROWS, Throw
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import DOLLAR, LARGEST_AMOUNT, Cents, round_up
from craps_tui.rules.states import ComeOut, GameState
from craps_tui.rules.table import new_table
from craps_tui.strategy.runner import StrategyRunner
from craps_tui.strategy.syntax import Strategy


class DiceRequirements(NamedTuple):
    """The conditions that a practice visit's rolls must meet, such as the number of shooters."""

    shooters: int
    rolls: range
    points_made: range
    fewest_hits: int
    """The fewest times that a 6 or 8 must roll while it is not the point."""
    fewest_naturals: int = 0
    """The fewest times that a 7 or 11 must win on a come-out roll."""


FULL_VISIT_DICE = DiceRequirements(shooters=3, rolls=range(15, 21), points_made=range(2, 21), fewest_hits=3)
GUIDED_VISIT_DICE = DiceRequirements(
    shooters=2, rolls=range(6, 7), points_made=range(1, 2), fewest_hits=1, fewest_naturals=1
)
VISIT_ALONE_DICE = DiceRequirements(
    shooters=2, rolls=range(10, 11), points_made=range(2, 3), fewest_hits=1, fewest_naturals=1
)
"""The course's two visits are shorter than a full one. In all three, the Pass line wins at least twice."""


def generate_scripted_throws(rules: HouseRules, chance: random.Random, required: DiceRequirements) -> list[Throw]:
    """Return random throws that meet the requirements.

    They end when the last shooter makes a point, so that the player still has bets to take down before leaving.
    """
    while True:
        throws: list[Throw] = []
        state: GameState = ComeOut()
        shooter, hits, points, naturals = 1, 0, 0, 0
        while len(throws) < required.rolls.stop and shooter <= required.shooters:
            throws.append(throw := chance.choice(THROWS))
            point, state = state.point, state.after(throw, rules.numbers)
            if point is None:
                if throw.total in (7, 11) and state.point is None:
                    naturals += 1
            elif throw.total == 7:
                shooter += 1
            elif throw.total == point:
                points += 1
                if shooter == required.shooters:
                    has_wins = hits >= required.fewest_hits and naturals >= required.fewest_naturals
                    if has_wins and len(throws) in required.rolls and points in required.points_made:
                        return throws
                    break
            elif throw.total in (6, 8):
                hits += 1


def bankroll_needed_for_throws(rules: HouseRules, plan: Strategy, script: list[Throw]) -> Cents:
    """Return the smallest bankroll that can make all of a plan's bets on these throws."""
    runner, needed = StrategyRunner.at_session_start(plan, new_table(rules, LARGEST_AMOUNT)), 0
    for throw in script:
        runner = runner.bet()[0]
        needed = max(needed, LARGEST_AMOUNT - runner.table.rack)
        runner = runner.roll(throw)
    return round_up(needed, DOLLAR)


def throw_that_sets_no_point(rules: HouseRules, chance: random.Random) -> Throw:
    """Return a random come-out throw that does not set a point, to roll while the player is buying chips."""
    return chance.choice([throw for throw in THROWS if throw.total not in rules.numbers])
