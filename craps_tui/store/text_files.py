"""Reading text as people really save it."""

import io
import os
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import cast

from craps_tui.rules.prose import did_you_mean, printable, quoted

_A_BLOCK = 4096


class UnusableFile(Exception):
    """A file cannot be used. The message names it and says why."""


def open_binary(path: str) -> io.BufferedReader:
    try:
        return Path(path).open("rb")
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
    """With every line end a newline, and no BOM."""
    data = read_bytes(path, limit)
    return io.TextIOWrapper(io.BytesIO(data), _encoding_of(data, printable(path))).read().replace("\ufeff", "")


def check_is_a_file(name: str, what: str, built_in: Iterable[str], lister: str) -> None:
    """A plain word that is no file is probably a built-in name, misspelt."""
    if re.fullmatch(r"[\w -]{1,100}", name) and not os.access(name, os.F_OK):
        hint = did_you_mean(name, built_in, f'"{lister}" lists the built-in ones.')
        raise UnusableFile(f"There is no {what} or file named {quoted(name)}. {hint}")


def read_lines(stream: io.BufferedReader, longest: int = -1) -> Iterator[str]:
    """Each line as soon as it arrives, in the encoding of the first bytes. One over `longest` comes in pieces."""
    first = stream.peek()
    # A full buffer may end in the middle of a character.
    encoding = _encoding_of(first.rstrip(bytes(range(128, 256))) if len(first) >= _A_BLOCK else first, "The input")
    text = _Borrowed(stream, encoding, "replace")
    while line := text.readline(longest):
        yield line.lstrip("\ufeff")


class _Borrowed(io.TextIOWrapper):
    """A text view that leaves its stream open."""

    def close(self) -> None:
        pass


def _encoding_of(data: bytes, name: str) -> str:
    from charset_normalizer import from_bytes  # slow to load

    # Offered UTF-16 for text with no zero byte, it takes a short line such as "$12 6" for Chinese.
    # At the default threshold it misreads 5–4 in Windows-1252, and at 0.4 pips in UTF-8.
    zero = data.find(0)
    offered = ["utf_16", *(["utf_8", "cp1252"] if zero < 0 else ["utf_16_le" if zero % 2 else "utf_16_be"])]
    best = from_bytes(data, cp_isolation=offered, threshold=0.35 if zero < 0 else 9).best()
    if not best:
        raise UnusableFile(f"{name} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return best.encoding
