"""A round of a drill."""

from collections.abc import Callable
from dataclasses import replace

from craps_tui.play.journal import Entry
from craps_tui.rules.catalogue import BetId
from craps_tui.rules.money import dollars
from craps_tui.rules.refusal import Refusal
from craps_tui.store.profile import Profile
from craps_tui.training.drills.question import Choice, Verdict
from craps_tui.training.rounds import Round
from craps_tui.tui import remarks
from craps_tui.tui.betting import Betting
from craps_tui.tui.input.keymap import BETTING, HELP, LEAVE, PALETTE, ROLL, SCROLL_CARD, SKIP, Shortcut, Shortcuts
from craps_tui.tui.modes.mode import Mode
from craps_tui.tui.remarks import Remark, remark

_ALWAYS = (*SCROLL_CARD, HELP, LEAVE)
_PLACING = (replace(ROLL, description="Done: grade it", label="done"), *BETTING, SKIP, PALETTE, *_ALWAYS)
_GO_ON = replace(ROLL, description="Go on", label="go on")


class DrillMode(Mode):
    def __init__(self, profile: Profile, new_round: Callable[[], Round]) -> None:
        self._new_round, self.round = new_round, new_round()
        self.question = self.round.ask()
        self.verdict: Verdict | None = None
        self._shows_summary = self._was_skipped = False
        super().__init__(Betting(self.question.game()), profile)
        self._pose()

    def _pose(self) -> None:
        self.betting.helps, log = self.question.helps, self.betting.game.log
        if self.question.follows_roll and log:
            self.betting.message = remarks.about(log[-1])

    @property
    def shortcuts(self) -> Shortcuts:
        answer = self.question.answer
        if self.takes_bets:
            return _PLACING
        if self.verdict:
            # Someone who types a choice out in full ends with Enter, and has not yet read the verdict.
            return (_GO_ON if isinstance(answer, Choice) else replace(_GO_ON, key="space,enter"), *_ALWAYS)
        options = answer.options if isinstance(answer, Choice) else ()
        choices = (Shortcut(o[0], f"mode('answer', {o!r})", f"Answer {o}", group=ROLL.group) for o in options)
        return (*choices, SKIP, *_ALWAYS)

    @property
    def takes_bets(self) -> bool:
        return bool(self.question.to_place) and not self.verdict

    @property
    def wants_answer(self) -> bool:
        return not (self.verdict or self.question.to_place or isinstance(self.question.answer, Choice))

    def say(self, call: str) -> Entry:
        self.question.vet(call)
        entry = self.betting.play(call)
        if not self.question.helps:
            self.betting.message = None  # a note on rounding would name the proper amount
        return entry

    def answer(self, text: str) -> None:
        if not (self.verdict or self.takes_bets):
            self._mark(self.question.grade_text(text))

    def skip(self) -> None:
        self._mark(self.question.given_up())
        self._was_skipped = True

    def go_on(self) -> None:
        if not self.verdict:
            self._mark(self.question.grade_table(self.betting.table))
        elif self.round.is_over and not self._shows_summary:
            self._shows_summary = True
        else:
            if self._shows_summary:
                self.round, self._shows_summary = self._new_round(), False
            self.question, self.verdict = self.round.ask(), None
            self.betting.sit_at(self.question.game())
            self._pose()

    def _mark(self, verdict: Verdict) -> None:
        self.verdict, self._was_skipped = verdict, False
        self.round.mark(self.question, verdict.right)
        if self.question.roll:
            self.betting.game.play(self.question.roll)

    def refuse(self, refusal: Refusal, is_typed: bool = False) -> Mode:
        # A red "No." here would read as a wrong answer.
        self.betting.message = remarks.verbatim("Not marked.", str(refusal))
        return self

    def titles(self) -> tuple[str, ...]:
        number = min(len(self.round.history) + (self.verdict is None), self.round.length)
        where, rules = f"{number}/{self.round.length}", self.question.rules
        name = f"{self.round.drill.name.title()} {where}"
        return (
            f"{name}, level {self.question.level} · {rules}",
            f"{name} · {rules}",
            f"{name} · {dollars(rules.minimum)} · {rules.odds}",
            f"{where} · {rules}",
            where,
        )

    def talk(self) -> list[Remark]:
        if self._shows_summary:
            return [remark("Round over.", "Press `space` for another round, or `esc` to leave.")]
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
            return remark("Answer", "   ".join(f"`{option[0]}` {option}" for option in answer.options), "win")
        if self.wants_answer:
            return remark("Answer", "Type it and press `enter`. Type skip to give it up. `esc` leaves.", "win")
        how = (
            "Bet by key, click or `/` call"
            if self.question.helps
            else "A key or a click adds one chip; `-` `+` pick it"
        )
        return remark("Now", f"{how}. Then press `space`.", "win")

    def card(self) -> tuple[str, ...]:
        if self._shows_summary:
            return self.round.summary().lines
        return self.verdict.lines if self.verdict else (self.question.ask,)

    @property
    def needs_chips(self) -> bool:
        return self.takes_bets

    @property
    def lit(self) -> BetId | None:
        return None if self.takes_bets else self.question.spot

    @property
    def shows_results(self) -> bool:
        return self.question.follows_roll or bool(self.verdict and self.question.roll)

    @property
    def faces(self) -> tuple[int, int] | None:
        if roll := self.question.roll:
            return roll.throw.first, roll.throw.second
        return super().faces if self.question.follows_roll else None
