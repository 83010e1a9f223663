"""The skill that a mistake shows to be weak, if there is one of its own kind."""

from collections.abc import Mapping

from craps_tui.rules import kinds
from craps_tui.rules.catalog import SPOTS
from craps_tui.training.by_hand.mistakes import Mistake
from craps_tui.training.skills import ODDS_NUMBERS, PLACE_NUMBERS, DrillName, Skill

_PAYOUTS = {
    kinds.BUY: Skill.BUY,
    kinds.LAY: Skill.LAY,
    kinds.FIELD: Skill.FIELD,
    kinds.HARD: Skill.PROPS,
    kinds.PROP: Skill.PROPS,
    kinds.DONT_PASS_ODDS: Skill.LAID_ODDS,
    kinds.DONT_COME_ODDS: Skill.LAID_ODDS,
}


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
