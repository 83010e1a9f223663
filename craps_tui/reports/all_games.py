"""The report on all of the player's games together."""

from itertools import accumulate

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from craps_tui.game_review.all_games import LifetimeRecord
from craps_tui.game_review.wording import describe_luck_and_cost
from craps_tui.reports.charts import NetChart, Series, chart_legend
from craps_tui.reports.parts import colored_gain, heading, report_table
from craps_tui.rules.money import dollars, signed_dollars
from craps_tui.rules.prose import pluralize, printable

_GAMES_LISTED = 10
_NOTICEABLE_CHANGE = 0.002


def all_games_report(record: LifetimeRecord, is_tall: bool = True) -> Group:
    """Return the lifetime result with its chart, the player's records, and whether their bets are improving."""
    total, games = record.total, record.games
    damaged = [Text(f"This leaves out {pluralize(record.damaged, 'damaged game')}.", "red")] if record.damaged else []
    places = record.tournament_places
    tournaments = [f"You have won {places.count(1):,} of {pluralize(len(places), 'tournament')}."] if places else []
    if not total.rolls:
        return Group(*damaged, *tournaments, f"You haven't rolled in any {'other ' if places else ''}game yet.")
    luck = total.net + total.tips - total.expected
    nets, averages = ([0, *accumulate(getattr(game, key) for game in games)] for key in ("net", "expected"))
    played = f"{pluralize(len(games), 'game')}, {pluralize(total.rolls, 'roll')} and {dollars(total.wagered)} in bets"
    return Group(
        *damaged,
        Text(describe_luck_and_cost(luck, -total.expected, total.tips), "bold"),
        Text(f"In all: {played}, for a net of {signed_dollars(total.net)}."),
        *(f"{line} Tournament chips aren't counted in these totals." for line in tournaments),
        NetChart(nets, len(games), [Series(averages)], 12 if is_tall else 8, unit="game"),
        chart_legend(),
        _records(record),
        "",
        heading("Are you improving?"),
        _trend(record),
        _edges(record),
    )


def _records(record: LifetimeRecord) -> Table:
    total, games = record.total, record.games_with_decided_bets
    cells: list[tuple[str, RenderableType]] = [
        ("Most rolls by one shooter", pluralize(total.longest_hand, "roll")),
        ("Most points by one shooter", f"{total.most_points:,}"),
        ("Biggest win on one roll", dollars(total.largest_win)),
    ]
    for title, pick in (("Best game", max), ("Worst game", min)) if games else ():
        game = pick(games, key=lambda each: each.net)
        cells.append((title, Text.assemble(colored_gain(game.net), f" in {printable(game.name)}")))
    table = Table.grid(padding=(0, 2))
    for title, value in cells:
        table.add_row(heading(title), value)
    return table


def _trend(record: LifetimeRecord) -> str:
    if not (edges := record.older_and_newer_house_edges):
        return "Play a few more games to find out. A lower house edge means better bets."
    before, after = edges
    if abs(after - before) < _NOTICEABLE_CHANGE:
        return f"The house edge on your bets has stayed at about {after:.1%}."
    change = f"from {before:.1%} in your earlier games to {after:.1%} in your later games"
    return (
        f"Yes. The house edge on your bets fell {change}."
        if after < before
        else f"Not yet. The house edge on your bets rose {change}."
    )


def _edges(record: LifetimeRecord) -> Table:
    table, games = (
        report_table("Latest games", "Bet", "Net", "House edge"),
        record.games_with_decided_bets[-_GAMES_LISTED:],
    )
    for game in reversed(games):
        table.add_row(Text(printable(game.name)), dollars(game.wagered), colored_gain(game.net), f"{game.edge:.1%}")
    return table
