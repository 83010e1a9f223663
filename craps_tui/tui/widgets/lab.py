"""The two halves of the lab's screen: the strategy editor and the results."""

import asyncio
import json
import sys
from contextlib import suppress

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import TextArea

from craps_tui.game.game import Setup
from craps_tui.store.codec import dump_setup
from craps_tui.tui.widgets.text import TextBlock


class StrategyEditor(TextArea):
    """A text editor for a strategy, which dims comments and underlines the line that has an error."""

    def __init__(self, text: str) -> None:
        super().__init__(text, show_line_numbers=True, compact=True, highlight_cursor_line=False)
        self.cursor_blink = False
        self.error_line = 0
        """The number of the line that has an error, or 0 if there is none."""

    def mark_error(self, line: int) -> None:
        """Underline a line as the error. Pass 0 to clear it."""
        if line != self.error_line:
            self.error_line = line
            self.notify_style_update()
            self.refresh()

    def get_line(self, line_index: int) -> Text:
        line = super().get_line(line_index)
        line.highlight_regex("#.*", "dim")
        if line_index + 1 == self.error_line:
            line.stylize("underline red")
        return line


_LONGEST_REPORT = 2**22


class LabResults(VerticalScroll, can_focus=False):
    """The panel that shows a strategy test's report.

    A subprocess runs the test, and redraws the report when the width changes.
    """

    def __init__(self, welcome: str) -> None:
        super().__init__()
        self._text = TextBlock(Content(welcome))
        self._lab: asyncio.subprocess.Process | None = None
        self.is_working = False

    def compose(self) -> ComposeResult:
        yield self._text

    def start_analysis(self, setup: Setup, strategies: dict[str, str]) -> None:
        """Start analyzing strategies, given as their text by name. Progress is shown until the report is ready."""
        self.is_working = True
        self._text.update(Content("Testing…"))
        self._listen({"setup": dump_setup(setup), "strategies": strategies})

    def cancel(self) -> None:
        """Stop the analysis."""
        self.is_working = False
        self.workers.cancel_node(self)
        self._text.update(Content("Test canceled."))

    def on_resize(self) -> None:
        self._ask_for_the_report()

    def _ask_for_the_report(self) -> None:
        if self._lab and self._lab.stdin and self._lab.returncode is None:
            self._lab.stdin.write(b"%d\n" % max(self.size.width - 3, 40))

    @work(exclusive=True)
    async def _listen(self, request: dict[str, object]) -> None:
        pipe, command = asyncio.subprocess.PIPE, (sys.executable, "-P", "-m", "craps_tui.reports.lab_worker")
        lab = await asyncio.create_subprocess_exec(
            *command, stdin=pipe, stdout=pipe, stderr=asyncio.subprocess.DEVNULL, limit=_LONGEST_REPORT
        )
        assert lab.stdin and lab.stdout
        try:
            lab.stdin.write(json.dumps(request).encode() + b"\n")
            self._lab = lab
            self._ask_for_the_report()
            async for line in lab.stdout:
                message = json.loads(line)
                self.is_working = "report" not in message
                self._text.update(
                    Content(message["progress"]) if self.is_working else Text.from_ansi(message["report"])
                )
            if self.is_working:
                self.is_working = False
                self._text.update(
                    Content('The test failed. To see why, save the strategy and run "craps lab" with its name.')
                )
        finally:
            with suppress(ProcessLookupError):
                lab.kill()
            await lab.wait()
