"""The report on a finished tournament."""

from rich.console import Group
from rich.table import Table
from rich.text import Text

from craps_tui.game.game import CrapsGame
from craps_tui.game.last_bet import review_last_bet
from craps_tui.game.tournament import TournamentRollSnapshot, total_chip_value
from craps_tui.game.tournament_narration import describe_bets, describe_result, explain_last_bet, ordinal
from craps_tui.reports.parts import colored_gain, report_table
from craps_tui.reports.stats import standings_chart, standings_mark
from craps_tui.rules.money import dollars


def tournament_report(game: CrapsGame, symbols: str, chart_height: int) -> Group:
    """Return the places, the lesson of the last bet and a chart. `symbols` has a mark for each rail position."""
    result = Text(describe_result(game, game.display_name), "bold yellow")
    if not ((roll := game.latest_roll) and game.others):
        return Group(result)
    chart = standings_chart(game.standings, symbols)._replace(height=chart_height, start=game.setup.bankroll)
    return Group(result, _places(game, roll, symbols), chart, Text(explain_last_bet(review_last_bet(roll))))


def _places(game: CrapsGame, roll: TournamentRollSnapshot, symbols: str) -> Table:
    throw = game.log[-1].throw if game.log else None
    rolled = f"Last roll ({throw.total})" if throw else "Last roll"
    table = report_table("", "Player", "Chips", rolled, "Last bets", left=2)
    table.columns[-1].justify, table.columns[-1].no_wrap, table.columns[-1].overflow = "left", True, "ellipsis"
    table.expand, table.columns[-1].ratio = True, 1
    for seat, (_, chips, place) in game.tournament_standings():
        name, before = (
            Text.assemble(standings_mark(seat.position, symbols), game.display_name(seat)),
            roll.tables[seat.position],
        )
        table.add_row(
            ordinal(place), name, dollars(chips), colored_gain(chips - total_chip_value(before)), describe_bets(before)
        )
    return table
