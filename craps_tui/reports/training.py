"""The reports on practice: the progress page, and the report card of a practice visit."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from craps_tui.reports.parts import colored_gain, heading
from craps_tui.rules.money import dollars
from craps_tui.rules.prose import join_words
from craps_tui.store.skills import MASTERED, SkillRecord, SkillRecords
from craps_tui.training.by_hand.mistakes import Severity
from craps_tui.training.course import Course, CourseProgress, CourseStep
from craps_tui.training.drills.catalog import DRILLS, make_drill
from craps_tui.training.drills.drill import Drill
from craps_tui.training.drills.placement import BY_HAND_SKILLS
from craps_tui.training.practice_visit.report_card import ETIQUETTE_MISTAKES_ALLOWED, FailureReason, ReportCard
from craps_tui.training.retry import SKILL_FOR_MISTAKE
from craps_tui.training.skills import DrillName, drill_label, skill_label

_STRATEGIES_LISTED = 4
_COLUMNS = (
    (DrillName.PLACEMENT, DrillName.BY_HAND),
    (DrillName.AMOUNTS, DrillName.RULES),
    (DrillName.PAYOUTS, DrillName.STRATEGY, DrillName.REVIEW),
)
_DRILLED = (*DRILLS, DrillName.STRATEGY, DrillName.REVIEW)
_WHY_NOT = {
    FailureReason.LEFT_EARLY: 'You left early. To finish, play through the last roll and then say "color up".',
    FailureReason.NOTHING_CAUGHT: "The dealer paid you the wrong amount at least once, and you didn't catch it. "
    "Count each payout, and if it's wrong, say the right amount before you pick it up.",
    FailureReason.NOTHING_ACCEPTED: "You questioned every payout, even the correct ones. "
    "Count the chips, and speak up only when the amount is wrong.",
    FailureReason.OFF_PLAN: "You need to follow your plan on more than half of the rolls. Press ? for a hint.",
}


def progress_report(course: Course) -> Group:
    """Return the page that shows the player's mastery of every skill. It fits an 80×24 terminal."""
    records, rules, progress = course.records, course.setup.rules, course.progress()
    drills = [drill for name in DRILLS if (drill := make_drill(name, rules)).available_skills]
    blocks = {
        d.name: list(
            _block(f"{drill_label(d.name)}, level {d.level_reached(records)}", d.name, d.available_skills, records)
        )
        for d in drills
    }
    followed = sorted((key for key in records if key[0] == DrillName.STRATEGY), key=lambda key: -records[key].asked_at)
    if followed:
        names = [skill for _, skill in followed[:_STRATEGIES_LISTED]]
        blocks[DrillName.STRATEGY] = list(_block("Strategies", DrillName.STRATEGY, names, records))
    if retried := [skill for skill in SKILL_FOR_MISTAKE.values() if (DrillName.REVIEW, skill) in records]:
        blocks[DrillName.REVIEW] = list(_block(drill_label(DrillName.REVIEW), DrillName.REVIEW, retried, records))
    by_hand = Drill(DrillName.BY_HAND, BY_HAND_SKILLS, rules).available_skills
    blocks[DrillName.BY_HAND] = list(_block(drill_label(DrillName.BY_HAND), DrillName.BY_HAND, by_hand, records))
    table = Table.grid(padding=(0, 1))
    table.add_row(*(Group(*(line for name in names for line in blocks.get(name, ()))) for names in _COLUMNS))
    what_next = (
        f"Your next step is {_named(progress.next_step)}." if progress.next_step else _what_next(drills, records)
    )
    key = f"A # is a right answer and an x is a miss. Get {MASTERED} in a row to master a skill."
    return Group(Text.assemble((f"{progress}. ", "bold green"), what_next), table, Text(key, "dim"))


def _block(title: str, drill: str, skills: Sequence[str], records: SkillRecords) -> Iterator[Text]:
    own = [records.get((drill, skill), SkillRecord()) for skill in skills]
    right, asked = sum(record.correct for record in own), sum(record.asked for record in own)
    yield heading(title, f"{right / asked:.0%}" if asked else "")
    for skill, record in zip(skills, own, strict=True):
        missed = "x" if record.asked and not record.box else ""
        meter = (
            (missed, "bold red"),
            ("#" * record.box, "bold green"),
            ("-" * (MASTERED - record.box - len(missed)), "dim"),
        )
        yield Text.assemble(*meter, f" {skill_label(skill)}", no_wrap=True, overflow="ellipsis")


def _what_next(drills: list[Drill], records: SkillRecords) -> str:
    """Return a sentence that suggests a skill to practice: the latest one missed, or else the easiest not mastered."""
    missed = {key: record.asked_at for key, record in records.items() if not record.box and key[0] in _DRILLED}
    if missed:
        drill, skill = max(missed, key=missed.__getitem__)
        if drill == DrillName.REVIEW:
            return "Next, retry the mistakes in your game's review."
        return f'Next, practice "{skill_label(skill)}" in {drill_label(drill)}.'
    for level in (1, 2):
        for each in drills:
            for skill in each.skills(level):
                if records.get((each.name, skill), SkillRecord()).box < MASTERED:
                    return f'Next, practice "{skill_label(skill)}" in {drill_label(each.name)}.'
    return "You've mastered every skill. Try a timed practice visit."


def report_card_page(card: ReportCard, progress: CourseProgress | None = None) -> Group:
    """Render a practice visit's report card. Pass `progress` if the visit was a step of the course."""
    mark = ("Passed.", "bold green") if card.is_passed else ("Not passed.", "bold red")
    parts: list[RenderableType] = [
        Text.assemble(mark, " ", _why(card)),
        Text(_next(card, progress), "bold"),
    ]
    if card.findings:
        parts += ["", heading("Mistakes")]
    for fault, times, cost, example in card.findings:
        parts.append(Text.assemble((fault.title, "bold red"), f" ({times} times)" if times > 1 else "", f". {cost}."))
        parts.append(Text(f"  {example}", "dim"))
    if card.done_right:
        parts += ["", heading("What you did right"), Text(f"You {join_words(card.done_right)}.")]
    tips = f", after {dollars(card.tips)} in tips" if card.tips else ""
    luck = f"{tips}. Winning or losing doesn't affect whether you pass."
    return Group(*parts, "", Text.assemble("Your result was ", colored_gain(card.net), luck))


def _why(card: ReportCard) -> str:
    if card.failure_reason in _WHY_NOT:
        return _WHY_NOT[card.failure_reason]
    if not card.severity_counts:
        return "You made no mistakes."
    counts, allowed = card.severity_counts, Severity.MANNERS.describe_count(ETIQUETTE_MISTAKES_ALLOWED)
    tallies = [severity.describe_count(counts[severity]) for severity in Severity if counts[severity]]
    made = f"You made {join_words(tallies)}."
    return made if card.is_passed else f"{made} To pass, you can make {allowed}, but no others."


def _next(card: ReportCard, progress: CourseProgress | None) -> str:
    if progress is None:
        return f'Press d to practice with the "{drill_label(card.next_drill)}" drill.'
    if progress.next_step is None:
        return "You finished the course! Press Enter to get your pocket card or start a game."
    return f"Your next step is {_named(progress.next_step)}. Press Enter to go back to the course."


def _named(step: CourseStep) -> str:
    return f'"{step.label}"'
