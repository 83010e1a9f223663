"""The two halves of the lab's screen: the strategy editor and the results."""

from subprocess import Popen

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import TextArea

from craps_tui.rules.refusal import NotAllowed
from craps_tui.tui.lab_process import LabProcess, LabUpdate, start_lab_worker, stop_lab_worker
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


class LabResults(VerticalScroll, can_focus=False):
    """The panel that shows a test's main figures, or its details."""

    def __init__(self, welcome: str) -> None:
        super().__init__()
        self._text = TextBlock(Content(welcome))
        self._lab: LabProcess | None = None
        self._idle_worker: Popen[bytes] | None = None
        """A subprocess that was started early, so that the next test does not wait for NumPy to load."""
        self._update = LabUpdate()
        self._shows_details = self.is_working = False

    def compose(self) -> ComposeResult:
        yield self._text

    def on_mount(self) -> None:
        self._start_idle_worker()

    def _start_idle_worker(self) -> None:
        if not (self._idle_worker or self.app.is_headless):
            self._idle_worker = start_lab_worker()

    def on_unmount(self) -> None:
        if self._idle_worker:
            stop_lab_worker(self._idle_worker)

    def start_analysis(self, lab: LabProcess) -> None:
        """Start a test. Rough figures and the progress are shown until the report is ready."""
        self._lab = lab
        self._show(LabUpdate())
        self._listen(lab)

    def cancel(self) -> None:
        """Stop the test."""
        self.workers.cancel_node(self)
        self._end("Test canceled.")

    def toggle_details(self) -> None:
        """Switch between the main figures and the details. Raise NotAllowed if no test has finished."""
        if not self._update.details:
            raise NotAllowed("There are no details yet. Press Enter to test this strategy.")
        self._shows_details = not self._shows_details
        self._show(self._update)
        self.scroll_home(animate=False)

    def on_resize(self) -> None:
        if self._lab:
            self._lab.resize(self._width)

    @property
    def _width(self) -> int:
        return max(self.outer_size.width - 2, 40)

    def _show(self, update: LabUpdate) -> None:
        self._update, self.is_working = update, not update.details
        if self.is_working:
            status = (
                f"Rough figures so far{update.progress and f' ({update.progress})'}" if update.report else "Testing…"
            )
            self._text.update(Text.assemble((f"{status}\n", "bold"), Text.from_ansi(update.report)))
        else:
            self._start_idle_worker()
            self._text.update(Text.from_ansi(update.details if self._shows_details else update.report))

    def _end(self, message: str) -> None:
        self._update, self.is_working = LabUpdate(), False
        self._text.update(Content(message))

    @work(exclusive=True)
    async def _listen(self, lab: LabProcess) -> None:
        worker, self._idle_worker = self._idle_worker, None
        await lab.run(self._width, self._show, worker)
        if self.is_working:
            self._end('The test failed. To see why, save the strategy and run "craps lab" with its name.')
