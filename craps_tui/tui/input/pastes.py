"""Pasted text, as it goes into the call bar."""

from craps_tui.calls.lines import SCRIPT_HEADER, split_calls
from craps_tui.rules.prose import printable
from craps_tui.rules.refusal import NotAllowed

LONGEST_PASTE = 20_000


def as_one_line(text: str) -> str:
    """Each line end becomes a `;`, the last too, so that the next paste is a call of its own."""
    text = text.removeprefix("\ufeff")
    if len(text) > LONGEST_PASTE:
        raise NotAllowed(f'A paste can be {LONGEST_PASTE:,} characters. Play a longer one with "craps run FILE".')
    refuse_a_script([call for line in text.splitlines() for call in split_calls(line)])
    *lines, rest = f"{text}.".splitlines()
    rest, comment, _ = rest[:-1].partition("#")
    whole = [call for line in (*lines, *([rest] if comment else [])) for call in split_calls(line)]
    return printable("".join(f"{call}; " for call in whole) + ("" if comment else rest))


def refuse_a_script(calls: list[str]) -> None:
    if any(SCRIPT_HEADER.fullmatch(call) for call in calls):
        raise NotAllowed('That script sets up a table of its own. Play it with "craps run FILE".')
