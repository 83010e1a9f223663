"""The parts of the review page."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from craps_tui.game_review import wording
from craps_tui.game_review.review import RepeatedMisplay, Review
from craps_tui.reports.charts import NetChart, Series
from craps_tui.reports.parts import heading
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import dollars


def review_header(review: Review, notes: Sequence[str], is_tall: bool) -> Group:
    """Return everything above the list of mistakes: notes, the summary and the chart."""
    figures, told = review.figures, [Text(note) for note in notes]
    if not figures.rolls:
        return Group(*told, Text(wording.NO_ROLLS))
    summary = Text(wording.describe_luck_and_cost(figures.luck, review.cost, review.tips), "bold")
    nets = [bankroll - figures.bankrolls[0] for bankroll in figures.bankrolls]
    chart = NetChart(nets, figures.rolls, [Series(figures.expectations)], 14 if is_tall else 8 - len(notes))
    key = Text.assemble(("▀▄ ", "yellow"), "your net   ", ("... ", "cyan"), "what the bets cost", justify="right")
    if review.findings:
        verdict: RenderableType = _row(heading("The same results for less"), Text("would save", "dim"))
    else:
        verdict = Text(wording.NO_MISTAKE if figures.by_kind else "No bet has been decided yet.", "green")
    return Group(*told, summary, chart, key, *[""] if is_tall else [], verdict)


def mistake_row(finding: RepeatedMisplay, rules: HouseRules) -> Table:
    """Return one row of the list of mistakes, with the possible saving at the right."""
    return _row(Text(wording.describe_repeated_misplay(finding, rules)), Text(dollars(finding.saving), "bold"))


def review_footer(review: Review) -> Group:
    """Return the notes that go below the list of mistakes."""
    table = Table.grid(padding=(0, 2))
    table.add_column(no_wrap=True)
    for title, text in wording.closing_notes(review).items():
        table.add_row(heading(title), Text(text))
    return Group("", table)


def _row(left: Text, right: Text) -> Table:
    row = Table.grid(padding=(0, 2), expand=True)
    row.add_column(ratio=1)
    row.add_column(justify="right", no_wrap=True)
    row.add_row(left, right)
    return row
