"""What a rehearsal came to, and whether it passes."""

from collections import Counter
from collections.abc import Iterator, Mapping
from enum import Enum, auto
from typing import NamedTuple

from craps_tui.rules import kinds
from craps_tui.rules.catalog import SPOTS
from craps_tui.rules.money import Cents, dollars
from craps_tui.rules.prose import counted
from craps_tui.training.by_hand.mistakes import Deed, Fault, Harm, Mistake
from craps_tui.training.rehearsal.visit import Visit
from craps_tui.training.skills import ODDS_NUMBERS, PLACE_NUMBERS, DrillName, Skill

MOST_SLIPS = 2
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


class Shortfall(Enum):
    """Why a visit does not pass."""

    LEFT_EARLY = auto()
    NOTHING_CAUGHT = auto()
    OFF_PLAN = auto()
    MISTAKES = auto()


class FaultTally(NamedTuple):
    fault: Fault
    times: int
    cost: str
    example: str


class ReportCard(NamedTuple):
    shortfall: Shortfall | None
    net: Cents
    done_right: list[str]
    findings: list[FaultTally]
    """The gravest first, and then the most frequent."""
    harms: Counter[Harm]
    skills: list[tuple[DrillName, str]]
    """Those that the mistakes bring due, each with its drill."""
    tips: Cents = 0

    @property
    def is_passed(self) -> bool:
        return self.shortfall is None

    @property
    def next_drill(self) -> DrillName:
        """With nothing to mend, payouts are what there is always more of to learn."""
        return next((each.fault.drill for each in self.findings if each.fault.drill), DrillName.PAYOUTS)


def report_card(visit: Visit) -> ReportCard:
    mistakes, findings = visit.bettor.mistakes, []
    for fault in dict.fromkeys(mistake.fault for mistake in mistakes):
        alike = [mistake for mistake in mistakes if mistake.fault is fault]
        cost = sum(mistake.cost for mistake in alike)
        worded = fault.cost.format(dollars(cost)) if cost or "{}" not in fault.cost else "the dealer's time"
        findings.append(FaultTally(fault, len(alike), worded, alike[0].told))
    findings.sort(key=lambda finding: (list(Harm).index(finding.fault.harm), -finding.times))
    harms = Counter(mistake.fault.harm for mistake in mistakes)
    shortfall = _shortfall(visit, harms)
    skills = list(dict.fromkeys(_blamed(visit, harms, is_passed=shortfall is None)))
    done_right = list(_done_right(visit))
    return ReportCard(shortfall, visit.game.table.net, done_right, findings, harms, skills, visit.bettor.tips)


def _shortfall(visit: Visit, harms: Counter[Harm]) -> Shortfall | None:
    done = visit.bettor.done_right
    if not visit.is_finished:
        return Shortfall.LEFT_EARLY
    if not visit.is_guided:
        is_grave = any(harm is not Harm.MANNERS for harm in harms)
        return Shortfall.MISTAKES if is_grave or harms[Harm.MANNERS] > MOST_SLIPS else None
    if 2 * done[Deed.KEPT_TO_PLAN] <= visit.turns:
        return Shortfall.OFF_PLAN
    return None if done[Deed.CAUGHT] else Shortfall.NOTHING_CAUGHT


def _blamed(visit: Visit, harms: Counter[Harm], is_passed: bool) -> Iterator[tuple[DrillName, str]]:
    """A mistake that the pass mark allows does not reopen a step of the course."""
    for mistake in visit.bettor.mistakes:
        drill = mistake.fault.drill
        is_allowed = is_passed or (mistake.fault.harm is Harm.MANNERS and harms[Harm.MANNERS] <= MOST_SLIPS)
        skill = visit.plan.name if drill is DrillName.STRATEGY else skill_of(mistake)
        if drill and skill and not (is_allowed and drill in _DRILLS_OF_THE_COURSE):
            yield drill, skill


def _done_right(visit: Visit) -> Iterator[str]:
    done = visit.bettor.done_right
    wordings = {
        Deed.READ_SIGN: "read the limits sign",
        Deed.BOUGHT_IN: "bought in",
        Deed.KEPT_TO_PLAN: f"kept to the plan on {done[Deed.KEPT_TO_PLAN]} of {counted(visit.turns, 'roll')}",
        Deed.SET_DOWN: f"set down {counted(done[Deed.SET_DOWN], 'bet')}",
        Deed.CALLED: f"made {counted(done[Deed.CALLED], 'call')}",
        Deed.COLLECTED: f"picked up {counted(done[Deed.COLLECTED], 'right payout')}",
        Deed.CAUGHT: f"caught {counted(done[Deed.CAUGHT], 'wrong payout')}",
        Deed.FOUND_BET: f"found your own bet {counted(done[Deed.FOUND_BET], 'time')}",
        Deed.COLORED_UP: "colored up",
    }
    return (wording for deed, wording in wordings.items() if done[deed])


def skill_of(mistake: Mistake) -> Skill | None:
    fault = mistake.fault
    if fault.skill or not mistake.bet:
        return fault.skill
    spot = SPOTS[mistake.bet]
    kind, number = spot.kind, mistake.number or spot.number
    odds = _on(ODDS_NUMBERS, number) if kind in (kinds.PASS_ODDS, kinds.COME_ODDS) else None
    place = _on(PLACE_NUMBERS, number) if kind is kinds.PLACE else None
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


def _on(skills: Mapping[Skill, tuple[int, ...]], number: int | None) -> Skill | None:
    return next((skill for skill, numbers in skills.items() if number in numbers), None)
