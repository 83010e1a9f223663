"""The table screen's small controls: the input bar, the chip picker and the footer of shortcuts."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from textual import events
from textual.content import Content
from textual.geometry import Size
from textual.message import Message
from textual.reactive import reactive, var
from textual.style import Style
from textual.suggester import Suggester
from textual.widget import Widget
from textual.widgets import Input

from craps_tui.game.chips import COLORS
from craps_tui.rules.money import CHIPS, Cents, dollars
from craps_tui.tui.call_entry import complete_last_word
from craps_tui.tui.felt.canvas import Sprite, TextRun
from craps_tui.tui.felt.pieces import chip_style, round_chip, rounded_label, small_chip
from craps_tui.tui.input.keymap import Shortcut, unique_by_key
from craps_tui.tui.input.mouse import RIGHT_BUTTON
from craps_tui.tui.widgets.drawn import CanvasWidget


class WordSuggester(Suggester):
    """A Textual suggester that completes the word being typed in the input bar."""

    def __init__(self, without: tuple[str, ...]) -> None:
        super().__init__(case_sensitive=True)
        self._without = without

    async def get_suggestion(self, value: str) -> str | None:
        return whole if (whole := complete_last_word(value, self._without)).startswith(value) else None


class CallInputBar(Input):
    """The input line where the player types bets and answers. It has completion and a history."""

    def __init__(self) -> None:
        super().__init__(compact=True, select_on_focus=False)
        self.cursor_blink = False
        self._history: list[str] = []
        self._recalled = 0
        self._without: tuple[str, ...] = ()

    def start_new_entry(self, placeholder: str, without: tuple[str, ...]) -> None:
        """Clear the bar for a new entry. `without` lists the bets that this table lacks, which are never suggested."""
        self._without, self.suggester = without, WordSuggester(without)
        self.placeholder, self.value, self._recalled = placeholder, "", len(self._history)

    def replace_all(self, text: str) -> None:
        """Replace the bar's text, and put the cursor at the end."""
        self.value = text
        self.cursor_position = len(text)

    def add_to_history(self) -> None:
        """Add the bar's text to the history that the up and down arrows recall."""
        if self.value and self._history[-1:] != [self.value]:
            self._history.append(self.value)

    def action_complete(self) -> None:
        self.replace_all(complete_last_word(self.value, self._without))

    def action_recall(self, step: int) -> None:
        self._recalled = max(0, min(self._recalled + step, len(self._history)))
        self.replace_all([*self._history, ""][self._recalled])


class ChipPicker(CanvasWidget):
    """The row of chip values that the player can choose from."""

    @dataclass
    class ChipChosen(Message):
        """Posted when the player clicks a chip."""

        chip: Cents
        is_right_button: bool

    chosen = var[Cents | None](CHIPS[1], init=False)
    """The chip that a betting key adds. It is None when betting by hand, where each chip shows its own key."""

    def watch_chosen(self) -> None:
        self.repaint()

    def _chips(self) -> Iterator[tuple[Cents, int, int, Sprite]]:
        """Yield each chip's value, column, row and sprite."""
        width, height = self.outer_size
        if self.chosen is None:
            for y, row in enumerate((CHIPS[:3], CHIPS[3:]), min(max(height - 2, 0), 1)):
                for at, chip in enumerate(row):
                    yield chip, at * _KEYED_CHIP_WIDTH, y, _chip_with_key(chip)
            return
        spare = width - sum(round_chip(chip).width for chip in CHIPS)
        is_round = height > 3 and spare >= len(CHIPS)
        x, gap = (1, spare // len(CHIPS)) if is_round else (0, 0)
        for chip in CHIPS:
            sprite = round_chip(chip) if is_round else small_chip(chip)
            yield chip, x, max(height - 1 - sprite.height, 0), sprite
            x += sprite.width + gap

    def draw(self, size: Size) -> Iterator[TextRun]:
        if self.chosen is None and size.height > 2:
            yield TextRun(1, 0, "Press a chip's key:", "number")
        for chip, x, y, sprite in self._chips():
            yield from sprite.at(x, y)
            if chip == self.chosen:
                inset = 1 if sprite.height == 1 else 0
                yield TextRun(x + inset, y + sprite.height, "▔" * (sprite.width - 2 * inset), "number")

    def on_mouse_down(self, event: events.MouseDown) -> None:
        for chip, x, y, sprite in self._chips():
            if x <= event.x < x + sprite.width and (self.chosen is not None or event.y == y):
                self.post_message(self.ChipChosen(chip, event.button == RIGHT_BUTTON))


_KEYED_CHIP_WIDTH = 8


def _chip_with_key(chip: Cents) -> Sprite:
    return rounded_label(f"{COLORS[chip][0]} {dollars(chip):>4}", chip_style(chip))


class ShortcutFooter(Widget):
    """The bottom line, which lists the keys that work now. Each can be clicked.

    It replaces Textual's Footer, which takes 66 ms to update when the bindings change.
    """

    shortcuts: reactive[list[Shortcut]] = reactive(list)

    def __init__(self, shortcuts: Iterable[object] = ()) -> None:
        super().__init__()
        self.set_reactive(ShortcutFooter.shortcuts, [each for each in shortcuts if isinstance(each, Shortcut)])

    def render(self) -> Content:
        shown = unique_by_key(each for each in self.shortcuts if each.label)
        while (
            len(shown) > 1 and sum(len(each.display_text) + len(each.label) + 3 for each in shown) - 2 > self.size.width
        ):
            shown.remove(max(reversed(shown), key=lambda each: each.rank))
        return Content("  ").join(map(_entry, shown))

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("key"):
            self.app.simulate_key(key)


def _entry(shortcut: Shortcut) -> Content:
    """Return one key's label. A range of digits is not clickable, since a click would not say which digit."""
    entry = Content.assemble((shortcut.display_text, "bold $accent"), f" {shortcut.label}")
    return entry if shortcut.first_key.isdigit() else entry.stylize(Style.from_meta({"key": shortcut.first_key}))
