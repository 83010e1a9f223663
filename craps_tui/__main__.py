"""The program's entry point. It sets up Ctrl+C before importing anything slow."""

import os
import sys

_INTERRUPTED = 130


def main() -> int:
    try:
        import signal

        if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:  # as it is for a script's background job
            signal.signal(signal.SIGINT, _interrupt)
        from craps_tui.cli.main import main as run_command

        return run_command()
    except KeyboardInterrupt:
        if sys.stderr:
            print(file=sys.stderr)
        return _INTERRUPTED


def _interrupt(*_: object) -> None:
    """Handle Ctrl+C by raising KeyboardInterrupt, and install hooks that make the program exit without a traceback."""
    sys.excepthook = sys.unraisablehook = _leave
    raise KeyboardInterrupt


def _leave(*_: object) -> None:
    os._exit(_INTERRUPTED)


if __name__ == "__main__":
    sys.exit(main())
