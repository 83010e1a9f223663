"""The strategy drill: the dice roll, and the player makes the strategy's bets."""

import random

from craps_tui.calls.recent import Recent
from craps_tui.lab.conditions import Moment
from craps_tui.lab.strategy import Strategy
from craps_tui.play.narration import narrate
from craps_tui.rules.actions import Action, Change, Order, Roll, Wager
from craps_tui.rules.betting import differences
from craps_tui.rules.dice import THROWS
from craps_tui.rules.engine import apply
from craps_tui.rules.house import HouseRules
from craps_tui.rules.refusal import NotAllowed
from craps_tui.rules.table import Table, new_table
from craps_tui.training.drills.drill import Drill
from craps_tui.training.drills.question import RACK, Layout, Question

_LONGEST_GAME = 20


class StrategyDrill(Drill):
    """Its questions are the turns of one game, which goes on from the right bets even after a miss."""

    def __init__(self, strategy: Strategy, rules: HouseRules) -> None:
        super().__init__("strategy", {}, rules)
        self._strategy = strategy
        self._start()

    def _start(self) -> None:
        self._moment = Moment(new_table(self.rules, RACK))
        self._setup: list[Action] = []
        self._turns = 0

    def skills(self, level: int) -> list[str]:
        if not self._turns and self._strategy.turn(self._moment)[0].rack < 0:
            raise NotAllowed("The practice rack cannot pay for this strategy's bets. Choose a cheaper table.")
        return [self._strategy.name]

    def question(self, skill: str, level: int, chance: random.Random) -> Question:
        after, changes = self._strategy.turn(self._moment)
        if self._turns and (after.rack < 0 or self._turns == _LONGEST_GAME):
            self._start()
            return self.question(skill, level, chance)
        table, recent, _ = self._moment
        rule = f"{skill}: {self._strategy.description}" if self._strategy.description else f"Follow {skill}."
        did = " ".join(map(narrate, differences(table, after))) or "The strategy changes nothing on this roll."
        wanted = Layout(tuple(_one_by_one(changes)))
        question = Question(
            self.rules,
            tuple(self._setup),
            f"{rule} Make the bets for the next roll, if any.",
            wanted,
            (did,),
        )
        self._roll(after, recent, wanted, chance)
        return question._replace(follows_roll=True, skill=skill, level=level)

    def _roll(self, table: Table, recent: Recent, made: Layout, chance: random.Random) -> None:
        roll = Roll(chance.choice(THROWS))
        table, events = apply(table, roll)
        self._moment = Moment(table, recent.after(events), roll.throw.total)
        self._setup += [*made.changes, roll]
        self._turns += 1


def _one_by_one(changes: list[Change]) -> list[Change]:
    """Each with one bet id, as a worksheet has them."""
    single: list[Change] = []
    for change in changes:
        single += [change] if isinstance(change, Wager) else [Order(change.verb, (bet,)) for bet in change.bets]
    return single
