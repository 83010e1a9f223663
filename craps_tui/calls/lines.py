"""Calls as they come: several to a line, among comments."""

LONGEST_CALL = 1000


def split_calls(line: str) -> list[str]:
    """The calls on one line, without its comment."""
    return [call.strip() for call in line.partition("#")[0].split(";") if call.strip()]
