"""The guided game, on the real felt."""

from collections.abc import Iterator

from textual.app import ComposeResult

from craps_tui.play.journal import Entry
from craps_tui.rules.refusal import NotAllowed, Refusal
from craps_tui.rules.table import Table
from craps_tui.store.profile import Profile
from craps_tui.training.lessons import Lesson, load_chapters
from craps_tui.tui.commands import BETTING, LEAVING, Command, Hint
from craps_tui.tui.felt.view import FeltView
from craps_tui.tui.remarks import Remark, remark
from craps_tui.tui.screens.calling import CallingScreen
from craps_tui.tui.styles import styles
from craps_tui.tui.widgets.card import Card


class LessonScreen(CallingScreen):
    CSS_PATH = styles("practice")
    TABLE_COMMANDS = (*BETTING, Command("R", "say", "Buy in"), LEAVING)

    def __init__(self, profile: Profile, chapter: int | None = None) -> None:
        """With no chapter, it goes on from where the player stopped."""
        self._profile, self._chapters, self._card = profile, load_chapters(), Card()
        titles = [each.title for each in self._chapters]
        bookmark = profile.preference("chapter")
        self._at = chapter if chapter is not None else titles.index(bookmark) if bookmark in titles else 0
        self.lesson = Lesson(self._chapters[self._at])
        super().__init__(self.lesson.game)
        self._point_at_step()

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield self._card

    def titles(self) -> tuple[str, ...]:
        chapter = self.lesson.chapter
        step = f"{self.lesson.position + 1}/{len(chapter.steps)}"
        short = f"Chapter {self._at + 1}, step {step}"
        return (f"{short} · {chapter.title}", short) if self.has_class("-roomy") else (short,)

    def view(self) -> FeltView:
        view, spot = super().view(), self.lesson.step.spot
        on_this_panel = spot and (self.seat.selected == spot or spot in self.felt.plan_for(view).berths)
        return view._replace(lit=frozenset([spot])) if spot and on_this_panel and not view.lit else view

    def redraw_tray(self, table: Table, rolls: list[Entry]) -> None:
        if table is self.game.table:  # while the dice tumble, the next step would give the roll away
            self._card.show(self.lesson.step.say)

    def remarks(self) -> Iterator[Remark | None]:
        if self.bar:
            yield from super().remarks()
            return
        said = self.seat.prompt(self.game.table) or self.message
        if said:
            yield said._replace(wordings=(*said.wordings, said.wordings[-1].partition(". ")[0].rstrip(".") + "."))
        yield remark("Now", self.lesson.step.do, "win")

    def hints(self) -> list[Hint]:
        return [hint._replace(label="roll or go on") if hint.key == "space" else hint for hint in super().hints()]

    def say(self, call: str) -> Entry:
        self.lesson.vet(call)
        entry = super().say(call)
        if entry.throw or self.lesson.is_step_done:
            self._advance()
        return entry

    def refuse(self, refusal: Refusal) -> None:
        self.message = remark("Hint", str(refusal), "coach")

    async def action_roll(self, key: str) -> None:
        step = self.lesson.step
        if step.is_roll:
            before = self.game.table
            self.start_show(before, self.say(step.call), tumble=True)
        elif step.call:
            raise NotAllowed("The dice can wait.")
        elif self._at == len(self._chapters) - 1 and step is self.lesson.chapter.steps[-1]:
            self._profile.remember("chapter", None)
            await self.leave()
        else:
            self._advance()

    def _advance(self) -> None:
        self.lesson.advance()
        if self.lesson.is_over:
            self._at += 1
            self.lesson = Lesson(self._chapters[self._at])
            self.game, self.results = self.lesson.game, {}
            self.message = remark(f"Chapter {self._at + 1}", f"{self.lesson.chapter.title}, with a fresh rack.")
            self._profile.remember("chapter", self.lesson.chapter.title)
        self._point_at_step()

    def _point_at_step(self) -> None:
        self.seat.selected = self.lesson.step.spot or "pass"
        self.set_class(not any(step.is_roll for step in self.lesson.chapter.steps), "-chips")
