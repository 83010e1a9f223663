"""The panel that shows a tournament's standings, and near the end what each total would do to them."""

from collections.abc import Iterator

from textual.geometry import Size

from craps_tui.game.seat import YOU
from craps_tui.game.tournament import ranks_by_dice_total
from craps_tui.game.tournament_narration import ordinal
from craps_tui.tui.felt.canvas import TextRun, fit_to_cells, text_runs_in_row
from craps_tui.tui.short_amounts import shorten_amount
from craps_tui.tui.table_state import Scoreboard
from craps_tui.tui.widgets.drawn import CanvasWidget

_ROLLS_WIDTH, _WIDEST_PLAYER, _LABEL_WIDTH, _TOTAL_WIDTH = 15, 30, 11, 4


class TournamentPanel(CanvasWidget):
    """One line of standings, with two more lines for the last five rolls."""

    def __init__(self, board: Scoreboard) -> None:
        super().__init__()
        self._board = board
        self.set_class(bool(board.tables), "-last-rolls", update=False)

    def show(self, board: Scoreboard) -> None:
        if board != self._board:
            self._board = board
            self.set_class(bool(board.tables), "-last-rolls")
            self.repaint()

    def draw(self, size: Size) -> Iterator[TextRun]:
        board = self._board
        yield TextRun(1, 0, board.rolls_left, "accent")
        width = min((size.width - _ROLLS_WIDTH) // len(board.standings), _WIDEST_PLAYER)
        for at, (position, (name, chips, place)) in enumerate(board.standings):
            ink, amount = "strong" if position == YOU else "plain", shorten_amount(chips, 6 if width < 20 else 10)
            name = fit_to_cells(name, width - len(amount) - len("1st   "))
            words = [(f"{ordinal(place)} ", "win" if place == 1 else "muted"), (f"{name} ", ink), (amount, ink)]
            yield from text_runs_in_row(_ROLLS_WIDTH + at * width, 0, words)
        if board.tables:
            yield from self._outlook(size.width)

    def _outlook(self, width: int) -> Iterator[TextRun]:
        """Yield the place that the player would hold after each total."""
        board, x = self._board, _LABEL_WIDTH + 1
        yield TextRun(1, 1, "If it rolls", "muted")
        yield TextRun(1, 2, "you finish" if board.is_last_roll else "you'll be", "muted")
        for total, places in ranks_by_dice_total(board.tables).items():
            best, worst = min(places), max(places)
            place, x = ordinal(best) if best == worst else f"{best}-{worst}", x + _TOTAL_WIDTH
            yield TextRun(x - len(str(total)), 1, str(total), "strong")
            yield TextRun(x - len(place), 2, place, "win" if worst == 1 else "plain")
        yield TextRun(x + 2, 1, fit_to_cells(board.lead, width - x - 2), "strong")
        if board.is_last_roll:
            notes = "(before the others' secret bets)", "(before secret bets)"
            yield TextRun(x + 2, 2, next((it for it in notes if len(it) <= width - x - 2), notes[-1]), "muted")
