"""The `Drill` class, which is a set of skills to practice, and `QuestionBuilder`, which sets up each question."""

import random
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from math import lcm
from typing import NamedTuple, TypeVar

from craps_tui.rules import kinds
from craps_tui.rules.actions import Action, Roll, Wager
from craps_tui.rules.amounts import (
    bet_unit,
    default_bet_amount,
    maximum_stake,
    minimum_stake,
    odds_amount_at_multiple,
    one_unit_increase,
    round_up_to_unit,
)
from craps_tui.rules.catalog import ODDS_FOR_FLAT_BET, SPOTS, BetId, make_bet_id
from craps_tui.rules.dice import THROWS
from craps_tui.rules.engine import apply
from craps_tui.rules.events import Event
from craps_tui.rules.house import HouseRules
from craps_tui.rules.legality import check_offered
from craps_tui.rules.money import CHIPS, Cents, dollars
from craps_tui.rules.payouts import as_automatic_buy, make_bet
from craps_tui.rules.refusal import NotAllowed, Refusal
from craps_tui.rules.table import new_table
from craps_tui.store.skills import SkillRecord, SkillRecords
from craps_tui.training.drills.explanations import explain_payout
from craps_tui.training.drills.question import PRACTICE_RACK, DrillQuestion, ExpectedBets, MultipleChoice
from craps_tui.training.schedule import TOP_LEVEL, unlocked_level
from craps_tui.training.skills import Skill

T = TypeVar("T")
_TRIES = 40
_MOST_WINS_EXPLAINED_IN_FULL = 2


class QuestionBuilder:
    """A helper that builds one drill question by making random bets and rolls at a practice table.

    Any method may raise a Refusal if the table's rules don't allow it. The drill then tries again with other numbers.
    """

    def __init__(self, rules: HouseRules, level: int, chance: random.Random) -> None:
        self.rules, self.level, self.chance = rules, level, chance
        self.table = new_table(rules, PRACTICE_RACK)
        self.setup: list[Action] = []
        self.is_by_hand = level > 1
        """Whether the player must make the question's bets by hand."""

    def pick(self, choices: Sequence[T]) -> T:
        """Return a random choice. Raise NotAllowed if there is nothing to choose from."""
        if not choices:
            raise NotAllowed("This table has nothing of the kind.")
        return self.chance.choice(choices)

    def pick_box_number(self, among: Sequence[int] = ()) -> int:
        """Return a random box number (such as 4, 5, 6, 8, 9 or 10) other than the point. `among` limits the choice."""
        return self.pick([n for n in among or self.rules.numbers if n in self.rules.numbers and n != self.table.point])

    def pick_line_bet(self, dont: bool = False) -> BetId:
        """Return Pass or Come at random, or with `dont`, Don't Pass or Don't Come. Level 1 leaves out the Come bets."""
        return ("dont-" if dont else "") + self.pick(["pass", "come"][: self.level])

    def pick_number_for_bet_type(self, family: str, among: Sequence[int] = ()) -> int:
        """Return a random number, other than the point, that a kind of bet such as "buy" or "lay" can be made on."""
        return self.pick_box_number([n for n in among or self.rules.numbers if make_bet_id(family, n) in SPOTS])

    def play(self, action: Action) -> None:
        """Apply an action to the table, and add it to the question's setup."""
        self.table, _ = apply(self.table, action)
        self.setup.append(action)

    def pick_roll(self, total: int) -> Roll:
        """Return a random roll that has this total, without playing it."""
        return Roll(self.pick([throw for throw in THROWS if throw.total == total]))

    def set_point(self, number: int | None = None) -> int:
        """Roll the dice to make `number` the point, or a random number if none is given. Return the point."""
        number = number or self.pick_box_number()
        self.play(self.pick_roll(number))
        return number

    def smallest_amount_without_rounding(self, bet: BetId) -> Cents:
        """Return the smallest legal amount for a bet whose payout needs no rounding.

        Raise a Refusal if there is none.
        """
        check_offered(SPOTS[bet], self.rules)
        if (stake := default_bet_amount(self.table, bet)) % bet_unit(self.table, bet):
            raise NotAllowed("No amount within this table's limits pays evenly.")
        return stake

    def pick_amount(self, bet: BetId) -> Cents:
        """Return a random, realistic amount for a bet whose payout needs no rounding. Higher levels bet more."""
        least, step = self.smallest_amount_without_rounding(bet), one_unit_increase(self.table, bet)
        step = lcm(bet_unit(self.table, bet), CHIPS[1]) if SPOTS[bet].kind is kinds.BUY else step
        return least + step * self.chance.randrange(3 + 3 * self.level)

    def check_not_paid_as_buy(self, bet: BetId, *stakes: Cents) -> None:
        """Raise NotAllowed if this table would automatically pay any of these Place bets at the better Buy odds."""
        if any(as_automatic_buy(make_bet(bet, stake, self.rules), self.rules) for stake in stakes):
            raise NotAllowed("This table pays that as a Buy.")

    def bet(self, bet: BetId, amount: Cents | None = None) -> Cents:
        """Make a bet, for a random amount if none is given, and return the amount."""
        amount = amount or self.pick_amount(bet)
        self.play(Wager(bet, amount))
        return amount

    def make_line_bet_with_point(self, line: BetId, number: int) -> BetId:
        """Make a line bet, such as Pass or Come, and roll `number` as its point.

        Return the bet's id after that roll.
        """
        travels = line.endswith("come")
        if travels and not self.table.point:
            self.set_point(self.pick_box_number([n for n in self.rules.numbers if n != number]))
        self.bet(line)
        self.play(self.pick_roll(number))
        return make_bet_id(line, number) if travels else line

    def add_random_odds(self, flat: BetId) -> BetId:
        """Add a random legal amount of odds to a line bet, such as Pass or Come. Return the id of the odds bet."""
        odds = ODDS_FOR_FLAT_BET[flat]
        check_offered(SPOTS[odds], self.rules)
        multiple = self.chance.randint(1, min(int(self.rules.odds_multiple(self.table.number_of(odds) or 0)), 10))
        stake = max(
            odds_amount_at_multiple(self.table, odds, multiple),
            round_up_to_unit(self.table, odds, minimum_stake(self.table, odds)),
        )
        self.bet(odds, min(stake, maximum_stake(self.table, odds)))
        return odds

    def winning_events(self, roll: Roll) -> list[Event]:
        """Return an event for each bet that would win on this roll. The table is not changed."""
        return [event for event in apply(self.table, roll)[1] if event.kind == "won"]

    def make_payout_question(self, text: str, roll: Roll, only: BetId | None = None) -> DrillQuestion:
        """Return a question that asks how much a roll wins in total, or how much it wins on the bet named by `only`."""
        wins = [win for win in self.winning_events(roll) if only in (None, win.bet)]
        total, is_brief = sum(win.amount for win in wins), len(wins) > _MOST_WINS_EXPLAINED_IN_FULL
        why = [explain_payout(win, self.table, roll.throw, is_brief) for win in wins]
        if len(wins) > 1:
            why.append(f"The total is {dollars(total)}.")
        return self.make_question(text, total, *why, spot=only, roll=roll)

    def make_question(
        self,
        text: str,
        answer: Cents | MultipleChoice | ExpectedBets,
        *why: str,
        spot: BetId | None = None,
        roll: Roll | None = None,
        is_by_hand: bool = False,
    ) -> DrillQuestion:
        """Return a question about the table as it is now. `why` is the explanation of the answer."""
        table = self.table
        for change in answer.changes if isinstance(answer, ExpectedBets) else ():
            table, _ = apply(table, change)  # the wanted bets must be legal too
        return DrillQuestion(self.rules, tuple(self.setup), text, answer, why, spot, roll, is_by_hand)


class Exercise(NamedTuple):
    """A function that makes questions for one skill, and the lowest difficulty level at which they appear."""

    ask: Callable[[QuestionBuilder], DrillQuestion]
    from_level: int = 1


class Drill:
    """A named set of skills to practice at one table."""

    def __init__(self, name: str, skills: Mapping[Skill, Exercise], rules: HouseRules) -> None:
        self.name, self.rules = name, rules
        self._skills = {str(skill): exercise for skill, exercise in skills.items()}

    def skills(self, level: int) -> list[str]:
        """Return the skills to practice at a difficulty level. Raise NotAllowed if none is possible at this table."""
        if not self.available_skills:
            raise NotAllowed("This drill can't be played within this table's limits. Choose another table.")
        return [
            name for name in self.available_skills if self._skills[name].from_level <= level
        ] or self.available_skills

    def level_reached(self, records: SkillRecords) -> int:
        """Return the difficulty level, from 1 to 3, that the player has unlocked in this drill."""
        boxes = sum(records.get((self.name, skill), SkillRecord()).box for skill in self.skills(TOP_LEVEL))
        return unlocked_level(boxes, len(self.skills(1)), len(self.skills(TOP_LEVEL)))

    @cached_property
    def available_skills(self) -> list[str]:
        """The skills that can be practiced under this table's rules and limits."""
        return [name for name in self._skills if self._attempt(name, 1, random.Random(0))]

    def question(self, skill: str, level: int, chance: random.Random) -> DrillQuestion:
        """Return a random question on a skill."""
        # At a table with tight limits, only the small amounts of level 1 may be legal.
        question = self._attempt(skill, min(level, TOP_LEVEL), chance) or self._attempt(skill, 1, random.Random(0))
        assert question
        return question

    def _attempt(self, skill: str, level: int, chance: random.Random) -> DrillQuestion | None:
        for _ in range(_TRIES):
            with suppress(Refusal):
                question = self._skills[skill].ask(QuestionBuilder(self.rules, level, chance))
                return replace(question, skill=skill, level=level)
        return None
