"""Running a quiz in plain text, for a pipe or a screen reader."""

import sys

from craps_tui.calls.lines import split_calls
from craps_tui.files.text_files import read_lines, standard_input
from craps_tui.game.narration import narrate_call, stickman_call
from craps_tui.rules.refusal import Refusal
from craps_tui.training.quiz import AnswerKind, LessonGuidance, QuestionSource, Quiz
from craps_tui.training.rounds import DrillRound


class InputEnded(Exception):
    """Raised when the player types "quit" or standard input ends."""


class AnswerReader:
    """A reader of the player's answers from standard input, one line at a time."""

    def __init__(self) -> None:
        self._lines = read_lines(standard_input(), 2**16)

    def read(self) -> str:
        """Return the next line. Raise InputEnded if the player quits or there are no more lines."""
        print("> " if sys.stdin and sys.stdin.isatty() else "", end="", flush=True)
        text = next(self._lines, "quit").strip()
        if text.lower() in ("quit", "exit", "q"):
            raise InputEnded
        return text


def run_quiz(source: QuestionSource, answers: AnswerReader) -> None:
    """Ask each of the source's questions and print the verdicts. Raise InputEnded if the player quits first."""
    quiz = Quiz(source, has_felt=False)
    while not (quiz.is_over or quiz.summary):
        for line in source.question_as_plain_text():
            print(line)
        kind, guidance = quiz.question.kind, quiz.question.guidance
        if guidance and guidance.roll_call:
            # The next question may ask what the roll paid, so print only the stickman's call.
            print(f"The dice roll. {stickman_call(quiz.submit_call(guidance.roll_call))}")
        elif guidance and kind is AnswerKind.BETS:
            _guide_bets(quiz, guidance, answers)
        elif kind is not AnswerKind.NONE:
            _grade_answer(quiz, answers)
        quiz.continue_after_feedback()


def run_round(round_: DrillRound, answers: AnswerReader) -> None:
    """Run one round of a drill, with instructions before it and a summary after it, even if the player quits early."""
    print('Type each answer and press Enter. Type "skip" to skip a question, or "quit" to stop.')
    try:
        run_quiz(round_, answers)
    finally:
        if round_.history:
            print("", *round_.summary(), sep="\n")


def _grade_answer(quiz: Quiz, answers: AnswerReader) -> None:
    """Read answers until the question has a verdict, and print the verdict."""
    while not quiz.verdict:
        try:
            quiz.answer(answers.read())
            if not quiz.verdict:
                print("Not quite. Try one more time.")
        except Refusal as unreadable:
            print(unreadable)
    separator = " " if quiz.question.guidance else "\n"
    print("Right." if quiz.verdict.is_right else "Not quite.", *quiz.verdict.lines, sep=separator)


def _guide_bets(quiz: Quiz, guidance: LessonGuidance, answers: AnswerReader) -> None:
    """Read and carry out the player's bets until a lesson's step is done.

    If the player enters an empty line or runs out of tries, make the bets for them.
    """
    plan, words = guidance.plan, guidance.suggested_call
    print(f"{plan} What do you say to the dealer?" if plan else f'Type "{words}", or just press Enter.')
    while not quiz.is_step_completed and quiz.misses < quiz.question.tries and (calls := split_calls(answers.read())):
        try:
            for call in calls:
                print(*narrate_call(quiz.submit_call(call)))
        except Refusal as hint:
            quiz.count_refusal_as_miss()
            print(hint)
        else:
            if not quiz.is_step_completed:
                print("Good. What else do you need to bet?")
    if not quiz.is_step_completed:
        quiz.skip()
        print(f'You say "{words}".')
