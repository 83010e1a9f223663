"""The screen with a felt on it. It holds a table view, a betting controller and one mode, and passes between them."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import Screen

from craps_tui.calls.lines import split_calls
from craps_tui.play.stickman import stickman_call
from craps_tui.rules.refusal import Refusal
from craps_tui.tui import quick_calls, remarks
from craps_tui.tui.company import animation_of
from craps_tui.tui.felt.animation import SPEEDS, speed_named
from craps_tui.tui.felt.scene import Scene
from craps_tui.tui.input.chords import Chord
from craps_tui.tui.input.keymap import Shortcut, listed_at
from craps_tui.tui.input.pastes import as_one_line, refuse_a_script
from craps_tui.tui.input.router import key_name, run_binding, type_into
from craps_tui.tui.modes.mode import Mode
from craps_tui.tui.screens.presenter import Presenter
from craps_tui.tui.widgets.chip_stack import ChipStack
from craps_tui.tui.widgets.felt import Felt
from craps_tui.tui.widgets.roll_log import RollLog
from craps_tui.tui.widgets.table_view import TableState, TableView
from craps_tui.tui.widgets.talk import Talk
from craps_tui.tui.widgets.too_small import NEEDED

STEP_SECONDS = 0.45
_LONGEST_REMARK = 140
_NOTICE_SECONDS = 15
_IN_THE_BAR = (
    Binding("enter", "screen.enter_call"),
    Binding("escape", "screen.close_bar"),
    Binding("tab", "complete"),
    Binding("up", "recall(-1)"),
    Binding("down", "recall(1)"),
)


class TableScreen(Screen[None]):
    BLANK = True
    HORIZONTAL_BREAKPOINTS = [
        (0, "-too-narrow"), (NEEDED.width, "-narrow"), (96, "-medium"), (110, "-wide"), (160, "-widest"),
    ]  # fmt: skip
    VERTICAL_BREAKPOINTS = [
        (0, "-too-short"), (NEEDED.height, "-short"), (29, "-middling"),
        (42, "-tall"), (45, "-taller"), (49, "-tallest"),
    ]  # fmt: skip

    def __init__(
        self, mode: Mode, notices: tuple[str, ...] = (), sequel: Callable[[], Screen[None]] | None = None
    ) -> None:
        """The sequel takes its place when the mode is over."""
        super().__init__()
        self._sequel = sequel
        self.mode, self.betting = mode, mode.betting
        self._notices = notices
        self._is_calling = self._is_answering = self._next_roll_in_full = self._is_stale = False
        self._trouble: str | None = None
        self._presenter = Presenter(lambda felt: self.view.felt.scene_of(felt), self.app.no_color)
        self.view = TableView(self._state())

    def compose(self) -> ComposeResult:
        # Textual sets these only after the first layout, and the felt would be drawn twice, first at a wrong size.
        for room, breakpoints in zip(
            self.app.size, (self.HORIZONTAL_BREAKPOINTS, self.VERTICAL_BREAKPOINTS), strict=True
        ):
            self.add_class(max(each for each in breakpoints or () if each[0] <= room)[1], update=False)
        yield self.view

    def on_mount(self) -> None:
        self._stepper = self.set_interval(STEP_SECONDS, self._step, pause=True)
        for notice in self._notices:
            if len(notice) <= _LONGEST_REMARK:
                self.betting.message = remarks.verbatim("", notice)
            else:
                self.notify(notice, timeout=_NOTICE_SECONDS, markup=False)
        self._follow_mode()
        self._redraw()

    def on_resize(self) -> None:
        self.redraw_soon()

    def on_screen_resume(self) -> None:
        if self.mode.is_over and self.is_active:
            self.app.exit()
        self.redraw_soon()

    # Every key, click and paste is one move.

    @asynccontextmanager
    async def _move(self, key: str = "") -> AsyncIterator[None]:
        """It ends a roll's animation, and is answered even if it is refused."""
        self.view.stop()
        self.mode = self.mode.interrupted(key)
        self.betting.message = self.betting.pointed = self.betting.pointed_player = self.betting.new_roll = None
        if not self.betting.chord.takes(key):
            self.betting.chord = Chord()
        try:
            yield
        except Refusal as refusal:
            self.mode = self.mode.refuse(refusal, self.is_typing)
        self._follow_mode()
        self.redraw_soon() if self.app.message_queue_size else self._redraw()
        if self.mode.is_over and self.is_active:
            await self._end()

    async def _end(self) -> None:
        if not self._sequel:
            await self.app.run_action("leave")
        elif len(self.app.screen_stack) > 1:
            await self.app.switch_screen(self._sequel())
        else:  # an app's first screen cannot be replaced, so it waits underneath, to end the app
            await self.app.push_screen(self._sequel())

    @property
    def is_typing(self) -> bool:
        return self._is_calling or self.mode.wants_answer

    @property
    def is_too_small(self) -> bool:
        return not self.app.size.region.contains_region(NEEDED.region)

    async def take_key(self, event: events.Key) -> None:
        key, chord = key_name(event), self.betting.chord
        if self.is_too_small:
            if key == "q":
                self.app.exit()
            return
        async with self._move(key):
            if self.is_typing:
                if not await run_binding(self.view.bar, _IN_THE_BAR, event.key):
                    await type_into(self.view.bar, event)
            elif chord.takes(key):
                self.action_bet(key)
            elif chord.is_waiting and key in ("escape", "backspace"):
                return
            elif self._next_roll_in_full and key == "escape":
                self.action_next_roll()
            elif not await run_binding(self, self.mode.shortcuts, key):
                self.mode.answer(key if len(key) == 1 else "")

    async def take_paste(self, text: str) -> None:
        """Pasted text goes to the call bar, and never runs as keys."""
        if not self.is_too_small and (self.mode.takes_bets or self.is_typing):
            async with self._move():
                line = as_one_line(text)
                if not self.is_typing:
                    self.action_call_bar()
                self.view.bar.replace(line, *sorted(self.view.bar.selection))

    async def run_shortcut(self, shortcut: Shortcut) -> None:
        async with self._move(shortcut.first_key):
            await self.run_action(shortcut.action)

    async def _step(self) -> None:
        is_watched = self.is_active and not (self.view.is_playing or self.is_too_small)
        if self.mode.is_running and is_watched and self.mode.is_due(STEP_SECONDS):
            async with self._move("space"):
                self.mode.step()

    def _say(self, call: str | None) -> None:
        if call and self.mode.takes_bets:
            self.mode.say(call)

    async def on_felt_clicked(self, click: Felt.Clicked) -> None:
        if not self.mode.takes_bets:
            return
        betting, chord = self.betting, self.betting.chord
        async with self._move():
            if self.mode.hands:
                betting.selected = click.bet
                self.action_touch()
            elif self.view.felt.scene.is_hidden(click.bet):
                betting.selected = betting.pointed = click.bet
            else:
                self._say(betting.remove_chip(click.bet) if click.is_right_button else betting.click(click.bet, chord))

    async def on_felt_dragged(self, drag: Felt.Dragged) -> None:
        async with self._move():
            self._say(None if self.mode.hands else quick_calls.dragged(self.betting.table, drag.bet, drag.onto))

    async def on_felt_rack_clicked(self) -> None:
        async with self._move():
            self.action_by_hand("rack_up")

    async def on_felt_turned(self) -> None:
        async with self._move():
            self.action_more_bets()

    def on_felt_hovered(self, hover: Felt.Hovered) -> None:
        self.betting.pointed = hover.bet if self.mode.takes_bets else None
        self.betting.pointed_player = hover.player
        self.redraw_soon()

    async def on_chip_stack_chosen(self, chosen: ChipStack.Chosen) -> None:
        if not self.mode.hands:
            self.mode.pick_chip(chosen.chip)
            self.redraw_soon()
            return
        async with self._move():
            self.action_by_hand("put_back") if chosen.is_right_button else self.action_by_hand("take", chosen.chip)

    async def on_talk_accepted(self, offer: Talk.Accepted) -> None:
        async with self._move():
            if self._is_calling:
                self.view.bar.replace_all(f"{self.view.bar.value.rstrip()} {offer.call} ".lstrip())
            else:
                self._say(offer.call)

    async def on_roll_log_chosen(self, chosen: RollLog.Chosen) -> None:
        if self.is_active:
            await self.run_action(f"app.open('roll', {chosen.roll.counts.roll})")

    # The key map's actions

    def action_mode(self, name: str, *details: object) -> None:
        getattr(self.mode, name)(*details)

    def action_by_hand(self, deed: str, *details: object) -> None:
        if self.mode.takes_bets:
            self.mode.use_hands(deed, *details)

    def action_touch(self) -> None:
        self.action_by_hand("touch", self.betting.selected)

    def action_say(self, call: str) -> None:
        self._say(call)

    def action_rebet(self) -> None:
        self._say(self.betting.rebet())

    def action_bet(self, key: str) -> None:
        self._say(self.betting.press(key))

    def action_add_chip(self) -> None:
        self._say(self.betting.add_chip(self.betting.selected))

    def action_remove_chip(self) -> None:
        self._say(self.betting.remove_chip(self.betting.selected))

    def action_chip(self, step: int) -> None:
        self.mode.pick_chip(self.betting.chip_after(step))

    def action_select(self, dx: int, dy: int) -> None:
        scene = self._scene()
        self.betting.selected = self.betting.pointed = scene.neighbour(self.betting.selected, dx, dy)

    def action_more_bets(self) -> None:
        betting = self.betting
        waiting = self._scene().elsewhere
        betting.more_bets = not betting.more_bets
        betting.selected = waiting[-1].id if waiting else "hop-1-1" if betting.more_bets else "pass"

    def action_call_bar(self) -> None:
        self._is_calling = True
        self.view.bar.begin(
            "Type it, or click the words above"
            if self.mode.hands
            else "Say it as you would to a dealer: place the six, odds max, press it…"
        )

    async def action_close_bar(self) -> None:
        self._is_calling = False
        if self.mode.wants_answer:
            await self.app.run_action("leave")

    def action_enter_call(self) -> None:
        """Play what was typed. A refused call stays in the bar, to be mended."""
        bar = self.view.bar
        bar.remember()
        text, calls = bar.value, split_calls(bar.value)
        if self.mode.wants_answer:
            bar.begin(bar.placeholder)
            self.mode.answer(text.strip("; "))
            return
        refuse_a_script(calls)
        if self.mode.hands and calls:
            self.action_by_hand("speak", text)
        else:
            for at, call in enumerate(calls):
                bar.replace_all("; ".join(calls[at:]))
                self._say(call)
        self._is_calling = False

    def action_next_roll(self) -> None:
        self._next_roll_in_full = not self._next_roll_in_full

    def action_scroll_text(self, step: int) -> None:
        text = self.view.log_or_card
        text.scroll_to(y=text.scroll_y + step * max(text.size.height - 1, 1), animate=False)

    def listed_shortcuts(self) -> list[Shortcut]:
        return listed_at(self.betting.table.rules, self.mode.shortcuts)

    # What is shown

    def _follow_mode(self) -> None:
        """Bring the clock, the bar and the panel into line with what a move has done."""
        betting, bar = self.betting, self.view.bar
        self._stepper.resume() if self.mode.is_running else self._stepper.pause()
        if self.mode.wants_answer and not self._is_answering:
            bar.begin("Your answer")
        self._is_answering = self.mode.wants_answer
        lit = next(iter(self.mode.lit), None)
        wanted = lit if not self.mode.takes_bets else betting.selected if betting.more_bets else None
        if betting.chord.choices(betting.table.rules):
            betting.more_bets = False
        elif wanted and wanted not in self._scene().layout.area_of:
            betting.more_bets = not betting.more_bets

    def redraw_soon(self) -> None:
        """Draw once, however many keys come in a burst."""
        if not self._is_stale:
            self._is_stale = True
            self.call_later(self._redraw)

    def _redraw(self) -> None:
        self._is_stale = False
        roll, self.betting.new_roll = self.betting.new_roll, None
        speed = SPEEDS[speed_named(self.mode.profile.preference("speed"))]
        if roll and speed and self.app.animation_level != "none":
            self.view.play(
                animation_of(roll, self.betting.game), remarks.remark("Stickman", stickman_call(roll.entry)), speed
            )
        self.view.show(self._state())
        self.set_focus(self.view.bar if self.is_typing else None, scroll_visible=False)
        if (trouble := self.betting.game.journal.trouble) != self._trouble:
            self._trouble = trouble
            self.notify(trouble or "Saved again.", severity="warning", timeout=_NOTICE_SECONDS, markup=False)

    def _scene(self) -> Scene:
        return self.view.felt.scene_of(self._presenter.felt(self.mode))

    def _state(self) -> TableState:
        typed = self.view.bar.value if self._is_calling else None
        return self._presenter.state(self.mode, typed, self._next_roll_in_full)
