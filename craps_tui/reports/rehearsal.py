"""A rehearsal's report card."""

from rich.console import Group, RenderableType
from rich.text import Text

from craps_tui.reports.parts import gain, heading
from craps_tui.rules.money import dollars
from craps_tui.rules.prose import listed
from craps_tui.training.rehearsal.report_card import ReportCard


def card_report(card: ReportCard) -> Group:
    how = "You leave with a net of " if card.is_finished else "You left early, with a net of "
    why = (
        f", after {dollars(card.tips)} in tips." if card.tips else "." if card.findings else ", which is only the dice."
    )
    parts: list[RenderableType] = [Text.assemble(how, gain(card.net), why)]
    if card.done_right:
        parts += ["", heading("Done right"), Text(f"You {listed(card.done_right)}.")]
    if card.findings:
        parts += ["", heading("Mistakes", "and what they would have cost")]
    else:
        parts += ["", heading("No mistakes", "you are ready for a real table" if card.is_finished else "so far")]
    for fault, times, cost, example in card.findings:
        parts.append(Text.assemble((fault.title, "bold red"), f" ×{times}" if times > 1 else "", f": {cost}."))
        parts.append(Text(f"  {example}", "dim"))
    return Group(*parts, "", heading("Next"), Text(f"The {card.next_drill} drill. Press d for it."))
