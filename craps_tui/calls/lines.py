"""Splitting lines of input into calls, and the limits on a call's size."""

import re
from collections.abc import Iterable

SCRIPT_HEADER = re.compile(r"(table(?=.*=|\s*\S*$)|bankroll)\b(.*)", re.IGNORECASE)  # "table minimum on 6" is a bet
QUIT = re.compile(r"(quit|exit|q)[.!]?", re.IGNORECASE)
CHAT_COMMAND = re.compile(r"(say|free(?!\W+odds\b))\b[\s:]*(.*)", re.IGNORECASE | re.DOTALL)
"""Matches a line that is meant for the friends at a shared table, and not for the dealer."""
LEAVE_TABLE = re.compile(r"leave\s+(the\s+|this\s+)?table[.!]?", re.IGNORECASE)
LONGEST_CALL = 1000
MAX_CHANGES = LONGEST_CALL // len("yo $1 + ")
"""The largest number of bet changes that fit in one canonical call."""
MAX_CALL_WORDS = 60
"""The largest number of words in a call. Canonical calls do not count toward it."""
TOO_MANY_BETS = "That is too many bets for one call. Change them a group at a time."


def split_calls(line: str, names: Iterable[str] = ()) -> list[str]:
    """Return the calls on one line, without its comment.

    Everything after "say" is chat, and "free" keeps any of the friends' `names` whole, even with a `;` or `#` in it.
    """
    to_free = (rf"free[\s:]+{re.escape(name)}\s*(?=[;#]|$)" for name in sorted(names, key=len, reverse=True))
    call = "|".join([r"say\b.*", *to_free, "[^;#]+"])
    found = re.findall(rf"\s*(?:#.*|({call}))", line, re.IGNORECASE | re.DOTALL)
    return [each.strip() for each in found if each.strip()]
