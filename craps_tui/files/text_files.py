"""Reading text as people really save it."""

import io
import os
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import cast

from craps_tui.rules.prose import did_you_mean, printable, quoted

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")


class UnusableFile(Exception):
    """A file cannot be used. The message names it and says why."""


def open_binary(path: str) -> io.BufferedReader:
    try:
        return Path(path).open("rb")
    except (OSError, ValueError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise UnusableFile(f"Cannot read {printable(path)}: {reason}. Check the name.") from None


def standard_input() -> io.BufferedReader:
    """Standard input as bytes, which is empty if it is closed."""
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
    """The text of a player's file, with every line end a newline, and no BOM."""
    data = read_bytes(path, limit)
    encoding = _encoding_of(data, printable(path))
    return io.TextIOWrapper(io.BytesIO(data), encoding, "replace").read().replace("\ufeff", "")


def check_is_a_file(name: str, what: str, built_in: Iterable[str], lister: str) -> None:
    """Refuse a plain word that names no file, since it is probably a built-in name, misspelled."""
    if re.fullmatch(r"[\w -]{1,100}", name) and not os.access(name, os.F_OK):
        hint = did_you_mean(name, built_in, f'"{lister}" lists the built-in ones.')
        raise UnusableFile(f"There is no {what} or file named {quoted(name)}. {hint}")


def read_lines(stream: io.BufferedReader, longest: int = -1) -> Iterator[str]:
    """Each line as soon as it arrives. One over `longest` comes in pieces."""
    encoding = _encoding_of(stream.peek(), "The input")
    # The first bytes show UTF-16, but only a later line may tell UTF-8 from Windows-1252. Latin-1 keeps its bytes.
    is_wide = encoding.startswith("utf-16")
    text = _Borrowed(stream, encoding if is_wide else "latin-1", "replace")
    while line := text.readline(longest):
        if not is_wide:
            data = line.encode("latin-1")
            line = data.decode(_encoding_of(data, "The input"), "replace")
        yield line.lstrip("\ufeff")


class _Borrowed(io.TextIOWrapper):
    """A text view that leaves its stream open."""

    def close(self) -> None:
        pass


def _encoding_of(data: bytes, name: str) -> str:
    if data.isascii() and b"\0" not in data:
        return "ascii"
    import chardet  # slower to load than most scripts are to play

    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1, compat_names=False)
    if not found["encoding"] and b"\0" in data:
        raise UnusableFile(f"{name} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return found["encoding"] or "utf-8"  # one control character is enough for it to give up on a short text
