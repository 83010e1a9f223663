"""Many runs at once, on random dice."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import count, islice
from math import sqrt
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from craps_tui.lab.array_felts import TOTALS
from craps_tui.lab.chain import WAYS, Progress
from craps_tui.lab.figures import Distribution, Figures, gathered
from craps_tui.odds.edges import ROLLS_AN_HOUR
from craps_tui.rules.dice import THROWS
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import Cents
from craps_tui.rules.states import ComeOut, Point
from craps_tui.strategy.runner import Run
from craps_tui.strategy.turn import BOTTOMLESS, Skip

BAND = (5, 50, 95)
LONGEST_SITTING = 1000
_BATCH = 12_500  # small enough to stay in the processor's cache
_ROLLS_DRAWN = 24
SAMPLE_RUNS, _BAND_POINTS = 2000, 100
_SHOOTER_SAMPLE_ROLLS = 200
_MOST_NETS = 100_000
Dice = Iterable[NDArray[np.uint8]]
"""For each roll, a place in THROWS for each run."""


class Runs(Protocol):
    """A batch of runs, on either fast path."""

    nets: NDArray[np.int64]
    expected: float

    def take_turn(self, bankroll: Cents) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The runs that stop, and those that go broke. Both are ended."""

    def end(self, runs: NDArray[np.intp]) -> NDArray[np.intp]:
        """Leave these only the bets that are played out, and return those that had not ended before."""

    def roll(self, throws: NDArray[np.uint8]) -> None: ...

    def skipped(self) -> Counter[Skip]:
        """How often each call has been skipped, in turns that were not dropped."""

    def wagered(self) -> Cents:
        """The stakes that the latest roll decided."""

    def at_risk(self) -> NDArray[np.int64]: ...

    def has_bets(self) -> bool: ...


class Endings(NamedTuple):
    goal: int
    stopped: int
    broke: int
    rolls: int


def play_batch(runs: Runs, run: Run, dice: Dice, before_roll: Callable[[int], None] = lambda roll: None) -> Endings:
    playing, goal, stopped, broke, rolls = len(runs.nets), 0, 0, 0, 0
    dice = iter(dice)
    for roll in range(run.rolls + 1):
        if run.goal is not None and runs.nets.max() >= run.goal:
            goal += len(runs.end(np.flatnonzero(runs.nets >= run.goal)))
        if roll == run.rolls or playing == goal + stopped + broke:
            break
        stops, short = runs.take_turn(run.bankroll)
        stopped, broke = stopped + len(stops), broke + len(short)
        rolls += playing - goal - stopped - broke
        before_roll(roll)
        runs.roll(next(dice))
    runs.end(np.arange(playing))
    while runs.has_bets() and (throws := next(dice, None)) is not None:
        runs.roll(throws)
    return Endings(goal, stopped, broke, rolls)


class Simulated(NamedTuple):
    figures: Figures
    runs: int
    rolls: int
    stderr: float
    expected: float
    """The mean of what each run's decided bets were expected to bring."""
    skips: Counter[Skip]
    """In all the runs together."""

    @property
    def skipped(self) -> float:
        """The mean count of calls that a run skips."""
        return self.skips.total() / self.runs

    @property
    def most_skipped(self) -> Skip | None:
        """The commonest skip on the line that has the most."""
        by_line = Counter[int]()
        for skip, times in self.skips.items():
            by_line[skip.line] += times
        return max(sorted(self.skips), key=lambda skip: (by_line[skip.line], self.skips[skip]), default=None)


def simulate(start: Callable[[int], Runs], run: Run, total: int, seed: int | None, progress: Progress) -> Simulated:
    random = generator_for(seed)
    counts, grain = Distribution(np.zeros(0, np.int64), np.zeros(0)), 1
    endings, sums = np.zeros(len(Endings._fields), np.int64), np.zeros(4)
    skips = Counter[Skip]()
    for done in range(0, total, _BATCH):
        runs = start(size := min(_BATCH, total - done))

        def report(roll: int, done: int = done, size: int = size) -> None:
            if roll % _ROLLS_DRAWN == 0:
                progress((done + size * roll / run.rolls) / total)

        endings += play_batch(runs, run, fair_dice(random, size), report)
        skips += runs.skipped()
        nets = runs.nets.astype(float)
        sums += nets.sum(), np.square(nets).sum(), (nets > 0).sum(), runs.expected
        grain *= 10 if len(counts.nets) > _MOST_NETS else 1  # bounds memory; only the percentiles get coarser
        seen, times = np.unique(runs.nets, return_counts=True)
        counts = gathered(np.append(counts.nets, seen) // grain * grain, np.append(counts.chances, times))
    mean, squares, ahead, expected = (sums / total).tolist()
    ended = Endings(*endings.tolist())
    goal, spread = None if run.goal is None else ended.goal / total, Distribution(counts.nets, counts.chances / total)
    figures = Figures(mean, ahead, ended.broke / total, goal, ended.stopped / total, spread)
    return Simulated(figures, total, ended.rolls, sqrt(max(squares - mean**2, 0) / max(total - 1, 1)), expected, skips)


class Trip(NamedTuple):
    """What a player asks before a trip, from a sample of runs."""

    band: list[list[float]]
    """The net over time, at each percentile of BAND."""
    bankroll_needed: Cents
    """To last the run 95 times in 100."""
    lasts: int | None
    """The rolls after which half of those with this bankroll are broke. None if that is past LONGEST_SITTING."""
    most_at_risk: Cents


def plan_trip(start: Callable[[int], Runs], run: Run, seed: int | None, progress: Progress) -> Trip:
    random, every = generator_for(seed), -(-run.rolls // _BAND_POINTS)
    sample, band, most = start(SAMPLE_RUNS), [], 0

    def watch(roll: int) -> None:
        nonlocal most
        most = max(most, int(sample.at_risk().max()))
        if roll % every == 0:
            band.append(sample.nets.copy())
        progress(roll / run.rolls / 2)

    play_batch(sample, run, fair_dice(random, SAMPLE_RUNS), watch)
    band += [sample.nets] * (-(-run.rolls // every) + 1 - len(band))
    deep, needs = start(SAMPLE_RUNS), np.zeros(SAMPLE_RUNS, np.int64)

    def watch_needs(roll: int) -> None:
        risk = deep.at_risk()
        np.maximum(needs, np.where(risk > 0, risk - deep.nets, 0), out=needs)
        progress(0.5 + roll / run.rolls / 2)

    play_batch(deep, run._replace(bankroll=BOTTOMLESS), fair_dice(random, SAMPLE_RUNS), watch_needs)
    needed = int(np.percentile(needs, 95, method="higher"))
    lasts = _half_life(start(SAMPLE_RUNS // 4), run.bankroll, random)
    return Trip(np.percentile(band, BAND, axis=1).tolist(), needed, lasts, most)


class Hour(NamedTuple):
    """What an hour's rolls decide."""

    loss: float
    wagered: float


def first_hour(start: Callable[[int], Runs], bankroll: Cents, seed: int | None, size: int = SAMPLE_RUNS) -> Hour:
    """For a strategy that has no long run. The rolls that runs do not last to see are not counted."""
    runs, playing, rolls, wagered = start(size), size, 0, 0
    for throws in islice(fair_dice(generator_for(seed), size), ROLLS_AN_HOUR):
        playing -= sum(map(len, runs.take_turn(bankroll)))
        runs.roll(throws)
        rolls, wagered = rolls + playing, wagered + runs.wagered()
    hours = max(rolls, 1) / ROLLS_AN_HOUR
    return Hour(-runs.expected / hours, wagered / hours)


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
        if roll >= min(run.rolls, _SHOOTER_SAMPLE_ROLLS):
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


def _half_life(runs: Runs, bankroll: Cents, random: np.random.Generator) -> int | None:
    size, broke, stopped = len(runs.nets), 0, 0
    for roll, throws in enumerate(islice(fair_dice(random, size), LONGEST_SITTING)):
        stops, short = runs.take_turn(bankroll)
        broke, stopped = broke + len(short), stopped + len(stops)
        if 2 * max(broke, stopped) > size:
            return roll if broke > stopped else None
        runs.roll(throws)
    return None


def generator_for(seed: int | None) -> np.random.Generator:
    return np.random.Generator(np.random.SFC64(None if seed is None else [abs(seed), seed < 0]))


def fair_dice(random: np.random.Generator, runs: int) -> Iterator[NDArray[np.uint8]]:
    """Six throws from each number drawn, since drawing is the slow part."""
    for _ in count():
        drawn = random.integers(WAYS**6, size=(_ROLLS_DRAWN // 6, runs), dtype=np.uint32)
        throws = np.empty((6, *drawn.shape), np.uint8)
        for digit in throws:
            rest = drawn // WAYS
            np.subtract(drawn, rest * WAYS, out=digit, casting="unsafe")
            drawn = rest
        yield from throws.reshape(-1, runs)
