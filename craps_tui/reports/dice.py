"""The report on a file of recorded rolls: how it was read, and whether the dice look fair."""

from collections import Counter

from rich.console import Group

from craps_tui.files.dice_files.reader import RecordedDice
from craps_tui.odds import fairness
from craps_tui.odds.fairness import MIN_ROLLS_TO_TEST
from craps_tui.reports.parts import heading
from craps_tui.reports.stats import dice_totals_report
from craps_tui.rules.dice import THROWS, Throw
from craps_tui.rules.prose import pluralize, printable

_SHOWN = 12


def dice_report(name: str, recording: RecordedDice) -> Group:
    """Return the report on a file of recorded rolls."""
    log, first = recording.log, [THROWS[place] for place in recording.throws[:_SHOWN]]
    rolled, thrown = Counter[int](), Counter({THROWS[at]: count for at, count in Counter(recording.throws).items()})
    for throw, count in thrown.items():
        rolled[throw.total] += count
    throws = " ".join(f"{each.first}-{each.second}" if log.has_faces else str(each.total) for each in first)
    passed = [f"  line {number}: {printable(text[:70])}" for number, text in log.passed_over[:_SHOWN]]
    if len(log.passed_over) > _SHOWN:
        passed.append(f"  and {len(log.passed_over) - _SHOWN:,} more")
    source = f"{log.source}, newest first" if log.is_newest_first else log.source
    sevens = f"A 7 came up once every {rolled.total() / rolled[7]:.1f} rolls" if rolled[7] else "No 7 was rolled"
    return Group(
        heading(printable(name)),
        f"Read {pluralize(rolled.total(), 'roll')} as {'pairs of dice' if log.has_faces else 'totals'}, {source}.",
        f"The first rolls are: {throws}",
        *(["These lines were skipped:", *passed] if passed else ["No lines were skipped."]),
        "",
        dice_totals_report(rolled),
        "",
        f"{sevens}. Fair dice average one 7 every 6 rolls.",
        _verdict(rolled, thrown if log.has_faces else None),
    )


def _verdict(rolled: Counter[int], thrown: Counter[Throw] | None) -> str:
    """Return a sentence on whether the dice look fair. `thrown` is None if the file recorded only totals."""
    if rolled.total() < MIN_ROLLS_TO_TEST:
        return f"That's too few rolls to tell whether the dice are fair. You need at least {MIN_ROLLS_TO_TEST}."
    chances = {
        "The mix of totals": fairness.totals_p_value(rolled),
        "The number of 7s": fairness.one_in_six_p_value(rolled[7], rolled.total()),
    }
    if thrown:
        pairs = sum(count for throw, count in thrown.items() if throw.first == throw.second)
        chances["The number of doubles"] = fairness.one_in_six_p_value(pairs, rolled.total())
        chances["The mix of numbers on each die"] = fairness.faces_p_value(thrown)
        chances["The mix of dice combinations"] = fairness.throws_p_value(thrown)
    what = min(chances, key=chances.__getitem__)
    chance = min(len(chances) * chances[what], 1)  # correct for picking the most extreme of several tests
    if chance > 0.05:
        return "There is nothing unusual here. Fair dice often give results like these."
    if chance > 0.001:
        return (
            f"{what} is somewhat unusual. "
            f"Fair dice are this far off about 1 time in {1 / chance:.0f}, so it could be luck."
        )
    return (
        f"{what} is very unusual. Fair dice are this far off less than 1 time in 1,000. "
        f"Check the file for mistakes, and then check the dice."
    )
