"""What a rehearsal came to."""

from collections.abc import Iterator
from typing import NamedTuple

from craps_tui.rules import kinds
from craps_tui.rules.catalogue import SPOTS
from craps_tui.rules.money import Cents, dollars
from craps_tui.rules.prose import counted
from craps_tui.training.by_hand.mistakes import Fault, Mistake
from craps_tui.training.rehearsal.visit import Visit
from craps_tui.training.skills import ODDS_NUMBERS

_PAYOUT_SKILLS = {kinds.BUY: "Buy", kinds.LAY: "Lay", kinds.FIELD: "the Field"}
_PAYOUT_SKILLS |= dict.fromkeys((kinds.HARD, kinds.PROP), "hardways and one-roll bets")
_PAYOUT_SKILLS |= dict.fromkeys((kinds.DONT_PASS_ODDS, kinds.DONT_COME_ODDS), "laid odds")


class Finding(NamedTuple):
    fault: Fault
    times: int
    cost: str
    example: str


class ReportCard(NamedTuple):
    is_finished: bool
    net: Cents
    done_right: list[str]
    findings: list[Finding]
    """The most frequent first."""
    skills: list[tuple[str, str]]
    """Those that the mistakes bring due, each with its drill."""
    tips: Cents = 0

    @property
    def next_drill(self) -> str:
        """With a clean card, payouts are what there is always more of to learn."""
        return self.findings[0].fault.drill if self.findings else "payouts"


def report_card(visit: Visit) -> ReportCard:
    mistakes, findings = visit.bettor.mistakes, []
    for fault in dict.fromkeys(mistake.fault for mistake in mistakes):
        alike = [mistake for mistake in mistakes if mistake.fault is fault]
        cost = sum(mistake.cost for mistake in alike)
        worded = fault.cost.format(dollars(cost)) if cost or "{}" not in fault.cost else "the dealer's time"
        findings.append(Finding(fault, len(alike), worded, alike[0].told))
    findings.sort(key=lambda finding: -finding.times)
    skills = list(dict.fromkeys((each.fault.drill, _skill(each, visit.plan.name)) for each in mistakes))
    return ReportCard(
        visit.is_finished, visit.game.table.net, list(_done_right(visit)), findings, skills, visit.bettor.tips
    )


def _done_right(visit: Visit) -> Iterator[str]:
    done = visit.bettor.done_right
    wordings = {
        "sign": "read the limits sign",
        "bought in": "bought in",
        "on plan": f"kept to the plan on {done['on plan']} of {counted(visit.turns, 'roll')}",
        "set down": f"set down {counted(done['set down'], 'bet')}",
        "called": f"made {counted(done['called'], 'call')}",
        "collected": f"picked up {counted(done['collected'], 'right payout')}",
        "caught": f"caught {counted(done['caught'], 'wrong payout')}",
        "found": f"found your own bet {counted(done['found'], 'time')}",
        "coloured up": "colored up",
    }
    return (wording for deed, wording in wordings.items() if done[deed])


def _skill(mistake: Mistake, plan: str) -> str:
    fault, kind = mistake.fault, SPOTS[mistake.bet].kind if mistake.bet else None
    pair = next(
        (name.removeprefix("odds on ") for name, numbers in ODDS_NUMBERS.items() if mistake.number in numbers),
        "6 and 8",
    )
    if fault.drill == "payouts":
        return (kind and _PAYOUT_SKILLS.get(kind)) or f"{'Place' if kind is kinds.PLACE else 'odds on'} {pair}"
    if fault is Fault.UNEVEN and (pair != "6 and 8" or (kind and kind.rule == "odds")):
        return f"odds on {pair}" if kind and kind.rule == "odds" else "proper on the others"
    return fault.skill.format(pair) or plan
