"""The text of a strategy, with the line that has a mistake marked."""

from rich.text import Text
from textual.widgets import TextArea


class StrategyEditor(TextArea):
    def __init__(self, text: str) -> None:
        super().__init__(text, show_line_numbers=True, compact=True, highlight_cursor_line=False)
        self.cursor_blink = False
        self.mistake = 0
        """Its line, or 0."""

    def mark(self, line: int) -> None:
        if line != self.mistake:
            self.mistake = line
            self.notify_style_update()
            self.refresh()

    def get_line(self, line_index: int) -> Text:
        line = super().get_line(line_index)
        line.highlight_regex("#.*", "dim")
        if line_index + 1 == self.mistake:
            line.stylize("underline red")
        return line
