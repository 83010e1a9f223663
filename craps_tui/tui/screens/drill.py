"""A round of a drill, on the real felt."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from textual import events, on
from textual.app import ComposeResult

from craps_tui.play.journal import Entry
from craps_tui.reports.practice import summary_lines
from craps_tui.rules.catalogue import BetId
from craps_tui.rules.events import nets_by_bet
from craps_tui.rules.money import dollars
from craps_tui.rules.refusal import Refusal
from craps_tui.rules.table import Table
from craps_tui.training.drills.question import Choice, Verdict
from craps_tui.training.rounds import Round
from craps_tui.tui import remarks
from craps_tui.tui.commands import BETTING, LEAVING, Command, Hint, by_key
from craps_tui.tui.felt.view import FeltView
from craps_tui.tui.remarks import Remark, remark
from craps_tui.tui.screens.calling import CallingScreen
from craps_tui.tui.styles import styles
from craps_tui.tui.widgets.card import Card

if TYPE_CHECKING:
    from craps_tui.tui.widgets.call_bar import CallBar

_SKIP = Command("S", "skip", "Give this one up", "skip")
_BETS = [by_key(BETTING)[key] for key in "pcdxo4bl"]
_BET_KEYS = "  ".join(f"`{bet.caption}` {bet.label or bet.does.lower()}" for bet in _BETS)
_KEYS_BESIDE_THE_BETS = ("space", "u", "+", "/", "?", "S", "escape")


class DrillScreen(CallingScreen):
    CSS_PATH = styles("practice")
    TABLE_COMMANDS = (
        Command("space", "done", "Done: grade it", "done"),
        *(command for command in BETTING if command.action != "roll"),
        _SKIP,
        LEAVING,
    )

    def __init__(self, new_round: Callable[[], Round]) -> None:
        self._new_round, self.round, self._card = new_round, new_round(), Card()
        self.question = self.round.ask()
        self.verdict: Verdict | None = None
        self._summary = False
        super().__init__(self.question.game())

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield self._card

    @property
    def _is_placing(self) -> bool:
        return bool(self.question.to_place) and not self.verdict

    @on(events.Mount)
    async def _pose(self) -> None:
        question, latest = self.question, self.game.log[-1] if self.game.log else None
        self.seat.helps, self.seat.selected = question.helps, "pass"
        self.results, self.message = {}, None
        if question.follows_roll and latest:
            self.results, self.message = nets_by_bet(latest.events), remarks.about(latest)
        self.set_class(self._is_placing and not question.follows_roll, "-chips")
        if not self._is_placing and not isinstance(question.answer, Choice):
            await self.open_bar("Your answer")
        self.redraw_soon()

    def titles(self) -> tuple[str, ...]:
        number = min(len(self.round.history) + (self.verdict is None), self.round.length)
        where, rules = f"{number}/{self.round.length}", self.question.rules
        name, limits = f"{self.round.drill.name.title()} {where}", str(rules)
        return (
            f"{name}, level {self.question.level} · {limits}",
            f"{name} · {limits}",
            f"{name} · {dollars(rules.minimum)} · {rules.odds}",
            f"{where} · {limits}",
            where,
        )

    def view(self) -> FeltView:
        view, spot = super().view(), self.question.spot
        if self._is_placing:
            return view._replace(dims=self.question.helps)
        return view._replace(selected=None, lit=frozenset([spot] if spot else []), dims=False)

    def faces(self) -> tuple[int, int] | None:
        roll = self.question.roll
        return (roll.throw.first, roll.throw.second) if roll and not self.verdict else None

    def redraw_tray(self, table: Table, rolls: list[Entry]) -> None:
        if self._summary:
            self._card.show(*summary_lines(self.round.summary()))
        else:
            self._card.show(*self.verdict.lines if self.verdict else [self.question.ask])

    def remarks(self) -> Iterator[Remark | None]:
        answer = self.question.answer
        if self._summary:
            yield remark("Round over.", "Press `space` for another round, or `esc` to leave.")
        elif self.verdict:
            title, ink = ("Right.", "win") if self.verdict.right else ("Not quite.", "loss")
            yield remark(title, f"Press `space` for the {'summary' if self.round.is_over else 'next question'}.", ink)
        elif self._is_placing:
            yield from self._placing_remarks()
        else:
            yield self.message
            if isinstance(answer, Choice):
                yield remark("Answer", "   ".join(f"`{option[0]}` {option}" for option in answer.options), "win")
            else:
                yield remark("Answer", "Type it and press `enter`. Type `skip` to give it up. `esc` leaves.", "win")

    def _placing_remarks(self) -> Iterator[Remark | None]:
        if self.bar:
            yield from super().remarks()
            return
        yield self.seat.prompt(self.game.table) or self.message
        yield remark("Bets", _BET_KEYS, "muted")
        how = "Bet by key, click or `/` call" if self.seat.helps else "A key or a click adds one chip; `-` `+` pick it"
        yield remark("Now", f"{how}. Then press `space`.", "win")

    def hints(self) -> list[Hint]:
        if self._is_placing:
            return [hint for hint in super().hints() if hint.key in _KEYS_BESIDE_THE_BETS]
        if self.verdict:
            return [Hint("space", "go on", "space"), LEAVING.hint]
        options = self.question.answer.options if isinstance(self.question.answer, Choice) else ()
        return [*(Hint(option[0], option, option[0]) for option in options), _SKIP.hint, LEAVING.hint]

    async def obey(self, key: str) -> None:
        answer = self.question.answer
        if self._is_placing or key in ("escape", "q", "?") or (key == "S" and not self.verdict):
            await super().obey(key)
        elif self.verdict:
            # Someone who types a choice out in full ends with Enter, and has not yet read the verdict.
            if key == "space" or (key == "enter" and not isinstance(answer, Choice)):
                await self._go_on()
        elif isinstance(answer, Choice):
            self._settle(self.question.grade_text(key if len(key) == 1 else ""))

    def say(self, call: str) -> Entry:
        self.question.vet(call)
        entry = super().say(call)
        if not self.seat.helps:
            self.message = None  # a note on rounding would name the proper amount
        return entry

    def refuse(self, refusal: Refusal) -> None:
        # A red "No." here would read as a wrong answer.
        self.message = remarks.verbatim("Not marked.", str(refusal))

    def click(self, bet: BetId, reach: Callable[[BetId, Table], str]) -> None:
        if self._is_placing:
            super().click(bet, reach)

    async def take_paste(self, text: str) -> None:
        if self._is_placing or self.bar:
            await super().take_paste(text)

    async def enter(self, bar: "CallBar") -> None:
        if self._is_placing:
            await super().enter(bar)
        else:
            text = bar.value
            bar.replace_with("")
            self._settle(self.question.grade_text(text))

    async def escape_bar(self) -> None:
        await (super().escape_bar() if self._is_placing else self.leave())

    def action_done(self, key: str) -> None:
        self._settle(self.question.grade_table(self.game.table))

    def action_skip(self, key: str) -> None:
        self._settle(self.question.given_up())

    def _settle(self, verdict: Verdict) -> None:
        self.close_bar()
        self.seat.cancel()
        self.verdict = verdict
        self.round.mark(self.question, verdict.right)
        if self.question.roll:
            self.results = nets_by_bet(self.game.play(self.question.roll).events)

    async def _go_on(self) -> None:
        if self.round.is_over and not self._summary:
            self._summary = True
            return
        if self._summary:
            self.round, self._summary = self._new_round(), False
        self.question, self.verdict = self.round.ask(), None
        self.game = self.question.game()
        await self._pose()
