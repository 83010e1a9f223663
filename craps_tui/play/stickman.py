"""The stickman's call of a roll."""

from craps_tui.play.journal import Entry
from craps_tui.rules.dice import HARD_NUMBERS

_NAMES = dict(enumerate("two three four five six seven eight nine ten eleven twelve".split(), 2))  # noqa: SIM905
_PATTER = {
    2: "Two craps, aces.",
    3: "Three craps, ace-deuce.",
    5: "Five, no field five.",
    7: "Seven, a winner!",
    9: "Nine, center field.",
    11: "Yo eleven!",
    12: "Twelve craps, midnight.",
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
    patter = _PATTER.get(total) or f"{name.capitalize()}, {way}."
    is_a_box_number = any(event.number == total and event.kind != "marked" for event in roll.events)
    return patter.replace(" craps", "") if is_a_box_number else patter  # as it can be at a crapless table
