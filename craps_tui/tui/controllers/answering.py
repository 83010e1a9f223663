"""The controller for a question whose answer is typed."""

from collections.abc import Callable

from craps_tui.tui.controllers.controller import Controller


class Answering(Controller):
    asks = True
    invitation = "Your answer"

    def __init__(self, answer: Callable[[str], None]) -> None:
        super().__init__()
        self._answer = answer

    def calls_in(self, text: str) -> list[str]:
        return [text.strip("; ")]

    def say(self, call: str) -> None:
        self._answer(call)
