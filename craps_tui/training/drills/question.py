"""A drill's question, and how an answer to it is read and graded."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from craps_tui.calls import phrases
from craps_tui.calls.dealer import advising, hear
from craps_tui.calls.lines import split_calls
from craps_tui.calls.phrases import Amount, Clause, Clauses, Instruction, Request, Stake
from craps_tui.game.game import Game, Setup
from craps_tui.game.journal import Journal
from craps_tui.game.narration import in_dealer_order, narrate
from craps_tui.rules.actions import Action, Change, Roll, Wager
from craps_tui.rules.catalog import BetId
from craps_tui.rules.dice import Throw
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import DOLLAR, LARGEST_AMOUNT, Cents, dollars
from craps_tui.rules.prose import listed
from craps_tui.rules.refusal import NotAllowed, NotUnderstood
from craps_tui.rules.table import Table
from craps_tui.training.by_hand.crew import how_it_is_made
from craps_tui.training.quiz import AnswerKind, QuizQuestion, Verdict, parse_money_answer

RACK: Cents = 100_000 * DOLLAR
_NO_EVIDENCE = "The table did the counting, so this is not scored. To score, say each bet with its dollars."
_ALSO = {"player": "you", "me": "you", "myself": "you", "i": "you", "self": "you", "push": "stays", "pushes": "stays"}


class Choice(NamedTuple):
    right: str
    options: tuple[str, ...]
    """The answers to choose from. Each begins with a different letter, which is its key."""


class WantedBets(NamedTuple):
    """The bets to make. Any way to the same table is right."""

    changes: tuple[Change, ...]
    spoken: str = ""
    """Words for it, where the question is what to say."""


@dataclass
class Question(QuizQuestion):
    """A drill's question: a table, something to work out or to bet, and the right answer."""

    rules: HouseRules
    setup: tuple[Action, ...]
    """The bets and rolls that lead from an empty table to the one in the question."""
    prompt: str
    answer: Cents | Choice | WantedBets
    why: tuple[str, ...]
    spot: BetId | None = None
    """The bet that it is about, where lighting that gives nothing away."""
    roll: Roll | None = None
    """A throw to show, and not to settle until the answer is in."""
    is_by_hand: bool = False
    """Whether the bets must be made by hand. In plain text, that means that each call must state its amount."""
    follows_roll: bool = False
    skill: str = ""
    level: int = 1

    shows_rack_total = False

    @property
    def kind(self) -> AnswerKind:
        if self.to_place:
            return AnswerKind.BETS
        return AnswerKind.CHOICE if self.options else AnswerKind.TEXT

    @property
    def options(self) -> tuple[str, ...]:
        return self.answer.options if isinstance(self.answer, Choice) else ()

    @property
    def instruction(self) -> str:
        if not self.to_place:
            return "Type it and press `enter`. Type skip to give it up. `esc` leaves."
        if self.is_by_hand:
            return "`w` `r` `g` `b` take chips. `/` speaks. `space` when it is done."
        return "Press `/` and say each bet with its dollars; keys do not score. Then `space`."

    @property
    def pending_throw(self) -> Throw | None:
        return self.roll.throw if self.roll else None

    @property
    def is_repeated_after_a_miss(self) -> bool:
        return bool(self.wanted_spots)

    @property
    def to_place(self) -> WantedBets | None:
        """The answer, where it is chips to put on the felt and not something to say."""
        return self.answer if isinstance(self.answer, WantedBets) and not self.answer.spoken else None

    @property
    def wanted_spots(self) -> tuple[BetId, ...]:
        """Where the chips go, in the placement drill."""
        changes = self.to_place.changes if self.to_place and not self.follows_roll else ()
        return tuple(change.bet for change in changes if isinstance(change, Wager))

    def spots_to_highlight(self, verdict: Verdict | None) -> tuple[BetId, ...]:
        if self.wanted_spots and verdict and not verdict.is_right:
            return self.wanted_spots
        return (self.spot,) if self.spot else ()

    def describe(self) -> str:
        """Return the question with a description of its table, for a player who cannot see the felt."""
        game, rules = self.set_up_game(), self.rules
        table = game.table
        scene = [f"A {dollars(rules.minimum)} {'crapless ' if rules.crapless else ''}table with {rules.odds_in_words}."]
        if self.follows_roll and game.log and (throw := game.log[-1].throw):
            scene.append(f"The roll was {throw.first}-{throw.second}.")
            scene += [narrate(event) for event in in_dealer_order(game.recent.roll) if event.bet]
        scene.append(f"The point is {table.point}." if table.point else "The puck is OFF.")
        if table.bets:
            scene.append(f"You have {listed(f'{dollars(bet.stake)} on {bet.spot.name}' for bet in table.bets)}.")
        options = [f"({listed(self.options, 'or')})"] if self.options else []
        return " ".join([*scene, self.prompt, *options])

    def reveal(self, game: Game) -> None:
        if self.roll:
            game.play(self.roll)

    def set_up_game(self) -> Game:
        game = Game(Setup(self.rules, RACK), Journal())
        for action in self.setup:
            game.play(action)
        game.seat.stand_at(game.table)
        return game

    def _without_limits(self) -> Game:
        """The scene at a table with no limits, so that no refusal gives a limit away."""
        game, odds = self.set_up_game(), "none" if self.rules.odds == "none" else "999999x"
        free = replace(self.rules, minimum=DOLLAR, odds_minimum=DOLLAR, maximum=LARGEST_AMOUNT, odds=odds)
        free = replace(free, prop_minimum=DOLLAR, prop_maximum=None, side_maximum=None)
        game.seat.stand_at(replace(game.table, rules=free))
        return game

    def check_call(self, call: str) -> bool:
        game = self.set_up_game()
        with advising(game.table, game.recent):
            phrase = hear(call, game.table, game.recent)
        if phrase in (Request.UNDO, Request.REDO, Request.STATUS, phrases.Question("same")):
            return False
        if not isinstance(phrase, Clauses):
            raise NotAllowed("Only bets count here. The drill rolls the dice and keeps the rack.")
        is_aided = not all(map(_is_counted_out, phrase.clauses))
        if self.is_by_hand and is_aided:
            raise NotAllowed('The table does no counting here. Give a bet and its dollars: "place 6 $12".')
        return is_aided

    @property
    def answer_text(self) -> str:
        if isinstance(self.answer, WantedBets):
            return self.answer.spoken or "; ".join(map(str, self.answer.changes)) or "same bet"
        return self.answer.right if isinstance(self.answer, Choice) else dollars(self.answer)

    def grade_text(self, text: str) -> Verdict:
        if text.strip().lower() == "skip":
            return self.skip()
        if isinstance(self.answer, WantedBets):
            game = self._without_limits() if self.is_by_hand else self.set_up_game()
            is_aided = False
            for call in split_calls(text) or [""]:
                is_aided |= self.check_call(call)
                game.call(call)
            return self.grade_table(game.table, is_aided and not self.answer.spoken)
        if isinstance(self.answer, Choice):
            return self._verdict(_read_choice(text, self.answer.options) == self.answer.right)
        return self._verdict(parse_money_answer(text) == self.answer)

    def _verdict(self, is_right: bool) -> Verdict:
        return Verdict(is_right, self.why if is_right else self.solution())

    def solution(self) -> tuple[str, ...]:
        return self._what_was_wanted() if self.to_place else (f"Answer: {self.answer_text}.", *self.why)

    def _what_was_wanted(self) -> tuple[str, ...]:
        wanted = f"Wanted: {_changed(self.set_up_game().table, self._wanted())}."
        return wanted, *map(how_it_is_made, self.wanted_spots[:1]), *self.why

    def _wanted(self) -> Table:
        assert isinstance(self.answer, WantedBets)
        game = self.set_up_game()
        for change in self.answer.changes:
            game.play(change)
        return game.table

    def grade_table(self, table: Table, is_aided: bool = False) -> Verdict:
        start, wanted = self.set_up_game().table, self._wanted()
        if table.bets == start.bets and not self.follows_roll:
            raise NotUnderstood("Nothing is placed yet. Make the bet first.")
        if set(table.bets) == set(wanted.bets):
            return Verdict(True, (*self.why, _NO_EVIDENCE) if is_aided else self.why, is_aided)
        return Verdict(False, (f"Placed: {_changed(start, table)}.", *self._what_was_wanted()))


def _is_counted_out(clause: Clause) -> bool:
    match clause:
        case Stake("add" | "to", targets, Amount("cents")):
            return not clause.shorthand and all(target.kind != "group" for target in targets)
    return isinstance(clause, Instruction)


def _changed(start: Table, after: Table) -> str:
    calls = {None: "", True: " working", False: " off", "off-come-out": " off on come-outs"}
    said = [f"{bet.spot.name} {dollars(bet.stake)}{calls[bet.working]}" for bet in after.bets if bet not in start.bets]
    gone = [f"{bet.spot.name} down" for bet in start.bets if not after.stake(bet.id)]
    return ", ".join(said + gone) or "no change"


def _read_choice(text: str, options: tuple[str, ...]) -> str:
    word = re.sub(r"^(the|it) |[.!]$| do$", "", " ".join(text.lower().split()))
    word = _ALSO.get(word, word)
    if not word or not (match := next((option for option in options if option.startswith(word)), None)):
        raise NotUnderstood(f"Answer {listed(options, 'or')}.")
    return match
