"""The shooter's totals so far, with each point in brackets, and what the hand has won or lost."""

from collections.abc import Iterator, Sequence

from textual.geometry import Size

from craps_tui.play.hands import Hand
from craps_tui.play.journal import Entry
from craps_tui.tui.felt.canvas import Mark, in_a_row, ink_of_gain
from craps_tui.tui.short_amounts import shortened_gain
from craps_tui.tui.widgets.drawn import Drawn


class ThisHand(Drawn):
    def __init__(self) -> None:
        super().__init__()
        self._rolls: Sequence[Entry] = ()
        self._hands: Sequence[Hand] = ()

    def show(self, rolls: Sequence[Entry], hands: Sequence[Hand]) -> None:
        if rolls[-1:] != self._rolls[-1:]:
            self._rolls, self._hands = rolls, hands
            self.repaint()

    def draw(self, size: Size) -> Iterator[Mark]:
        if size.height < 3:
            yield from self._line(0, "Hand", self._hands[-1:], size.width)
        else:
            yield from self._line(1, "This hand", self._hands[-1:], size.width)
            yield from self._line(2, "Last hand", self._hands[-2:-1], size.width)

    def _line(self, y: int, title: str, hands: Sequence[Hand], width: int) -> Iterator[Mark]:
        for hand in hands:
            net = shortened_gain(hand.net, 6)
            yield Mark(width - 1 - len(net), y, net, ink_of_gain(hand.net))
            totals = self._totals(hand, width - len(title) - len(net) - 3)
            yield from in_a_row(1, y, [(f"{title} ", "muted"), *totals])

    def _totals(self, hand: Hand, room: int) -> list[tuple[str, str]]:
        """As many of the latest as fit."""
        totals: list[tuple[str, str]] = []
        for roll in reversed(self._rolls):
            if roll.throw and roll.counts.shooter == hand.shooter:
                kind = roll.events[-1].kind if roll.events else ""
                text = f"[{roll.throw.total}] " if kind == "point-set" else f"{roll.throw.total} "
                room -= len(text)
                if room < 0:
                    break
                ink = {"point-set": "accent", "point-made": "win", "seven-out": "loss"}.get(kind, "plain")
                totals.insert(0, (text, ink))
        return totals
