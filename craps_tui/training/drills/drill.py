"""The table that a question is asked at, set by real calls. A scene that the table refuses is drawn again."""

import random
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from math import lcm
from typing import NamedTuple, TypeVar

from craps_tui.rules import kinds
from craps_tui.rules.actions import Action, Roll, Wager
from craps_tui.rules.amounts import least_stake, most_stake, odds_at_multiple, opening_amount, proper, unit, usual_step
from craps_tui.rules.catalog import ODDS_BEHIND, SPOTS, BetId, bet_on
from craps_tui.rules.dice import THROWS
from craps_tui.rules.engine import apply
from craps_tui.rules.events import Event
from craps_tui.rules.house import HouseRules
from craps_tui.rules.legality import check_offered
from craps_tui.rules.money import CHIPS, Cents, dollars
from craps_tui.rules.payouts import automatic_buy, make_bet
from craps_tui.rules.refusal import NotAllowed, Refusal
from craps_tui.rules.table import new_table
from craps_tui.training.drills.explanations import how_it_is_paid
from craps_tui.training.drills.question import RACK, Choice, Question, WantedBets
from craps_tui.training.schedule import TOP_LEVEL, Record, Records, level_of
from craps_tui.training.skills import Skill

T = TypeVar("T")
_TRIES = 40


class DrillScene:
    """A table that is being set for one question."""

    def __init__(self, rules: HouseRules, level: int, chance: random.Random) -> None:
        self.rules, self.level, self.chance = rules, level, chance
        self.table = new_table(rules, RACK)
        self.setup: list[Action] = []
        self.is_by_hand = level > 1
        """Whether a bet that it asks for is to be made by hand."""

    def pick(self, choices: Sequence[T]) -> T:
        if not choices:
            raise NotAllowed("This table has nothing of the kind.")
        return self.chance.choice(choices)

    def number(self, among: Sequence[int] = ()) -> int:
        """A box number, not the point."""
        return self.pick([n for n in among or self.rules.numbers if n in self.rules.numbers and n != self.table.point])

    def line(self, dont: bool = False) -> BetId:
        """A line bet. At the first level it is never a Come bet."""
        return ("dont-" if dont else "") + self.pick(["pass", "come"][: self.level])

    def number_for(self, family: str, among: Sequence[int] = ()) -> int:
        """A box number that this family of bets has a spot on."""
        return self.number([n for n in among or self.rules.numbers if bet_on(family, n) in SPOTS])

    def do(self, action: Action) -> None:
        self.table, _ = apply(self.table, action)
        self.setup.append(action)

    def throw(self, total: int) -> Roll:
        return Roll(self.pick([throw for throw in THROWS if throw.total == total]))

    def set_point(self, number: int | None = None) -> int:
        number = number or self.number()
        self.do(self.throw(number))
        return number

    def least(self, bet: BetId) -> Cents:
        """The least proper amount. A bet whose limits leave room for none is refused."""
        check_offered(SPOTS[bet], self.rules)
        if (stake := opening_amount(self.table, bet)) % unit(self.table, bet):
            raise NotAllowed("No amount within this table's limits pays evenly.")
        return stake

    def amount(self, bet: BetId) -> Cents:
        """A proper amount such as players bet, from a wider range at each level."""
        least, step = self.least(bet), usual_step(self.table, bet)
        step = lcm(unit(self.table, bet), CHIPS[1]) if SPOTS[bet].kind is kinds.BUY else step
        return least + step * self.chance.randrange(3 + 3 * self.level)

    def check_own_odds(self, bet: BetId, *stakes: Cents) -> None:
        """Refuse stakes that the table would buy, where a Place bet's unit does not say what pays evenly."""
        if any(automatic_buy(make_bet(bet, stake, self.rules), self.rules) for stake in stakes):
            raise NotAllowed("This table pays that as a Buy.")

    def bet(self, bet: BetId, amount: Cents | None = None) -> Cents:
        amount = amount or self.amount(bet)
        self.do(Wager(bet, amount))
        return amount

    def flat_on(self, line: BetId, number: int) -> BetId:
        """Make a line bet and roll it to a number. Returns its id there."""
        travels = line.endswith("come")
        if travels and not self.table.point:
            self.set_point(self.number([n for n in self.rules.numbers if n != number]))
        self.bet(line)
        self.do(self.throw(number))
        return bet_on(line, number) if travels else line

    def some_odds(self, flat: BetId) -> BetId:
        odds = ODDS_BEHIND[flat]
        check_offered(SPOTS[odds], self.rules)
        multiple = self.chance.randint(1, min(int(self.rules.odds_multiple(self.table.number_of(odds) or 0)), 10))
        stake = max(
            odds_at_multiple(self.table, odds, multiple), proper(self.table, odds, least_stake(self.table, odds))
        )
        self.bet(odds, min(stake, most_stake(self.table, odds)))
        return odds

    def wins_on(self, roll: Roll) -> list[Event]:
        return [event for event in apply(self.table, roll)[1] if event.kind == "won"]

    def ask_what_is_paid(self, text: str, roll: Roll, only: BetId | None = None) -> Question:
        """A question whose answer is what a roll wins: on every bet, or on only one."""
        wins = [win for win in self.wins_on(roll) if only in (None, win.bet)]
        total, why = sum(win.amount for win in wins), [how_it_is_paid(win, self.table, roll.throw) for win in wins]
        if len(wins) > 1:
            why.append(f"In all: {dollars(total)}.")
        return self.ask(text, total, *why, spot=only, roll=roll)

    def ask(
        self,
        text: str,
        answer: Cents | Choice | WantedBets,
        *why: str,
        spot: BetId | None = None,
        roll: Roll | None = None,
        is_by_hand: bool = False,
    ) -> Question:
        table = self.table
        for change in answer.changes if isinstance(answer, WantedBets) else ():
            table, _ = apply(table, change)  # the wanted bets must be legal too
        return Question(self.rules, tuple(self.setup), text, answer, why, spot, roll, is_by_hand)


class Exercise(NamedTuple):
    """How a skill is asked about."""

    ask: Callable[[DrillScene], Question]
    from_level: int = 1


class Drill:
    def __init__(self, name: str, skills: Mapping[Skill, Exercise], rules: HouseRules) -> None:
        self.name, self.rules = name, rules
        self._skills = {str(skill): exercise for skill, exercise in skills.items()}

    def skills(self, level: int) -> list[str]:
        """The skills that this table allows, up to a level. A table that allows none is refused."""
        if not self.possible:
            raise NotAllowed(f"This table's limits leave no room for the {self.name} drill. Choose another table.")
        return [name for name in self.possible if self._skills[name].from_level <= level] or self.possible

    def level_reached(self, records: Records) -> int:
        boxes = sum(records.get((self.name, skill), Record()).box for skill in self.skills(TOP_LEVEL))
        return level_of(boxes, len(self.skills(1)), len(self.skills(TOP_LEVEL)))

    @cached_property
    def possible(self) -> list[str]:
        return [name for name in self._skills if self._attempt(name, 1, random.Random(0))]

    def question(self, skill: str, level: int, chance: random.Random) -> Question:
        # At a table with tight limits only the smaller amounts of the first level may fit.
        question = self._attempt(skill, min(level, TOP_LEVEL), chance) or self._attempt(skill, 1, random.Random(0))
        assert question
        return question

    def _attempt(self, skill: str, level: int, chance: random.Random) -> Question | None:
        for _ in range(_TRIES):
            with suppress(Refusal):
                question = self._skills[skill].ask(DrillScene(self.rules, level, chance))
                return replace(question, skill=skill, level=level)
        return None
