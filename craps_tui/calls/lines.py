"""Splitting a line of input into separate requests to the dealer (calls), and the limits on their size."""

import re
from collections.abc import Iterable

SCRIPT_HEADER = re.compile(r"(table(?=.*=|\s*\S*$)|bankroll)\b(.*)", re.IGNORECASE)  # "table minimum on 6" is a bet
QUIT = re.compile(r"(quit|exit|q)[.!]?", re.IGNORECASE)
CHAT_COMMAND = re.compile(r"(say|free(?!\W+odds\b))\b[\s:]*(.*)", re.IGNORECASE | re.DOTALL)
"""Matches a line that is meant for the friends at a shared table, and not for the dealer."""
LEAVE_TABLE = re.compile(r"leave\s+(the\s+|this\s+)?table[.!]?", re.IGNORECASE)
REMATCH = re.compile(r"rematch[.!]?", re.IGNORECASE)
LONGEST_CALL = 1000
MAX_CHANGES = LONGEST_CALL // len("yo $1 + ")
"""The most bet changes that one request can make, so that its saved text stays within LONGEST_CALL."""
MAX_CALL_WORDS = 60
"""The most words that one request can have. Bets given by id, such as `place-6 $12`, are not counted."""
TOO_MANY_BETS = "That's too many bets at once. Give me a few at a time."


def split_calls(line: str, names: Iterable[str] = ()) -> list[str]:
    """Split a line at its semicolons and drop any `#` comment: "pass 5; roll" gives ["pass 5", "roll"].

    Chat after "say" is never split, and neither is one of the friends' `names` in the command "free NAME".
    """
    to_free = (rf"free[\s:]+{re.escape(name)}\s*(?=[;#]|$)" for name in sorted(names, key=len, reverse=True))
    call = "|".join([r"say\b.*", *to_free, "[^;#]+"])
    found = re.findall(rf"\s*(?:#.*|({call}))", line, re.IGNORECASE | re.DOTALL)
    return [each.strip() for each in found if each.strip()]
