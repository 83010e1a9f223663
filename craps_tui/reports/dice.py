"""The report on a file of recorded rolls: how it was read, and whether the dice look fair."""

from collections import Counter

from rich.console import Group

from craps_tui.files.dice_files.reader import RecordedDice
from craps_tui.odds import fairness
from craps_tui.odds.fairness import MIN_ROLLS_TO_TEST
from craps_tui.reports.parts import heading
from craps_tui.reports.stats import totals_report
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
    sevens = f"{rolled.total() / rolled[7]:.1f} rolls a seven" if rolled[7] else "No seven"
    return Group(
        heading(printable(name)),
        f"{pluralize(rolled.total(), 'throw')}, as {'pairs of dice' if log.has_faces else 'totals'}, {source}.",
        f"The first are: {throws}",
        *(["Passed over:", *passed] if passed else ["No line was passed over."]),
        "",
        totals_report(rolled),
        "",
        f"{sevens}; fair dice average 6.",
        _verdict(rolled, thrown if log.has_faces else None),
    )


def _verdict(rolled: Counter[int], thrown: Counter[Throw] | None) -> str:
    """Return a sentence on whether the dice look fair. `thrown` is None if the file recorded only totals."""
    if rolled.total() < MIN_ROLLS_TO_TEST:
        return (
            f"That is too few throws to say whether the dice are fair. It takes {MIN_ROLLS_TO_TEST} to begin to tell."
        )
    chances = {
        "The totals": fairness.totals_p_value(rolled),
        "The sevens": fairness.one_in_six_p_value(rolled[7], rolled.total()),
    }
    if thrown:
        pairs = sum(count for throw, count in thrown.items() if throw.first == throw.second)
        chances["The pairs, such as hardways,"] = fairness.one_in_six_p_value(pairs, rolled.total())
        chances["The faces"] = fairness.faces_p_value(thrown)
        chances["The ways that totals were made"] = fairness.throws_p_value(thrown)
    what = min(chances, key=chances.__getitem__)
    chance = min(len(chances) * chances[what], 1)  # correct for picking the most extreme of several tests
    if chance > 0.05:
        return "There is nothing unusual here: fair dice often stray this far."
    if chance > 0.001:
        return f"{what} are somewhat unusual: fair dice stray this far in 1 log in {1 / chance:.0f}. It can be luck."
    return f"{what} are very unusual: fair dice stray this far in under 1 log in 1,000. Check the log, then the dice."
