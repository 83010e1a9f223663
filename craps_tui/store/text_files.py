"""Reading text as people really save it."""

import codecs
import io
import os
import re
import sys
from collections.abc import Iterable, Iterator
from typing import cast

from craps_tui.rules.prose import did_you_mean, printable, quoted


class UnusableFile(Exception):
    """A file cannot be used. The message names it and says why."""


def open_binary(path: str) -> io.BufferedReader:
    try:
        return open(path, "rb")  # noqa: PTH123 - pathlib is slow to import, and scripts start with this
    except (OSError, ValueError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise UnusableFile(f"Cannot read {printable(path)}: {reason}. Check the name.") from None


def standard_input() -> io.BufferedReader:
    """It reads as empty if it is closed."""
    return cast(io.BufferedReader, sys.stdin.buffer) if sys.stdin else io.BufferedReader(io.BytesIO())


def read_bytes(path: str, limit: int) -> bytes:
    """A whole file. One over `limit` bytes is refused."""
    with open_binary(path) as file:
        size = file.seek(0, io.SEEK_END) if file.seekable() else 0
        if size:
            file.seek(0)
        if size > limit or len(data := file.read(limit + 1)) > limit:
            raise UnusableFile(f"{printable(path)} is over the limit of {limit // 2**20} MB. Use a smaller file.")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")):
        raise UnusableFile(f"{printable(path)} is a workbook or a document. Save it as CSV or plain text.")
    return data


def read_text(path: str, limit: int = 2**20) -> str:
    return "".join(lines_in(read_bytes(path, limit)))


def check_is_a_file(name: str, what: str, built_in: Iterable[str], lister: str) -> None:
    """A plain word that is no file is probably a built-in name, misspelt."""
    if re.fullmatch(r"[\w -]{1,100}", name) and not os.access(name, os.F_OK):
        hint = did_you_mean(name, built_in, f'"{lister}" lists the built-in ones.')
        raise UnusableFile(f"There is no {what} or file named {quoted(name)}. {hint}")


def lines_in(data: bytes) -> Iterator[str]:
    return read_lines(io.BufferedReader(io.BytesIO(data)))


def read_lines(stream: io.BufferedReader, longest: int = -1) -> Iterator[str]:
    """Lines of UTF-8, UTF-16 or Windows-1252, each as soon as it arrives. A line over `longest` comes in pieces."""
    wide = _utf_16(stream.peek(2)[:2])
    # Latin-1 passes bytes through unchanged, so each line can be decoded on its own.
    text = _Borrowed(stream, wide or "latin-1", "replace")
    while line := text.readline(longest):
        yield line if line.isascii() else (line if wide else _decode(line.encode("latin-1"))).lstrip("\ufeff")


class _Borrowed(io.TextIOWrapper):
    """A text view that leaves its stream open."""

    def close(self) -> None:
        pass


def _utf_16(start: bytes) -> str | None:
    if start in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        return "utf-16"
    if len(start) == 2 and start.count(0) == 1:
        return "utf-16-le" if start[0] else "utf-16-be"
    return None


def _decode(line: bytes) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")
