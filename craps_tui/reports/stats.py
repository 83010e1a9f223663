"""One game's figures."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.text import Text

from craps_tui.play.game import Game
from craps_tui.play.hands import Hand
from craps_tui.play.statistics import Statistics
from craps_tui.reports.charts import Band, bar, plain_if_needed
from craps_tui.reports.parts import gain, grid, heading
from craps_tui.rules.dice import THROWS, TOTALS, ways
from craps_tui.rules.money import dollars
from craps_tui.rules.prose import counted, printable

_BAR = 36
_SHOOTERS_LISTED = 20


def stats_report(figures: Statistics, game: Game) -> Group:
    title = heading(printable(game.journal.name or "This game"), game.setup.title)
    if not figures.rolls:
        return Group(title, "No rolls yet. The figures start with the first one.")
    hands = (
        f"{counted(figures.rolls, 'roll')} in {counted(len(figures.hands), 'hand')}; "
        f"the longest hand was {counted(figures.longest_hand, 'roll')}. "
        f"Points made: {figures.points_made:,} of {figures.points_set:,}."
    )
    luck = Text.assemble(
        "Net ", gain(figures.net), ". The same bets are expected to bring ", gain(figures.expected),
        ", so your luck is ", gain(figures.luck), ".",
    )  # fmt: skip
    chart = Band(figures.bankrolls, level=figures.bankrolls[0], end=f"roll {figures.rolls:,}")
    bets = grid("Bet", "Decided", "Wagered", "Result", "Expected")
    for kind, tally in sorted(figures.by_kind.items(), key=lambda item: -item[1].wagered):
        bets.add_row(kind, f"{tally.decided:,}", dollars(tally.wagered), gain(tally.net), gain(round(tally.expected)))
    return Group(
        *(title, hands, luck, ""),
        *(heading("Bankroll", "not counting rebuys"), chart, ""),
        *_shooters(figures.past_shooters),
        *((bets, "") if figures.by_kind else ()),
        *(heading("Rolls", "against their expected counts, marked |"), TotalsChart(figures.totals)),
    )


def _shooters(hands: list[Hand]) -> Iterator[RenderableType]:
    if not hands:
        return
    table = grid("Shooter", "Rolls", "Points", "Net")
    for hand in reversed(hands[-_SHOOTERS_LISTED:]):
        table.add_row(f"{hand.shooter:,}", f"{hand.rolls:,}", f"{hand.points:,}", gain(hand.net))
    cut = f'the latest {_SHOOTERS_LISTED} of {len(hands):,}; "craps stats --json" has them all'
    yield from (heading("Past shooters", cut if len(hands) > _SHOOTERS_LISTED else "latest first"), table, "")


class TotalsChart(NamedTuple):
    """How often each total came, against how often it should."""

    rolled: Counter[int]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        rolled = self.rolled
        expected = {total: rolled.total() * ways(total) / len(THROWS) for total in TOTALS}
        most = max(*rolled.values(), *expected.values())
        for total in TOTALS:
            drawn, mark = bar(rolled[total] / most, _BAR).ljust(_BAR + 1), round(expected[total] / most * _BAR)
            counts = f" {rolled[total]:>7,}, expected {expected[total]:,.1f}"
            line = Text.assemble(f"{total:>2} ", (drawn[:mark], "cyan"), "|", (drawn[mark + 1 :], "cyan"), counts)
            yield plain_if_needed(line, options)
