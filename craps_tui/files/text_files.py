"""Reading a player's files and standard input as text."""

import io
import os
import re
import stat
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import cast

from craps_tui.rules.prose import did_you_mean, printable, quoted

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")


class UnusableFile(Exception):
    """A file cannot be used. The message names it and says why."""


def open_binary(path: str) -> io.BufferedReader:
    """Open a file for reading bytes. Raise UnusableFile if it cannot be opened."""
    try:
        return Path(path).open("rb")
    except (OSError, ValueError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise UnusableFile(f"Can't read {printable(path)}: {reason}. Check the file name.") from None


def standard_input() -> io.BufferedReader:
    """Return standard input as bytes. It is empty if standard input is closed."""
    return cast(io.BufferedReader, sys.stdin.buffer) if sys.stdin else open_binary(os.devnull)


def read_text(path: str, limit: int = 2**20) -> str:
    """Return the text of a player's file. Raise UnusableFile if it is not text, or is over `limit` bytes."""
    with open_binary(path) as file:
        return read_all(file, printable(path), limit)


def read_all(file: io.BufferedReader, name: str, limit: int) -> str:
    """Return the text of an open file, like `read_text`. `name` is for the error messages."""
    if os.fstat(file.fileno()).st_size > limit or len(data := file.read(limit + 1)) > limit:
        raise UnusableFile(f"{name} is over the limit of {limit // 2**20} MB. Use a smaller file.")
    return _decode(data, name).read().replace("\ufeff", "")


def read_lines(stream: io.BufferedReader, longest: int = -1) -> Iterator[str]:
    """Yield a stream's lines, in pieces of up to `longest` characters. Raise UnusableFile if it is not text.

    A file is read whole, to find its encoding. A pipe or a terminal must be UTF-8, so that each line can be yielded
    as soon as it arrives.
    """
    is_a_file = stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
    with (
        _decode(stream.read(), "The input") if is_a_file else open(stream.fileno(), encoding="utf-8", closefd=False)
    ) as text:
        try:
            while line := text.readline(longest):
                yield line.lstrip("\ufeff")
        except UnicodeDecodeError:
            raise UnusableFile(
                'The input is not UTF-8. Name the file instead of piping it in, as in "craps run FILE" or "< FILE".'
            ) from None


def _decode(data: bytes, name: str) -> io.TextIOWrapper:
    """Return a file's bytes as a text stream whose lines all end in a newline. `name` is for the error messages."""
    import chardet  # slow to load, and most launches read no file of the player's

    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")):
        raise UnusableFile(f"{name} is a spreadsheet or a document, not plain text. Save it as CSV or plain text.")
    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1, compat_names=False)
    if not found["encoding"]:
        raise UnusableFile(f"{name} is not text, or uses an unsupported encoding. Save it as UTF-8 text.")
    return io.TextIOWrapper(io.BytesIO(data), found["encoding"], "replace")


def raise_if_unknown_name(name: str, what: str, built_in: Iterable[str], lister: str) -> None:
    """Raise UnusableFile, with a "Did you mean" hint, if `name` is a plain word and no file has that name.

    `lister` is the command that lists the valid names, which the message may suggest.
    """
    if re.fullmatch(r"[\w -]{1,100}", name) and not os.access(name, os.F_OK):
        hint = did_you_mean(name, built_in, f'Run "{lister}" to see the choices.')
        raise UnusableFile(f"There is no {what} or file named {quoted(name)}. {hint}")
