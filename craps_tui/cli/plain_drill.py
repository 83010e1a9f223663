"""A drill in plain text, for a pipe or a screen reader."""

import sys

from craps_tui.files.text_files import read_lines, standard_input
from craps_tui.game.narration import in_dealer_order, narrate
from craps_tui.rules.money import dollars
from craps_tui.rules.prose import listed
from craps_tui.rules.refusal import Refusal
from craps_tui.training.drills.question import Choice, Question, Verdict
from craps_tui.training.rounds import Round


def in_words(question: Question) -> str:
    """The question with its scene, for someone who cannot see the felt."""
    game, rules = question.game(), question.rules
    table = game.table
    scene = [f"A {dollars(rules.minimum)} {'crapless ' if rules.crapless else ''}table with {rules.odds_in_words}."]
    if question.follows_roll and game.log and (throw := game.log[-1].throw):
        scene.append(f"The roll was {throw.first}-{throw.second}.")
        scene += [narrate(event) for event in in_dealer_order(game.recent.roll) if event.bet]
    scene.append(f"The point is {table.point}." if table.point else "The puck is OFF.")
    if table.bets:
        scene.append(f"You have {listed(f'{dollars(bet.stake)} on {bet.spot.name}' for bet in table.bets)}.")
    options = [f"({listed(question.answer.options, 'or')})"] if isinstance(question.answer, Choice) else []
    return " ".join([*scene, question.ask, *options])


class InputEnded(Exception):
    """The player has quit, or there is no more to read."""


class Answers:
    """The lines of standard input."""

    def __init__(self) -> None:
        self._lines = read_lines(standard_input(), 2**16)

    def next(self) -> str:
        print("> " if sys.stdin and sys.stdin.isatty() else "", end="", flush=True)
        text = next(self._lines, "quit").strip()
        if text.lower() in ("quit", "exit", "q"):
            raise InputEnded
        return text


def play_round(round_: Round, answers: Answers) -> None:
    print('Type each answer and press Enter. "skip" gives one up, and "quit" ends the round.')
    try:
        while not round_.is_over:
            question = round_.ask()
            print(f"\n{len(round_.history) + 1} of {round_.length}. {in_words(question)}")
            if question.to_place:
                or_same = ', or "same bet"' if question.follows_roll else ""
                print(f'Answer with calls, as in "place 6 $12; field $5"{or_same}.')
            round_.mark(question, verdict := _hear(question, answers))
            print("Right." if verdict.right else "Not quite.", *verdict.lines, sep="\n")
    finally:
        if round_.history:
            print("", *round_.summary(), sep="\n")


def _hear(question: Question, answers: Answers) -> Verdict:
    while True:
        try:
            return question.grade_text(answers.next())
        except Refusal as no_answer:
            print(no_answer)
