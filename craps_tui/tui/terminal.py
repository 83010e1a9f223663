"""A Textual terminal driver that can always quit, and always restores the terminal."""

import os
import signal
import sys
from types import FrameType

from textual import events
from textual.message import Message

__all__ = ["TerminalDriver"]

_GRACE_SECONDS = 1.5
_FROZEN_EXIT_CODE = 1

if sys.platform == "win32":
    from textual.drivers.windows_driver import WindowsDriver as TerminalDriver
else:
    from textual.drivers.linux_driver import LinuxDriver

    class TerminalDriver(LinuxDriver):
        """A driver that asks the app to quit on a signal or Ctrl+C, and forces it to if the app is stuck."""

        _was_interrupted = False

        def start_application_mode(self) -> None:
            for number in (signal.SIGHUP, signal.SIGTERM, signal.SIGINT):  # which would skip Textual's clean-up
                signal.signal(number, self._ask_to_quit)
            signal.signal(signal.SIGALRM, self._give_up)
            super().start_application_mode()  # type: ignore[no-untyped-call]

        def process_message(self, message: Message) -> None:
            """Forward input to the app. This runs in its own thread, so it works even when the app is stuck."""
            if isinstance(message, events.Key) and message.key == "ctrl+c":
                if self._was_interrupted:
                    self._count_down()
                self._was_interrupted = True
            super().process_message(message)

        def _ask_to_quit(self, number: int, frame: FrameType | None) -> None:
            self._count_down()
            self.send_message(events.Key("ctrl+c", None))

        def _count_down(self) -> None:
            if not signal.getitimer(signal.ITIMER_REAL)[0]:
                signal.setitimer(signal.ITIMER_REAL, _GRACE_SECONDS)

        def _give_up(self, number: int, frame: FrameType | None) -> None:
            """Exit immediately. Every call has already been saved."""
            # Restoring a terminal that has closed can block forever, so the next alarm kills the process.
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
            signal.setitimer(signal.ITIMER_REAL, _GRACE_SECONDS)
            try:
                self.stop_application_mode()
                self.close()
            finally:
                os._exit(_FROZEN_EXIT_CODE)

        def close(self) -> None:
            super().close()
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGINT, signal.default_int_handler)
            for number in (signal.SIGHUP, signal.SIGTERM, signal.SIGALRM):
                signal.signal(number, signal.SIG_DFL)
