"""The card beside the dice that has a lesson's step or a drill's question."""

from rich.text import Text
from textual.app import ComposeResult
from textual.widget import Widget

from craps_tui.tui.widgets.passage import Passage


class Card(Widget):
    """An unseen frame over the tray, so that the text in it can grow upward when an explanation needs the room."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: tuple[str, ...] = ()
        self._text = Passage()

    def compose(self) -> ComposeResult:
        yield self._text

    def show(self, *lines: str) -> None:
        if lines != self.lines:
            self.lines = lines
            self._text.update(Text("\n".join(lines)))
