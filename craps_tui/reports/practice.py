"""The progress page."""

from rich.console import Group, RenderableType
from rich.text import Text

from craps_tui.reports.parts import grid, heading
from craps_tui.rules.house import HouseRules
from craps_tui.training.drills.catalogue import DRILLS, make_drill
from craps_tui.training.schedule import MASTERED, TOP_LEVEL, Record, Records, level_of


def progress_report(records: Records, rules: HouseRules) -> Group:
    parts: list[RenderableType] = [heading("Progress", f"a skill is mastered after {MASTERED} right answers in a row")]
    skills = {name: make_drill(name, rules).possible for name in DRILLS}
    for drill, skill in records:
        if skill not in skills.setdefault(drill, []):
            skills[drill] = [*skills[drill], skill]
    for drill, names in skills.items():
        own = {name: records.get((drill, name), Record()) for name in names}
        level = f", level {level_of(list(own.values()))} of {TOP_LEVEL}" if drill in DRILLS else ""
        table = grid(f"{drill.title()}{level}".ljust(28), "Mastery".ljust(16), "Right", left=2)
        for name, record in own.items():
            word = "mastered" if record.box == MASTERED else "learning" if record.asked else "new"
            meter = Text.assemble(("#" * record.box, "bold green"), ("-" * (MASTERED - record.box), "dim"), f"  {word}")
            table.add_row(Text(name), meter, f"{record.correct} of {record.asked}" if record.asked else "")
        parts += ["", table]
    return Group(*parts)
