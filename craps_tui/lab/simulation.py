"""Simulating many sessions at once on random dice. A "run" is one simulated session."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import count, islice
from math import sqrt
from operator import add
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from craps_tui.lab.array_bets import THROW_TOTALS
from craps_tui.lab.chain import THROW_COUNT, ProgressCallback
from craps_tui.lab.figures import NetDistribution, SessionFigures, build_net_distribution, median_length
from craps_tui.odds.edges import ROLLS_AN_HOUR
from craps_tui.rules.dice import THROWS
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import Cents
from craps_tui.rules.states import ComeOut, Point
from craps_tui.strategy.runner import SessionLimits
from craps_tui.strategy.turn import UNLIMITED_RACK, RefusedBetStep

BAND_PERCENTILES = (5, 50, 95)
MAX_SURVIVAL_ROLLS = 1000
_BATCH = 12_500  # small enough to stay in the processor's cache
_ROLLS_DRAWN = 24
SAMPLE_RUNS, _BAND_POINTS = 2000, 100
_SHOOTER_SAMPLE_ROLLS = 200
_MOST_NETS = 100_000
BatchDice = Iterable[NDArray[np.uint8]]
"""The dice for many simulated sessions: an array for each roll, with one index into THROWS for each session."""


class SessionBatch(Protocol):
    """Many simulated sessions ("runs") that are played in step. Both simulation engines implement this."""

    nets: NDArray[np.int64]
    expected: float

    def make_bets_or_end_sessions(self, bankroll: Cents) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Make the strategy's bets in every session, ending any session that quits or can't afford them.

        Return the indexes of the sessions that quit, and of those that went broke.
        """

    def end_sessions(self, runs: NDArray[np.intp]) -> NDArray[np.intp]:
        """End the sessions with these indexes, taking down their removable bets.

        Return the indexes that were still playing.
        """

    def roll(self, throws: NDArray[np.uint8]) -> None:
        """Settle the bets in every session. `throws` has one roll for each session."""

    def refused_bet_counts(self) -> Counter[RefusedBetStep]:
        """Return how many times the table has refused each of the strategy's bets, across all sessions."""

    def wagered(self) -> Cents:
        """Return the total amount of the bets that the latest roll decided."""

    def money_on_table(self) -> NDArray[np.int64]:
        """Return the money that each session has on the table, or 0 for a session that has ended."""

    def has_bets(self) -> bool:
        """Return whether any session still has a bet on the table."""


class SessionEndingCounts(NamedTuple):
    """How many simulated sessions reached the goal, quit or went broke, and how long they lasted."""

    goal: int
    stopped: int
    broke: int
    stopped_ahead: int
    playing: NDArray[np.int64]
    """How many of the sessions played each roll."""


def play_batch(
    runs: SessionBatch, run: SessionLimits, dice: BatchDice, before_roll: Callable[[int], None] = lambda roll: None
) -> SessionEndingCounts:
    """Play a batch of simulated sessions to the end, and count how they ended."""
    size, goal, stopped, broke, ahead, playing = len(runs.nets), 0, 0, 0, 0, np.zeros(run.rolls, np.int64)
    dice = iter(dice)
    for roll in range(run.rolls + 1):
        if run.goal is not None and runs.nets.max() >= run.goal:
            goal += len(runs.end_sessions(np.flatnonzero(runs.nets >= run.goal)))
        if roll == run.rolls or size == goal + stopped + broke:
            break
        stops, short = runs.make_bets_or_end_sessions(run.bankroll)
        stopped, broke = stopped + len(stops), broke + len(short)
        ahead += int(np.count_nonzero(runs.nets[stops] > 0))
        playing[roll] = size - goal - stopped - broke
        before_roll(roll)
        runs.roll(next(dice))
    runs.end_sessions(np.arange(size))
    while runs.has_bets() and (throws := next(dice, None)) is not None:
        runs.roll(throws)
    return SessionEndingCounts(goal, stopped, broke, ahead, playing)


class SimulationResult(NamedTuple):
    """The results of simulating a strategy many times."""

    figures: SessionFigures
    runs: int
    rolls: int
    stderr: float
    expected: float
    """The average session result with luck removed: each bet that was made counts at its expected value."""
    skips: Counter[RefusedBetStep]
    """How many times the table refused each of the strategy's bets, across all sessions."""

    @property
    def refusals_per_session(self) -> float:
        """The average number of bets that the table refused in a session."""
        return self.skips.total() / self.runs

    @property
    def most_refused_bet(self) -> RefusedBetStep | None:
        """The bet refused most often, from the strategy rule with the most refusals. None if nothing was refused."""
        by_line = Counter[int]()
        for skip, times in self.skips.items():
            by_line[skip.line] += times
        return max(sorted(self.skips), key=lambda skip: (by_line[skip.line], self.skips[skip]), default=None)


def simulate(
    start: Callable[[int], SessionBatch], run: SessionLimits, total: int, seed: int | None, progress: ProgressCallback
) -> SimulationResult:
    """Simulate `total` sessions, and return the results. `start(n)` must return a new batch of n sessions."""
    random = random_generator(seed)
    counts, grain = NetDistribution(np.zeros(0, np.int64), np.zeros(0)), 1
    ended, sums = SessionEndingCounts(0, 0, 0, 0, np.zeros(run.rolls, np.int64)), np.zeros(4)
    skips = Counter[RefusedBetStep]()
    for done in range(0, total, _BATCH):
        runs = start(size := min(_BATCH, total - done))

        def report(roll: int, done: int = done, size: int = size) -> None:
            if roll % _ROLLS_DRAWN == 0:
                progress((done + size * roll / run.rolls) / total)

        ended = SessionEndingCounts(*map(add, ended, play_batch(runs, run, random_throw_arrays(random, size), report)))
        skips += runs.refused_bet_counts()
        nets = runs.nets.astype(float)
        sums += nets.sum(), np.square(nets).sum(), (nets > 0).sum(), runs.expected
        grain *= 10 if len(counts.nets) > _MOST_NETS else 1  # bounds memory; only the percentiles get coarser
        seen, times = np.unique(runs.nets, return_counts=True)
        counts = build_net_distribution(np.append(counts.nets, seen) // grain * grain, np.append(counts.chances, times))
    mean, squares, ahead, expected = (sums / total).tolist()
    goal, spread = (
        None if run.goal is None else ended.goal / total,
        NetDistribution(counts.nets, counts.chances / total),
    )
    figures = SessionFigures(
        mean,
        ahead,
        ended.broke / total,
        goal,
        ended.stopped / total,
        spread,
        ended.stopped_ahead / total,
        median_length(ended.playing, total),
    )
    return SimulationResult(
        figures, total, int(ended.playing.sum()), sqrt(max(squares - mean**2, 0) / max(total - 1, 1)), expected, skips
    )


class TripFigures(NamedTuple):
    """Estimates that help a player plan a casino trip, such as how much money to bring and how long it lasts."""

    band: list[list[float]]
    """The 5th, 50th and 95th percentiles of the player's winnings as the session goes on, for a chart."""
    bankroll_needed: Cents
    """The bankroll that lasts the whole session 95 times in 100."""
    lasts: int | None
    """How many rolls it takes for half of the sessions to go broke, or None if that is over MAX_SURVIVAL_ROLLS."""
    most_at_risk: Cents


def estimate_trip_figures(
    start: Callable[[int], SessionBatch], run: SessionLimits, seed: int | None, progress: ProgressCallback
) -> TripFigures:
    """Estimate how much money a strategy needs and how long the bankroll lasts, by simulating a sample of sessions."""
    random, every = random_generator(seed), -(-run.rolls // _BAND_POINTS)
    sample, band, most = start(SAMPLE_RUNS), [], 0

    def watch(roll: int) -> None:
        nonlocal most
        most = max(most, int(sample.money_on_table().max()))
        if roll % every == 0:
            band.append(sample.nets.copy())
        progress(roll / run.rolls / 2)

    play_batch(sample, run, random_throw_arrays(random, SAMPLE_RUNS), watch)
    band += [sample.nets] * (-(-run.rolls // every) + 1 - len(band))
    deep, needs = start(SAMPLE_RUNS), np.zeros(SAMPLE_RUNS, np.int64)

    def watch_needs(roll: int) -> None:
        risk = deep.money_on_table()
        np.maximum(needs, np.where(risk > 0, risk - deep.nets, 0), out=needs)
        progress(0.5 + roll / run.rolls / 2)

    play_batch(deep, run._replace(bankroll=UNLIMITED_RACK), random_throw_arrays(random, SAMPLE_RUNS), watch_needs)
    needed = int(np.percentile(needs, 95, method="higher"))
    lasts = _rolls_until_half_broke(start(SAMPLE_RUNS // 4), run.bankroll, random)
    return TripFigures(np.percentile(band, BAND_PERCENTILES, axis=1).tolist(), needed, lasts, most)


class HourlyFigures(NamedTuple):
    """The average loss and the average amount bet in an hour of play, in cents."""

    loss: float
    wagered: float


def simulate_first_hour(
    start: Callable[[int], SessionBatch], bankroll: Cents, seed: int | None, size: int = SAMPLE_RUNS
) -> HourlyFigures:
    """Estimate the average loss and amount bet per hour, by simulating the first hour of many sessions."""
    runs, playing, rolls, wagered = start(size), size, 0, 0
    for throws in islice(random_throw_arrays(random_generator(seed), size), ROLLS_AN_HOUR):
        playing -= sum(map(len, runs.make_bets_or_end_sessions(bankroll)))
        runs.roll(throws)
        rolls, wagered = rolls + playing, wagered + runs.wagered()
    hours = max(rolls, 1) / ROLLS_AN_HOUR
    return HourlyFigures(-runs.expected / hours, wagered / hours)


class ShooterFigures(NamedTuple):
    """A strategy's average result during one shooter's turn, and the fraction of turns in which it wins money."""

    mean: float
    """The average profit per shooter with luck removed: each bet that was made counts at its expected value."""
    ahead: float


def simulate_shooters(
    start: Callable[[int], SessionBatch], rules: HouseRules, run: SessionLimits, seed: int | None
) -> ShooterFigures:
    """Estimate a strategy's average result per shooter, and how often it wins, from a sample of simulated sessions.

    The last shooter of each session always finishes, so that long turns are not undercounted.
    """
    games = [Point(point) if point in rules.numbers else ComeOut() for point in range(max(rules.numbers) + 1)]
    next_point = np.array([[game.after(throw, rules.numbers).point or 0 for throw in THROWS] for game in games])
    runs, begun, ahead = start(SAMPLE_RUNS), 0, 0
    points, nets_before = np.zeros((2, SAMPLE_RUNS), np.int64)
    is_playing, is_in_hand = np.ones(SAMPLE_RUNS, np.bool_), np.zeros(SAMPLE_RUNS, np.bool_)
    for roll, throws in enumerate(random_throw_arrays(random_generator(seed), SAMPLE_RUNS)):
        if run.goal is not None:
            is_playing[runs.end_sessions(np.flatnonzero(runs.nets >= run.goal))] = False
        if roll >= min(run.rolls, _SHOOTER_SAMPLE_ROLLS):
            is_playing[runs.end_sessions(np.flatnonzero(~is_in_hand))] = False
        is_playing[np.concatenate(runs.make_bets_or_end_sessions(run.bankroll))] = False
        begun += int(np.count_nonzero(is_playing & ~is_in_hand))
        is_in_hand |= is_playing
        if not is_in_hand.any():
            break
        runs.roll(throws)
        over = np.flatnonzero(is_in_hand & (points > 0) & (THROW_TOTALS[throws] == 7))
        ahead += int(np.count_nonzero(runs.nets[over] > nets_before[over]))
        nets_before[over], is_in_hand[over], points = runs.nets[over], False, next_point[points, throws]
    return ShooterFigures(float(runs.expected) / max(begun, 1), ahead / max(begun, 1))


def _rolls_until_half_broke(runs: SessionBatch, bankroll: Cents, random: np.random.Generator) -> int | None:
    size, broke, stopped = len(runs.nets), 0, 0
    for roll, throws in enumerate(islice(random_throw_arrays(random, size), MAX_SURVIVAL_ROLLS)):
        stops, short = runs.make_bets_or_end_sessions(bankroll)
        broke, stopped = broke + len(short), stopped + len(stops)
        if 2 * max(broke, stopped) > size:
            return roll if broke > stopped else None
        runs.roll(throws)
    return None


def random_generator(seed: int | None) -> np.random.Generator:
    """Return a NumPy random generator for a seed, which may be negative or None."""
    return np.random.Generator(np.random.SFC64(None if seed is None else [abs(seed), seed < 0]))


def random_throw_arrays(random: np.random.Generator, runs: int) -> Iterator[NDArray[np.uint8]]:
    """Endlessly yield arrays of `runs` random dice rolls, each as an index into THROWS."""
    for _ in count():
        drawn = random.integers(THROW_COUNT**6, size=(_ROLLS_DRAWN // 6, runs), dtype=np.uint32)
        throws = np.empty((6, *drawn.shape), np.uint8)
        for digit in throws:
            rest = drawn // THROW_COUNT
            np.subtract(drawn, rest * THROW_COUNT, out=digit, casting="unsafe")
            drawn = rest
        yield from throws.reshape(-1, runs)
