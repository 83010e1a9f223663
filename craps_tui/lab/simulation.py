"""Many runs at once, as look-ups in the chain's arrays."""

from collections.abc import Iterable, Iterator
from math import sqrt
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from craps_tui.lab.chain import ENDED, UNKNOWN, WAYS, Chain, Progress
from craps_tui.lab.figures import Distribution, Figures, Run, gathered
from craps_tui.rules.money import Cents

BAND = (5, 50, 95)
MOST_STATES_KEPT = 30_000
_BATCH = 12_500  # small enough to stay in the processor's cache
_ROLLS_DRAWN = 50
_BAND_RUNS, _BAND_POINTS = 4000, 100
_MOST_NETS = 100_000


class Batch(NamedTuple):
    nets: NDArray[np.int64]
    broke: int
    rolls: int
    band: list[NDArray[np.int64]]
    """The nets of some runs, at moments along the way."""


class Simulated(NamedTuple):
    figures: Figures
    runs: int
    rolls: int
    stderr: float
    band: list[list[float]]
    """The net over time, at each percentile of BAND."""


def play_batch(chain: Chain, run: Run, dice: Iterable[NDArray[np.uint8]], runs: int, trace: bool = False) -> Batch:
    """`dice` gives, for each roll, a place in THROWS for each run."""
    states, nets = np.full(runs, chain.start, np.intp), np.zeros(runs, np.int64)
    places, results = np.empty(runs, np.intp), np.empty(runs, np.int64)
    playing, broke, rolls, band = runs, 0, 0, []
    for roll, throws in enumerate(dice):
        if run.goal is not None and nets.max() >= run.goal:
            states[nets >= run.goal] = ENDED
            playing = int(np.count_nonzero(states))
        if nets.min() + run.bankroll < chain.highest_price:
            low = np.flatnonzero(nets < chain.highest_price - run.bankroll)
            short = low[nets[low] + run.bankroll < chain.price[states[low]]]
            states[short] = ENDED
            playing, broke = playing - len(short), broke + len(short)
        if trace and roll % -(-run.rolls // _BAND_POINTS) == 0:
            band.append(nets[:_BAND_RUNS].copy())
        rolls += playing
        if not chain.is_complete:
            _prepare(chain, states, throws)
        np.add(states, throws, out=places)
        # Every place is in range. "wrap" only spares NumPy a copy.
        chain.next.take(places, out=states, mode="wrap")
        nets += chain.result.take(places, out=results, mode="wrap")
    return Batch(nets, broke, rolls, [*band, nets[:_BAND_RUNS]])


def _prepare(chain: Chain, states: NDArray[np.intp], throws: NDArray[np.uint8]) -> None:
    """Work out the moves that these runs are about to need, in a chain too large to know whole."""
    if len(chain) > MOST_STATES_KEPT:
        held, where = np.unique(states, return_inverse=True)
        states[:] = np.array(chain.keep_only(held.tolist()))[where]
    places = states + throws
    for place in np.unique(places[chain.next[places] == UNKNOWN]).tolist():
        chain.follow(place)


def simulate(chain: Chain, run: Run, runs: int, seed: int | None, progress: Progress) -> Simulated:
    random = np.random.Generator(np.random.SFC64(None if seed is None else [abs(seed), seed < 0]))

    def dice(done: int, size: int) -> Iterator[NDArray[np.uint8]]:
        for roll in range(0, run.rolls, _ROLLS_DRAWN):
            progress((done + size * roll / run.rolls) / runs)
            yield from _fair_throws(random, min(_ROLLS_DRAWN, run.rolls - roll), size)

    counts, grain = Distribution(np.zeros(0, np.int64), np.zeros(0)), 1
    total = squares = 0.0
    ahead = reached = broke = rolls = 0
    for done in range(0, runs, _BATCH):
        size = min(_BATCH, runs - done)
        batch = play_batch(chain, run, dice(done, size), size, trace=not done)
        if not done:
            band = np.percentile(batch.band, BAND, axis=1).tolist()
        nets = batch.nets.astype(float)
        total, squares = total + nets.sum(), squares + np.square(nets).sum()
        ahead, reached = ahead + int((nets > 0).sum()), reached + int((nets >= (run.goal or 0)).sum())
        broke, rolls = broke + batch.broke, rolls + batch.rolls
        grain *= 10 if len(counts.nets) > _MOST_NETS else 1  # bounds memory; only the percentiles get coarser
        seen, times = np.unique(batch.nets, return_counts=True)
        counts = gathered(np.append(counts.nets, seen) // grain * grain, np.append(counts.chances, times))
    mean = float(total / runs)
    stderr = sqrt(max(squares / runs - mean**2, 0) / max(runs - 1, 1))
    goal = None if run.goal is None else reached / runs
    figures = Figures(mean, ahead / runs, broke / runs, goal, Distribution(counts.nets, counts.chances / runs))
    return Simulated(figures, runs, rolls, stderr, band)


def _fair_throws(random: np.random.Generator, rolls: int, runs: int) -> NDArray[np.uint8]:
    """Six throws from each number drawn, since drawing is the slow part."""
    drawn = random.integers(WAYS**6, size=(-(-rolls // 6), runs), dtype=np.uint32)
    throws = np.empty((6, *drawn.shape), np.uint8)
    for digit in throws:
        rest = drawn // WAYS
        np.subtract(drawn, rest * WAYS, out=digit, casting="unsafe")
        drawn = rest
    return throws.reshape(-1, runs)[:rolls]


class Replay(NamedTuple):
    rolls: int
    net: Cents
    low: Cents
    high: Cents
    ended: Literal["rolls", "goal", "broke"]
    path: list[Cents]


def replay(chain: Chain, run: Run, throws: bytes, progress: Progress) -> Replay:
    """One run, on recorded throws."""
    state, net, low, high, path = chain.start, 0, 0, 0, [0]
    every = -(-len(throws) // 1000)
    for roll, throw in enumerate(throws):
        if run.goal is not None and net >= run.goal:
            return Replay(roll, net, low, high, "goal", [*path, net])
        if net + run.bankroll < chain.price[state]:
            return Replay(roll, net, low, high, "broke", [*path, net])
        if len(chain) > MOST_STATES_KEPT:
            [state] = chain.keep_only([state])
        place = state + throw
        state = chain.follow(place)
        net += int(chain.result[place])
        low, high = min(low, net), max(high, net)
        if (roll + 1) % every == 0:
            path.append(net)
            progress(roll / len(throws))
    return Replay(len(throws), net, low, high, "rolls", path if len(throws) % every == 0 else [*path, net])
