"""Calls as they come: several to a line, among comments."""

import re

SCRIPT_HEADER = re.compile(r"(table(?=.*=|\s*\S*$)|bankroll)\b(.*)", re.IGNORECASE)  # "table minimum on 6" is a bet
QUIT = re.compile(r"(quit|exit|q)[.!]?", re.IGNORECASE)
TO_FRIENDS = re.compile(r"(say|free(?!\W+odds\b))\b[\s:]*(.*)", re.IGNORECASE | re.DOTALL)
"""What is said at a shared table, and not to the dealer."""
LONGEST_CALL = 1000
MOST_CHANGES = LONGEST_CALL // len("yo $1 + ")
"""The most that a canonical call has room for."""
MOST_WORDS = 60
"""The most table talk in a call. Canonical calls do not count."""
TOO_MANY_BETS = "That is too many bets for one call. Change them a group at a time."


def split_calls(line: str) -> list[str]:
    """The calls on one line, without its comment."""
    return [call.strip() for call in line.partition("#")[0].split(";") if call.strip()]
