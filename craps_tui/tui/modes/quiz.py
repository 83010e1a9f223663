"""The screen mode for every quiz: drills, lessons and retries of a game's mistakes."""

from dataclasses import replace
from functools import partial

from craps_tui.game.journal import JournalEntry
from craps_tui.rules.money import CHIPS
from craps_tui.rules.refusal import NotUnderstood, Refusal
from craps_tui.store.profile import Profile
from craps_tui.training.quiz import AnswerKind, BetTooLarge, QuestionSource, Quiz, Verdict
from craps_tui.tui import remarks
from craps_tui.tui.betting import BettingState
from craps_tui.tui.controllers.by_hand import BY_HAND_BADGE, ByHandController
from craps_tui.tui.controllers.by_key import QuickBetController
from craps_tui.tui.controllers.controller import Controller, TypedAnswerController
from craps_tui.tui.felt.view import FeltView, by_hand_view
from craps_tui.tui.input.keymap import (
    BETTING_KEYS,
    BY_HAND_KEYS,
    HELP,
    LEAVE,
    PALETTE,
    REBUY,
    ROLL,
    SCROLL_TEXT_KEYS,
    SKIP,
    Shortcut,
    Shortcuts,
)
from craps_tui.tui.modes.mode import Mode, latest_dice_faces
from craps_tui.tui.remarks import Remark, remark
from craps_tui.tui.table_state import TableState

_ALWAYS = (*SCROLL_TEXT_KEYS, HELP, LEAVE)
_DONE = replace(ROLL, description="Check my answer", label="done")
_GO_ON = replace(ROLL, description="Continue", label="continue")
_ROLL_OR_GO_ON = replace(ROLL, description="Roll, or continue", label="continue")
_LESSON = Shortcut("l", "", "Go over the lesson", label="lesson", group=ROLL.group)
_USUAL_CHIP = CHIPS[1]


class QuizMode(Mode):
    """The table screen's mode during a quiz. It sends the player's input to a `Quiz`, and shows the result."""

    def __init__(self, profile: Profile, source: QuestionSource, offers_lesson: bool = False) -> None:
        """Start a quiz. If `offers_lesson` is true, a player who fails is offered the lesson that the quiz covers."""
        self._offers_lesson, self.wants_lesson = offers_lesson, False
        self.quiz = Quiz(source)
        super().__init__(BettingState(self.quiz.game), profile)
        self._by_key, self._answering = (
            QuickBetController(self.betting, self.submit_call),
            TypedAnswerController(self.answer),
        )
        self._show_question()

    # The player's moves

    def submit_call(self, call: str) -> JournalEntry:
        """Carry out a call to the dealer, such as "pass 15". If that finishes a lesson's step, go to the next step."""
        entry = self.quiz.submit_call(call, partial(self.betting.play, is_thrown=True))
        if self.quiz.is_step_completed:
            self._advance()
            if self.quiz.question.kind is AnswerKind.TEXT:
                self.betting.message = None  # what the roll paid is the next question's answer
        return entry

    def answer(self, text: str) -> None:
        """Grade a typed or chosen answer.

        In a lesson, show the result as a message and go straight to the next step.
        """
        self.quiz.answer(text)
        if not (verdict := self.quiz.verdict):
            self.betting.message = remark("Not quite.", "Try one more time.", "loss")
        elif self.quiz.question.guidance:
            self._advance()
            title, ink = ("Right.", "win") if verdict.is_right else ("Not quite.", "loss")
            self.betting.message = remark(title, " ".join(verdict.lines), ink)

    def handle_unbound_key(self, key: str) -> None:
        if self._is_asking_for(AnswerKind.CHOICE):
            self.answer(key if len(key) == 1 else "")

    def handle_continue_key(self) -> None:
        """Handle the Space key, which submits the player's bets, rolls the dice in a lesson, or continues the quiz."""
        guidance = self.quiz.question.guidance
        if self._is_asking_for(AnswerKind.BETS):
            self.quiz.submit_bets(is_aided=self._by_key.worked_out_amount)
        elif guidance and guidance.roll_call:
            self.submit_call(guidance.roll_call)
        else:
            self._advance()

    def show_refusal(self, refusal: Refusal, is_typed: bool = False) -> Mode:
        self.quiz.count_refusal_as_miss()
        self.betting.message = self._explain_refusal(refusal, is_typed)
        return self

    def _explain_refusal(self, refusal: Refusal, is_typed: bool) -> Remark:
        question = self.quiz.question
        if not (guidance := question.guidance):
            return remarks.literal_remark("Dealer", str(refusal))  # a red "No." would read as a wrong answer
        if guidance.plan and self.quiz.misses == 1 and question.kind is not AnswerKind.TEXT:
            return remark("Not quite.", "Check your plan and try again.", "loss")
        if isinstance(refusal, NotUnderstood) and is_typed and guidance.suggested_call:
            return remark("Hint", f'Type "{guidance.suggested_call}", or press `Esc` to cancel.', "coach")
        if isinstance(refusal, BetTooLarge) and self._by_key.chip > _USUAL_CHIP and not is_typed:
            return remark("Hint", f"{refusal} Press `-` for a smaller chip.", "coach")
        return remark("Hint", str(refusal), "coach")

    def _advance(self) -> None:
        self.quiz.continue_after_feedback()
        self.is_over = self.quiz.is_over
        if not (self.quiz.summary or self.is_over):
            self._show_question()

    def _show_question(self) -> None:
        """Set up the table and the input handling for the quiz's current question."""
        quiz, betting, guidance = self.quiz, self.betting, self.quiz.question.guidance
        if betting.game is not quiz.game:
            betting.switch_game(quiz.game)
            betting.message = remark(*guidance.chapter_intro) if guidance else None
        if quiz.missed:
            betting.message = remarks.literal_remark("Last time", quiz.missed.lines[0], "loss")
        elif quiz.question.follows_roll and quiz.game.log:
            betting.message = remarks.describe_call(quiz.game.log[-1])
        if guidance:
            betting.selected = next(iter(quiz.question.spots_to_highlight(None)), "pass")
        self._by_key.worked_out_amount = False
        self._by_hand = ByHandController(betting, quiz.bettor, quiz.fail_if_chips_mishandled) if quiz.bettor else None

    # The controls

    def _is_asking_for(self, kind: AnswerKind) -> bool:
        return self.quiz.question.kind is kind and not self.quiz.verdict

    @property
    def controller(self) -> Controller:
        guidance, bettor = self.quiz.question.guidance, self._by_hand or self._by_key
        if self._is_asking_for(AnswerKind.TEXT):
            return self._answering
        # A lesson takes bets at every step, so that it can say why they are not needed.
        takes_bets = not guidance.shows_whole_table if guidance else self._is_asking_for(AnswerKind.BETS)
        return bettor if takes_bets else Controller(bettor.chip)

    @property
    def shortcuts(self) -> Shortcuts:
        question, skip = self.quiz.question, SKIP.with_callback(self.quiz.skip)
        if question.guidance:
            # Space is refused until the step's bets are made. With a plan, hiding the key would give that away.
            waits_for_bets = question.kind is AnswerKind.BETS and not question.guidance.plan
            space = replace(_ROLL_OR_GO_ON, label="") if waits_for_bets else _ROLL_OR_GO_ON
            return (
                space.with_callback(self.handle_continue_key),
                *BETTING_KEYS,
                REBUY,
                *SCROLL_TEXT_KEYS,
                HELP,
                PALETTE,
                LEAVE,
            )
        if self._is_offering_lesson:
            return (
                _GO_ON.with_callback(self.handle_continue_key),
                _LESSON.with_callback(self._leave_for_lesson),
                *_ALWAYS,
            )
        if self.quiz.verdict:
            # A player who types out a whole choice ends with Enter, and has not yet read the verdict.
            keys = "space" if question.kind is AnswerKind.CHOICE else "space,enter"
            return replace(_GO_ON, key=keys).with_callback(self.handle_continue_key), *_ALWAYS
        if question.kind is AnswerKind.BETS:
            return (
                _DONE.with_callback(self.handle_continue_key),
                *(BY_HAND_KEYS if self._by_hand else BETTING_KEYS),
                skip,
                PALETTE,
                *_ALWAYS,
            )
        return *map(self._choice_key, question.options), skip, *_ALWAYS

    @property
    def _is_offering_lesson(self) -> bool:
        return self._offers_lesson and bool(self.quiz.summary) and not self.quiz.source.is_last_round

    def _leave_for_lesson(self) -> None:
        self.wants_lesson = self.is_over = True

    def _choice_key(self, option: str) -> Shortcut:
        return Shortcut(option[0], "", f"Answer {option}", group=ROLL.group, run=partial(self.answer, option))

    # What is shown

    def view(self) -> TableState:
        quiz, guidance = self.quiz, self.quiz.question.guidance
        question = (quiz.question.prompt, guidance.plan) if guidance and guidance.plan else (quiz.question.prompt,)
        return TableState(
            self._felt_view(),
            quiz.source.title_variants(),
            self._talk(),
            badge=BY_HAND_BADGE if self._by_hand else quiz.source.badge,
            card=quiz.summary or (quiz.verdict.lines if quiz.verdict else question),
            # The chips take a third of the card's room, so a lesson shows them only if the player picks another chip.
            needs_chips=self._by_key.chip != _USUAL_CHIP if guidance else self._is_asking_for(AnswerKind.BETS),
        )

    def _felt_view(self) -> FeltView:
        quiz, question, guidance = self.quiz, self.quiz.question, self.quiz.question.guidance
        faces: tuple[int, int] | None
        if throw := question.pending_throw:
            faces, shows_results = (throw.first, throw.second), quiz.verdict is not None
        elif guidance:
            faces, shows_results = latest_dice_faces(quiz.game), question.kind is not AnswerKind.TEXT
        else:
            faces, shows_results = (
                latest_dice_faces(quiz.game) if question.follows_roll else None,
                question.follows_roll,
            )
        lit = () if quiz.summary else question.spots_to_highlight(quiz.verdict or quiz.missed)
        return self.build_felt_view(faces, lit, shows_results)._replace(
            shows_rack_total=question.shows_rack_total,
            by_hand=by_hand_view(quiz.bettor) if quiz.bettor else None,
            shows_whole_table=bool(guidance and guidance.shows_whole_table),
        )

    def _talk(self) -> tuple[Remark, ...]:
        quiz, reply = self.quiz, self.betting.message
        if self._is_offering_lesson:
            return (remark("Quiz over.", "Press `l` to go over the lesson, or `Space` to try again."),)
        if quiz.summary:
            then = "to continue." if quiz.source.is_last_round else "for another round, or `Esc` to leave."
            return (remark("Quiz over.", f"Press `Space` {then}"),)
        if quiz.verdict:
            return (self._verdict_remark(quiz.verdict),)
        if not reply:
            return (self._instruction(),)
        if quiz.question.guidance:  # if the reply does not fit on one line, show only its first sentence
            first_sentence = reply.wordings[-1].partition(". ")[0].rstrip(".") + "."
            reply = reply._replace(wordings=(*reply.wordings, first_sentence))
        return (reply, self._instruction()) if quiz.question.repeats_instruction else (reply,)

    def _verdict_remark(self, verdict: Verdict) -> Remark:
        if self.quiz.will_repeat_question:
            return remark("Not quite.", "The right spot is highlighted. Press `Space` to try again.", "loss")
        title = "Right." if verdict.is_right else "Skipped." if verdict.is_skipped else "Not quite."
        return remark(title, self.quiz.source.continue_prompt(), "win" if verdict.is_right else "loss")

    def _instruction(self) -> Remark:
        question = self.quiz.question
        if question.kind is AnswerKind.CHOICE:
            return remarks.answer_choices_remark({option[0]: option for option in question.options})
        if self._by_hand:
            return self._by_hand.chips_in_hand_remark(question.instruction)
        is_typed_answer = question.kind is AnswerKind.TEXT and not question.guidance
        return remark("Answer" if is_typed_answer else "Now", question.instruction, "win")
