"""The report on a file of recorded rolls: how it was read, and whether the dice look fair."""

from rich.console import Group

from craps_tui.files.dice_files.reader import RecordedDice
from craps_tui.odds.fairness import MIN_ROLLS_TO_TEST, count_totals, most_unusual_feature
from craps_tui.reports.parts import heading
from craps_tui.reports.stats import dice_totals_report
from craps_tui.rules.dice import THROWS
from craps_tui.rules.prose import pluralize, printable

_SHOWN = 12


def dice_report(name: str, recording: RecordedDice) -> Group:
    """Return the report on a file of recorded rolls."""
    log, first = recording.log, [THROWS[place] for place in recording.throws[:_SHOWN]]
    rolled = count_totals(thrown := recording.count_throws())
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
        _verdict(most_unusual_feature(thrown, log.has_faces)),
    )


def _verdict(most_unusual: tuple[str, float] | None) -> str:
    if not most_unusual:
        return f"That's too few rolls to tell whether the dice are fair. You need at least {MIN_ROLLS_TO_TEST}."
    what, chance = most_unusual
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
