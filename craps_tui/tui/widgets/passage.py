"""Text that is as tall as it needs to be."""

from textual.visual import VisualType
from textual.widgets import Static


class Passage(Static):
    def update(self, content: VisualType = "", *, layout: bool = True) -> None:
        super().update(content, layout=layout)
        # Just after a screen opens, Textual can keep the height that it measured for the text before.
        self.call_after_refresh(self.refresh, layout=layout)
