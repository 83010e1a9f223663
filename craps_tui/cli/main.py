"""Running the requested command, and turning each failure into a message and an exit code."""

import contextlib
import errno
import io
import os
import sys
from collections.abc import Sequence

import click

from craps_tui.cli.flags import UsageError
from craps_tui.cli.table import craps
from craps_tui.files.text_files import UnusableFile
from craps_tui.rules.prose import did_you_mean, printable, quoted

_COMPLETION = "_CRAPS_COMPLETE"


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line, and return the exit code."""
    if os.environ.get("NO_COLOR") == "":
        del os.environ["NO_COLOR"]  # empty means unset, but not to Textual
    sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()  # either may be closed
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # an ASCII terminal still gets every message
    try:
        status = _run(sys.argv[1:] if argv is None else list(argv))
        sys.stdout.flush()
    except click.UsageError as error:
        print(f"craps: {_what_is_wrong(error)}", file=sys.stderr)
        return error.exit_code
    except UnusableFile as error:
        print(f"craps: {error}", file=sys.stderr)
        return 1
    except OSError as error:
        # Python flushes standard output once more as it exits, and would complain again.
        with contextlib.suppress(OSError, ValueError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError) or (sys.platform == "win32" and error.errno == errno.EINVAL):
            return 0
        print(f"craps: {error.strerror or error}.", file=sys.stderr)
        return 1
    return status


def _run(args: list[str]) -> int:
    """Run the command without Click's own `main`, which uses different exit codes for a closed pipe and Ctrl+C."""
    if instruction := os.environ.get(_COMPLETION):
        from craps_tui.cli.shells import run_shell_completion

        return run_shell_completion(craps, _COMPLETION, instruction)
    try:
        with craps.make_context("craps", args) as context:
            return int(craps.invoke(context))
    except click.exceptions.Exit as done:
        return done.exit_code


def _what_is_wrong(error: click.UsageError) -> str:
    program = error.ctx.command_path if error.ctx else "craps"
    otherwise = f'See "{program} --help".'
    if isinstance(error, click.NoSuchOption):
        hint = did_you_mean(error.option_name, error.possibilities or (), otherwise)
        return f"{quoted(error.option_name)} is not an option for {quoted(program)}. {hint}"
    return printable(error.format_message()) + ("" if isinstance(error, UsageError) else f" {otherwise}")
