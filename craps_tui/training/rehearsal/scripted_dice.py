"""The dice of a rehearsal: random, but drawn again until they make a short visit with something of everything."""

import random
from typing import NamedTuple

from craps_tui.rules.dice import THROWS, Throw
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import DOLLAR, LARGEST_AMOUNT, Cents, round_up
from craps_tui.rules.states import ComeOut, GameState
from craps_tui.rules.table import new_table
from craps_tui.strategy.runner import Runner
from craps_tui.strategy.syntax import Strategy


class Length(NamedTuple):
    """What a visit's dice must hold."""

    shooters: int
    rolls: range
    points_made: range
    fewest_hits: int
    """Of a 6 or an 8 that is not the point."""
    fewest_naturals: int = 0


FULL = Length(shooters=3, rolls=range(15, 21), points_made=range(2, 21), fewest_hits=3)
GUIDED = Length(shooters=2, rolls=range(6, 7), points_made=range(1, 2), fewest_hits=1, fewest_naturals=1)
ALONE = Length(shooters=2, rolls=range(10, 11), points_made=range(2, 3), fewest_hits=1, fewest_naturals=1)
"""The course's two are shorter. In all three, the Pass line wins at least twice."""


def draw_script(rules: HouseRules, chance: random.Random, length: Length) -> list[Throw]:
    """Whole hands, and the last shooter's as far as a point made, when there are bets to take down."""
    while True:
        throws: list[Throw] = []
        state: GameState = ComeOut()
        shooter, hits, points, naturals = 1, 0, 0, 0
        while len(throws) < length.rolls.stop and shooter <= length.shooters:
            throws.append(throw := chance.choice(THROWS))
            point, state = state.point, state.after(throw, rules.numbers)
            if point is None:
                if throw.total in (7, 11) and state.point is None:
                    naturals += 1
            elif throw.total == 7:
                shooter += 1
            elif throw.total == point:
                points += 1
                if shooter == length.shooters:
                    has_wins = hits >= length.fewest_hits and naturals >= length.fewest_naturals
                    if has_wins and len(throws) in length.rolls and points in length.points_made:
                        return throws
                    break
            elif throw.total in (6, 8):
                hits += 1


def money_needed(rules: HouseRules, plan: Strategy, script: list[Throw]) -> Cents:
    """The least that makes every bet of a plan on these dice."""
    runner, needed = Runner.starting(plan, new_table(rules, LARGEST_AMOUNT)), 0
    for throw in script:
        runner = runner.bet()[0]
        needed = max(needed, LARGEST_AMOUNT - runner.table.rack)
        runner = runner.roll(throw)
    return round_up(needed, DOLLAR)


def idle_throw(rules: HouseRules, chance: random.Random) -> Throw:
    """One that leaves the puck off, for while the player is buying in."""
    return chance.choice([throw for throw in THROWS if throw.total not in rules.numbers])
