"""How often fair dice would stray as far as a log of rolls does."""

from collections import Counter
from collections.abc import Sequence
from math import erfc, exp, gamma, sqrt
from statistics import NormalDist

from craps_tui.rules.dice import DISTINCT_THROWS, FACES, THROWS, TOTALS, Throw, ways

FEWEST_TO_JUDGE = 108  # three of each of the rarest totals; with fewer, the chances below are too rough


def expected_count(total: int, rolls: int) -> float:
    return rolls * ways(total) / len(THROWS)


def chance_of_totals(rolled: Counter[int]) -> float:
    """The chance of totals this uneven."""
    return _pearson([(rolled[total], ways(total)) for total in TOTALS])


def chance_of_faces(thrown: Counter[Throw]) -> float:
    """The chance of the six faces coming this unevenly, on both dice together."""
    return _pearson([(sum(times * throw.faces.count(face) for throw, times in thrown.items()), 1) for face in FACES])


def chance_of_throws(thrown: Counter[Throw]) -> float:
    """The chance of the 21 throws coming this unevenly. 3-4 counts as 4-3, since many logs put the lower first."""
    by_faces = Counter[tuple[int, int]]()
    for throw, times in thrown.items():
        by_faces[throw.faces] += times
    return _pearson([(by_faces[throw.faces], count) for throw, count in DISTINCT_THROWS])


def chance_of_one_in_six(times: int, rolls: int) -> float:
    """The chance of a count this far from one roll in six, either way: of the sevens, or of the pairs."""
    expected = expected_count(7, rolls)
    spread = sqrt(expected * (1 - ways(7) / len(THROWS)))
    return 2 * NormalDist().cdf(-max(abs(times - expected) - 0.5, 0) / spread)


def _pearson(counts_and_ways: Sequence[tuple[int, int]]) -> float:
    """Pearson's test. Its tail is a finite sum, which for odd degrees of freedom starts from the normal tail."""
    counts, weights = zip(*counts_and_ways, strict=True)
    expected = [sum(counts) * weight / sum(weights) for weight in weights]
    half = sum((count - mean) ** 2 / mean for count, mean in zip(counts, expected, strict=True)) / 2
    terms, is_odd = divmod(len(counts) - 1, 2)
    tail = exp(-half) * sum(half ** (term + is_odd / 2) / gamma(term + is_odd / 2 + 1) for term in range(terms))
    return tail + erfc(sqrt(half)) if is_odd else tail
