"""The dice of a rehearsal: random, but drawn again until they make a short visit with something of everything."""

import random

from craps_tui.rules.dice import THROWS, Throw
from craps_tui.rules.house import HouseRules
from craps_tui.rules.states import ComeOut, GameState

SHOOTERS = 3
_ROLLS = range(15, 21)
_FEWEST_HITS, _FEWEST_POINTS = 3, 2


def draw_script(rules: HouseRules, chance: random.Random) -> list[Throw]:
    """Two hands, and a third as far as a point made, when there are bets to take down."""
    while True:
        throws: list[Throw] = []
        state: GameState = ComeOut()
        shooter, hits, points = 1, 0, 0
        while len(throws) < _ROLLS.stop and shooter <= SHOOTERS:
            throws.append(throw := chance.choice(THROWS))
            point, state = state.point, state.after(throw, rules.numbers)
            shooter += bool(point) and throw.total == 7
            hits += bool(point) and throw.total in (6, 8) and throw.total != point
            points += throw.total == point
            if throw.total == point and shooter == SHOOTERS:
                if len(throws) in _ROLLS and hits >= _FEWEST_HITS and points >= _FEWEST_POINTS:
                    return throws
                break


def idle_throw(rules: HouseRules, chance: random.Random) -> Throw:
    """One that leaves the puck off, for while the player is buying in."""
    return chance.choice([throw for throw in THROWS if throw.total not in rules.numbers])
