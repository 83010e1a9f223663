"""Statistical tests of whether a log of rolls is unusual for fair dice."""

from collections import Counter
from collections.abc import Sequence
from math import erfc, exp, gamma, sqrt
from statistics import NormalDist

from craps_tui.rules.dice import DISTINCT_THROWS, FACES, THROWS, TOTALS, Throw, ways_to_roll

MIN_ROLLS_TO_TEST = 108  # three of each of the rarest totals; with fewer, the chances below are too rough


def expected_count(total: int, rolls: int) -> float:
    """Return how many times fair dice make a total in this many rolls, on average."""
    return rolls * ways_to_roll(total) / len(THROWS)


def totals_p_value(rolled: Counter[int]) -> float:
    """Return the p-value of the totals rolled: the chance that fair dice would be at least this far from average."""
    return _chi_squared_p_value([(rolled[total], ways_to_roll(total)) for total in TOTALS])


def faces_p_value(thrown: Counter[Throw]) -> float:
    """Return the p-value of the faces rolled: the chance that fair dice would be at least this far from average."""
    return _chi_squared_p_value(
        [(sum(times * throw.faces.count(face) for throw, times in thrown.items()), 1) for face in FACES]
    )


def throws_p_value(thrown: Counter[Throw]) -> float:
    """Return the p-value of the counts of the 21 different rolls, assuming fair dice.

    3-4 and 4-3 count as the same roll, because many logs put the lower die first.
    """
    by_faces = Counter[tuple[int, int]]()
    for throw, times in thrown.items():
        by_faces[throw.faces] += times
    return _chi_squared_p_value([(by_faces[throw.faces], count) for throw, count in DISTINCT_THROWS])


def one_in_six_p_value(times: int, rolls: int) -> float:
    """Return the p-value for a 1-in-6 event, such as a 7, happening `times` times in this many rolls."""
    expected = expected_count(7, rolls)
    spread = sqrt(expected * (1 - ways_to_roll(7) / len(THROWS)))
    return 2 * NormalDist().cdf(-max(abs(times - expected) - 0.5, 0) / spread)


def most_unusual_feature(throws: Counter[Throw], has_faces: bool) -> tuple[str, float] | None:
    """Return what is most unusual about some rolls and its p-value, or None if there are too few rolls to tell.

    Unless `has_faces` is set, only the totals are tested.
    """
    rolled = count_totals(throws)
    if rolled.total() < MIN_ROLLS_TO_TEST:
        return None
    chances = {
        "The mix of totals": totals_p_value(rolled),
        "The number of 7s": one_in_six_p_value(rolled[7], rolled.total()),
    }
    if has_faces:
        pairs = sum(count for throw, count in throws.items() if throw.first == throw.second)
        chances["The number of doubles"] = one_in_six_p_value(pairs, rolled.total())
        chances["The mix of numbers on each die"] = faces_p_value(throws)
        chances["The mix of dice combinations"] = throws_p_value(throws)
    what = min(chances, key=chances.__getitem__)
    return what, min(len(chances) * chances[what], 1)  # correct for picking the most extreme of several tests


def count_totals(throws: Counter[Throw]) -> Counter[int]:
    """Return how many times each total was rolled."""
    return Counter({total: sum(count for throw, count in throws.items() if throw.total == total) for total in TOTALS})


def _chi_squared_p_value(counts_and_ways: Sequence[tuple[int, int]]) -> float:
    """Return the p-value of Pearson's chi-squared test, given each category's count and its relative weight."""
    counts, weights = zip(*counts_and_ways, strict=True)
    expected = [sum(counts) * weight / sum(weights) for weight in weights]
    half = sum((count - mean) ** 2 / mean for count, mean in zip(counts, expected, strict=True)) / 2
    terms, is_odd = divmod(len(counts) - 1, 2)
    tail = exp(-half) * sum(half ** (term + is_odd / 2) / gamma(term + is_odd / 2 + 1) for term in range(terms))
    return tail + erfc(sqrt(half)) if is_odd else tail
