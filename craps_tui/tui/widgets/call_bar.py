"""The line where calls and answers are typed."""

from textual.widgets import Input

from craps_tui.calls.completion import completed


class CallBar(Input, can_focus=False):
    """An Input that is handed each key in turn, so that none can overtake another or run as a command."""

    def __init__(self) -> None:
        super().__init__(compact=True, select_on_focus=False)
        self.cursor_blink = False
        self._history: list[str] = []
        self._recalled = 0

    def begin(self, placeholder: str) -> None:
        self.placeholder, self.value, self._recalled = placeholder, "", len(self._history)
        self.has_focus = True  # for the cursor

    def replace_with(self, text: str) -> None:
        self.value = text
        self.cursor_position = len(text)

    def remember(self, text: str) -> None:
        if text and self._history[-1:] != [text]:
            self._history.append(text)

    async def type_key(self, key: str, character: str | None) -> None:
        if character and character.isprintable():
            self.insert_text_at_cursor(character)
        elif key == "tab":
            self.replace_with(completed(self.value))
        elif key in ("up", "down"):
            self._recalled = max(0, min(self._recalled + (1 if key == "down" else -1), len(self._history)))
            self.replace_with([*self._history, ""][self._recalled])
        else:
            for binding in self._bindings.key_to_bindings.get(key, ()):
                await self.run_action(binding.action)
