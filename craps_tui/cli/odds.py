"""`craps odds`: every bet at this table."""

from typing import Any

from craps_tui.cli import options
from craps_tui.cli.flags import Flags
from craps_tui.cli.output import console, in_dollars, print_json
from craps_tui.odds.edges import edges


@options.command("craps odds --table crapless")
@options.table
@options.as_json
def main(as_json: bool, **given: Any) -> int:
    """Every bet: what it pays, its edge and its cost an hour."""
    setup = Flags(**given).setup
    rows = edges(setup.rules)
    if as_json:
        print_json(
            [
                {
                    "bet": row.spot.id,
                    "name": row.spot.name,
                    "pays": row.pays,
                    "edge": str(row.edge),
                    "edge_per_roll": str(row.per_roll),
                    "stake": in_dollars(row.stake),
                    "cost_per_hour": in_dollars(row.hourly_cost),
                }
                for row in rows
            ]
        )
    else:
        from craps_tui.reports.odds import odds_report

        console().print(odds_report(rows, setup))
    return 0
