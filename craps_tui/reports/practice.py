"""The progress page. It fits 80×24."""

from collections.abc import Iterator

from rich.console import Group
from rich.table import Table
from rich.text import Text

from craps_tui.reports.parts import heading
from craps_tui.rules.house import HouseRules
from craps_tui.training.drills.catalogue import DRILLS, make_drill
from craps_tui.training.drills.drill import Drill
from craps_tui.training.review.retry import DRILL, SKILLS
from craps_tui.training.schedule import MASTERED, Record, Records

_STRATEGIES_LISTED = 4


def progress_report(records: Records, rules: HouseRules) -> Group:
    drills = [drill for name in DRILLS if (drill := make_drill(name, rules)).possible]
    blocks = {
        d.name: list(_block(f"{d.name}, level {d.level_reached(records)}", d.name, d.possible, records)) for d in drills
    }
    followed = sorted((key for key in records if key[0] == "strategy"), key=lambda key: -records[key].asked_at)
    if followed:
        names = [skill for _, skill in followed[:_STRATEGIES_LISTED]]
        blocks["strategy"] = list(_block("strategy", "strategy", names, records))
    if retried := [skill for skill in SKILLS.values() if (DRILL, skill) in records]:
        blocks[DRILL] = list(_block("tried again", DRILL, retried, records))
    table = Table.grid(padding=(0, 1))
    columns = (("placement", "strategy"), ("amounts", "rules"), ("payouts", DRILL))
    table.add_row(*(Group(*(line for name in names for line in blocks.get(name, ()))) for names in columns))
    key = f"---- new   #--- learning   #### mastered: {MASTERED} right in a row"
    return Group(Text.assemble(("Next  ", "bold green"), _what_next(drills, records)), table, Text(key, "dim"))


def _block(title: str, drill: str, skills: list[str], records: Records) -> Iterator[Text]:
    own = [records.get((drill, skill), Record()) for skill in skills]
    right, asked = sum(record.correct for record in own), sum(record.asked for record in own)
    yield heading(title.capitalize(), f"{right / asked:.0%}" if asked else "")
    for skill, record in zip(skills, own, strict=True):
        missed = "x" if record.asked and not record.box else ""
        meter = (
            (missed, "bold red"),
            ("#" * record.box, "bold green"),
            ("-" * (MASTERED - record.box - len(missed)), "dim"),
        )
        yield Text.assemble(*meter, f" {skill}", no_wrap=True, overflow="ellipsis")


def _what_next(drills: list[Drill], records: Records) -> str:
    """What was missed most lately; or else what is not yet mastered, the first level of every drill first."""
    if not records:
        return "The first lesson, and then the placement drill."
    missed = {key: record.asked_at for key, record in records.items() if not record.box}
    if missed:
        drill, skill = max(missed, key=missed.__getitem__)
        where = "The review, and t to try it again" if drill == DRILL else f"The {drill} drill"
        return f"{where}: you missed (x) {skill}."
    for level in (1, 2):
        for each in drills:
            for skill in each.skills(level):
                if records.get((each.name, skill), Record()).box < MASTERED:
                    return f"{'A rehearsal, or the' if level > 1 else 'The'} {each.name} drill, for {skill}."
    return "A rehearsal at a pace. Every skill is mastered."
