"""Where rolls come from: the system's randomness, a seed, or a dice file."""

import os
from hashlib import blake2b
from typing import NamedTuple

from craps_tui.rules.dice import THROWS, Throw
from craps_tui.rules.prose import pluralize
from craps_tui.rules.refusal import NotAllowed


class OutOfDice(NotAllowed):
    """Every roll in the dice file has been played."""


class DiceSource(NamedTuple):
    """A game's supply of rolls, and how many have been used."""

    seed: int | None = None
    recorded: bytes | None = None
    """The rolls from a dice file, each as an index into THROWS."""
    thrown: int = 0
    go_on: bool = False
    """Whether to continue with seeded or random dice when the file runs out."""

    @property
    def is_random(self) -> bool:
        """Whether the next throw will come from the system's randomness, so that nobody could know it."""
        return self.seed is None and self.thrown >= len(self.recorded or b"")

    def throw(self, suggests_typing: bool = True) -> tuple[Throw, "DiceSource"]:
        """Return the next roll and the source for the rolls after it. Raise OutOfDice if there is none."""
        if self.recorded is not None and self.thrown < len(self.recorded):
            place = self.recorded[self.thrown]
        elif self.recorded is None or self.go_on:
            place = self._draw()
        else:
            played = pluralize(len(self.recorded), "roll")
            advice = 'To keep going, type a roll, as in "roll 3 4".' if suggests_typing else "Use a longer file."
            raise OutOfDice(f"The dice file ran out after {played}. {advice}")
        return THROWS[place], self._replace(thrown=self.thrown + 1)

    def _draw(self) -> int:
        # 128 bits leave a bias below 1 in 10^36. A seeded throw is a hash of its position, so that
        # a saved game resumes without replaying, and the same on every version of Python.
        if self.seed is None:
            return int.from_bytes(os.urandom(16)) % len(THROWS)
        return int.from_bytes(blake2b(f"{self.seed}:{self.thrown}".encode(), digest_size=16).digest()) % len(THROWS)
