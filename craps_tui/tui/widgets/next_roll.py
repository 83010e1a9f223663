"""What each total would win or lose, and what the layout is expected to cost."""

from collections.abc import Iterable

from craps_tui.odds.preview import expected_result, next_roll
from craps_tui.rules.money import Cents, signed
from craps_tui.rules.table import Table
from craps_tui.tui.marks import Mark, first_that_fits, ink_of_gain, squeezed
from craps_tui.tui.widgets.painted import Painted


class NextRoll(Painted):
    def __init__(self) -> None:
        super().__init__()
        self._table = Table()
        self._solved: set[object] = set()

    def show(self, table: Table) -> None:
        if table is not self._table:
            self._table = table
            self.repaint()

    def _expected(self) -> Cents | None:
        """A side bet's first reckoning takes a moment, so a thread does it and no key waits."""
        table = self._table
        unsolved = {(bet.id, table.rules) for bet in table.bets if bet.spot.kind.is_side_bet} - self._solved
        if not unsolved:
            return expected_result(table)

        def solve() -> None:
            expected_result(table)
            self._solved |= unsolved
            self.call_later(self.repaint)

        if not any(worker.node is self and not worker.is_finished for worker in self.workers):
            self.run_worker(solve, thread=True)
        return None

    def draw(self, width: int, height: int) -> Iterable[Mark]:
        yield Mark(1, 0, "IF THE NEXT ROLL IS", "muted")
        if self._table.bets and (expected := self._expected()) is not None:
            amount = signed(expected)
            text = first_that_fits(width - 23, f"until decided, bets average {amount}", f"until decided {amount}")
            yield Mark(width - 1 - len(text), 0, text, "muted")
        pitch, free = (width - 1) // 11, 1
        prospects = next_roll(self._table)
        only_hard = {throw.is_hard for each in prospects for throw, _ in each.exceptions} == {True}
        yield Mark(1, 3, "hard way" * only_hard, "muted")
        for at, (total, net, exceptions) in enumerate(prospects, 1):
            end, figure = at * pitch, _figure(net, pitch - 1)
            yield Mark(end - len(str(total)), 1, str(total), "strong")
            yield Mark(end - len(figure), 2, figure, ink_of_gain(net))
            for throw, other in exceptions:
                way = "hard" if throw.is_hard else f"{throw.first}-{throw.second}"
                text = ("" if only_hard else f"{way} ") + _figure(other, pitch - 1)
                x = max(end - len(text), free)
                if x + len(text) > width - 2:
                    yield Mark(width - 2, 3, "…", "muted")
                else:
                    yield Mark(x, 3, text, ink_of_gain(other))
                    free = x + len(text) + 1


def _figure(net: Cents, width: int) -> str:
    return ("+" if net > 0 else "-" if net < 0 else "") + squeezed(net, width - 1).replace("$", "")
