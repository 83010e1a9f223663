"""The strategy drill: the dice roll, and the player makes the strategy's bets."""

import random
from dataclasses import replace

from craps_tui.game.narration import narrate
from craps_tui.rules.actions import Action, BetChange, BetStatusChange, Roll, Wager
from craps_tui.rules.betting import events_between
from craps_tui.rules.dice import THROWS
from craps_tui.rules.house import HouseRules
from craps_tui.rules.refusal import NotAllowed
from craps_tui.rules.table import new_table
from craps_tui.strategy.runner import StrategyRunner
from craps_tui.strategy.syntax import Strategy
from craps_tui.training.drills.drill import Drill
from craps_tui.training.drills.question import PRACTICE_RACK, DrillQuestion, ExpectedBets
from craps_tui.training.skills import DrillName

_LONGEST_GAME = _MOST_SKIPPED = 40
_IDLE_TURNS_ASKED = 0.06  # ask a few turns with no change, since the player must also know when to do nothing


class StrategyDrill(Drill):
    """A drill that plays one game, and asks the player to make a strategy's bets before each roll.

    After a wrong answer, the game continues as if the right bets had been made.
    """

    def __init__(self, strategy: Strategy, rules: HouseRules) -> None:
        super().__init__(DrillName.STRATEGY, {}, rules)
        self._strategy = strategy
        self._start()

    def _start(self) -> None:
        self._runner = StrategyRunner.at_session_start(self._strategy, new_table(self.rules, PRACTICE_RACK))
        self._setup: list[Action] = []
        self._turns = 0

    def skills(self, level: int) -> list[str]:
        if not self._turns and (ended := self._runner.bet()[0].ended):
            if ended == "stop":
                raise NotAllowed("This strategy stops before it makes a bet. Choose another strategy.")
            raise NotAllowed("There aren't enough practice chips for this strategy's bets. Choose a cheaper table.")
        return [self._strategy.name]

    def question(self, skill: str, level: int, chance: random.Random) -> DrillQuestion:
        for skips_left in reversed(range(_MOST_SKIPPED)):
            runner, turn = self._runner.bet()
            if self._turns and (runner.ended or self._turns >= _LONGEST_GAME):
                self._start()
                runner, turn = self._runner.bet()
            if runner.table != self._runner.table or not skips_left or chance.random() < _IDLE_TURNS_ASKED:
                break
            self._roll(runner, ExpectedBets(()), chance)
        table, after, changes = self._runner.table, runner.table, turn.changes if turn else []
        rule = (
            f"{skill}: {self._strategy.description}" if self._strategy.description else f"Follow the {skill} strategy."
        )
        did = " ".join(map(narrate, events_between(table, after))) or "The strategy changes nothing on this roll."
        wanted = ExpectedBets(tuple(_split_by_bet(changes)))
        question = DrillQuestion(
            self.rules,
            tuple(self._setup),
            f"{rule} Make any bets that it needs for the next roll.",
            wanted,
            (did,),
        )
        self._roll(runner, wanted, chance)
        return replace(question, follows_roll=True, skill=skill, level=level)

    def _roll(self, runner: StrategyRunner, made: ExpectedBets, chance: random.Random) -> None:
        roll = Roll(chance.choice(THROWS))
        self._runner = runner.roll(roll.throw)
        self._setup += [*made.changes, roll]
        self._turns += 1


def _split_by_bet(changes: list[BetChange]) -> list[BetChange]:
    """Split each change that covers several bets into one change for each bet."""
    single: list[BetChange] = []
    for change in changes:
        single += (
            [change] if isinstance(change, Wager) else [BetStatusChange(change.verb, (bet,)) for bet in change.bets]
        )
    return single
