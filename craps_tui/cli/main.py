"""`craps`: run the command that was asked for, and turn each failure into a message and an exit code."""

import contextlib
import errno
import importlib
import io
import os
import sys
from collections.abc import Sequence

from craps_tui.cli.arguments import UsageError, parse_arguments
from craps_tui.store.text_files import UnusableFile

INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()  # either may be closed
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # an ASCII terminal still gets every message
    try:
        args = parse_arguments(argv)
        status: int = importlib.import_module(f"craps_tui.cli.{args.command or 'table'}").main(args)
        sys.stdout.flush()
    except (UsageError, UnusableFile) as error:
        print(f"craps: {error}", file=sys.stderr)
        return 2 if isinstance(error, UsageError) else 1
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return INTERRUPTED
    except OSError as error:
        # Python flushes standard output once more as it exits, and would complain again.
        with contextlib.suppress(OSError, ValueError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError) or (sys.platform == "win32" and error.errno == errno.EINVAL):
            return 0
        print(f"craps: {error.strerror or error}.", file=sys.stderr)
        return 1
    return status
