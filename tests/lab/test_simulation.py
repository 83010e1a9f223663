"""The simulation's figures, for sessions whose results are known in advance. Money is in cents."""

from collections import Counter
from functools import partial
from itertools import islice, repeat
from math import sqrt

import numpy as np
import pytest

from craps_tui.lab.simulation import (
    estimate_trip_figures,
    play_batch,
    random_generator,
    random_throw_arrays,
    simulate,
    simulate_first_hour,
)
from craps_tui.strategy.runner import SessionLimits
from craps_tui.strategy.turn import RefusedBetStep

RICH = 10**9


class Ladder:
    """Sessions that ignore the dice: the nth bets n cents a roll, and its result is `pays` times that."""

    def __init__(self, count, pays=-1, stop_after=None, skips=()):
        self.stakes, self.nets = np.arange(1, count + 1), np.zeros(count, np.int64)
        self.expected, self.rolls = 0.0, 0
        self.pays, self.stop_after, self.skips = pays, stop_after, skips

    def make_bets_or_end_sessions(self, bankroll):
        stopped = self.end_sessions(np.flatnonzero(self.stakes * (self.rolls == self.stop_after)))
        return stopped, self.end_sessions(np.flatnonzero(self.nets + bankroll < self.stakes))

    def end_sessions(self, runs):
        runs = runs[self.stakes[runs] > 0]
        self.stakes[runs] = 0
        return runs

    def roll(self, throws):
        self.rolls += 1
        self.nets += self.pays * self.stakes
        self.expected -= self.wagered() / 10

    def refused_bet_counts(self):
        return Counter(self.skips)

    def wagered(self):
        return int(self.stakes.sum())

    def money_on_table(self):
        return self.stakes

    def has_bets(self):
        return False


def quietly(share):
    pass


def simulated(run, total, **ladder):
    return simulate(partial(Ladder, **ladder), run, total, 1, quietly)


@pytest.mark.parametrize("bankroll", [100, RICH])
def test_the_bankroll_needed_lasts_95_sessions_in_100_whatever_the_player_has(bankroll):
    needed = estimate_trip_figures(Ladder, SessionLimits(10, bankroll), 1, quietly).bankroll_needed
    assert 0.95 <= np.mean(10 * np.arange(1, 2001) <= needed) <= 0.951


def test_a_winner_needs_only_the_first_bet():
    assert estimate_trip_figures(
        partial(Ladder, pays=1), SessionLimits(10, RICH), 1, quietly
    ).bankroll_needed == pytest.approx(1900, abs=1)


@pytest.mark.parametrize(("rolls", "every"), [(10, 1), (200, 2)])
def test_the_band_follows_the_5th_50th_and_95th_percentiles(rolls, every):
    trip = estimate_trip_figures(Ladder, SessionLimits(rolls, RICH), 1, quietly)
    for line, stake in zip(trip.band, (1900, 1000, 100), strict=True):
        assert line == pytest.approx([-stake * roll for roll in range(0, rolls + 1, every)], rel=0.01)
    assert trip.most_at_risk == 2000


def test_the_band_stays_flat_after_every_session_has_stopped():
    trip = estimate_trip_figures(partial(Ladder, stop_after=2), SessionLimits(5, RICH), 1, quietly)
    assert trip.band[1] == pytest.approx([0, -1000, -2000, -2000, -2000, -2000], rel=0.01)
    assert trip.most_at_risk == 2000


@pytest.mark.parametrize(
    ("bankroll", "stop_after", "lasts"),
    [(25_000, None, 100), (249_999, None, 999), (250_000, None, None), (25_000, 60, None)],
)
def test_a_bankroll_lasts_until_more_than_half_are_broke(bankroll, stop_after, lasts):
    # Of 500 sessions, 251 bet 250 cents or more.
    assert (
        estimate_trip_figures(partial(Ladder, stop_after=stop_after), SessionLimits(1, bankroll), 1, quietly).lasts
        == lasts
    )


@pytest.mark.parametrize(
    ("run", "ladder", "endings"),
    [
        (SessionLimits(3, RICH), {}, (0, 0, 0, [4, 4, 4])),
        (SessionLimits(3, 6), {}, (0, 0, 2, [4, 3, 2])),
        (SessionLimits(3, RICH, 6), {"pays": 1}, (3, 0, 0, [4, 4, 2])),
        (SessionLimits(1, RICH, 4), {"pays": 1}, (1, 0, 0, [4])),
        (SessionLimits(3, 6), {"stop_after": 2}, (0, 3, 1, [4, 3, 0])),
    ],
)
def test_each_ending_and_each_roll_is_counted(run, ladder, endings):
    ended = play_batch(Ladder(4, **ladder), run, repeat(0))
    assert (ended.goal, ended.stopped, ended.broke, ended.playing.tolist()) == endings


def test_the_figures_of_four_sessions():
    found = simulated(SessionLimits(2, RICH, 4), 4, pays=np.array([0, -1, 1, 1]))  # they end at 0, -4, 6 and 4
    figures = found.figures
    assert (figures.mean, figures.ahead, figures.goal, figures.broke) == (1.5, 0.5, 0.5, 0)
    assert (figures.spread.percentile(20), figures.spread.percentile(70)) == (-4, 4)
    assert found.stderr == pytest.approx(np.std([0, -4, 6, 4], ddof=1) / sqrt(4))
    assert (found.runs, found.rolls, found.expected) == (4, 7, pytest.approx(-(10 + 6) / 10 / 4))


def test_the_chances_of_going_broke_and_of_stopping():
    figures = simulated(SessionLimits(3, 6), 4, stop_after=2).figures
    assert (figures.broke, figures.stopped, figures.goal) == (0.25, 0.75, None)


def test_every_batch_counts():
    skip = RefusedBetStep(1, "come", "no point")
    found = simulated(SessionLimits(1, RICH), 12_502, skips={skip: 6251})  # batches of 12,500 and 2
    assert (found.rolls, found.refusals_per_session) == (12_502, 1)
    assert found.figures.mean == pytest.approx(-(12_500 * 12_501 / 2 + 3) / 12_502)
    assert found.figures.spread.percentile(50) == pytest.approx(-6250, abs=1)


def test_the_most_skipped_call_is_on_the_line_with_the_most_skips():
    alone, rarer, commoner = RefusedBetStep(1, "come", ""), RefusedBetStep(2, "field", ""), RefusedBetStep(2, "yo", "")
    assert simulated(SessionLimits(1, RICH), 1, skips={alone: 5, rarer: 3, commoner: 4}).most_refused_bet == commoner


def test_a_first_hour_is_100_rolls_that_were_played():
    assert simulate_first_hour(Ladder, RICH, 1, size=3) == pytest.approx((20, 200))
    # With 60 cents they last 60, 30 and 20 rolls, which is 1.1 hours.
    assert simulate_first_hour(Ladder, 60, 1, size=3) == pytest.approx((18 / 1.1, 180 / 1.1))


def test_the_dice_are_fair_and_one_roll_says_nothing_of_another():
    rolls = np.array(list(islice(random_throw_arrays(random_generator(1), 20_000), 24)), np.int64)
    for later in rolls[1:]:
        pairs, even = np.bincount(rolls[0] * 36 + later, minlength=36**2), 20_000 / 36**2
        assert ((pairs - even) ** 2 / even).sum() < 1500  # chi-squared, 1,295 degrees, p = 0.0001


def test_each_seed_has_its_own_dice():
    first, again, negative, other = (random_generator(seed).integers(2**62) for seed in (5, 5, -5, 6))
    assert first == again
    assert len({first, negative, other}) == 3


def test_no_dice_are_thrown_once_every_session_has_ended():
    runs = Ladder(3, pays=np.array([0, -1, 1]), stop_after=2)
    ended = play_batch(runs, SessionLimits(50, 3, 3), repeat(0))
    assert (ended.goal, ended.stopped, ended.broke, ended.playing.sum()) == (1, 1, 1, 2 + 1 + 1)
    assert runs.rolls <= 3  # the last one stops on the third turn


def test_progress_is_the_share_of_the_work_that_is_done():
    simulating, planning = [], []
    simulate(Ladder, SessionLimits(48, RICH), 25_000, 1, simulating.append)
    estimate_trip_figures(Ladder, SessionLimits(2, RICH), 1, planning.append)
    assert simulating == planning == [0, 0.25, 0.5, 0.75]
