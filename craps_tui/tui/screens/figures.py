"""The pages of figures, which take a while to work out: every bet's odds, and a game's statistics."""

from collections.abc import Callable, Iterator, Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from craps_tui.odds.edges import direct_spots, edge_row
from craps_tui.play.game import Game, Setup
from craps_tui.play.statistics import statistics
from craps_tui.reports.odds import METHOD, odds_table
from craps_tui.reports.standings import standings_report
from craps_tui.reports.stats import bets_report, shooters_report, summary_report, totals_report
from craps_tui.rules.catalogue import Spot
from craps_tui.rules.prose import printable
from craps_tui.store.text_files import UnusableFile
from craps_tui.tui.background import in_background, while_shown
from craps_tui.tui.felt.other_chips import DOTS
from craps_tui.tui.screens.page import Page
from craps_tui.tui.widgets.passage import Passage

_KINDS_OF_BET = ("The line", "Numbers", "The center", "Side bets")


class SlowPage(Page):
    """A page whose parts are worked out in a thread, one after another."""

    def __init__(self, title: str, names: Sequence[str], make: Callable[[Page], Iterator[RenderableType]]) -> None:
        self._passages, self._make = [Passage(Text("Working it out…")) for _ in names], make
        super().__init__(title, {name: [passage] for name, passage in zip(names, self._passages, strict=True)})

    def on_mount(self) -> None:
        in_background(self, self._fill)

    def _fill(self) -> None:
        try:
            for passage, part in zip(while_shown(self, self._passages), self._make(self), strict=False):
                self.call_later(passage.update, part)
        except UnusableFile as error:
            for passage in self._passages:
                self.call_later(passage.update, Text(str(error)))


def _kind_of(spot: Spot) -> str:
    line, numbers, centre, side_bets = _KINDS_OF_BET
    if spot.kind.is_side_bet:
        return side_bets
    if spot.kind.handler == "stickman":
        return centre
    return numbers if spot.kind.rule == "number" else line


def odds_page(setup: Setup) -> Page:
    def parts(page: Page) -> Iterator[RenderableType]:
        for kind in _KINDS_OF_BET:
            rows = [edge_row(spot, setup.rules) for spot in direct_spots(setup.rules) if _kind_of(spot) == kind]
            yield Group(odds_table(rows), "", Text(METHOD, "dim"))

    return SlowPage(f"Odds · {setup.title} · {setup.rules}", _KINDS_OF_BET, parts)


def statistics_page(game: Game) -> Page:
    setup, standings = game.setup, game.standings

    def parts(page: Page) -> Iterator[RenderableType]:
        figures = statistics(while_shown(page, game.journal.entries()), setup.rules, setup.bankroll)
        yield from (summary_report(figures), shooters_report(figures), bets_report(figures))
        yield totals_report(figures.totals)
        yield standings_report(standings, DOTS)

    names = ["Summary", "Shooters", "Bets", "Dice", *(["Players"] if game.others else [])]
    return SlowPage(f"{printable(game.journal.name or 'This game')} · {setup.title}", names, parts)
