"""The panel that shows what each dice total would win or lose on the next roll."""

from collections.abc import Iterator
from functools import lru_cache

from textual.geometry import Size

from craps_tui.odds.preview import DiceTotalPreview, expected_value_of_all_bets, preview_next_roll
from craps_tui.rules.money import Cents
from craps_tui.rules.table import Table
from craps_tui.tui.background import run_in_background
from craps_tui.tui.felt.canvas import TextRun, text_runs_in_row, win_or_loss_style
from craps_tui.tui.short_amounts import shorten_signed_amount
from craps_tui.tui.widgets.drawn import CanvasWidget

_ONE_ROW_OF_TOTALS = 70


class NextRollPanel(CanvasWidget):
    """The panel that shows the result of each possible total, and the average result of the player's bets."""

    def __init__(self) -> None:
        super().__init__()
        self._table = Table()
        self._solved: set[object] = set()

    def show(self, table: Table) -> None:
        if table is not self._table:
            self._table = table
            self.repaint()

    def _expected(self) -> Cents | None:
        """Return the average result of the bets, or None if it is not ready. A thread computes it for side bets."""
        table = self._table
        unsolved = {(bet.id, table.rules) for bet in table.bets if bet.spot.kind.is_side_bet} - self._solved
        if not unsolved:
            return expected_value_of_all_bets(table) if table.bets else None

        def solve() -> None:
            expected_value_of_all_bets(table)
            self._solved |= unsolved
            self.call_later(self.repaint)

        if not any(worker.node is self and not worker.is_finished for worker in self.workers):
            run_in_background(self, solve)
        return None

    def draw(self, size: Size) -> Iterator[TextRun]:
        prospects, expected = preview_next_roll(self._table), self._expected()
        across = 6 if size.width < _ONE_ROW_OF_TOTALS else 12
        pitch, top = min((size.width - 1) // across, 9), 2 if size.height > 7 else 1
        cells = [(f"{each.total}*" if each.exceptions else str(each.total), each.net, "strong") for each in prospects]
        if expected is not None:
            cells.append(("avg", expected, "muted"))
        yield TextRun(1, top - 1, "NEXT ROLL", "muted")
        if size.width >= _ONE_ROW_OF_TOTALS:
            note = "" if expected is None else " avg assumes bets stay until decided."
            yield from text_runs_in_row(
                12, top - 1, [("Press ", "muted"), ("n", "accent"), (f" to go back.{note}", "muted")]
            )
        for at, (name, net, ink) in enumerate(cells):
            end, y = (at % across + 1) * pitch, top + 2 * (at // across)
            figure = _figure(net, pitch - 1)
            yield TextRun(end - len(name), y, name, ink)
            yield TextRun(end - len(figure), y + 1, figure, win_or_loss_style(net))
        below = range(top + 2 * 12 // across, size.height)
        rooms = [(1, y, size.width - 2) for y in below] or [(12, 0, size.width - 13)]
        yield from _exceptions(prospects, rooms)


def _exceptions(prospects: list[DiceTotalPreview], rooms: list[tuple[int, int, int]]) -> Iterator[TextRun]:
    """Yield footnotes for rolls that pay differently from others with the same total, such as a hard 8, if they fit."""
    ways = [
        (f"hard {each.total} " if throw.is_hard else f"{throw.first}-{throw.second} ", net)
        for each in prospects
        for throw, net in each.exceptions
    ]
    for x, y, room in rooms:
        pieces = [("*", "muted")] if ways else []
        while ways and len(ways[0][0] + (figure := _figure(ways[0][1], 6))) + 2 <= room:
            name, net = ways.pop(0)
            pieces += [(name, "muted"), (f"{figure}  ", win_or_loss_style(net))]
            room -= len(name + figure) + 2
        if ways and (x, y) == rooms[-1][:2]:
            pieces[-1:] = [(pieces[-1][0].rstrip(), pieces[-1][1]), ("…", "muted")]
        yield from text_runs_in_row(x, y, pieces)


@lru_cache(maxsize=256)
def _figure(net: Cents, width: int) -> str:
    """Return a signed amount without "$", to leave more room for digits."""
    roomy = shorten_signed_amount(net, width + 1)
    return "·" if not net else roomy.replace("$", "") if "$" in roomy else shorten_signed_amount(net, width)
