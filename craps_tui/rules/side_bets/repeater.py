"""The Repeaters: one total, so many times before any 7."""

from craps_tui.rules.dice import TOTALS, Throw, ways
from craps_tui.rules.house import HouseRules
from craps_tui.rules.kinds import Kind
from craps_tui.rules.side_bets.side_bet import Hits, SideBet
from craps_tui.rules.states import GameState, Window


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
