"""The base class of the side bets."""

from abc import ABC, abstractmethod

from craps_tui.rules.dice import Throw
from craps_tui.rules.house import HouseRules
from craps_tui.rules.kinds import Kind
from craps_tui.rules.states import GameState

Hits = frozenset[int]
"""A side bet's progress: those of its steps that are done. This is all of it that is saved."""


class SideBet(ABC):
    """A bet on a run of rolls. It is a contract once its window has shut, pays once, and comes home."""

    id: str
    name: str
    label: str
    """Its name on the felt, in five cells or fewer."""
    kind: Kind
    """Its window, and who handles it."""
    spoken: str
    """What players call it, with commas between the names. Where the id ends in a number, that follows these words."""
    steps: dict[int, str]
    """What it has to get through, and how each is printed."""
    reads_point = False
    """Whether `advance` looks at the game's state."""

    def is_offered(self, rules: HouseRules) -> bool:
        return True

    def progress(self, hits: Hits) -> str:
        return f"has {', '.join(self.steps[step] for step in sorted(hits))}"

    @abstractmethod
    def pays(self, rules: HouseRules) -> dict[int, int]:
        """For each count of steps that wins, the odds to 1. The least comes first."""

    @abstractmethod
    def advance(self, hits: Hits, throw: Throw, state: GameState) -> Hits | None:
        """Its progress after a throw, or None if that ends it where it stands."""

    @abstractmethod
    def wins_on(self, rules: HouseRules) -> str:
        """The words after "wins on"."""
