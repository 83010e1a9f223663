"""The side bets. Each is one class, and its rules, edge, calls and place on the felt all come from that class."""

from abc import ABC, abstractmethod

from craps_tui.rules.dice import BOX_NUMBERS, TOTALS, Throw, ways
from craps_tui.rules.house import HouseRules
from craps_tui.rules.kinds import Kind
from craps_tui.rules.prose import listed
from craps_tui.rules.states import GameState, Window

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


class Fire(SideBet):
    id = spoken = "fire"
    name, label = "Fire", "FIRE"
    kind = Kind("Fire", "side", "dealer", Window.NEW_SHOOTER, table_minimum=False)
    steps = {number: str(number) for number in BOX_NUMBERS}
    reads_point = True

    def is_offered(self, rules: HouseRules) -> bool:
        return not rules.crapless

    def pays(self, rules: HouseRules) -> dict[int, int]:
        return dict(enumerate(rules.fire, len(self.steps) + 1 - len(rules.fire)))

    def advance(self, hits: Hits, throw: Throw, state: GameState) -> Hits | None:
        if state.point and throw.total == 7:
            return None
        return hits | {throw.total} if throw.total == state.point else hits

    def wins_on(self, rules: HouseRules) -> str:
        return f"{min(self.pays(rules))}+ different points made"


_SMALL, _TALL = range(2, 7), range(8, 13)


class AllOf(SideBet):
    kind = Kind("Small, Tall, All", "side", "stickman", Window.AFTER_SEVEN, table_minimum=False)

    def __init__(self, bet: str, name: str, spoken: str, *runs: range) -> None:
        self.id, self.name, self.spoken, self._runs = bet, name, spoken, runs
        self.label = name.split()[-1].upper()
        self.steps = {total: str(total) for run in runs for total in run}

    def is_offered(self, rules: HouseRules) -> bool:
        return "small-tall-all" not in rules.without

    def pays(self, rules: HouseRules) -> dict[int, int]:
        return {len(self.steps): rules.small_tall_all[SMALL_TALL_ALL.index(self)]}

    def advance(self, hits: Hits, throw: Throw, state: GameState) -> Hits | None:
        if throw.total == 7:
            return None
        return hits | {throw.total} if throw.total in self.steps else hits

    def wins_on(self, rules: HouseRules) -> str:
        return f"all of {listed(f'{run[0]}–{run[-1]}' for run in self._runs)} before a 7"


SMALL_TALL_ALL = (
    AllOf("all-small", "All Small", "all small, small, smalls, all smalls, all low, all lows", _SMALL),
    AllOf("all-tall", "All Tall", "all tall, tall, talls, all talls, all high, all highs", _TALL),
    AllOf(
        "make-em-all",
        "Make 'Em All",
        "make em all, make them all, all or nothing, all or nothing at all",
        _SMALL,
        _TALL,
    ),
)


class Repeater(SideBet):
    kind = Kind("Repeater", "side", "stickman", Window.AFTER_SEVEN, table_minimum=False)
    spoken = "repeater, repeaters"

    def __init__(self, total: int) -> None:
        self.id, self.name, self.label = f"repeater-{total}", f"Repeater {total}", f"R{total}"
        self.steps = dict.fromkeys(range(1, ways(total) + 2), "●")  # a 2 twice, a 3 three times, up to a 6 six times
        self._total = total

    def progress(self, hits: Hits) -> str:
        return f"has {len(hits)} of {len(self.steps)}"

    def pays(self, rules: HouseRules) -> dict[int, int]:
        return {len(self.steps): rules.repeater[ways(self._total) - 1]}

    def advance(self, hits: Hits, throw: Throw, state: GameState) -> Hits | None:
        if throw.total == 7:
            return None
        return hits | {len(hits) + 1} if throw.total == self._total else hits

    def wins_on(self, rules: HouseRules) -> str:
        return f"{len(self.steps)} rolls of {self._total} before a 7"


REPEATERS = tuple(Repeater(total) for total in TOTALS if total != 7)


SIDE_BETS: tuple[SideBet, ...] = (Fire(), *SMALL_TALL_ALL, *REPEATERS)
