"""crapssim's speed on a strategy, at a $5 table with a rack that cannot run short."""

import contextlib
import io
import time

RUNS, ROLLS = 60, 200


def rolls_a_second(name):
    import crapssim
    from crapssim.strategy import BetPassLine
    from crapssim.strategy.examples import IronCross, ThreePointMolly

    # It has nothing like these two, so they are held against the strategy that it plays fastest.
    name = "pass" if name in ("press-everything", "ride-the-net") else name
    strategies = {
        "pass": lambda: BetPassLine(5),
        "iron-cross": lambda: IronCross(5),
        "three-point-molly": lambda: ThreePointMolly(5, odds_multiplier=3),
    }
    rolls, start = 0, time.perf_counter()
    with contextlib.redirect_stdout(io.StringIO()):
        for seed in range(RUNS):
            table = crapssim.Table(seed=seed)
            table.add_player(10**6, strategies[name]())
            table.run(max_rolls=ROLLS, verbose=False)
            rolls += table.dice.n_rolls
    return rolls / (time.perf_counter() - start)
