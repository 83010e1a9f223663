"""The guided game."""

from dataclasses import replace

from craps_tui.play.journal import Entry
from craps_tui.rules.money import CHIPS
from craps_tui.rules.refusal import NotAllowed, Refusal
from craps_tui.store.profile import Profile
from craps_tui.training.drills.question import read_money
from craps_tui.training.lessons import Lesson, load_chapters
from craps_tui.tui.betting import Betting
from craps_tui.tui.controllers.answering import Answering
from craps_tui.tui.controllers.by_key import ByKey
from craps_tui.tui.controllers.controller import Controller
from craps_tui.tui.input.keymap import BETTING, HELP, LEAVE, PALETTE, REBUY, ROLL, SCROLL_CARD, Shortcuts
from craps_tui.tui.modes.mode import Display, Mode, latest_faces
from craps_tui.tui.remarks import Remark, remark

_GO_ON = replace(ROLL, description="Roll, or go on", label="roll or go on")


class LessonMode(Mode):
    def __init__(self, profile: Profile, chapter: int | None = None) -> None:
        """Begin a chapter, or with none go on from where the player stopped."""
        self._chapters = load_chapters()
        titles, bookmark = [each.title for each in self._chapters], profile.preference("chapter")
        self._at = chapter if chapter is not None else titles.index(bookmark) if bookmark in titles else 0
        self.lesson = Lesson(self._chapters[self._at])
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
        step = self.lesson.step
        if step.answer is None:
            return
        is_right = read_money(text) == step.answer
        if not (is_right or self.lesson.misses):
            self.lesson.misses += 1
            self.betting.message = remark("Not quite.", "Try once more.", "loss")
            return
        self._advance()
        self.betting.message = remark("Right." if is_right else "No.", step.why, "win" if is_right else "loss")

    def go_on(self) -> None:
        step = self.lesson.step
        if step.is_roll:
            self.say(step.call)
        elif step.call:
            raise NotAllowed(f"The dice can wait. {'' if self.lesson.chapter.hints else step.why}".strip())
        else:
            self._advance()

    def _advance(self) -> None:
        """Go to the next step. The lesson ends after a first visit's chapters, and after the last."""
        chapter, later = self.lesson.chapter, self._chapters[self._at + 1 :]
        if self.lesson.step is not chapter.steps[-1]:
            self.lesson.advance()
        else:
            self.profile.remember("chapter", later[0].title if later else None)
            self.is_over = not later or chapter.first_visit != later[0].first_visit
            if not self.is_over:
                self._at += 1
                self.lesson = Lesson(later[0])
                self.betting.sit_at(self.lesson.game)
                self.betting.message = remark(f"Chapter {self._at + 1}", f"{later[0].title}, with a fresh rack.")
        self._select()

    def refuse(self, refusal: Refusal, is_typed: bool = False) -> Mode:
        """Give a hint. In a chapter without hints, that comes only at the second miss."""
        self.lesson.misses += not self.wants_answer
        if self.lesson.chapter.hints or self.lesson.misses > 1 or self.wants_answer:
            self.betting.message = remark("Hint", str(refusal), "coach")
        else:
            self.betting.message = remark("Not that.", "Think again about what is wanted now.", "loss")
        return self

    def display(self) -> Display:
        chapter, step = self.lesson.chapter, self.lesson.step
        short = f"Chapter {self._at + 1}, step {self.lesson.position + 1}/{len(chapter.steps)}"
        return Display(
            titles=(f"{short} · {chapter.title}", short),
            talk=self._talk(),
            faces=latest_faces(self.betting.game),
            card=(step.say,),
            needs_chips=self._by_key.chip != CHIPS[1],  # only once another is picked: they take a third of the room
            lit=step.spots,
            shows_results=not self.wants_answer,
            shows_whole_table=step.whole_table,
        )

    def _talk(self) -> tuple[Remark, ...]:
        now = remark("Now", self.lesson.step.do, "win")
        if not (said := self.betting.message):
            return (now,)
        first_sentence = said.wordings[-1].partition(". ")[0].rstrip(".") + "."
        return said._replace(wordings=(*said.wordings, first_sentence)), now
