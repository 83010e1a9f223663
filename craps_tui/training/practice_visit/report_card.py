"""The report card for a practice visit: what went right, what went wrong, and whether the player passed."""

from collections import Counter
from collections.abc import Iterator, Mapping
from enum import Enum, auto
from typing import NamedTuple

from craps_tui.rules import kinds
from craps_tui.rules.catalog import SPOTS
from craps_tui.rules.money import Cents, dollars
from craps_tui.rules.prose import pluralize
from craps_tui.training.by_hand.mistakes import DELAY, GoodMove, Severity, TableMistake, TableMistakeKind
from craps_tui.training.practice_visit.visit import PracticeVisit
from craps_tui.training.skills import ODDS_NUMBERS, PLACE_NUMBERS, DrillName, Skill

ETIQUETTE_MISTAKES_ALLOWED = 2
_DRILLS_OF_THE_COURSE = (DrillName.AMOUNTS, DrillName.PAYOUTS, DrillName.BY_HAND)
_PAYOUTS = {
    kinds.BUY: Skill.BUY,
    kinds.LAY: Skill.LAY,
    kinds.FIELD: Skill.FIELD,
    kinds.HARD: Skill.PROPS,
    kinds.PROP: Skill.PROPS,
    kinds.DONT_PASS_ODDS: Skill.LAID_ODDS,
    kinds.DONT_COME_ODDS: Skill.LAID_ODDS,
}


class FailureReason(Enum):
    """The reason that a visit did not pass."""

    LEFT_EARLY = auto()
    NOTHING_CAUGHT = auto()
    NOTHING_ACCEPTED = auto()
    OFF_PLAN = auto()
    MISTAKES = auto()


class MistakeTally(NamedTuple):
    """One kind of mistake on a report card: how often it was made, what it cost, and what the crew said."""

    fault: TableMistakeKind
    times: int
    cost: str
    example: str


class ReportCard(NamedTuple):
    """The results of one practice visit."""

    failure_reason: FailureReason | None
    net: Cents
    done_right: list[str]
    findings: list[MistakeTally]
    """The mistakes by kind, sorted by severity and then by how often they were made."""
    severity_counts: Counter[Severity]
    skills: list[tuple[DrillName, str]]
    """The drill and skill for each thing that the player needs to practice again."""
    tips: Cents = 0

    @property
    def is_passed(self) -> bool:
        return self.failure_reason is None

    @property
    def next_drill(self) -> DrillName:
        """The drill that practices the most serious mistake, or the payouts drill if there is none."""
        return next((each.fault.drill for each in self.findings if each.fault.drill), DrillName.PAYOUTS)


def grade_visit(visit: PracticeVisit) -> ReportCard:
    """Grade a visit, and return its report card."""
    mistakes, findings = visit.bettor.mistakes, []
    for fault in dict.fromkeys(mistake.fault for mistake in mistakes):
        alike = [mistake for mistake in mistakes if mistake.fault is fault]
        cost = sum(mistake.cost for mistake in alike)
        worded = fault.cost.format(dollars(cost)) if cost or "{}" not in fault.cost else DELAY
        findings.append(MistakeTally(fault, len(alike), worded, alike[0].crew_remark))
    findings.sort(key=lambda finding: (list(Severity).index(finding.fault.severity), -finding.times))
    severities = Counter(mistake.fault.severity for mistake in mistakes)
    shortfall = _failure_reason(visit, severities)
    skills = list(dict.fromkeys(_skills_to_practice(visit, severities, is_passed=shortfall is None)))
    done_right = list(_done_right(visit))
    return ReportCard(shortfall, visit.game.table.net, done_right, findings, severities, skills, visit.bettor.tips)


def _failure_reason(visit: PracticeVisit, severities: Counter[Severity]) -> FailureReason | None:
    done = visit.bettor.done_right
    if not visit.is_finished:
        return FailureReason.LEFT_EARLY
    if not visit.is_guided:
        is_grave = any(severity is not Severity.MANNERS for severity in severities)
        return FailureReason.MISTAKES if is_grave or severities[Severity.MANNERS] > ETIQUETTE_MISTAKES_ALLOWED else None
    if 2 * done[GoodMove.KEPT_TO_PLAN] <= visit.turns:
        return FailureReason.OFF_PLAN
    if not done[GoodMove.CAUGHT]:
        return FailureReason.NOTHING_CAUGHT
    # Naming the right amount at every payout catches every miscount without counting a chip.
    has_doubted = any(mistake.fault is TableMistakeKind.DOUBTED for mistake in visit.bettor.mistakes)
    return FailureReason.NOTHING_ACCEPTED if has_doubted and not done[GoodMove.COLLECTED] else None


def _skills_to_practice(
    visit: PracticeVisit, severities: Counter[Severity], is_passed: bool
) -> Iterator[tuple[DrillName, str]]:
    """Yield a (drill, skill) pair to practice for each mistake that the player made during the visit.

    Minor mistakes in the course's own drills are left out, so that a step that was passed stays passed.
    """
    for mistake in visit.bettor.mistakes:
        drill = mistake.fault.drill
        is_allowed = is_passed or (
            mistake.fault.severity is Severity.MANNERS and severities[Severity.MANNERS] <= ETIQUETTE_MISTAKES_ALLOWED
        )
        skill = visit.plan.name if drill is DrillName.STRATEGY else skill_to_practice_for(mistake)
        if drill and skill and not (is_allowed and drill in _DRILLS_OF_THE_COURSE):
            yield drill, skill


def _done_right(visit: PracticeVisit) -> Iterator[str]:
    done = visit.bettor.done_right
    wordings = {
        GoodMove.READ_SIGN: "read the limits sign",
        GoodMove.BOUGHT_IN: "bought chips",
        GoodMove.KEPT_TO_PLAN: (
            f"followed your plan on {done[GoodMove.KEPT_TO_PLAN]} of {pluralize(visit.turns, 'roll')}"
        ),
        GoodMove.SET_DOWN: f"put down {pluralize(done[GoodMove.SET_DOWN], 'bet')}",
        GoodMove.CALLED: f"made {pluralize(done[GoodMove.CALLED], 'request')} to the dealer",
        GoodMove.COLLECTED: f"picked up {pluralize(done[GoodMove.COLLECTED], 'correct payout')}",
        GoodMove.CAUGHT: f"caught {pluralize(done[GoodMove.CAUGHT], 'wrong payout')}",
        GoodMove.FOUND_BET: f"found your own bet {pluralize(done[GoodMove.FOUND_BET], 'time')}",
        GoodMove.COLORED_UP: "colored up (traded in your chips)",
    }
    return (wording for move, wording in wordings.items() if done[move])


def skill_to_practice_for(mistake: TableMistake) -> Skill | None:
    """Return the skill that would have prevented a mistake, or None if no drill teaches one."""
    fault = mistake.fault
    if fault.skill or not mistake.bet:
        return fault.skill
    spot = SPOTS[mistake.bet]
    kind, number = spot.kind, mistake.number or spot.number
    odds = _skill_for_number(ODDS_NUMBERS, number) if kind in (kinds.PASS_ODDS, kinds.COME_ODDS) else None
    place = _skill_for_number(PLACE_NUMBERS, number) if kind is kinds.PLACE else None
    match fault.drill:
        case DrillName.PAYOUTS:
            return odds or place or _PAYOUTS.get(kind)
        case DrillName.AMOUNTS if place:
            return Skill.PROPER_6_8 if place is Skill.PLACE_6_8 else Skill.PROPER_OTHERS
        case DrillName.BY_HAND if place is Skill.PLACE_6_8:
            return place
        case DrillName.BY_HAND if kind is kinds.PASS:
            return Skill.PASS_LINE
        case DrillName.AMOUNTS | DrillName.BY_HAND:
            return odds
    return None


def _skill_for_number(skills: Mapping[Skill, tuple[int, ...]], number: int | None) -> Skill | None:
    return next((skill for skill, numbers in skills.items() if number in numbers), None)
