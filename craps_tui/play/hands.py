"""A hand: one shooter's rolls, up to the seven-out."""

from collections.abc import MutableSequence
from typing import NamedTuple

from craps_tui.play.journal import Entry
from craps_tui.rules.events import net_of
from craps_tui.rules.money import Cents


class Hand(NamedTuple):
    shooter: int = 1
    rolls: int = 0
    points: int = 0
    """How many points the shooter made."""
    net: Cents = 0
    is_over: bool = False


def add_roll(hands: MutableSequence[Hand], roll: Entry) -> None:
    """Count a roll in the latest hand, or begin the next with it."""
    hand = hands.pop() if hands and hands[-1].shooter == roll.counts.shooter else Hand(roll.counts.shooter)
    kinds = [event.kind for event in roll.events]
    points, net = hand.points + kinds.count("point-made"), hand.net + net_of(roll.events)
    hands.append(Hand(hand.shooter, hand.rolls + 1, points, net, "seven-out" in kinds))
