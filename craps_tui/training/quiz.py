"""The quiz engine, which asks a question, grades the answer and moves on. It has no user interface.

Drills, lessons and retries of a game's mistakes all run on `Quiz`. Each of them supplies a `QuestionSource`, which
chooses the questions and records the results, and a kind of `QuizQuestion`, which knows its own right answer.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple, TypeVar

from craps_tui.game.game import CrapsGame
from craps_tui.game.journal import JournalEntry
from craps_tui.rules.actions import Wager
from craps_tui.rules.catalog import BetId
from craps_tui.rules.dice import Throw
from craps_tui.rules.money import Cents, parse_amount
from craps_tui.rules.refusal import NotAllowed, NotUnderstood
from craps_tui.rules.table import Table
from craps_tui.training.by_hand.bettor import ByHandBettor

T = TypeVar("T")


class AnswerKind(Enum):
    """The ways to answer a question: by typing, by choosing an option, by making bets, or not at all."""

    TEXT = auto()
    CHOICE = auto()
    BETS = auto()
    NONE = auto()
    """There is nothing to answer. The player reads the text and goes on."""


class Verdict(NamedTuple):
    """The result of grading one answer: whether it was right, and the explanation to show."""

    is_right: bool
    lines: tuple[str, ...]
    """The explanation to show to the player."""
    is_aided: bool = False
    """Whether the program worked out a bet's amount for the player."""
    is_skipped: bool = False
    is_by_hand: bool = False
    """Whether the player counted out the chips and set them down."""


class LessonGuidance(NamedTuple):
    """The extra help that a lesson gives with a question, such as the words to say to the dealer."""

    chapter_intro: tuple[str, str]
    """The title and text to show if this step starts a new game."""
    roll_call: str = ""
    """The scripted roll to make when the player goes on."""
    suggested_call: str = ""
    """What to say to the dealer to make the step's bets."""
    plan: str = ""
    """A betting plan that the player follows alone. With a plan, the first miss gets no hint."""
    shows_whole_table: bool = False


class BetTooLarge(NotAllowed):
    """Raised when the player bets on the right spot, but bets more than the question asks for."""


class AmountNeeded(NotUnderstood):
    """Raised when the player names the right bet with no amount, as in "place 6". It is not a wrong answer."""

    def __init__(self, bets: tuple[BetId, ...]) -> None:
        super().__init__("How much? Give the amount in dollars.")
        self.bets = bets


class QuizQuestion(ABC):
    """One question in a quiz. A subclass sets up the table and grades the answers."""

    prompt: str
    skill: str = ""
    """The skill that the answer is recorded under."""
    tries = 1
    """How many wrong answers it takes before the right answer is shown."""
    guidance: LessonGuidance | None = None
    """The help for a guided question. A guided question gives hints, and does not pause on its verdict."""
    is_by_hand: bool = False
    """Whether the player must count out the chips, with no betting keys."""
    follows_roll: bool = False
    """Whether the answer depends on what the latest roll won or lost."""
    shows_rack_total = True
    repeats_instruction = True
    """Whether the instruction stays on screen while the dealer's reply is shown."""

    @property
    @abstractmethod
    def kind(self) -> AnswerKind:
        """How the player answers this question."""

    @property
    @abstractmethod
    def instruction(self) -> str:
        """The line that tells the player which keys to press. Key names are in backquotes."""

    @property
    def options(self) -> tuple[str, ...]:
        """The answers to choose from, for a multiple-choice question."""
        return ()

    @property
    def pending_throw(self) -> Throw | None:
        """The dice to show with the question, if any. Bets are not paid on them until the answer is graded."""
        return None

    @property
    def is_repeated_after_a_miss(self) -> bool:
        """Whether a wrong answer makes the quiz show where the chips go, and then ask this question again."""
        return False

    @abstractmethod
    def set_up_game(self) -> CrapsGame:
        """Return the game that the player sees and bets in while answering."""

    @abstractmethod
    def check_call(self, call: str) -> None:
        """Raise a Refusal if the player may not say this to the dealer, such as "roll", while answering."""

    def lets_dealer_work_out_amount(self, call: str) -> bool:
        """Return whether a request such as "odds max" makes the dealer calculate the amount instead of the player."""
        return False

    def grade_text(self, text: str) -> Verdict:
        """Grade a typed answer. Raise a Refusal if the text cannot be read as an answer."""
        raise NotAllowed("Make your bet first.")

    @abstractmethod
    def grade_table(self, table: Table, is_aided: bool = False) -> Verdict:
        """Grade the bets on the table. Raise a Refusal if they are not ready to be graded."""

    def is_completed_by_bets(self, table: Table) -> bool:
        """Return whether these bets finish the question by themselves, so that the player need not submit them."""
        return False

    @abstractmethod
    def solution(self) -> tuple[str, ...]:
        """Return the lines that give the right answer and explain it."""

    def skip(self) -> Verdict:
        """Return the verdict for a player who skips this question."""
        return Verdict(False, self.solution(), is_skipped=True)

    @abstractmethod
    def show_answer_on_table(self, game: CrapsGame) -> None:
        """Show the answer on the table, after the question has been graded."""

    @abstractmethod
    def spots_to_highlight(self, verdict: Verdict | None) -> tuple[BetId, ...]:
        """Return the betting spots to highlight. `verdict` is None until the player's answer has been graded."""


class QuestionSource(ABC):
    """A series of questions, such as a round of a drill. It chooses each question and records the results."""

    badge = ""
    """A warning for the top line of the screen, such as PRACTICE."""

    @abstractmethod
    def next_question(self) -> QuizQuestion | None:
        """Return the next question, or None when there are no more."""

    @abstractmethod
    def record(self, question: QuizQuestion, verdict: Verdict) -> None:
        """Record the player's first answer to a question."""

    @abstractmethod
    def title_variants(self) -> tuple[str, ...]:
        """Return the screen's title, such as "Payouts 3 of 10", in several lengths, with the longest first."""

    @abstractmethod
    def question_as_plain_text(self) -> list[str]:
        """Return the current question as lines of plain text, for use without the full-screen table."""

    def continue_prompt(self) -> str:
        """Return the line that tells the player which key to press after their answer has been graded."""
        return "Press `Space` for the next question."

    def summary(self) -> tuple[str, ...]:
        """Return the lines to show after the last question, if any."""
        return ()

    @property
    def is_last_round(self) -> bool:
        """Whether the quiz ends after this round's summary, instead of starting another round."""
        return True

    def start_round(self) -> None:
        """Start another round of questions. This does nothing unless a subclass has more than one round."""
        raise NotImplementedError


class Quiz:
    """A quiz in progress: the current question, and the grade of the player's answer.

    A user interface shows `question` and passes on the player's input until `verdict` is set. It then shows the verdict
    and calls `continue_after_feedback`. Input that cannot be graded raises a Refusal and changes nothing.
    """

    def __init__(self, source: QuestionSource, has_felt: bool = True) -> None:
        """Start the quiz at its first question.

        Pass `has_felt=False` for plain text, where the player cannot handle chips and missed questions are not
        repeated.
        """
        self.source, self._has_felt = source, has_felt
        self.summary: tuple[str, ...] = ()
        """The source's summary while it is being shown, and otherwise empty."""
        self.is_over = False
        self.advance()

    def _ask(self, question: QuizQuestion, missed: Verdict | None = None) -> None:
        self.question, self.game = question, question.set_up_game()
        self.verdict: Verdict | None = None
        self.missed = missed
        """The verdict on the previous attempt, if this question is being repeated."""
        self.misses: int = self.misses if missed else 0
        """How many times the player has gotten this question wrong."""
        self.bettor = ByHandBettor(self.game) if question.is_by_hand and self._has_felt else None
        """The player's hands, for a question that is answered by handling chips."""
        self._is_aided = False
        self._bets_without_amount: tuple[BetId, ...] = ()

    def _with_follow_up(self, text: str, handle: Callable[[str], T]) -> T:
        """Return `handle(text)`, first completing the text if it answers the dealer's "How much?".

        For example, after "place 6" and "How much?", the text "12" becomes a $12 bet on Place 6.
        """
        if self._bets_without_amount and (amount := parse_amount(text.strip().removeprefix("for "))) is not None:
            text = " + ".join(str(Wager(bet, amount)) for bet in self._bets_without_amount)
        try:
            result = handle(text)
        except AmountNeeded as question:
            self._bets_without_amount = question.bets
            raise
        self._bets_without_amount = ()
        return result

    def answer(self, text: str) -> None:
        """Grade a typed answer and set `verdict`. If the answer is wrong and tries remain, leave `verdict` unset."""
        self._grade(self._with_follow_up(text, self.question.grade_text))

    def submit_call(self, call: str, play: Callable[[str], JournalEntry] | None = None) -> JournalEntry:
        """Carry out a call to the dealer, such as "pass 15". Raise a Refusal if the question does not allow it.

        A screen can pass its own `play` function, to animate the call.
        """

        def checked(text: str) -> str:
            self.question.check_call(text)
            return text

        call = self._with_follow_up(call, checked)
        is_aided = self.question.lets_dealer_work_out_amount(call)
        entry = (play or self.game.call)(call)
        self._is_aided |= is_aided
        return entry

    @property
    def is_step_completed(self) -> bool:
        """Whether the player has made all the bets that a lesson's step asks for, so that it is time to `advance`."""
        return self.question.is_completed_by_bets(self.game.table)

    def count_refusal_as_miss(self) -> None:
        """Count a refused bet as a wrong attempt, if this is a lesson step that does not take a typed answer."""
        if self.question.guidance and self.question.kind is not AnswerKind.TEXT:
            self.misses += 1

    def submit_bets(self, is_aided: bool = False) -> None:
        """Grade the bets on the table as the answer.

        Pass `is_aided=True` if the program chose an amount for the player.
        """
        if self.bettor and self.bettor.chips_in_hand:
            raise NotAllowed("You're still holding chips. Put them down, or press x.")
        before = self.game.table
        left_lying = self.bettor.close_betting() if self.bettor and self.bettor.loose_piles else []
        if left_lying and self.game.table == before:
            self._grade_correction(left_lying[0].crew_remark)
        else:
            self._grade(self.question.grade_table(self.game.table, is_aided or self._is_aided))

    def fail_if_chips_mishandled(self) -> None:
        """Mark the answer as wrong if the dealer has had to correct how the player handled the chips."""
        if self.bettor and self.bettor.mistakes:
            self._grade_correction(self.bettor.mistakes[0].crew_remark)

    def skip(self) -> None:
        """Skip the current question, which counts as a wrong answer."""
        self._grade(self.question.skip())

    def _grade_correction(self, correction: str) -> None:
        self._grade(Verdict(False, (correction, *self.question.solution())))

    def _grade(self, verdict: Verdict) -> None:
        verdict = verdict._replace(is_by_hand=self.bettor is not None)
        if not self.misses:  # a later try has had help
            self.source.record(self.question, verdict)
        self.misses += not verdict.is_right
        if verdict.is_right or verdict.is_skipped or self.misses >= self.question.tries:
            self.verdict = verdict
            self.question.show_answer_on_table(self.game)

    @property
    def will_repeat_question(self) -> bool:
        """Whether the player missed the current question and must answer it again before moving on."""
        is_missed = self.verdict is not None and not (self.verdict.is_right or self.verdict.is_skipped)
        return is_missed and self._has_felt and self.question.is_repeated_after_a_miss

    def continue_after_feedback(self) -> None:
        """Continue after the player has read a verdict or a summary, by repeating a missed question or moving on."""
        if self.will_repeat_question:
            self._ask(self.question, missed=self.verdict)
        else:
            self.advance()

    def advance(self) -> None:
        """Move to the next question. If there are no more, show the summary, and then start a new round or finish."""
        if self.summary and self.source.is_last_round:
            self.is_over = True
            return
        if self.summary:
            self.summary = ()
            self.source.start_round()
        if question := self.source.next_question():
            self._ask(question)
        else:
            self.summary = self.source.summary()
            self.is_over = not self.summary


def parse_money_answer(text: str) -> Cents:
    """Return the amount in a typed answer such as "$35" or "nothing". Raise NotUnderstood if there is no amount."""
    if text.strip(" .").lower() in ("nothing", "none", "zero"):
        return 0
    if (amount := parse_amount(text)) is None:
        raise NotUnderstood("Type an amount in dollars, such as 35 or $35.")
    return amount
