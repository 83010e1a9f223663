"""Counting money out in chips."""

from collections import Counter

from craps_tui.rules.money import CHIPS, Cents, dollars
from craps_tui.rules.prose import join_words

Chips = tuple[Cents, ...]
"""A stack of chips, as the value of each chip, largest first."""
COLORS = dict(zip(CHIPS, ("white", "red", "green", "black", "purple"), strict=True))


def fewest_chips(amount: Cents) -> dict[Cents, int]:
    """Return how many of each chip make up the amount, largest first. Cents are left out."""
    counts = {}
    for chip in reversed(CHIPS):
        counts[chip], amount = divmod(amount, chip)
    return {chip: count for chip, count in counts.items() if count}


def chips_for(amount: Cents) -> Chips:
    """Return the chips that a dealer would use to pay this amount."""
    return tuple(Counter(fewest_chips(amount)).elements())


def combine_stacks(*stacks: Chips) -> Chips:
    """Return several stacks combined into one, largest chips first."""
    return tuple(sorted((chip for stack in stacks for chip in stack), reverse=True))


def color_up_reply(rack: Cents) -> str:
    """Return what the dealer says when the player colors up, which is trading their chips for larger ones."""
    chips = [f"{count:,} {COLORS[chip]}" for chip, count in fewest_chips(rack).items()]
    return (
        f"Color coming in! Your {dollars(rack)} in chips is {join_words(chips)}."
        if chips
        else "You have no chips to color up."
    )
