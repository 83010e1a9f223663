"""The chips to bet with. The rest of the player's stack is in the rail, which is part of the felt."""

from collections.abc import Iterator
from dataclasses import dataclass

from textual import events
from textual.geometry import Size
from textual.message import Message
from textual.reactive import var

from craps_tui.game.chips import COLORS
from craps_tui.rules.money import CHIPS, Cents
from craps_tui.tui.felt.canvas import Mark, Sprite
from craps_tui.tui.felt.pieces import round_chip, small_chip
from craps_tui.tui.input.mouse import RIGHT_BUTTON
from craps_tui.tui.widgets.drawn import Drawn


class ChipStack(Drawn):
    @dataclass
    class Chosen(Message):
        chip: Cents
        is_right_button: bool

    chosen = var[Cents | None](CHIPS[1], init=False)
    """The chip that a key bets. With none, chips are taken by hand, and each has its key under it."""

    def watch_chosen(self) -> None:
        self.repaint()

    def _chips(self) -> Iterator[tuple[Cents, int, Sprite]]:
        """Each chip, with its column and its sprite."""
        width, height = self.outer_size
        spare = width - sum(round_chip(chip).width for chip in CHIPS)
        is_round = height > 3 and spare >= len(CHIPS)
        x, gap = (1, spare // len(CHIPS)) if is_round else (0, 0)
        for chip in CHIPS:
            sprite = round_chip(chip) if is_round else small_chip(chip)
            yield chip, x, sprite
            x += sprite.width + gap

    def draw(self, size: Size) -> Iterator[Mark]:
        for chip, x, sprite in self._chips():
            y = max(size.height - 1 - sprite.height, 0)
            yield from sprite.at(x, y)
            if self.chosen is None:
                yield Mark(x + sprite.width // 2, y + sprite.height, COLORS[chip][0], "number")
            elif chip == self.chosen:
                inset = 1 if sprite.height == 1 else 0
                yield Mark(x + inset, y + sprite.height, "▔" * (sprite.width - 2 * inset), "number")

    def on_mouse_down(self, event: events.MouseDown) -> None:
        for chip, x, sprite in self._chips():
            if x <= event.x < x + sprite.width:
                self.post_message(self.Chosen(chip, event.button == RIGHT_BUTTON))
