"""The page that lists what every bet pays and its house edge."""

from rich.console import Group
from rich.text import Text

from craps_tui.game.game import Setup
from craps_tui.odds.edges import directly_bettable_spots, edge_row
from craps_tui.reports.odds import explain_odds_table, odds_table
from craps_tui.rules.catalog import Spot
from craps_tui.tui.background import iterate_until_unmounted, run_in_background
from craps_tui.tui.screens.page import Page
from craps_tui.tui.widgets.text import TextBlock

_KINDS_OF_BET = ("Line and Field", "Numbers", "Center bets", "Side bets")


def _kind_of(spot: Spot) -> str:
    line, numbers, center, side_bets = _KINDS_OF_BET
    if spot.kind.is_side_bet:
        return side_bets
    if spot.kind.handler == "stickman":
        return center
    return numbers if spot.kind.rule == "number" else line


class OddsPage(Page):
    """The odds of every bet at a table, which are worked out in the background."""

    def __init__(self, setup: Setup) -> None:
        self._rules, self._passages = setup.rules, {kind: TextBlock(Text("Working it out…")) for kind in _KINDS_OF_BET}
        super().__init__(f"Odds · {setup.title} · {setup.rules}", {kind: [it] for kind, it in self._passages.items()})

    def on_mount(self) -> None:
        run_in_background(self, self._fill)

    def _fill(self) -> None:
        for kind, passage in iterate_until_unmounted(self, self._passages.items()):
            rows = [
                edge_row(spot, self._rules) for spot in directly_bettable_spots(self._rules) if _kind_of(spot) == kind
            ]
            self.call_later(passage.update, Group(odds_table(rows), "", explain_odds_table(rows)))
