"""The guided game."""

from dataclasses import replace

from craps_tui.play.journal import Entry
from craps_tui.rules.catalogue import BetId
from craps_tui.rules.refusal import NotAllowed, Refusal
from craps_tui.store.profile import Profile
from craps_tui.training.lessons import Lesson, load_chapters
from craps_tui.tui.betting import Betting
from craps_tui.tui.input.keymap import BETTING, HELP, LEAVE, PALETTE, REBUY, ROLL, SCROLL_CARD, Shortcuts
from craps_tui.tui.modes.mode import Mode
from craps_tui.tui.remarks import Remark, remark

_GO_ON = replace(ROLL, description="Roll, or go on", label="roll or go on")


class LessonMode(Mode):
    def __init__(self, profile: Profile, chapter: int | None = None) -> None:
        """With no chapter, it goes on from where the player stopped."""
        self._chapters = load_chapters()
        titles, bookmark = [each.title for each in self._chapters], profile.preference("chapter")
        self._at = chapter if chapter is not None else titles.index(bookmark) if bookmark in titles else 0
        self.lesson = Lesson(self._chapters[self._at])
        super().__init__(Betting(self.lesson.game), profile)
        self.betting.selected = self.lit or "pass"

    @property
    def shortcuts(self) -> Shortcuts:
        return (_GO_ON, *BETTING, REBUY, *SCROLL_CARD, HELP, PALETTE, LEAVE)

    def say(self, call: str) -> Entry:
        self.lesson.vet(call)
        entry = self.betting.play(call, is_thrown=True)
        if entry.throw or self.lesson.is_step_done:
            self._advance()
        return entry

    def go_on(self) -> None:
        step = self.lesson.step
        if step.is_roll:
            self.say(step.call)
        elif step.call:
            raise NotAllowed("The dice can wait.")
        elif step is self._chapters[-1].steps[-1]:
            self.profile.remember("chapter", None)
            self.is_over = True
        else:
            self._advance()

    def _advance(self) -> None:
        self.lesson.advance()
        if self.lesson.is_over:
            self._at += 1
            self.lesson = Lesson(self._chapters[self._at])
            self.betting.sit_at(self.lesson.game)
            self.betting.message = remark(f"Chapter {self._at + 1}", f"{self.lesson.chapter.title}, with a fresh rack.")
            self.profile.remember("chapter", self.lesson.chapter.title)
        self.betting.selected = self.lit or "pass"

    def refuse(self, refusal: Refusal, is_typed: bool = False) -> Mode:
        self.betting.message = remark("Hint", str(refusal), "coach")
        return self

    def titles(self) -> tuple[str, ...]:
        chapter = self.lesson.chapter
        short = f"Chapter {self._at + 1}, step {self.lesson.position + 1}/{len(chapter.steps)}"
        return f"{short} · {chapter.title}", short

    def talk(self) -> list[Remark]:
        now = remark("Now", self.lesson.step.do, "win")
        if not (said := self.betting.message):
            return [now]
        first_sentence = said.wordings[-1].partition(". ")[0].rstrip(".") + "."
        return [said._replace(wordings=(*said.wordings, first_sentence)), now]

    def card(self) -> tuple[str, ...]:
        return (self.lesson.step.say,)

    @property
    def needs_chips(self) -> bool:
        is_hinting = self.betting.message and self.betting.message.title == "Hint"  # which takes a row from the card
        return not (is_hinting or any(step.is_roll for step in self.lesson.chapter.steps))

    @property
    def lit(self) -> BetId | None:
        return self.lesson.step.spot
