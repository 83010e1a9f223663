"""Money as chips."""

from collections import Counter

from craps_tui.rules.money import CHIPS, Cents, dollars
from craps_tui.rules.prose import listed

Chips = tuple[Cents, ...]
"""A stack, as each chip's value, the largest first."""
COLORS = dict(zip(CHIPS, ("white", "red", "green", "black", "purple"), strict=True))


def fewest_chips(amount: Cents) -> dict[Cents, int]:
    """How many of each chip make the amount, the largest first. There are no chips for cents."""
    counts = {}
    for chip in reversed(CHIPS):
        counts[chip], amount = divmod(amount, chip)
    return {chip: count for chip, count in counts.items() if count}


def cut_out(amount: Cents) -> Chips:
    """The chips that a dealer would pay this amount in."""
    return tuple(Counter(fewest_chips(amount)).elements())


def stacked_up(*stacks: Chips) -> Chips:
    return tuple(sorted((chip for stack in stacks for chip in stack), reverse=True))


def color_up_reply(rack: Cents) -> str:
    chips = [f"{count:,} {COLORS[chip]}" for chip, count in fewest_chips(rack).items()]
    return f"Color coming in: {dollars(rack)} is {listed(chips)}." if chips else "You have no chips to color up."
