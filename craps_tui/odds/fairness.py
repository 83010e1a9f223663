"""How often fair dice would stray as far as a log of rolls does."""

from collections import Counter
from math import exp, factorial, sqrt
from statistics import NormalDist

from craps_tui.rules.dice import THROWS, TOTALS, ways

FEWEST_TO_JUDGE = 108  # three of each of the rarest totals; with fewer, the chances below are too rough


def expected_count(total: int, rolls: int) -> float:
    return rolls * ways(total) / len(THROWS)


def chance_of_totals(rolled: Counter[int]) -> float:
    """The chance of totals this uneven, by Pearson's test. With ten degrees of freedom, its tail has five terms."""
    expected = {total: expected_count(total, rolled.total()) for total in TOTALS}
    half = sum((rolled[total] - count) ** 2 / count for total, count in expected.items()) / 2
    return exp(-half) * sum(half**term / factorial(term) for term in range(5))


def chance_of_sevens(rolled: Counter[int]) -> float:
    """The chance of sevens this far from one roll in six, either way."""
    expected = expected_count(7, rolled.total())
    spread = sqrt(expected * (1 - ways(7) / len(THROWS)))
    return 2 * NormalDist().cdf(-max(abs(rolled[7] - expected) - 0.5, 0) / spread)
