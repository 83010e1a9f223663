"""The Fire bet: how many different points a shooter makes."""

from craps_tui.rules.dice import BOX_NUMBERS, Throw
from craps_tui.rules.house import HouseRules
from craps_tui.rules.kinds import Kind
from craps_tui.rules.side_bets.side_bet import Hits, SideBet
from craps_tui.rules.states import GameState, Window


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
