"""The stickman's call of a roll."""

from craps_tui.play.journal import Entry
from craps_tui.rules.dice import HARD_NUMBERS

_NAMES = dict(enumerate("two three four five six seven eight nine ten eleven twelve".split(), 2))  # noqa: SIM905
_CRAPS = {2: "aces", 3: "ace-deuce", 12: "midnight"}
_PATTER = {
    5: "Five, no field five.",
    7: "Seven, a winner!",
    9: "Nine, center field.",
    11: "Yo eleven!",
}


def stickman_call(roll: Entry) -> str:
    if roll.throw is None:
        return ""
    total, name = roll.throw.total, _NAMES[roll.throw.total]
    way = f"{'hard' if roll.throw.is_hard else 'easy'} {name}" if total in HARD_NUMBERS else name
    match roll.events[-1].kind if roll.events else None:
        case "seven-out":
            return "Seven out, line away."
        case "point-made":
            return f"Winner, {way}!"
        case "point-set":
            return f"{way.capitalize()}, mark it."
    if total == 11 and roll.point is None:
        return "Yo eleven, a winner!"
    is_a_box_number = any(event.number == total and event.kind != "marked" for event in roll.events)
    if total in _CRAPS:
        craps = "" if is_a_box_number else " craps"  # it can be one at a crapless table
        return f"{name.capitalize()}{craps}, {_CRAPS[total]}."
    return _PATTER.get(total) or f"{name.capitalize()}, {way}."
