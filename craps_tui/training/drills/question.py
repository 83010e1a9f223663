"""A drill's question, and how an answer to it is read and graded."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from craps_tui.calls import phrases
from craps_tui.calls.dealer import filter_refusal_suggestions, parse_call_in_context
from craps_tui.calls.lines import split_calls
from craps_tui.calls.phrases import (
    BetAmountClause,
    Clause,
    DownOffOrOnClause,
    NonBettingRequest,
    ParsedBetChanges,
    SpokenAmount,
)
from craps_tui.game.game import CrapsGame, Setup
from craps_tui.game.journal import Journal
from craps_tui.game.narration import narrate, sort_in_settlement_order
from craps_tui.rules.actions import Action, BetChange, CombinedChanges, Roll, Wager, split_changes
from craps_tui.rules.catalog import BetId
from craps_tui.rules.dice import Throw
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import DOLLAR, LARGEST_AMOUNT, Cents, dollars
from craps_tui.rules.prose import join_words
from craps_tui.rules.refusal import NotAllowed, NotUnderstood
from craps_tui.rules.table import Table
from craps_tui.training.by_hand.crew import describe_amount_on_bet, explain_how_to_make_bet
from craps_tui.training.by_hand.speech import has_no_amount
from craps_tui.training.quiz import AmountNeeded, AnswerKind, QuizQuestion, Verdict, parse_money_answer

PRACTICE_RACK: Cents = 100_000 * DOLLAR
_NOT_SCORED = "This answer isn't scored, because the game chose the amount. Type the amount next time."
_SYNONYMS = {
    "player": "you",
    "me": "you",
    "myself": "you",
    "i": "you",
    "self": "you",
    "push": "stays",
    "pushes": "stays",
}


class MultipleChoice(NamedTuple):
    """The options of a multiple-choice question, and which of them is correct."""

    correct: str
    options: tuple[str, ...]
    """The answers to choose from. Each starts with a different letter, which is the key that chooses it."""


class ExpectedBets(NamedTuple):
    """The bets that a question asks the player to make. Any way of ending up with these bets counts as right."""

    changes: tuple[BetChange, ...]
    spoken: str = ""
    """The words to say, if the question asks what to say to the dealer."""


@dataclass
class DrillQuestion(QuizQuestion):
    """One question in a drill: the table to show, the text to ask, and the right answer."""

    rules: HouseRules
    setup: tuple[Action, ...]
    """The bets and rolls that lead from an empty table to the one in the question."""
    prompt: str
    answer: Cents | MultipleChoice | ExpectedBets
    explanation: tuple[str, ...]
    spot: BetId | None = None
    """The bet to highlight, if highlighting it does not give away the answer."""
    roll: Roll | None = None
    """A roll that is shown with the question, but is not settled until the answer is graded."""
    is_by_hand: bool = False
    """Whether the bets must be made by hand. In plain text, that means that each call must state its amount."""
    follows_roll: bool = False
    skill: str = ""
    level: int = 1

    shows_rack_total = False

    @property
    def kind(self) -> AnswerKind:
        if self.bets_to_place:
            return AnswerKind.BETS
        return AnswerKind.CHOICE if self.options else AnswerKind.TEXT

    @property
    def options(self) -> tuple[str, ...]:
        return self.answer.options if isinstance(self.answer, MultipleChoice) else ()

    @property
    def instruction(self) -> str:
        if not self.bets_to_place:
            return 'Type your answer or "skip", and press `Enter`. Press `Esc` to leave.'
        if self.is_by_hand:
            return "Make the bet, then press `Space`. Press `/` to talk to the dealer."
        return "Press `/`, type the bet and amount, and press `Enter`. Then press `Space`."

    @property
    def pending_throw(self) -> Throw | None:
        return self.roll.throw if self.roll else None

    @property
    def is_repeated_after_a_miss(self) -> bool:
        return bool(self.expected_spots)

    @property
    def bets_to_place(self) -> ExpectedBets | None:
        """The bets that the player must put on the felt, or None if the answer is typed or chosen."""
        return self.answer if isinstance(self.answer, ExpectedBets) and not self.answer.spoken else None

    @property
    def expected_spots(self) -> tuple[BetId, ...]:
        """The betting spots where the player must put chips to answer this question."""
        changes = self.bets_to_place.changes if self.bets_to_place and not self.follows_roll else ()
        return tuple(change.bet for change in changes if isinstance(change, Wager))

    def spots_to_highlight(self, verdict: Verdict | None) -> tuple[BetId, ...]:
        if self.expected_spots and verdict and not verdict.is_right:
            return self.expected_spots
        return (self.spot,) if self.spot else ()

    def describe(self) -> str:
        """Return the question as plain text, starting with the table's rules, its point and the player's bets."""
        game, rules = self.set_up_game(), self.rules
        table = game.table
        scene = [
            f"You're at a {dollars(rules.minimum)} {'crapless ' if rules.crapless else ''}table with "
            f"{rules.odds_in_words}."
        ]
        if self.follows_roll and game.log and (throw := game.log[-1].throw):
            scene.append(f"The roll was {throw.first}-{throw.second}.")
            scene += [narrate(event) for event in sort_in_settlement_order(game.recent.roll) if event.bet]
        scene.append(f"The point is {table.point}." if table.point else "The puck is OFF.")
        if table.bets:
            scene.append(f"You have {join_words(describe_amount_on_bet(bet.stake, bet.id) for bet in table.bets)}.")
        options = [f"({join_words(self.options, 'or')})"] if self.options else []
        return " ".join([*scene, self.prompt, *options])

    def show_answer_on_table(self, game: CrapsGame) -> None:
        if self.roll:
            game.play(self.roll)

    def set_up_game(self) -> CrapsGame:
        game = CrapsGame(Setup(self.rules, PRACTICE_RACK), Journal())
        for action in self.setup:
            game.play(action)
        game.seat.reset_undo_history(game.table)
        return game

    def _without_limits(self) -> CrapsGame:
        """Return the question's game with no table limits, so that a refused bet cannot reveal the limit."""
        game, odds = self.set_up_game(), "none" if self.rules.odds == "none" else "999999x"
        free = replace(self.rules, minimum=DOLLAR, odds_minimum=DOLLAR, maximum=LARGEST_AMOUNT, odds=odds)
        free = replace(free, prop_minimum=DOLLAR, prop_maximum=None, side_maximum=None)
        game.seat.reset_undo_history(replace(game.table, rules=free))
        return game

    def check_call(self, call: str) -> None:
        game = self.set_up_game()
        with filter_refusal_suggestions(game.table, game.recent):
            phrase = parse_call_in_context(call, game.table, game.recent)
        if phrase in (
            NonBettingRequest.UNDO,
            NonBettingRequest.REDO,
            NonBettingRequest.STATUS,
            phrases.DealerQuestion("same"),
        ):
            return
        if not isinstance(phrase, ParsedBetChanges):
            raise NotAllowed("You can only make bets here. The drill handles the dice.")
        self._ask_for_missing_amount(phrase, game, call)
        if self.is_by_hand and self.lets_dealer_work_out_amount(call):
            raise NotAllowed('Work out the amount yourself, and type it with the bet, as in "place 6 $12".')

    def lets_dealer_work_out_amount(self, call: str) -> bool:
        game = self.set_up_game()
        phrase = parse_call_in_context(call, game.table, game.recent)
        return isinstance(phrase, ParsedBetChanges) and not all(map(_states_its_amount, phrase.clauses))

    def _ask_for_missing_amount(self, phrase: ParsedBetChanges, game: CrapsGame, call: str) -> None:
        """Raise AmountNeeded if the player named the right bets but did not say how much."""
        if not isinstance(self.answer, ExpectedBets) or not all(map(has_no_amount, phrase.clauses)):
            return
        action = game.parse_call(call)
        changes = split_changes(action) if isinstance(action, Wager | CombinedChanges) else ()
        named = tuple(change.bet for change in changes if isinstance(change, Wager))
        if named and set(named) <= {change.bet for change in self.answer.changes if isinstance(change, Wager)}:
            raise AmountNeeded(named)

    @property
    def answer_text(self) -> str:
        """The right answer, as the player would type it."""
        if isinstance(self.answer, ExpectedBets):
            return self.answer.spoken or "; ".join(map(str, self.answer.changes)) or "same bet"
        return self.answer.correct if isinstance(self.answer, MultipleChoice) else dollars(self.answer)

    def grade_text(self, text: str) -> Verdict:
        if text.strip().lower() == "skip":
            return self.skip()
        if isinstance(self.answer, ExpectedBets):
            game = self._without_limits() if self.is_by_hand else self.set_up_game()
            is_aided = False
            for call in split_calls(text) or [""]:
                self.check_call(call)
                is_aided |= self.lets_dealer_work_out_amount(call)
                game.call(call)
            return self.grade_table(game.table, is_aided and not self.answer.spoken)
        if isinstance(self.answer, MultipleChoice):
            return self._verdict(_read_choice(text, self.answer.options) == self.answer.correct)
        return self._verdict(parse_money_answer(text) == self.answer)

    def _verdict(self, is_right: bool) -> Verdict:
        return Verdict(is_right, self.explanation if is_right else self.solution())

    def solution(self) -> tuple[str, ...]:
        return (
            self._what_was_wanted()
            if self.bets_to_place
            else (f"The answer is {self._quoted_answer()}.", *self.explanation)
        )

    def _quoted_answer(self) -> str:
        return self.answer_text if isinstance(self.answer, int) else f'"{self.answer_text}"'

    def _what_was_wanted(self) -> tuple[str, ...]:
        wanted = f"The right move was to {_describe_changes(self.set_up_game().table, self._wanted())}."
        return wanted, *map(explain_how_to_make_bet, self.expected_spots[:1]), *self.explanation

    def _wanted(self) -> Table:
        assert isinstance(self.answer, ExpectedBets)
        game = self.set_up_game()
        for change in self.answer.changes:
            game.play(change)
        return game.table

    def grade_table(self, table: Table, is_aided: bool = False) -> Verdict:
        start, wanted = self.set_up_game().table, self._wanted()
        if table.bets == start.bets and not self.follows_roll:
            raise NotUnderstood("You haven't made a bet yet.")
        if set(table.bets) == set(wanted.bets):
            return Verdict(True, (*self.explanation, _NOT_SCORED) if is_aided else self.explanation, is_aided)
        return Verdict(False, (f"You chose to {_describe_changes(start, table)}.", *self._what_was_wanted()))


def _states_its_amount(clause: Clause) -> bool:
    match clause:
        case BetAmountClause("add" | "to", targets, SpokenAmount("cents")):
            return not clause.shorthand and all(target.kind != "group" for target in targets)
    return isinstance(clause, DownOffOrOnClause)


def _describe_changes(start: Table, after: Table) -> str:
    """Return a phrase such as "bet $15 on Come and take down Place 6"."""
    calls = {None: "", True: " (working)", False: " (off)", "off-come-out": " (off for come-out rolls)"}
    made = [
        f"{describe_amount_on_bet(it.stake, it.id)}{calls[it.working]}" for it in after.bets if it not in start.bets
    ]
    gone = [bet.spot.name for bet in start.bets if not after.stake(bet.id)]
    moves = [f"{verb} {join_words(bets)}" for verb, bets in (("bet", made), ("take down", gone)) if bets]
    return ", and ".join(moves) or "change nothing"


def _read_choice(text: str, options: tuple[str, ...]) -> str:
    word = re.sub(r"^(the|it) |[.!]$| do$", "", " ".join(text.lower().split()))
    word = _SYNONYMS.get(word, word)
    if not word or not (match := next((option for option in options if option.startswith(word)), None)):
        raise NotUnderstood(f"Choose one of these: {join_words(options, 'or')}.")
    return match
