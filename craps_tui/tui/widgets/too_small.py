"""What a terminal too small for the table shows."""

from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

NEEDED = Size(80, 23)  # tmux takes a row of an 80×24 window


class TooSmall(Widget):
    def render(self) -> Content:
        width, height = self.screen.size
        need = f"The table needs {NEEDED.width}×{NEEDED.height}; this is {width}×{height}."
        return Content(f'{need} Enlarge it, or press q and play with "craps run".')
