"""Where throws come from: the system's randomness, a seed, or a recording."""

import os
from typing import NamedTuple

from craps_tui.rules.dice import THROWS, Throw
from craps_tui.rules.prose import counted
from craps_tui.rules.refusal import NotAllowed


class OutOfDice(NotAllowed):
    """The recorded throws have all been played."""


class DiceSource(NamedTuple):
    """The dice of a game, and how many throws they have made."""

    seed: int | None = None
    recorded: bytes | None = None
    """The recorded throws, each a place in THROWS."""
    thrown: int = 0
    go_on: bool = False
    """Whether other dice take over when the recording ends."""

    def throw(self) -> tuple[Throw, "DiceSource"]:
        """The next throw, and the source that has the rest."""
        if self.recorded is not None and self.thrown < len(self.recorded):
            place = self.recorded[self.thrown]
        elif self.recorded is None or self.go_on:
            place = self._draw()
        else:
            played = counted(len(self.recorded), "throw")
            raise OutOfDice(f'The recorded dice have run out after {played}. Enter a throw, as in "roll 3 4".')
        return THROWS[place], self._replace(thrown=self.thrown + 1)

    def _draw(self) -> int:
        # 128 bits leave a bias below 1 in 10^36. A seeded throw is a hash of its position, so that
        # a saved game resumes without replaying, and the same on every version of Python.
        if self.seed is None:
            return int.from_bytes(os.urandom(16)) % len(THROWS)
        from hashlib import blake2b  # which loads OpenSSL

        return int.from_bytes(blake2b(f"{self.seed}:{self.thrown}".encode(), digest_size=16).digest()) % len(THROWS)
