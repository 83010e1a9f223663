"""The program's way in. It loads nothing until Ctrl-C is sure to be quiet."""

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
    """Raise KeyboardInterrupt, and leave quietly if an import turns it into another error or a finalizer drops it."""
    sys.excepthook = sys.unraisablehook = _leave
    raise KeyboardInterrupt


def _leave(*_: object) -> None:
    os._exit(_INTERRUPTED)


if __name__ == "__main__":
    sys.exit(main())
