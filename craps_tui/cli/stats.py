"""`craps stats`: one game's figures."""

from craps_tui.cli import options
from craps_tui.cli.output import console, in_dollars, print_json
from craps_tui.cli.saved import saved_game
from craps_tui.play.statistics import Statistics, statistics
from craps_tui.rules.dice import TOTALS


@options.command("craps stats --game vegas")
@options.game
@options.as_json
@options.no_save
def main(game_name: str | None, as_json: bool, no_save: bool) -> int:
    """One game's figures."""
    game = saved_game(game_name, no_save)
    figures = statistics(game.journal.entries(), game.setup.rules, game.setup.bankroll)
    if as_json:
        print_json({"game": game.journal.name, **_as_json(figures)})
    else:
        from craps_tui.reports.stats import stats_report

        console().print(stats_report(figures, game))
    return 0


def _as_json(figures: Statistics) -> dict[str, object]:
    counts = ("longest_hand", "points_set", "points_made")
    return {
        "rolls": figures.rolls,
        "hands": len(figures.hands),
        **{key: getattr(figures, key) for key in counts},
        **{key: in_dollars(getattr(figures, key)) for key in ("net", "expected", "luck", "tips")},
        "totals": {total: figures.totals[total] for total in TOTALS},
        "shooters": [
            {"rolls": hand.rolls, "points": hand.points, "net": in_dollars(hand.net)} for hand in figures.past_shooters
        ],
        "bets": {
            kind: {
                "decided": tally.decided,
                "wagered": in_dollars(tally.wagered),
                "net": in_dollars(tally.net),
                "expected": in_dollars(round(tally.expected)),
            }
            for kind, tally in figures.by_kind.items()
        },
    }
