"""The line where calls and answers are typed."""

from textual.suggester import Suggester
from textual.widgets import Input

from craps_tui.tui.call_entry import completed


class WordSuggester(Suggester):
    def __init__(self, without: tuple[str, ...]) -> None:
        super().__init__(case_sensitive=True)
        self._without = without

    async def get_suggestion(self, value: str) -> str | None:
        return whole if (whole := completed(value, self._without)).startswith(value) else None


class CallBar(Input):
    def __init__(self) -> None:
        super().__init__(compact=True, select_on_focus=False)
        self.cursor_blink = False
        self._history: list[str] = []
        self._recalled = 0
        self._without: tuple[str, ...] = ()

    def begin(self, placeholder: str, without: tuple[str, ...]) -> None:
        self._without, self.suggester = without, WordSuggester(without)
        self.placeholder, self.value, self._recalled = placeholder, "", len(self._history)

    def replace_all(self, text: str) -> None:
        self.value = text
        self.cursor_position = len(text)

    def remember(self) -> None:
        if self.value and self._history[-1:] != [self.value]:
            self._history.append(self.value)

    def action_complete(self) -> None:
        self.replace_all(completed(self.value, self._without))

    def action_recall(self, step: int) -> None:
        self._recalled = max(0, min(self._recalled + step, len(self._history)))
        self.replace_all([*self._history, ""][self._recalled])
