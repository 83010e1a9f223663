"""A drill in plain text, for a pipe or a screen reader."""

import sys
from collections.abc import Iterator

from craps_tui.play.dealer_order import in_dealer_order
from craps_tui.play.narration import narrate
from craps_tui.rules.money import dollars
from craps_tui.rules.prose import listed
from craps_tui.rules.refusal import Refusal
from craps_tui.store.text_files import read_lines, standard_input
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


def play_round(round_: Round) -> None:
    answers = read_lines(standard_input(), 2**16)
    print('Type each answer and press Enter. "skip" gives one up, and "quit" ends the round.')
    while not round_.is_over:
        question = round_.ask()
        print(f"\n{len(round_.history) + 1} of {round_.length}. {in_words(question)}")
        if question.to_place:
            or_same = ', or "same bet"' if question.follows_roll else ""
            print(f'Answer with calls, as in "place 6 $12; field $5"{or_same}.')
        if (verdict := _hear(question, answers)) is None:
            break
        round_.mark(question, verdict.right)
        print("Right." if verdict.right else "Not quite.", *verdict.lines, sep="\n")
    if round_.history:
        print("", *round_.summary().lines, sep="\n")


def _hear(question: Question, answers: Iterator[str]) -> Verdict | None:
    while True:
        print("> " if sys.stdin and sys.stdin.isatty() else "", end="", flush=True)
        text = next(answers, "quit").strip()
        if text.lower() in ("quit", "exit", "q"):
            return None
        try:
            return question.grade_text(text)
        except Refusal as no_answer:
            print(no_answer)
