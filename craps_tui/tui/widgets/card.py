"""The card beside the dice that has a lesson's step or a drill's question."""

from rich.text import Text
from textual.widgets import Static


class Card(Static):
    """It grows upward over the felt if an explanation needs the room."""

    def __init__(self) -> None:
        super().__init__()
        self._lines: tuple[str, ...] = ()

    def show(self, *lines: str) -> None:
        if lines != self._lines:
            self._lines = lines
            self.update(Text("\n".join(lines)))
