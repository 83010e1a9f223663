"""A rehearsal's report card."""

from rich.console import Group, RenderableType
from rich.text import Text

from craps_tui.reports.parts import gain, heading
from craps_tui.rules.money import dollars
from craps_tui.rules.prose import listed
from craps_tui.training.by_hand.mistakes import Harm
from craps_tui.training.course import Readiness
from craps_tui.training.rehearsal.report_card import MOST_SLIPS, ReportCard, Shortfall

_WHY_NOT = {
    Shortfall.LEFT_EARLY: "You left early. A visit ends when its last roll is over and you color up.",
    Shortfall.NOTHING_CAUGHT: "You caught no miscount, and ? never counts for you. "
    "Work out each payout, and say the right amount before you pick it up.",
    Shortfall.OFF_PLAN: "You kept to your plan on half of the rolls or fewer. Press ? before each one.",
}


def card_report(card: ReportCard, verdict: Readiness | None = None) -> Group:
    """`verdict` is the course's, after a visit that is one of its steps."""
    mark = ("Passed.", "bold green") if card.is_passed else ("Not passed.", "bold red")
    parts: list[RenderableType] = [
        Text.assemble(mark, " ", _why(card)),
        Text.assemble(("Next: ", "bold"), _next(card, verdict)),
    ]
    if card.findings:
        parts += ["", heading("Mistakes", "and what they would have cost")]
    for fault, times, cost, example in card.findings:
        parts.append(Text.assemble((fault.title, "bold red"), f" ×{times}" if times > 1 else "", f": {cost}."))
        parts.append(Text(f"  {example}", "dim"))
    if card.done_right:
        parts += ["", heading("Done right"), Text(f"You {listed(card.done_right)}.")]
    why = (
        f", after {dollars(card.tips)} in tips." if card.tips else "." if card.findings else ", which is only the dice."
    )
    return Group(*parts, "", Text.assemble("You leave with a net of ", gain(card.net), why))


def _why(card: ReportCard) -> str:
    if card.shortfall in _WHY_NOT:
        return _WHY_NOT[card.shortfall]
    if not card.harms:
        return "No mistakes."
    made = f"You had {listed([harm.counted(card.harms[harm]) for harm in Harm if card.harms[harm]])}."
    return made if card.is_passed else f"{made} A pass allows only {Harm.MANNERS.counted(MOST_SLIPS)}."


def _next(card: ReportCard, verdict: Readiness | None) -> str:
    if verdict is None:
        return f"the {card.next_drill} drill. Press d for it."
    if verdict.is_ready:
        return "take your pocket card, for you are ready for a real table. Press enter."
    return f"{verdict.next}. Press enter for the course."
