"""The report that lists every bet's payout and house edge."""

from rich.console import Group
from rich.table import Table
from rich.text import Text

from craps_tui.game.game import Setup
from craps_tui.odds.edges import ROLLS_AN_HOUR, HouseEdgeRow, format_percent
from craps_tui.reports.parts import report_table, table_heading
from craps_tui.rules import kinds
from craps_tui.rules.money import DOLLAR, dollars

_LONGEST_FRACTION = 9
_GOOD, _BAD = 0.02, 0.05
_EDGE_EXPLANATION = (
    'The house edge is the share of a bet that you lose on average, and "Exactly" gives it as a fraction. '
    f"The cost per hour is your average loss if you keep the amount shown in play for {ROLLS_AN_HOUR} rolls."
)
_PUT_BET_EXPLANATION = " A put bet is a Come bet that starts on a number, so it misses its best chance to win."


def explain_odds_table(rows: list[HouseEdgeRow]) -> Text:
    """Return a note that explains the table's columns, and put bets if the rows include any."""
    has_put_bets = any(row.spot.kind is kinds.COME_POINT for row in rows)
    return Text(_EDGE_EXPLANATION + (_PUT_BET_EXPLANATION if has_put_bets else ""), "dim")


def odds_report(rows: list[HouseEdgeRow], setup: Setup) -> Group:
    """Return the table of odds under a heading and an explanation."""
    return Group(table_heading(setup), explain_odds_table(rows), "", odds_table(rows))


def odds_table(rows: list[HouseEdgeRow]) -> Table:
    """Return a table with each bet's payout, house edge and hourly cost."""
    table = report_table("Bet", "Pays", "Edge", "Exactly", "Per roll", "Amount", "Per hour", left=2)
    # The bets that follow a Come bet to its number would crowd out the ones that players look for.
    for row in sorted(rows, key=lambda row: bool(row.spot.number) and row.spot.kind.rule in ("line", "odds")):
        name = f"Put bet on {row.spot.number}" if row.spot.kind is kinds.COME_POINT else row.spot.name
        exact = str(row.edge) if len(str(row.edge)) <= _LONGEST_FRACTION else ""
        edge = Text(format_percent(row.edge), "green" if row.edge < _GOOD else "red" if row.edge > _BAD else "")
        hourly = f"{'-' if row.hourly_cost < 0 else ''}${abs(row.hourly_cost) / DOLLAR:,.2f}"
        table.add_row(name, row.pays, edge, exact, format_percent(row.per_roll), dollars(row.stake), hourly)
    return table
