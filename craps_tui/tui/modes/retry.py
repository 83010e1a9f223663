"""Each different mistake of a game, once more, with practice chips."""

from collections.abc import Sequence
from dataclasses import replace

from craps_tui.calls.phrases import Request
from craps_tui.game.game import Game
from craps_tui.game.journal import Entry, Journal
from craps_tui.game_review.replay import Replay
from craps_tui.game_review.review import Finding
from craps_tui.rules.actions import Rebuy, Roll, Tipping, together
from craps_tui.rules.engine import apply, is_allowed
from craps_tui.rules.refusal import NotAllowed, Refusal
from craps_tui.store.profile import Profile
from craps_tui.training.drills.question import Verdict
from craps_tui.training.retry import SKILLS, Retry
from craps_tui.training.skills import DrillName
from craps_tui.tui import remarks
from craps_tui.tui.betting import Betting
from craps_tui.tui.controllers.by_key import ByKey
from craps_tui.tui.controllers.controller import Controller
from craps_tui.tui.input.keymap import BETTING, HELP, LEAVE, PALETTE, ROLL, SCROLL_CARD, SKIP, Shortcuts
from craps_tui.tui.modes.mode import Mode
from craps_tui.tui.remarks import Remark, remark
from craps_tui.tui.table_state import TableState


class RetryMode(Mode):
    def __init__(self, replay: Replay, findings: Sequence[Finding], profile: Profile) -> None:
        super().__init__(Betting(Game(replay.review.setup._replace(players=()), Journal())), profile)
        self._replay, self._findings, self._marks = replay, findings, list[bool]()
        self._by_key = ByKey(self.betting, self.say)
        self._pose()

    def _pose(self) -> None:
        self.retry = Retry(self._findings[len(self._marks)], self._replay)
        self.verdict: Verdict | None = None
        self._was_skipped = False
        self.betting.game.seat.stand_at(self.retry.table)
        self.betting.sit_at(self.betting.game)

    @property
    def controller(self) -> Controller:
        return Controller(self._by_key.chip) if self.verdict else self._by_key

    @property
    def shortcuts(self) -> Shortcuts:
        if self.verdict:
            return replace(ROLL, description="Go on", label="go on").running(self._go_on), *SCROLL_CARD, HELP, LEAVE
        done = replace(ROLL, description="Done: grade it", label="done").running(self._grade)
        return done, *BETTING, SKIP.running(self._skip), PALETTE, *SCROLL_CARD, HELP, LEAVE

    def say(self, call: str) -> Entry:
        action = self.betting.game.understand(call)
        if isinstance(action, Roll | Rebuy | Tipping) or action in (Request.ROLL, Request.COLOR_UP):
            raise NotAllowed("Only bets count here. Make yours, and press space.")
        return self.betting.play(call)

    def _grade(self) -> None:
        self._mark(self.retry.grade(self.betting.table))

    def _skip(self) -> None:
        self._mark(Verdict(False, self.retry.answer))
        self._was_skipped = True

    def _mark(self, verdict: Verdict) -> None:
        """Record the answer, and put the best one on the felt."""
        self.verdict, table, best = verdict, self.retry.table, together(self.retry.best)
        self._marks.append(verdict.right)
        self.profile.note_an_answer(DrillName.REVIEW, SKILLS[self.retry.misplay.kind], verdict.right)
        self.betting.game.seat.stand_at(apply(table, best)[0] if is_allowed(table, best) else table)

    def _go_on(self) -> None:
        if len(self._marks) == len(self._findings):
            self.is_over = True
        else:
            self._pose()

    def refuse(self, refusal: Refusal, is_typed: bool = False) -> Mode:
        self.betting.message = remarks.verbatim("Not marked.", str(refusal))
        return self

    def view(self) -> TableState:
        where = f"Try it again {len(self._marks) + (not self.verdict)}/{len(self._findings)}"
        best = tuple(wager.bet for wager in self.retry.best) or (self.retry.misplay.bet,)
        return TableState(
            self.felt(None, best if self.verdict else (), shows_results=False),
            titles=(f"{where} · roll {self.retry.roll:,} · {self.retry.table.rules}", where),
            talk=(self._talk(),),
            card=self.verdict.lines if self.verdict else (self.retry.ask,),
            needs_chips=not self.verdict,
            badge="PRACTICE",
        )

    def _talk(self) -> Remark:
        if not self.verdict:
            how = "Bet by key, click or `/` call" if self.retry.best else "`t` takes a bet down; or leave it"
            return self.betting.message or remark("Now", f"{how}. Then press `space`.", "win")
        title, ink = ("Right.", "win") if self.verdict.right else ("Not quite.", "loss")
        title = "Skipped." if self._was_skipped else title
        if len(self._marks) < len(self._findings):
            return remark(title, "The best is lit. Press `space` for the next.", ink)
        return remark(
            title, f"The best is lit. That is {sum(self._marks)} of {len(self._marks)}. `space` goes back.", ink
        )
