"""The side bets, such as the Fire bet. Each is defined entirely by one class in this module."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Protocol

from craps_tui.rules.dice import BOX_NUMBERS, TOTALS, Throw, ways_to_roll
from craps_tui.rules.kinds import BetKind
from craps_tui.rules.prose import join_words
from craps_tui.rules.rule_types import FormSection, HouseRule, OptionalBet, PayoutList
from craps_tui.rules.states import BettingWindow, GameState

CompletedSteps = frozenset[int]
"""A side bet's progress, such as the points made so far on a Fire bet. Each number is a key of SideBet.steps."""


class HouseRulesProtocol(Protocol):
    """The part of HouseRules that side bets read. Importing HouseRules itself here would be circular."""

    @property
    def crapless(self) -> bool: ...


class SideBet(ABC):
    """A bet on a series of rolls. It cannot be taken down once it is under way, and it leaves the table when it wins.

    Every direct subclass in this module is offered at the table.
    """

    id: str
    """Its bet id, such as `fire` or `repeater-8`."""
    name: str
    label: str
    """Its name on the felt, in five characters or fewer."""
    kind: BetKind
    """When the bet can be made, and which member of the crew takes it."""
    spoken = ""
    """Any nicknames that players can call it by, separated by commas, such as "small, smalls"."""
    steps: dict[int, str]
    """The goals that the bet must complete, such as each of six points, with the text that shows each on the felt."""
    option: OptionalBet
    """The names used when a table chooses not to offer this bet."""
    pay_table: HouseRule | None = None
    """The house rule that sets its payouts, if casinos pay it differently."""
    depends_on_point = False
    """Whether `advance` looks at the point."""

    @property
    def spoken_names(self) -> list[str]:
        """The lowercase names that a player can use for this bet, including nicknames and leaving out any number."""
        return [self.name.rstrip(" 0123456789").lower(), *filter(None, self.spoken.split(", "))]

    @classmethod
    def bets(cls) -> Sequence["SideBet"]:
        """Return an instance for each bet that this class defines. Most define one, but Repeater defines ten."""
        return [cls()]

    def is_offered(self, rules: HouseRulesProtocol) -> bool:
        """Return whether the bet makes sense under these rules. For example, crapless craps has no Fire bet."""
        return True

    def payouts(self, rules: HouseRulesProtocol) -> tuple[int, ...]:
        """Return the list of payouts that the house rules set for this bet, such as (24, 249, 999)."""
        return getattr(rules, self.pay_table.key) if self.pay_table else ()

    def describe_progress(self, hits: CompletedSteps) -> str:
        """Return the words that describe the bet's progress after its name, such as "has 4, 6"."""
        return f"has {', '.join(self.steps[step] for step in sorted(hits))}"

    @abstractmethod
    def payouts_by_steps_completed(self, rules: HouseRulesProtocol) -> dict[int, int]:
        """Return the payout for each number of completed steps.

        For the Fire bet, {4: 24, ...} means that four points pay 24 to 1.
        """

    @abstractmethod
    def advance(self, hits: CompletedSteps, throw: Throw, state: GameState) -> CompletedSteps | None:
        """Return the steps that the bet has completed after a roll, or None if the roll ends the bet.

        `state` is the state of the game before the roll.
        """

    @abstractmethod
    def describe_how_to_win(self, rules: HouseRulesProtocol) -> str:
        """Return text that says how the bet wins, such as "all of 2–6 before a 7"."""


def pay_table_rule(key: str, default: tuple[int, ...], payouts: PayoutList, label: str, hint: str) -> HouseRule:
    """Return the declaration of a house rule that holds a side bet's payouts."""
    return HouseRule(default, payouts, FormSection.SIDE_BETS, label, str(list(default)), hint, key)


class Fire(SideBet):
    """A bet that the shooter will make several different points before the seven-out."""

    id, name, label = "fire", "Fire", "FIRE"
    kind = BetKind("Fire", "side", "dealer", BettingWindow.NEW_SHOOTER, table_minimum=False)
    steps = {number: str(number) for number in BOX_NUMBERS}
    option = OptionalBet("fire", "Fire Bet", ("fire",))
    pay_table = pay_table_rule(
        "fire", (24, 249, 999), PayoutList(3, 4, rising="points"), "The Fire Bet pays", "for 4, 5 and 6 points made"
    )
    depends_on_point = True

    def is_offered(self, rules: HouseRulesProtocol) -> bool:
        return not rules.crapless

    def payouts_by_steps_completed(self, rules: HouseRulesProtocol) -> dict[int, int]:
        payouts = self.payouts(rules)
        return dict(enumerate(payouts, len(self.steps) + 1 - len(payouts)))

    def advance(self, hits: CompletedSteps, throw: Throw, state: GameState) -> CompletedSteps | None:
        if state.point and throw.total == 7:
            return None
        return hits | {throw.total} if throw.total == state.point else hits

    def describe_how_to_win(self, rules: HouseRulesProtocol) -> str:
        return f"{min(self.payouts_by_steps_completed(rules))} or more different points"


class SmallTallAll(SideBet):
    """Three bets that every low total, every high total, or all of them will be rolled before a 7."""

    kind = BetKind("Small, Tall, All", "side", "stickman", BettingWindow.AFTER_SEVEN, table_minimum=False)
    option = OptionalBet(
        "small-tall-all", "Small, Tall, All", ("ats", "small", "smalls", "tall", "talls", "lows", "highs", "nothing")
    )
    pay_table = pay_table_rule(
        "small_tall_all", (30, 30, 150), PayoutList(3), "Small, Tall, All pay", "such as 30, 30, 150"
    )

    def __init__(self, payout_index: int, bet: str, name: str, spoken: str, *runs: range) -> None:
        self.id, self.name, self.spoken, self._runs, self._payout_index = bet, name, spoken, runs, payout_index
        self.label = name.split()[-1].upper()
        self.steps = {total: str(total) for run in runs for total in run}

    @classmethod
    def bets(cls) -> Sequence[SideBet]:
        small, tall = range(2, 7), range(8, 13)
        all_of_them = "make them all, all or nothing, all or nothing at all"
        return [
            cls(0, "all-small", "All Small", "small, smalls, all smalls, all low, all lows", small),
            cls(1, "all-tall", "All Tall", "tall, talls, all talls, all high, all highs", tall),
            cls(2, "make-em-all", "Make 'Em All", all_of_them, small, tall),
        ]

    def payouts_by_steps_completed(self, rules: HouseRulesProtocol) -> dict[int, int]:
        return {len(self.steps): self.payouts(rules)[self._payout_index]}

    def advance(self, hits: CompletedSteps, throw: Throw, state: GameState) -> CompletedSteps | None:
        if throw.total == 7:
            return None
        return hits | {throw.total} if throw.total in self.steps else hits

    def describe_how_to_win(self, rules: HouseRulesProtocol) -> str:
        return f"all of {join_words(f'{run[0]}–{run[-1]}' for run in self._runs)} before a 7"


class Repeater(SideBet):
    """A bet that one total will be rolled a certain number of times before a 7. Every total but 7 has its own bet."""

    kind = BetKind("Repeater", "side", "stickman", BettingWindow.AFTER_SEVEN, table_minimum=False)
    spoken = "repeaters"
    option = OptionalBet("repeater", "Repeaters", ("repeater", "repeaters"))
    pay_table = pay_table_rule(
        "repeater", (39, 49, 64, 79, 89), PayoutList(5), "Repeaters pay", "for the 2, 3, 4, 5 and 6"
    )

    def __init__(self, total: int) -> None:
        self.id, self.name, self.label = f"repeater-{total}", f"Repeater {total}", f"R{total}"
        self.steps = dict.fromkeys(
            range(1, ways_to_roll(total) + 2), "●"
        )  # a 2 twice, a 3 three times, up to a 6 six times
        self._total = total

    @classmethod
    def bets(cls) -> Sequence[SideBet]:
        return [cls(total) for total in TOTALS if total != 7]

    def describe_progress(self, hits: CompletedSteps) -> str:
        return f"has {len(hits)} of {len(self.steps)}"

    def payouts_by_steps_completed(self, rules: HouseRulesProtocol) -> dict[int, int]:
        return {len(self.steps): self.payouts(rules)[ways_to_roll(self._total) - 1]}

    def advance(self, hits: CompletedSteps, throw: Throw, state: GameState) -> CompletedSteps | None:
        if throw.total == 7:
            return None
        return hits | {len(hits) + 1} if throw.total == self._total else hits

    def describe_how_to_win(self, rules: HouseRulesProtocol) -> str:
        return f"{len(self.steps)} rolls of {self._total} before a 7"


SIDE_BETS = tuple(bet for family in SideBet.__subclasses__() for bet in family.bets())
