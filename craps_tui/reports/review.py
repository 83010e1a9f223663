"""The parts of the review page."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from craps_tui.game_review import wording
from craps_tui.game_review.advice import Advice
from craps_tui.game_review.review import Review
from craps_tui.reports.charts import NetChart, Series, chart_legend
from craps_tui.reports.parts import heading
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import dollars


def review_header(review: Review, notes: Sequence[str], is_tall: bool) -> Group:
    """Return everything above the list of advice: notes, the summary and the chart."""
    figures, told = review.figures, [Text(note) for note in notes]
    if not figures.rolls:
        return Group(*told, Text(wording.NO_ROLLS))
    summary = Text(wording.describe_luck_and_cost(figures.luck, review.cost, review.tips), "bold")
    nets = [bankroll - figures.bankrolls[0] for bankroll in figures.bankrolls]
    chart = NetChart(nets, figures.rolls, [Series(figures.expectations)], 14 if is_tall else 8 - len(notes))
    if review.advice:
        verdict: RenderableType = _row(heading("What would save you the most"), Text("on average", "dim"))
    elif review.setup.tournament:
        verdict = Text(wording.NO_TOURNAMENT_ADVICE)
    else:
        verdict = Text(wording.BET_WELL if figures.by_bet else wording.NO_DECISIONS, "green")
    return Group(*told, summary, chart, chart_legend(), *[""] if is_tall else [], verdict)


def advice_row(advice: Advice, rules: HouseRules) -> Table:
    """Return one row of the list of advice, with its saving at the right."""
    return _row(Text(wording.describe_advice(advice, rules)), Text(dollars(advice.saving), "bold"))


def _row(left: Text, right: Text) -> Table:
    row = Table.grid(padding=(0, 2), expand=True)
    row.add_column(ratio=1)
    row.add_column(justify="right", no_wrap=True)
    row.add_row(left, right)
    return row
