"""The top line: the table, the rack, the money on the felt and the net."""

from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Size

from craps_tui.rules.money import Cents
from craps_tui.tui.felt.canvas import Mark, in_a_row, ink_of_gain
from craps_tui.tui.short_amounts import shortened, shortened_gain
from craps_tui.tui.widgets.drawn import Drawn


class Heading(NamedTuple):
    titles: tuple[str, ...] = ()
    """Wordings for the left side, longest first."""
    rack: Cents = 0
    on_felt: Cents = 0
    net: Cents = 0
    badge: str = ""
    is_by_hand: bool = False
    """Whether chips are handled by hand, when only the rack is counted for you."""
    shows_money: bool = True


class Status(Drawn):
    _heading = Heading()

    def show(self, heading: Heading) -> None:
        if heading != self._heading:
            self._heading = heading
            self.repaint_whole()  # the screen then asks each widget for whole lines, and none has to be cropped

    def draw(self, size: Size) -> list[Mark]:
        titles, rack, on_felt, net, badge, is_by_hand, shows_money = self._heading
        money = [
            (f" {badge} " if badge else "", "chip-5"),
            ("  Rack ", "muted"),
            (shortened(rack, 14), "strong"),
            ("  Felt ", "muted"),
            (shortened(on_felt, 14), "strong"),
            ("  Net ", "muted"),
            (shortened_gain(net, 14), ink_of_gain(net) if net else "strong"),
        ]
        if not shows_money:
            money = money[:1]
        elif is_by_hand:
            money = money[:3]
        start = size.width - 1 - sum(len(text) for text, _ in money)
        # A mark is one cell a character, so a table's name in wide characters is left out.
        title = next((title for title in titles if len(title) == cell_len(title) <= start - len(" CRAPS  ")), "")
        return [*in_a_row(1, 0, [("CRAPS  ", "accent"), (title, "muted")]), *in_a_row(start, 0, money)]
