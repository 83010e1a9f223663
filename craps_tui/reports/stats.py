"""The reports on one game's statistics."""

from collections import Counter

from rich.console import Group, RenderableType
from rich.text import Text

from craps_tui.game.game import CrapsGame
from craps_tui.game.seat import YOU
from craps_tui.game.standings import Standings
from craps_tui.game.statistics import BetTotals, Statistics
from craps_tui.game_review.wording import NO_DECISIONS
from craps_tui.odds.fairness import expected_count
from craps_tui.reports.charts import DiceTotalsChart, NetChart, Series
from craps_tui.reports.parts import colored_gain, heading, report_table
from craps_tui.rules.catalog import SPOTS
from craps_tui.rules.dice import TOTALS
from craps_tui.rules.money import dollars, signed_dollars
from craps_tui.rules.prose import pluralize, printable

_SHOOTERS_LISTED = 20
_COLORS = ("cyan", "orange", "magenta")
_TEXT_COLORS = ("cyan", "yellow", "magenta")  # Rich's names for the chart's colors


def stats_report(figures: Statistics, game: CrapsGame) -> Group:
    """Return the whole report that `craps stats` prints."""
    title = heading(printable(game.journal.name or "This game"), game.setup.title)
    if not figures.rolls:
        return Group(title, summary_report(figures))
    parts = summary_report(figures), shooters_report(figures), bets_report(figures), dice_totals_report(figures.totals)
    return Group(title, *(line for part in parts[:-1] for line in (part, "")), parts[-1])


def summary_report(figures: Statistics) -> RenderableType:
    """Return the net result and the luck, with a chart of the net after each roll."""
    tips = [f"You tipped {dollars(figures.tips)}. Tips count in your net, but not as luck."] if figures.tips else []
    if not figures.rolls:
        return Group("You haven't rolled yet in this game.", *tips)
    luck = Text.assemble(
        "Your net is ", colored_gain(figures.net), ". The average for these bets is ", colored_gain(figures.expected),
        ", so luck accounts for ", colored_gain(figures.luck), ".",
    )  # fmt: skip
    chart = NetChart([each - figures.bankrolls[0] for each in figures.bankrolls], figures.rolls)
    return Group(luck, *tips, "", heading("Your net", "roll by roll"), chart)


def bets_report(figures: Statistics) -> RenderableType:
    """Return a table of the actual and average results for each kind of bet, and for each number within it."""
    if not figures.by_bet:
        return NO_DECISIONS
    table = report_table("Bet", "Bets settled", "Total bet", "Result", "Average result")

    def add_row(name: str, totals: BetTotals) -> None:
        gains = colored_gain(totals.net), colored_gain(round(totals.expected))
        table.add_row(name, f"{totals.decided:,}", dollars(totals.wagered), *gains)

    for kind, totals in sorted(figures.by_kind.items(), key=lambda item: -item[1].wagered):
        bets = [spot for spot in SPOTS.values() if spot.kind.name == kind and spot.id in figures.by_bet]
        add_row(kind if len(bets) > 1 else bets[0].name, totals)
        for spot in bets if len(bets) > 1 else ():
            add_row(f"  {spot.name}", figures.by_bet[spot.id])
    high, low = signed_dollars(figures.high), signed_dollars(figures.low)
    swing = f"At your best, your net was {high}. At your worst, it was {low}."
    return Group(
        swing, f"On average, you had {dollars(figures.average_on_table)} on the table for each roll.", "", table
    )


def shooters_report(figures: Statistics) -> RenderableType:
    """Return the counts of rolls and points, with a table of the latest shooters."""
    decided = figures.points_made + len(figures.finished_hands)  # leaves out a point that is still in play
    made = f" Points made: {figures.points_made:,} of {decided:,}." if decided else ""
    counts = (
        f"{pluralize(figures.rolls, 'roll')} by {pluralize(len(figures.hands), 'shooter')}. "
        f"The longest turn was {pluralize(figures.longest_hand, 'roll')}.{made}"
    )
    if not (hands := figures.finished_hands):
        return Group(counts, "The first shooter still has the dice.")
    table = report_table("Shooter", "Rolls", "Points", "Net")
    for hand in reversed(hands[-_SHOOTERS_LISTED:]):
        table.add_row(f"{hand.shooter:,}", f"{hand.rolls:,}", f"{hand.points:,}", colored_gain(hand.net))
    cut = f'the latest {_SHOOTERS_LISTED} of {len(hands):,}; "craps stats --json" has them all'
    return Group(counts, "", heading("Past shooters", cut if len(hands) > _SHOOTERS_LISTED else "latest first"), table)


def dice_totals_report(rolled: Counter[int]) -> Group:
    """Return a chart and a table of how often each total was rolled."""
    counts = report_table("Total", *map(str, TOTALS))
    counts.add_row("Rolled", *(f"{rolled[total]:,}" for total in TOTALS))
    places = int(rolled.total() < 600)
    counts.add_row("Average", *(f"{expected_count(total, rolled.total()):,.{places}f}" for total in TOTALS))
    title = heading("How often each total rolled", "x marks the average for fair dice")
    sevens = "No 7 has rolled yet."
    if rolled[7]:
        sevens = f"On average, a 7 came up once every {round(rolled.total() / rolled[7], 1):g} rolls."
    return Group(title, DiceTotalsChart(rolled), counts, f"{sevens} Fair dice average one 7 in 6 rolls.")


def standings_mark(position: int, symbols: str) -> Text:
    """Return the mark of a player's line in `standings_chart`, followed by a space."""
    return Text("━ ") if position == YOU else Text(f"{symbols[position]} ", _TEXT_COLORS[position])


def standings_chart(standings: Standings, symbols: str) -> NetChart:
    """Return a chart of each player's net. `symbols` has the mark for each rail position."""
    lines = {score.position: standings.chart_points(score) for score in standings.ranked}
    yours = lines.pop(YOU)
    others = [Series(line, symbols[position], _COLORS[position]) for position, line in lines.items()]
    return NetChart(yours, standings.rolls, others, color="default")


def standings_report(standings: Standings, symbols: str) -> Group:
    """Return each player's net since the latest player joined. `symbols` has the mark for each rail position."""
    table = report_table("Player", "Net", "Average", "Luck")
    for score in standings.ranked:
        name, expected = Text.assemble(standings_mark(score.position, symbols), score.name), round(score.expected)
        table.add_row(name, colored_gain(score.net), colored_gain(expected), colored_gain(score.net - expected))
    title = heading("Standings", f"for the {pluralize(standings.rolls, 'roll')} since the newest player joined")
    chart = [standings_chart(standings, symbols)] if standings.rolls else []
    return Group(title, table, Text(standings.lead_explanation), *chart, "")
