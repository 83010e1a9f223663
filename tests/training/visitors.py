"""Players of a visit with no screen. A move is one bet set down, one pile picked up, one call, or one key to go on."""

from contextlib import suppress
from typing import NamedTuple

from craps_tui.game.chips import chips_for
from craps_tui.rules.refusal import Refusal
from craps_tui.training.by_hand.mistakes import CrewCorrection
from craps_tui.training.by_hand.speech import speak_to_dealer
from craps_tui.training.practice_visit.instructions import HintKind, hint_for, stickman_announcement, visit_instructions
from craps_tui.training.practice_visit.visit import VisitStage

MOST_MOVES = 400
ODDS_PAY = {4: (2, 1), 5: (3, 2), 6: (6, 5), 8: (6, 5), 9: (3, 2), 10: (2, 1)}


class Effort(NamedTuple):
    moves: int
    words: int

    @property
    def seconds(self):
        return 5 * self.moves + 60 * self.words / 200


class Visitor:
    """Makes moves and counts them, and reads each different text once."""

    def __init__(self, visit):
        self.visit, self.bettor, self.moves = visit, visit.bettor, 0
        self.read = {*visit_instructions(visit)}

    @property
    def effort(self):
        return Effort(self.moves, sum(len(text.split()) for text in self.read))

    def _moved(self, said):
        self.moves += 1
        self.visit.advance_if_bought_in()
        self.read |= {said or stickman_announcement(self.visit), *visit_instructions(self.visit)}

    def go_on(self):
        self._moved(self.visit.take_next_step(self.visit.game.play))

    def answer(self, option):
        self._moved(self.visit.answer(option))

    def say(self, words):
        self._moved(speak_to_dealer(self.bettor, words))

    def touch(self, spot, amount=0):
        self.bettor.put_back_all_chips()
        for chip in chips_for(amount):
            self.bettor.take_chip(chip)
        self._moved(self.bettor.put_down_or_pick_up(spot))

    def answer_rightly(self):
        query, least = self.visit.question, f"${self.visit.game.table.rules.minimum // 100:,}"
        if query.bet_to_find:
            self.answer(len(query.options) - 1)
        else:
            self.answer(query.options.index(least) if least in query.options else 0)


def _owed(win, point):
    """By the rules, and not by asking the engine."""
    pays, on = {"pass": (1, 1), "pass-odds": ODDS_PAY.get(point)}.get(win.bet, (7, 6))
    return win.stake * pays // on


def _bet_the_plan(visitor):
    table, plan = visitor.visit.game.table, visitor.visit.plan.name
    least = table.rules.minimum

    def in_units_of(dollars):
        return -(-least // (100 * dollars)) * 100 * dollars

    if not table.stake("pass"):
        visitor.touch("pass", least)
    if table.point and plan != "pass" and not table.stake("pass-odds"):
        visitor.touch("pass-odds", in_units_of(ODDS_PAY[table.point][1]))
    numbers = [str(n) for n in (6, 8) if n != table.point and not table.stake(f"place-{n}")]
    if table.point and plan == "first-visit" and numbers:
        visitor.touch("come", len(numbers) * in_units_of(6))
        visitor.say(f"place the {' and '.join(numbers)}")


def knows_it_all(visit, before_each_roll=lambda visitor: None, counts_chips=True):
    """Plays one of the course's plans with no mistake and no hint, and gives what that took."""
    visitor = Visitor(visit)
    visitor.go_on()
    visitor.answer_rightly()
    visitor.go_on()
    visitor.touch("come")
    visitor.say("change only")
    visitor.go_on()
    while visit.stage is VisitStage.PLAYING:
        if visit.question:
            visitor.answer_rightly()
        _bet_the_plan(visitor)
        before_each_roll(visitor)
        point = visit.game.table.point
        visitor.go_on()
        visitor.go_on()
        for spot, pile in list(visit.bettor.loose_piles.items()):
            owed = sum(_owed(win, point) for win in pile.wins)
            if sum(pile.payout) != owed or (owed and not counts_chips):
                with suppress(CrewCorrection):
                    visitor.say(f"${owed // 100}")
            visitor.touch(spot)
    visitor.touch("pass")
    if visit.game.table.bets:
        visitor.say("take down all")
    visitor.say("color up")
    return visitor.effort


def guesses(visit, chance):
    """Knows how to buy in and to leave. Between them, every move and amount is drawn at random."""
    visitor = Visitor(visit)
    for _ in range(MOST_MOVES):
        if visit.is_finished:
            break
        amount, spot = 100 * chance.randint(1, 40), chance.choice(["pass", "pass-odds", "come", "field"])
        with suppress(Refusal):
            if visit.question:
                visitor.answer(chance.randrange(len(visit.question.options)))
            elif visit.stage is not VisitStage.PLAYING:
                do_as_hinted(visitor)
            elif (draw := chance.random()) < 0.4:
                visitor.go_on()
            elif draw < 0.8:
                visitor.touch(spot, chance.choice([0, amount]))
            else:
                visitor.say(chance.choice([f"${amount // 100}", "place the six", "place the eight"]))
    return visitor.effort


def copies_the_hints(visit):
    """Does just what `?` says, or would say, and so takes every payout as it lies."""
    visitor = Visitor(visit)
    for _ in range(MOST_MOVES):
        if not visit.is_finished:
            do_as_hinted(visitor)
    return visitor.effort


def do_as_hinted(visitor):
    hint = hint_for(visitor.visit)
    match hint.move:
        case HintKind.ANSWER:
            visitor.answer_rightly()
        case HintKind.GO_ON | HintKind.PLAY_OUT:
            visitor.go_on()
        case HintKind.RACK:
            visitor.bettor.put_back_all_chips()
        case HintKind.SAY:
            visitor.say(hint.words)
        case _:
            visitor.touch(hint.spot, hint.amount)
