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
from craps_tui.training.by_hand.bettor import HandBettor

T = TypeVar("T")


class AnswerKind(Enum):
    """How the player answers a question."""

    TEXT = auto()
    CHOICE = auto()
    BETS = auto()
    NONE = auto()
    """There is nothing to answer. The player reads the text and goes on."""


class Verdict(NamedTuple):
    """The grade of one answer."""

    is_right: bool
    lines: tuple[str, ...]
    """The explanation to show to the player."""
    is_aided: bool = False
    """Whether the program worked out a bet's amount for the player."""
    is_skipped: bool = False
    is_by_hand: bool = False
    """Whether the player counted out the chips and set them down."""


class Guidance(NamedTuple):
    """The help that comes with a lesson's step."""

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
    """The refusal of a bet that is on the right spot, but is more than the question asks for."""


class AmountNeeded(NotUnderstood):
    """The refusal of a call that names the right bets but gives no amount. It does not count as a miss."""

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
    guidance: Guidance | None = None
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
        """A throw that is shown with the question, but is not settled until the answer is graded."""
        return None

    @property
    def is_repeated_after_a_miss(self) -> bool:
        """Whether a player who misses is shown where the chips go and must place them again."""
        return False

    @abstractmethod
    def set_up_game(self) -> CrapsGame:
        """Return the game that the player sees and bets in while answering."""

    @abstractmethod
    def check_call(self, call: str) -> bool:
        """Raise a Refusal if this call is not allowed here. Return True if the program would work out its amount."""

    def grade_text(self, text: str) -> Verdict:
        """Grade a typed answer. Raise a Refusal if the text cannot be read as an answer."""
        raise NotAllowed("Make your bet first.")

    @abstractmethod
    def grade_table(self, table: Table, is_aided: bool = False) -> Verdict:
        """Grade the bets on the table. Raise a Refusal if they are not ready to be graded."""

    def is_completed_by(self, table: Table) -> bool:
        """Return True if the quiz should move on as soon as the table looks like this, with no grading."""
        return False

    @abstractmethod
    def solution(self) -> tuple[str, ...]:
        """Return the lines that give the right answer and explain it."""

    def skip(self) -> Verdict:
        """Return the verdict for a player who skips this question."""
        return Verdict(False, self.solution(), is_skipped=True)

    @abstractmethod
    def reveal(self, game: CrapsGame) -> None:
        """Show the answer on the table, after the question has been graded."""

    @abstractmethod
    def spots_to_highlight(self, verdict: Verdict | None) -> tuple[BetId, ...]:
        """Return the spots to highlight on the felt, given the latest verdict on this question, if there is one."""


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
    def titles(self) -> tuple[str, ...]:
        """Return titles that say which question the player is on, longest first."""

    @abstractmethod
    def plain_text(self) -> list[str]:
        """Return the lines that ask the current question, for a player who cannot see the felt."""

    def go_on_instruction(self) -> str:
        """Return the line that tells the player how to go on after a verdict."""
        return "Press `Space` for the next question."

    def summary(self) -> tuple[str, ...]:
        """Return the lines to show after the last question, if any."""
        return ()

    @property
    def is_last_round(self) -> bool:
        """Whether the quiz ends after the summary. If not, `start_round` is called and the questions go on."""
        return True

    def start_round(self) -> None:
        """Start another round. Only a source that has more than one round needs this."""
        raise NotImplementedError


class Quiz:
    """A quiz in progress.

    A front end shows `question`, and passes on the player's moves until there is a `verdict`. It shows the verdict, and
    then calls `go_on`. A move that cannot be graded raises a Refusal and changes nothing.
    """

    def __init__(self, source: QuestionSource, has_felt: bool = True) -> None:
        """Ask the first question. Without a felt, as in plain text, no chips are handled and no miss is repeated."""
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
        self.bettor = HandBettor(self.game) if question.is_by_hand and self._has_felt else None
        """The player's hands, for a question that is answered by handling chips."""
        self._is_aided = False
        self._bets_without_amount: tuple[BetId, ...] = ()

    def _with_follow_up(self, text: str, handle: Callable[[str], T]) -> T:
        """Return `handle(text)`. If the player was asked "How much?", an amount alone is for the bets they named."""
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
        """Grade a typed answer. There is still no verdict afterward if the player gets another try."""
        self._grade(self._with_follow_up(text, self.question.grade_text))

    def say(self, call: str, play: Callable[[str], JournalEntry] | None = None) -> JournalEntry:
        """Make a call at the table, if the question allows it. A screen passes its own `play`, to animate the call."""
        call, is_aided = self._with_follow_up(call, lambda text: (text, self.question.check_call(text)))
        entry = (play or self.game.call)(call)
        self._is_aided |= is_aided
        return entry

    @property
    def is_step_completed(self) -> bool:
        """Whether the player has done all that a guided step asks, so that the front end should call `advance`."""
        return self.question.is_completed_by(self.game.table)

    def note_refusal(self) -> None:
        """Count a refused move as a miss, if the question is guided and is not waiting for typed text."""
        if self.question.guidance and self.question.kind is not AnswerKind.TEXT:
            self.misses += 1

    def submit_bets(self, is_aided: bool = False) -> None:
        """Grade the bets on the table. Pass `is_aided` if a key or a click chose an amount for the player."""
        if self.bettor and self.bettor.chips_in_hand:
            raise NotAllowed("You're still holding chips. Put them down, or press x.")
        before = self.game.table
        left_lying = self.bettor.close_betting() if self.bettor and self.bettor.loose_piles else []
        if left_lying and self.game.table == before:
            self._grade_correction(left_lying[0].crew_remark)
        else:
            self._grade(self.question.grade_table(self.game.table, is_aided or self._is_aided))

    def check_chip_handling(self) -> None:
        """Grade the question as a miss if the crew has had to correct how the player handled the chips."""
        if self.bettor and self.bettor.mistakes:
            self._grade_correction(self.bettor.mistakes[0].crew_remark)

    def skip(self) -> None:
        """Give up on the question, which counts as a miss."""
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
            self.question.reveal(self.game)

    @property
    def will_repeat(self) -> bool:
        """Whether `go_on` will ask the same question again."""
        is_missed = self.verdict is not None and not (self.verdict.is_right or self.verdict.is_skipped)
        return is_missed and self._has_felt and self.question.is_repeated_after_a_miss

    def go_on(self) -> None:
        """Leave a verdict or a summary: repeat a missed question if that is required, and otherwise advance."""
        if self.will_repeat:
            self._ask(self.question, missed=self.verdict)
        else:
            self.advance()

    def advance(self) -> None:
        """Move to the next question. After the last question, move to the summary, and then a new round or the end."""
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
