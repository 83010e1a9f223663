"""Learners who take the course's lesson and questions through its modes, with no screen."""

import random
from contextlib import suppress
from functools import partial

from craps_tui.game.chips import COLORS, chips_for
from craps_tui.rules.catalog import SPOTS
from craps_tui.rules.refusal import Refusal
from craps_tui.store.profile import Profile
from craps_tui.training.course import DEFAULT_COURSE_SETUP, Course
from craps_tui.training.drills.question import MultipleChoice
from craps_tui.training.lessons import Lesson
from craps_tui.training.rounds import CourseStepRound
from craps_tui.tui.modes.quiz import QuizMode


class Learner:
    """One who knows it all. The others change how a question is answered."""

    def __init__(self, seed, setup=DEFAULT_COURSE_SETUP):
        self.chance, self.profile = random.Random(seed), Profile(chance=random.Random(-seed))
        self.course = Course(setup, self.profile.records)
        self.moves = self.words = 0
        self.last_shown = "0"

    def read(self, *lines):
        self.words += len(" ".join(lines).split())

    def typed(self, right, options=()):
        return right

    def placed(self, wager):
        return wager.bet, wager.amount

    def take_lesson(self, chapters):
        mode = QuizMode(self.profile, Lesson(chapters, self.profile))
        while not mode.is_over:
            step = mode.quiz.question.step
            self.read(step.text)
            self.moves += 1
            if step.answer is not None:
                with suppress(Refusal):
                    mode.answer(self.typed(str(step.answer // 100)))
                if mode.quiz.question.step is step:
                    mode.quiz.misses = 1
                    mode.answer("99999")
                self.last_shown = str(step.answer // 100)
            elif step.call and not step.is_roll:
                mode.submit_call(step.call)
            else:
                mode.handle_continue_key()

    def take_questions(self, step, most):
        """Until the step is done, or so many have been asked."""
        profile = self.profile
        self.take_round(
            partial(CourseStepRound, self.course.goal(step), profile.records, profile.save_record, profile.chance), most
        )

    def take_round(self, new_round, most):
        mode = QuizMode(self.profile, new_round())
        for _ in range(most):
            question = mode.quiz.question
            self.read(question.prompt)
            with suppress(Refusal):
                self._answer(mode, question)
            if not mode.quiz.verdict:
                mode.quiz.skip()
            self.last_shown = question.bets_to_place.changes[0] if question.bets_to_place else question.answer_text
            mode.handle_continue_key()
            if not mode.quiz.verdict and mode.quiz.question is question:  # shown its place, anyone can do it again
                self._place(mode, *self.last_shown[:2])
                mode.handle_continue_key()
            if mode.quiz.verdict:
                self.read(*mode.quiz.source.summary())
                mode.handle_continue_key()
            if mode.is_over:
                return

    def _answer(self, mode, question):
        if question.bets_to_place:
            self._place(mode, *self.placed(question.bets_to_place.changes[0]))
        else:
            self.moves += 1
            options = question.answer.options if isinstance(question.answer, MultipleChoice) else ()
            mode.answer(self.typed(question.answer_text, options))

    def _place(self, mode, bet, amount):
        """Taking chips is a move, and so are setting them down and speaking."""
        hand, is_called = mode.controller, SPOTS[bet].kind.handler == "dealer"
        for chip in chips_for(amount):
            hand.handle_key(COLORS[chip][0])
        hand.click_spot("come" if is_called else bet)
        if is_called:
            hand.submit_call(bet)
        self.moves += 2 + is_called
        if not mode.quiz.verdict:
            mode.handle_continue_key()


class Guesser(Learner):
    def typed(self, right, options=()):
        return self.chance.choice(options) if options else str(self.chance.randrange(100))

    def placed(self, wager):
        return self.chance.choice(["pass", "pass-odds", "place-6", "place-8"]), self.chance.randint(3, 12) * 500


class Copier(Learner):
    """It gives the answer that was shown last."""

    def typed(self, right, options=()):
        return self.last_shown if isinstance(self.last_shown, str) else "0"

    def placed(self, wager):
        return ("pass", 1500) if isinstance(self.last_shown, str) else self.last_shown[:2]


class KeyPresser(Learner):
    """It presses the keys that size bets at the table."""

    def typed(self, right, options=()):
        return self.chance.choice("po68")

    def _answer(self, mode, question):
        if not question.bets_to_place:
            return super()._answer(mode, question)
        for key in self.chance.sample("po68", 2):
            mode.controller.handle_key(key)
        mode.controller.click_spot(mode.betting.selected)
        return None if mode.quiz.verdict else mode.handle_continue_key()
