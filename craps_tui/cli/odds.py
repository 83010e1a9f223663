"""`craps odds`: every bet at this table."""

from argparse import Namespace

from craps_tui.cli.flags import Flags
from craps_tui.cli.output import console, in_dollars, print_json
from craps_tui.odds.edges import edges


def main(args: Namespace) -> int:
    setup = Flags(args).setup
    rows = edges(setup.rules)
    if args.json:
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
