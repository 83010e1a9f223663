"""The guided game."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from craps_tui.game.journal import Entry
from craps_tui.rules.money import CHIPS
from craps_tui.rules.refusal import NotAllowed, NotUnderstood, Refusal
from craps_tui.store.profile import Profile
from craps_tui.training.lessons import Chapter, Lesson, TooMuch, title_after
from craps_tui.training.saved_course import note_a_lesson_answer
from craps_tui.tui.betting import Betting
from craps_tui.tui.controllers.by_key import ByKey
from craps_tui.tui.controllers.controller import Answering, Controller
from craps_tui.tui.input.keymap import BETTING, HELP, LEAVE, PALETTE, REBUY, ROLL, SCROLL_CARD, Shortcuts
from craps_tui.tui.modes.mode import Mode, latest_faces
from craps_tui.tui.remarks import Remark, remark
from craps_tui.tui.table_state import TableState

_GO_ON = replace(ROLL, description="Roll, or go on", label="roll or go on")


class LessonMode(Mode):
    def __init__(self, profile: Profile, chapters: Sequence[Chapter]) -> None:
        """Go through some chapters, one after another."""
        first, *self._later = chapters
        self.lesson = Lesson(first, partial(note_a_lesson_answer, profile))
        super().__init__(Betting(self.lesson.game), profile)
        self._by_key, self._answering = ByKey(self.betting, self.say), Answering(self.answer)
        self._select()

    def _select(self) -> None:
        self.betting.selected = next(iter(self.lesson.step.spots), "pass")

    @property
    def controller(self) -> Controller:
        if self.wants_answer:
            return self._answering
        return Controller(self._by_key.chip) if self.lesson.step.whole_table else self._by_key

    @property
    def shortcuts(self) -> Shortcuts:
        return (_GO_ON.running(self.go_on), *BETTING, REBUY, *SCROLL_CARD, HELP, PALETTE, LEAVE)

    @property
    def wants_answer(self) -> bool:
        return self.lesson.step.answer is not None

    def say(self, call: str) -> Entry:
        self.lesson.vet(call)
        entry = self.betting.play(call, is_thrown=True)
        if entry.throw or self.lesson.is_step_done:
            self._advance()
        if self.wants_answer:
            self.betting.message = None  # it would give the answer away
        return entry

    def answer(self, text: str) -> None:
        if not (verdict := self.lesson.answer(text)):
            self.betting.message = remark("Not quite.", "Try once more.", "loss")
            return
        self._advance()
        title, ink = ("Right.", "win") if verdict.right else ("No.", "loss")
        self.betting.message = remark(title, " ".join(verdict.lines), ink)

    def go_on(self) -> None:
        step = self.lesson.step
        if step.is_roll:
            self.say(step.call)
        elif step.call:
            raise NotAllowed(f"The dice can wait. {step.why}".strip())
        else:
            self._advance()

    def _advance(self) -> None:
        chapter = self.lesson.chapter
        if self.lesson.step is not chapter.steps[-1]:
            self.lesson.advance()
        else:
            if chapter.number:
                self.profile.remember("chapter", title_after(chapter))
            self.is_over = not self._later
            if self._later:
                self._begin(self._later.pop(0))
        self._select()

    def _begin(self, chapter: Chapter) -> None:
        self.lesson = Lesson(chapter, partial(note_a_lesson_answer, self.profile))
        self.betting.sit_at(self.lesson.game)
        self.betting.message = remark(f"Chapter {chapter.number}", f"{chapter.title}, with a fresh rack.")

    def refuse(self, refusal: Refusal, is_typed: bool = False) -> Mode:
        """Give a hint. In a chapter without hints, that comes only at the second miss."""
        self.lesson.misses += not self.wants_answer
        if self.lesson.chapter.plan and self.lesson.misses == 1 and not self.wants_answer:
            self.betting.message = remark("Not that.", "Think again about what is wanted now.", "loss")
        elif isinstance(refusal, NotUnderstood) and is_typed and self.lesson.step.words:
            self.betting.message = remark("Hint", f'Say "{self.lesson.step.words}", or `esc` closes this.', "coach")
        elif isinstance(refusal, TooMuch) and self._by_key.chip > CHIPS[1] and not is_typed:
            self.betting.message = remark("Hint", f"{refusal} `-` picks a smaller chip.", "coach")
        else:
            self.betting.message = remark("Hint", str(refusal), "coach")
        return self

    def view(self) -> TableState:
        chapter, step = self.lesson.chapter, self.lesson.step
        where = f"step {self.lesson.position + 1}/{len(chapter.steps)}"
        short = f"Chapter {chapter.number}, {where}" if chapter.number else f"{chapter.title}, {where}"
        felt = self.felt(latest_faces(self.betting.game), step.spots, shows_results=not self.wants_answer)
        return TableState(
            felt._replace(counts_the_rack=not self.wants_answer, shows_whole_table=step.whole_table),
            titles=(f"{short} · {chapter.title}", short) if chapter.number else (short,),
            talk=self._talk(),
            card=(step.say, chapter.plan) if chapter.plan else (step.say,),
            needs_chips=self._by_key.chip != CHIPS[1],  # only once another is picked: they take a third of the room
        )

    def _talk(self) -> tuple[Remark, ...]:
        now = remark("Now", self.lesson.step.do, "win")
        if not (said := self.betting.message):
            return (now,)
        first_sentence = said.wordings[-1].partition(". ")[0].rstrip(".") + "."
        return said._replace(wordings=(*said.wordings, first_sentence)), now
