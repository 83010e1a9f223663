"""A round of a drill."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from craps_tui.game.journal import Entry
from craps_tui.rules.catalog import BetId
from craps_tui.rules.money import dollars
from craps_tui.rules.refusal import NotAllowed, Refusal
from craps_tui.store.profile import Profile
from craps_tui.training.by_hand.bettor import Bettor
from craps_tui.training.drills.question import Choice, Verdict
from craps_tui.training.rounds import Round
from craps_tui.training.skills import DrillName
from craps_tui.tui import remarks
from craps_tui.tui.betting import Betting
from craps_tui.tui.controllers.by_hand import ByHand
from craps_tui.tui.controllers.by_key import ByKey
from craps_tui.tui.controllers.controller import Answering, Controller
from craps_tui.tui.input.keymap import (
    BETTING,
    BY_HAND,
    HELP,
    LEAVE,
    PALETTE,
    ROLL,
    SCROLL_CARD,
    SKIP,
    Shortcut,
    Shortcuts,
)
from craps_tui.tui.modes.casino import as_in_a_casino
from craps_tui.tui.modes.mode import Mode, latest_faces
from craps_tui.tui.remarks import Remark, remark
from craps_tui.tui.table_state import TableState

_ALWAYS = (*SCROLL_CARD, HELP, LEAVE)
_DONE = replace(ROLL, description="Done: grade it", label="done")
_GO_ON = replace(ROLL, description="Go on", label="go on")
_ALSO_SHOWS: dict[str, DrillName] = {DrillName.PLACEMENT: DrillName.BY_HAND, DrillName.BY_HAND: DrillName.PLACEMENT}
"""A bet made by hand counts in both of these drills."""


class DrillMode(Mode):
    def __init__(self, profile: Profile, new_round: Callable[[], Round]) -> None:
        self._new_round, self.round = new_round, new_round()
        self.question = self.round.ask()
        self.verdict: Verdict | None = None
        self._shows_summary = self._was_skipped = self._is_retry = False
        super().__init__(Betting(self.question.game()), profile)
        self._by_key, self._answering = ByKey(self.betting, self.say), Answering(self.answer)
        self._pose()

    def _pose(self) -> None:
        self.verdict = None
        self._by_key.has_counted = self._is_aided = False
        self.betting.sit_at(self.question.game())
        is_by_hand = self.question.is_by_hand
        self._by_hand = ByHand(self.betting, Bettor(self.betting.game), self._watch) if is_by_hand else None
        if self.question.follows_roll and (log := self.betting.game.log):
            self.betting.message = remarks.about(log[-1])

    @property
    def controller(self) -> Controller:
        if self._is_placing:
            return self._by_hand or self._by_key
        if self.verdict or isinstance(self.question.answer, Choice):
            return Controller((self._by_hand or self._by_key).chip)
        return self._answering

    @property
    def shortcuts(self) -> Shortcuts:
        answer, skip = self.question.answer, SKIP.running(self.skip)
        if self._is_placing:
            return _DONE.running(self.go_on), *(BY_HAND if self._by_hand else BETTING), skip, PALETTE, *_ALWAYS
        if self.verdict:
            # Someone who types a choice out in full ends with Enter, and has not yet read the verdict.
            keys = "space" if isinstance(answer, Choice) else "space,enter"
            return replace(_GO_ON, key=keys).running(self.go_on), *_ALWAYS
        options = answer.options if isinstance(answer, Choice) else ()
        choices = (Shortcut(o[0], "", f"Answer {o}", group=ROLL.group, run=partial(self.answer, o)) for o in options)
        return (*choices, skip, *_ALWAYS)

    @property
    def _is_placing(self) -> bool:
        return bool(self.question.to_place) and not self.verdict

    def say(self, call: str) -> Entry:
        is_aided = self.question.vet(call)
        entry = self.betting.play(call)
        self._is_aided |= is_aided
        return entry

    def _watch(self) -> None:
        """Mark as a miss whatever the crew has had to correct."""
        if self._by_hand and (mistakes := self._by_hand.bettor.mistakes):
            self._mark(self.question.corrected(mistakes[0].told))

    @property
    def _is_to_be_done_again(self) -> bool:
        return bool(self.verdict and not self.verdict.right and self.question.wanted_spots and not self._was_skipped)

    def answer(self, text: str) -> None:
        if not (self.verdict or self._is_placing):
            self._mark(self.question.grade_text(text))
            self._was_skipped = text.strip().lower() == "skip"

    def other_key(self, key: str) -> None:
        self.answer(key if len(key) == 1 else "")

    def skip(self) -> None:
        self._mark(self.question.given_up())
        self._was_skipped = True

    def go_on(self) -> None:
        if not self.verdict:
            self._grade_table()
        elif self._is_to_be_done_again:
            self._is_retry, missed = True, self.verdict.lines[0]
            self._pose()
            self.betting.message = remarks.verbatim("Last time", missed, "loss")
        elif self.round.is_over and not self._shows_summary:
            self._shows_summary = True
        elif self._shows_summary and self.round.is_the_last:
            self.is_over = True
        else:
            if self._shows_summary:
                self.round, self._shows_summary = self._new_round(), False
            self.question, self._is_retry = self.round.ask(), False
            self._pose()

    def _grade_table(self) -> None:
        before, bettor = self.betting.table, self._by_hand.bettor if self._by_hand else None
        if bettor and bettor.held:
            raise NotAllowed("You are still holding chips. Set them down, or rack them with x.")
        left = bettor.let_dice_go() if bettor and bettor.lying else []
        if left and self.betting.table == before:
            self._mark(self.question.corrected(left[0].told))
        else:
            self._mark(self.question.grade_table(self.betting.table, self._is_aided or self._by_key.has_counted))

    def _mark(self, verdict: Verdict) -> None:
        self.verdict, self._was_skipped = verdict, False
        if not self._is_retry:
            self.round.mark(self.question, verdict)
            if self._by_hand and (twin := _ALSO_SHOWS.get(self.round.drill.name)):
                self.profile.note_an_answer(twin, self.question.skill, verdict.right)
        if self.question.roll:
            self.betting.game.play(self.question.roll)

    def refuse(self, refusal: Refusal, is_typed: bool = False) -> Mode:
        # A red "No." here would read as a wrong answer.
        self.betting.message = remarks.verbatim("Not marked.", str(refusal))
        return self

    def view(self) -> TableState:
        question = self.question
        if self._shows_summary:
            card: tuple[str, ...] = self.round.summary()
        else:
            card = self.verdict.lines if self.verdict else (question.ask,)
        felt = self.felt(self._faces(), self._lit(), question.follows_roll or bool(self.verdict and question.roll))
        by_hand = as_in_a_casino(self._by_hand.bettor) if self._by_hand else None
        return TableState(
            felt._replace(counts_the_rack=False, by_hand=by_hand),
            self._titles(),
            tuple(self._talk()),
            card=card,
            needs_chips=self._is_placing,
        )

    def _titles(self) -> tuple[str, ...]:
        number = min(len(self.round.history) + (self.verdict is None and not self._is_retry), self.round.length)
        where, rules = f"{number}/{self.round.length}", self.question.rules
        name = f"{self.round.drill.name.capitalize()} {where}"
        level = f", level {self.question.level}" if self.round.has_levels else ""
        return (
            f"{name}{level} · {rules}",
            f"{name} · {rules}",
            f"{name} · {dollars(rules.minimum)} · {rules.odds}",
            f"{where} · {rules}",
            where,
        )

    def _talk(self) -> list[Remark]:
        if self._shows_summary:
            then = "to go on." if self.round.is_the_last else "for another round, or `esc` to leave."
            return [remark("Round over.", f"Press `space` {then}")]
        if self._is_to_be_done_again:
            return [remark("Not quite.", "Its place is lit. Press `space` to do it again.", "loss")]
        if self.verdict:
            title, ink = (
                ("Right.", "win") if self.verdict.right else ("Skipped." if self._was_skipped else "Not quite.", "loss")
            )
            return [
                remark(title, f"Press `space` for the {'summary' if self.round.is_over else 'next question'}.", ink)
            ]
        return list(filter(None, [self.betting.message, self._how_to_answer()]))

    def _how_to_answer(self) -> Remark:
        answer = self.question.answer
        if isinstance(answer, Choice):
            return remarks.choices({option[0]: option for option in answer.options})
        if not self.question.to_place:
            return remark("Answer", "Type it and press `enter`. Type skip to give it up. `esc` leaves.", "win")
        if self._by_hand:
            return self._by_hand.in_hand("`w` `r` `g` `b` take chips. `/` speaks. `space` when it is done.")
        return remark("Now", "Press `/` and say each bet with its dollars; keys do not score. Then `space`.", "win")

    def _lit(self) -> tuple[BetId, ...]:
        is_missed = not self.verdict.right if self.verdict else self._is_retry
        if self._shows_summary:
            return ()
        if self.question.wanted_spots and is_missed:
            return self.question.wanted_spots
        return tuple(filter(None, [self.question.spot]))

    def _faces(self) -> tuple[int, int] | None:
        if roll := self.question.roll:
            return roll.throw.first, roll.throw.second
        return latest_faces(self.betting.game) if self.question.follows_roll else None
