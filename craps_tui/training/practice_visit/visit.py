"""A practice visit in progress: its stages, the rolls, and the questions that the player is asked."""

import random
from collections.abc import Callable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from craps_tui.game.game import CrapsGame, Setup
from craps_tui.game.journal import Journal, JournalEntry
from craps_tui.game.seat import YOU
from craps_tui.rules import kinds
from craps_tui.rules.actions import Roll
from craps_tui.rules.catalog import LINE_BETS, SPOTS, BetId
from craps_tui.rules.dice import THROWS
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import CHIPS, DOLLAR, Cents, dollars
from craps_tui.rules.refusal import NotAllowed
from craps_tui.rules.table import Table, new_table
from craps_tui.strategy.built_in import load_built_in_strategy
from craps_tui.strategy.syntax import Strategy
from craps_tui.training.by_hand.bettor import MOST_CHIPS_IN_HAND, ByHandBettor
from craps_tui.training.by_hand.crew import describe_amount_on_bet
from craps_tui.training.by_hand.mistakes import GoodMove, TableMistake, TableMistakeKind
from craps_tui.training.practice_visit.scripted_dice import (
    FULL_VISIT_DICE,
    GUIDED_VISIT_DICE,
    VISIT_ALONE_DICE,
    bankroll_needed_for_throws,
    generate_scripted_throws,
    throw_that_sets_no_point,
)

DEFAULT_VISIT_STRATEGY = "first-visit"
DEFAULT_CASH: Cents = 300 * DOLLAR
_MINIMUMS_BROUGHT = 12  # the player's cash at an expensive table, in table minimums
_OTHER_PLAYERS = ("three-point-molly", "inside", "iron-cross")
_MINIMUMS_OTHERS_BRING = 120
_HIGHEST_MINIMUM = MOST_CHIPS_IN_HAND * max(CHIPS)
_ROLLS_BETWEEN_QUESTIONS = 8


class VisitStage(Enum):
    """The stages of a practice visit, in order."""

    WELCOME = auto()
    BUYING_IN = auto()
    PLAN = auto()
    PLAYING = auto()
    LEAVING = auto()


class VisitQuestion(NamedTuple):
    """A multiple-choice question that interrupts a visit."""

    text: str
    options: tuple[str, ...]
    answer: Callable[[int], str]
    """Takes the index of the chosen option, and returns the crew's reply."""
    bet_to_find: BetId | None = None
    """The player's bet, if the question is to pick it out from among other players' bets."""


class PracticeVisit:
    """A simulated casino visit, in which the player follows a betting plan and handles their own chips."""

    def __init__(
        self,
        rules: HouseRules,
        plan: Strategy,
        chance: random.Random,
        cash: Cents | None = None,
        is_guided: bool = False,
    ) -> None:
        """Set up a visit.

        For a visit that is a step of the course, pass the player's budget as `cash`. `is_guided` turns on hints.
        """
        if rules.minimum > _HIGHEST_MINIMUM:
            most = dollars(_HIGHEST_MINIMUM)
            raise NotAllowed(f"You can hold at most {most} in chips in a practice visit. Choose a cheaper table.")
        self.plan, self._chance, self.is_guided = plan, chance, is_guided
        self.is_course_step = cash is not None
        self.dice_requirements = (
            GUIDED_VISIT_DICE if is_guided else VISIT_ALONE_DICE if self.is_course_step else FULL_VISIT_DICE
        )
        self._script = generate_scripted_throws(rules, chance, self.dice_requirements)
        self.lent: Cents = 0
        """The extra money given to a player whose own cash would not last the visit."""
        if cash is None:
            cash = max(DEFAULT_CASH, _MINIMUMS_BROUGHT * rules.minimum)
        else:
            self.lent = max(bankroll_needed_for_throws(rules, plan, self._script) - cash, 0)
        self.cash = cash + self.lent
        company = tuple(load_built_in_strategy(name, rules) for name in _OTHER_PLAYERS)
        self.game = CrapsGame(
            Setup(rules, max(10 * DEFAULT_CASH, _MINIMUMS_OTHERS_BRING * rules.minimum), players=company), Journal()
        )
        self.game.seat.reset_undo_history(new_table(rules, 0))
        # The dice pass down to position 0, and then to the player for the last hand.
        self.game.shooter = self.dice_requirements.shooters - 2
        self.bettor = ByHandBettor(self.game, self.cash)
        self.bettor.dice_are_out = True
        self.stage = VisitStage.WELCOME
        self.question: VisitQuestion | None = None
        self.wanted: Table | None = None
        """The table with the bets that the plan calls for before the next roll, or None if no bets are due."""
        self.turns = 0
        self._miscounts = self._miscount_directions()
        self._asked_at = -_ROLLS_BETWEEN_QUESTIONS

    @property
    def is_finished(self) -> bool:
        """Whether the player stayed to the end of the visit and colored up (traded in their chips to leave)."""
        return self.stage is VisitStage.LEAVING and self.bettor.is_colored_up

    @property
    def is_solo_visit(self) -> bool:
        """Whether this is the solo visit that ends the course, in which the player gets no hints."""
        return self.is_course_step and not self.is_guided

    @property
    def is_showing_intro_text(self) -> bool:
        """Whether the player is reading the welcome or the plan, and cannot bet yet."""
        return self.stage in (VisitStage.WELCOME, VisitStage.PLAN)

    @property
    def is_player_shooting(self) -> bool:
        return self.game.shooter == YOU and not self.question

    @property
    def waits_for_player(self) -> bool:
        """Whether the game must wait for the player, even in a timed visit."""
        is_to_throw = self.is_player_shooting and self.bettor.dice_are_out
        goes_on = self.stage is VisitStage.PLAYING or (self.stage is VisitStage.BUYING_IN and self.bettor.dice_are_out)
        return bool(self.question) or is_to_throw or not goes_on

    def advance_if_bought_in(self) -> bool:
        """If the player has just bought chips, advance to the stage that shows their betting plan and return True."""
        if has_bought_in := self.stage is VisitStage.BUYING_IN and not self.bettor.cash:
            self.stage = VisitStage.PLAN
        return has_bought_in

    def take_next_step(self, roll: Callable[[Roll], JournalEntry]) -> str | None:
        """Take the visit's next step, and return the dealer's remark, if any.

        The step is to close a page of text, to close the betting, or to throw the dice by calling `roll`.
        """
        if self.question:
            raise NotAllowed("Answer the question first by pressing a number.")
        if self.stage is VisitStage.WELCOME:
            self.stage, self.question = VisitStage.BUYING_IN, self._limits_sign_question()
        elif self.stage is VisitStage.PLAN:
            self.stage = VisitStage.PLAYING
            self.game.seat.start_strategy(self.plan)
            return self._plan_turn()
        elif self.bettor.dice_are_out:
            return self._throw(roll)
        else:
            return self._send_dice()
        return None

    def answer(self, option: int) -> str:
        """Answer the open question with the index of an option, and return the crew's reply."""
        query, self.question = self.question, None
        assert query
        return query.answer(option)

    def _send_dice(self) -> str | None:
        before, noted = self.game.table, len(self.bettor.mistakes)
        left = self.bettor.close_betting()
        # Chips left on the felt are not a mistake if they become exactly the bets that the plan calls for.
        is_meant = bool(self.wanted) and before != self.game.table and not self._differences_from_plan(self.game.table)
        if not is_meant:
            self.bettor.mistakes += left
        if (
            self.is_player_shooting
            and not any(map(self.game.table.stake, LINE_BETS))
            and self.stage is VisitStage.PLAYING
        ):
            self.bettor.mistakes.append(
                TableMistake(
                    TableMistakeKind.NO_LINE_BET,
                    "You need a Pass or Don't Pass bet to shoot, so the next player gets the dice.",
                )
            )
            self.game.pass_the_dice()
        said = [mistake.crew_remark for mistake in (*self.bettor.mistakes[noted:], *left)]
        if self.wanted:
            self.turns += 1
            strays = [] if is_meant else self._differences_from_plan(before)
            self.bettor.mistakes += strays[:1]
            if not strays:
                self.bettor.done_right[GoodMove.KEPT_TO_PLAN] += 1
        return " ".join(list(dict.fromkeys(said))[:2]) or None

    def _differences_from_plan(self, table: Table) -> list[TableMistake]:
        assert self.wanted
        found = []
        for bet in dict.fromkeys(bet.id for bet in (*self.wanted.bets, *table.bets)):
            wanted, made = self.wanted.bet(bet), table.bet(bet)
            if wanted != made:
                stake, had = self.wanted.stake(bet), table.stake(bet)
                how = describe_amount_on_bet(stake, bet) if stake else f"no {SPOTS[bet].name} bet"
                why = (
                    f"you had {dollars(had) if had else 'none'}"
                    if stake != had
                    else "you had it turned on or off at the wrong time"
                )
                found.append(
                    TableMistake(
                        TableMistakeKind.OFF_PLAN,
                        f"Your plan called for {how}, but {why}.",
                        abs(stake - had),
                        bet,
                    )
                )
        return found

    def _throw(self, roll: Callable[[Roll], JournalEntry]) -> str | None:
        rules, shooter = self.game.table.rules, self.game.shooter
        if self.stage is VisitStage.PLAYING:
            throw = self._script.pop(0)
        else:
            throw = (
                throw_that_sets_no_point(rules, self._chance)
                if self.stage is VisitStage.BUYING_IN
                else self._chance.choice(THROWS)
            )
        self.bettor.receive_payouts(roll(Roll(throw)).events, self._miscount)
        said = self._plan_turn() if self.stage is VisitStage.PLAYING else None
        if self.game.shooter == YOU != shooter:
            self.question = VisitQuestion(
                "The stickman offers you the dice. To shoot, you need a Pass or Don't Pass bet.",
                ("take the dice", "let the next player shoot"),
                self._dice_offered,
            )
        elif self.stage is VisitStage.PLAYING and not self.bettor.has_chips_to_collect:
            self.question = self._whose_bet_question()
        return said

    def _plan_turn(self) -> str | None:
        """Set `wanted` to the bets that the plan calls for next, or start the leaving stage if the visit is over.

        If the player needs more chips for those bets, buy them with the spare cash and return the dealer's remark.
        """
        turn, spare = self.game.seat.next_strategy_turn(), self.bettor.spare_cash
        if not self._script or turn.stops or turn.after.table.rack + spare < 0:
            self.stage, self.wanted = VisitStage.LEAVING, None
            return None
        self.wanted = turn.after.table
        if self.wanted.rack >= 0:
            return None
        self.bettor.buy_chips(spare)
        return f"You're low on chips, so I traded your other {dollars(spare)} in cash for more."

    def _miscount_directions(self) -> Iterator[int]:
        """Yield how the dealer pays each win in turn: -1 for too little, 0 for the right amount, or 1 for too much.

        Two of every five payouts are wrong. One of the first two is always wrong, so even a short visit has an error to
        catch.
        """
        while True:
            first, second = self._chance.sample([-1, 1], 2)
            yield from (*self._chance.sample([first, 0], 2), second, 0, 0)

    def _miscount(self, owed: Cents) -> Cents:
        way, chips = next(self._miscounts), [chip for chip in CHIPS[:2] if chip < owed]
        return way * self._chance.choice(chips) if chips else abs(way) * CHIPS[0]  # a lone chip cannot be paid short

    def _limits_sign_question(self) -> VisitQuestion:
        rules = self.game.table.rules
        amounts = sorted({rules.minimum, rules.maximum, CHIPS[1], 2 * rules.minimum})
        sign = f"MIN {dollars(rules.minimum)}  MAX {dollars(rules.maximum)}  {rules.odds_in_words.upper()}"

        def answer(option: int) -> str:
            told = f"MIN is the minimum bet, which is {dollars(rules.minimum)} here."
            return self._record_answer(
                amounts[option] == rules.minimum, GoodMove.READ_SIGN, TableMistake(TableMistakeKind.SIGN, told)
            )

        text = f"The sign next to the dealer says:\n    {sign}\nWhat is the smallest bet you can make on the Pass line?"
        return VisitQuestion(text, tuple(map(dollars, amounts)), answer)

    def _whose_bet_question(self) -> VisitQuestion | None:
        if self.turns - self._asked_at < _ROLLS_BETWEEN_QUESTIONS:
            return None
        in_boxes = [bet for bet in self.game.table.bets if bet.spot.kind in (kinds.PLACE, kinds.COME_POINT)]
        for bet in self._chance.sample(in_boxes, len(in_boxes)):
            if beside := sum(bool(seat.table.stake(bet.id)) for seat in self.game.others):
                self._asked_at = self.turns
                told = f"Yours is number {beside + 1}. Your chips always go on the right."
                mistake = TableMistake(TableMistakeKind.WRONG_BET, told, bet.stake, bet.id, bet.number)
                return VisitQuestion(
                    f"There are {beside + 1} {bet.spot.kind.name} bets on the {bet.number}, lined up in the same "
                    "order as the players. Which one is yours?",
                    ("",) * (beside + 1),
                    lambda option: self._record_answer(option == beside, GoodMove.FOUND_BET, mistake),  # noqa: B023 - the loop ends here
                    bet.id,
                )
        return None

    def _record_answer(self, is_right: bool, move: GoodMove, mistake: TableMistake) -> str:
        if is_right:
            self.bettor.done_right[move] += 1
            return f"Right. {mistake.crew_remark}"
        self.bettor.mistakes.append(mistake)
        return f"No. {mistake.crew_remark}"

    def _dice_offered(self, option: int) -> str:
        if option:
            self.game.pass_the_dice()
            return "No problem. The dice go to the player on your left."
        return "New shooter! Use one hand, and hit the far wall."
