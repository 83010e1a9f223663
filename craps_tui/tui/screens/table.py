"""The screen that shows the felt."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import Screen

from craps_tui.game.narration import stickman_call
from craps_tui.rules.refusal import Refusal
from craps_tui.rules.table import Table
from craps_tui.tui import remarks
from craps_tui.tui.betting import BettingState
from craps_tui.tui.call_entry import paste_as_one_line
from craps_tui.tui.controllers.controller import Controller
from craps_tui.tui.felt.animation import ANIMATION_SPEEDS, speed_name_or_default
from craps_tui.tui.felt.scene import FeltScene
from craps_tui.tui.felt.view import FeltView
from craps_tui.tui.input.keymap import Shortcut, Shortcuts, shortcuts_to_list
from craps_tui.tui.input.router import invoke_binding, key_name, run_binding, type_into
from craps_tui.tui.modes.mode import Mode
from craps_tui.tui.other_players import (
    build_roll_animation,
    other_player_remark,
    other_players_bets_remark,
    reveal_secret_bets,
)
from craps_tui.tui.remarks import Remark
from craps_tui.tui.table_state import TableState
from craps_tui.tui.themes import set_breakpoint_classes
from craps_tui.tui.widgets.controls import ChipPicker
from craps_tui.tui.widgets.felt import Felt
from craps_tui.tui.widgets.roll_log import RollLog
from craps_tui.tui.widgets.table_view import MINIMUM_TERMINAL_SIZE, TableView
from craps_tui.tui.widgets.text import DealerMessagePanel


class EmptyFeltScreen(Screen[None]):
    """A screen that shows an empty table, as the background for a dialog that opens at startup."""

    def __init__(self, table: Table) -> None:
        super().__init__()
        self._table = table

    def compose(self) -> ComposeResult:
        yield Felt(FeltView(self._table, dims_closed_spots=False))


STEP_SECONDS = 0.45
_LONGEST_REMARK = 140
_NOTICE_SECONDS = 15
_IN_THE_BAR = (
    Binding("enter", "screen.enter_call"),
    Binding("escape", "screen.close_call_bar"),
    Binding("tab", "complete"),
    Binding("up", "recall(-1)"),
    Binding("down", "recall(1)"),
)
_WHILE_CALLING = Shortcut("enter", "", label="send"), Shortcut("escape", "", label="close")
_WHILE_ANSWERING = Shortcut("enter", "", label="send"), Shortcut("escape", "", label="leave")


class TableScreen(Screen[None]):
    """The main screen. It passes keys and clicks to the current Mode, and draws the state that the mode returns."""

    BLANK = True
    HORIZONTAL_BREAKPOINTS = [
        (0, "-too-narrow"), (MINIMUM_TERMINAL_SIZE.width, "-narrow"), (96, "-medium"), (110, "-wide"), (160, "-widest"),
    ]  # fmt: skip
    VERTICAL_BREAKPOINTS = [
        (0, "-too-short"), (MINIMUM_TERMINAL_SIZE.height, "-short"), (29, "-middling"),
        (40, "-tall"), (45, "-taller"), (52, "-tallest"),
    ]  # fmt: skip

    def __init__(
        self, mode: Mode, notices: tuple[str, ...] = (), sequel: Callable[[], Screen[None] | None] | None = None
    ) -> None:
        """Show the table in `mode`. When the mode ends, switch to the screen that `sequel()` returns, if any."""
        super().__init__()
        self.mode, self._notices, self._sequel = mode, notices, sequel
        self._is_calling = self._was_asking = self._next_roll_in_full = self._is_stale = False
        self._trouble: str | None = None
        self.view = TableView(self._state())

    @property
    def betting(self) -> BettingState:
        return self.mode.betting

    @property
    def controller(self) -> Controller:
        return self.mode.controller

    def compose(self) -> ComposeResult:
        set_breakpoint_classes(self)
        yield self.view

    def on_mount(self) -> None:
        self._stepper = self.set_interval(STEP_SECONDS, lambda: self.app.call_later(self._step), pause=True)
        for notice in self._notices:
            if len(notice) <= _LONGEST_REMARK:
                self.betting.message = remarks.literal_remark("", notice)
            else:
                self.notify(notice, timeout=_NOTICE_SECONDS, markup=False)
        self._follow_mode()
        self._redraw()

    def on_resize(self) -> None:
        self.redraw_soon()

    def on_screen_resume(self) -> None:
        self.redraw_soon()

    # Every key, click and paste is one move.

    @asynccontextmanager
    async def _move(self, key: str = "") -> AsyncIterator[bool]:
        """Wrap the handling of one key or click: stop any animation, show any refusal, and redraw.

        Yield whether the key continues a half-typed key sequence.
        """
        self.view.stop()
        self.mode = self.mode.mode_for_input(key)
        self.betting.prepare_for_input()
        try:
            yield self.controller.prepare_for_input(key)
        except Refusal as refusal:
            self.mode = self.mode.show_refusal(refusal, self.is_typing)
            self.betting.was_refused = True
        self._follow_mode()
        if self.app.message_queue_size:
            self.redraw_soon()
        else:
            self._redraw()
        if self.mode.is_over:
            self.app.call_next(self._end)
        elif self.betting.has_colored_up:
            self.app.call_next(self.app.run_action, "review(True)")

    async def _end(self) -> None:
        if self.is_active and self._sequel and (sequel := self._sequel()):
            await self.app.switch_screen(sequel)
        elif self.is_active:
            await self.app.run_action("leave")

    @property
    def is_typing(self) -> bool:
        return self._is_calling or self.controller.wants_answer

    @property
    def is_too_small(self) -> bool:
        return not self.app.size.region.contains_region(MINIMUM_TERMINAL_SIZE.region)

    async def process_key(self, event: events.Key) -> None:
        key = key_name(event)
        if self.is_too_small:
            if key == "q":
                self.app.exit()
            return
        only_cancels = key == "escape" and self.mode.has_something_to_cancel
        async with self._move(key) as is_half_typed:
            if self.is_typing:
                if not await run_binding(self.view.bar, _IN_THE_BAR, event.key):
                    await type_into(self.view.bar, event)
            elif is_half_typed:
                self.controller.handle_key(key)
            elif self._next_roll_in_full and key == "escape":
                self.action_next_roll()
            elif not only_cancels and not await run_binding(self, self.mode.shortcuts, key):
                self.mode.handle_unbound_key(key)

    async def process_paste(self, text: str) -> None:
        """Put pasted text in the input bar, so that its characters are not treated as shortcuts."""
        if not self.is_too_small and (self.controller.takes_bets or self.is_typing):
            async with self._move():
                line = paste_as_one_line(text)
                if not self.is_typing:
                    self.action_call_bar()
                self.view.bar.replace(line, *sorted(self.view.bar.selection))

    async def run_shortcut(self, shortcut: Shortcut) -> None:
        """Run a shortcut as if its key had been pressed."""
        async with self._move(shortcut.first_key):
            await invoke_binding(self, shortcut)

    async def submit_call(self, call: str) -> None:
        """Carry out a request to the dealer, such as "undo", as if the player had typed it."""
        async with self._move():
            self.controller.submit_call(call)

    async def _step(self) -> None:
        is_watched = self.is_active and not (self.view.is_playing or self.is_too_small)
        if self.mode.is_running and is_watched and self.mode.is_auto_step_due(STEP_SECONDS):
            async with self._move("space"):
                self.mode.step()

    async def on_felt_clicked(self, click: Felt.Clicked) -> None:
        if not self.controller.takes_bets:
            return
        async with self._move():
            if self.controller.shows_hints and self.view.felt.scene.is_hidden(click.bet):
                self.betting.selected = self.betting.pointed = click.bet
            elif click.is_right_button:
                self.controller.remove_chip(click.bet)
            else:
                self.controller.click_spot(click.bet)

    async def on_felt_dragged(self, drag: Felt.Dragged) -> None:
        async with self._move():
            self.controller.drag(drag.bet, drag.onto)

    async def on_felt_rack_clicked(self) -> None:
        async with self._move():
            self.controller.click_rail()

    async def on_felt_panel_switched(self) -> None:
        async with self._move():
            self.action_more_bets()

    def on_felt_hovered(self, hover: Felt.Hovered) -> None:
        self.betting.pointed, self.betting.pointed_player = hover.bet, hover.player
        self.redraw_soon()

    async def on_chip_picker_chip_chosen(self, chosen: ChipPicker.ChipChosen) -> None:
        async with self._move():
            self.controller.click_chip(chosen.chip, chosen.is_right_button)

    async def on_dealer_message_panel_accepted(self, offer: DealerMessagePanel.Accepted) -> None:
        async with self._move():
            if self._is_calling:
                self.view.bar.replace_all(f"{self.view.bar.value.rstrip()} {offer.call} ".lstrip())
            else:
                self.controller.submit_call(offer.call)

    def on_roll_log_roll_chosen(self, chosen: RollLog.RollChosen) -> None:
        self.app.call_next(self.app.run_action, f"replay({chosen.roll.counts.roll})")

    # The key map's actions

    def action_press(self, key: str) -> None:
        self.controller.handle_key(key)

    def action_click_spot(self) -> None:
        self.controller.click_spot(self.betting.selected)

    def action_remove_chip(self) -> None:
        self.controller.remove_chip(self.betting.selected)

    def action_say(self, call: str) -> None:
        self.controller.submit_call(call)

    def action_select(self, dx: int, dy: int) -> None:
        scene = self._scene()
        self.betting.selected = self.betting.pointed = scene.neighbor(self.betting.selected, dx, dy)

    def action_more_bets(self) -> None:
        betting, waiting = self.betting, self._scene().bets_on_other_panel
        betting.more_bets = not betting.more_bets
        first = "horn" if "hop" in betting.table.rules.without else "hop-1-1"
        betting.selected = waiting[-1].id if waiting else first if betting.more_bets else "pass"

    def action_call_bar(self) -> None:
        self._is_calling = self.controller.takes_bets
        self.view.bar.start_new_entry(self.controller.placeholder, self.betting.table.rules.without)

    async def action_close_call_bar(self) -> None:
        self._is_calling = False
        if self.controller.wants_answer:
            await self.app.run_action("leave")

    def action_enter_call(self) -> None:
        """Carry out the typed request. If it is refused, leave it in the input bar so that it can be corrected."""
        bar, controller = self.view.bar, self.controller
        bar.add_to_history()
        calls = controller.split_into_calls(bar.value)
        for at, call in enumerate(calls):
            if self.controller is controller:  # or the mode has moved on
                bar.replace_all("" if controller.wants_answer else "; ".join(calls[at:]))
                controller.submit_call(call)
        self._is_calling = False

    def action_next_roll(self) -> None:
        self._next_roll_in_full = not self._next_roll_in_full

    def action_scroll_text(self, step: int) -> None:
        text = self.view.log_or_card
        text.scroll_to(y=text.scroll_y + step * max(text.size.height - 1, 1), animate=False)

    def listed_shortcuts(self) -> list[Shortcut]:
        """Return the shortcuts to list in the footer and the help."""
        return shortcuts_to_list(self.betting.table.rules, self.mode.shortcuts)

    # What is shown

    def _follow_mode(self) -> None:
        """Update the screen after a key or click.

        Start or pause automatic play, open the input bar if an answer is needed, and show the panel with the active
        bet.
        """
        betting, controller = self.betting, self.controller
        if self.mode.is_running:
            self._stepper.resume()
        else:
            self._stepper.pause()
        if controller.wants_answer and not self._was_asking:
            self.view.bar.start_new_entry(controller.placeholder, betting.table.rules.without)
        self._was_asking = controller.wants_answer
        if controller.takes_bets:
            wanted = betting.selected if betting.more_bets else None
        else:
            wanted = min(self.mode.view().felt.lit, default=None)
        if wanted and wanted not in self._scene().layout.chip_areas_by_bet:
            betting.more_bets = not betting.more_bets

    def redraw_soon(self) -> None:
        """Schedule one redraw, however many keys arrive together."""
        if not self._is_stale:
            self._is_stale = True
            self.call_later(self._redraw)

    def _redraw(self) -> None:
        self._is_stale = False
        if not self.is_attached:  # it has been left, or the app is ending
            return
        roll, self.betting.new_roll = self.betting.new_roll, None
        speed = ANIMATION_SPEEDS[speed_name_or_default(self.mode.profile.preference("speed"))]
        if roll and speed and self.app.animation_level != "none":
            self.view.play(
                build_roll_animation(roll, self.betting.game),
                remarks.remark("Stickman", stickman_call(roll.entry)),
                speed,
                reveal_secret_bets(self.betting.game),
            )
        self.view.show(self._state())
        if self.betting.has_results_to_show and not self.view.is_playing:
            self.app.call_later(self._open_results)
        self.set_focus(self.view.bar if self.is_typing else None, scroll_visible=False)
        if (trouble := self.betting.game.journal.save_error) != self._trouble:
            self._trouble = trouble
            self.notify(
                trouble or "Saving is working again.", severity="warning", timeout=_NOTICE_SECONDS, markup=False
            )

    def on_table_view_animation_ended(self) -> None:
        if self.betting.has_results_to_show:
            self.redraw_soon()

    async def _open_results(self) -> None:
        if self.is_active and self.betting.has_results_to_show:
            await self.app.run_action("results")

    def _scene(self) -> FeltScene:
        """Return the felt's layout as it is now, even if the felt has not been redrawn yet."""
        return self.view.felt.scene_for_view(self.mode.view().felt)

    def _state(self) -> TableState:
        state, controller = self.mode.view(), self.controller
        typed = self.view.bar.value if self._is_calling else None
        return state._replace(
            talk=controller.prompt_remarks(typed) or self._with_hidden_chips(state.talk, state.felt),
            chip=controller.chip,
            shortcuts=self._keys_to_show(),
            is_typing=self.is_typing,
            next_roll_in_full=self._next_roll_in_full,
        )

    def _keys_to_show(self) -> Shortcuts:
        if self._is_calling:
            return _WHILE_CALLING
        return _WHILE_ANSWERING if self.controller.wants_answer else tuple(self.listed_shortcuts())

    def _with_hidden_chips(self, talk: tuple[Remark, ...], felt: FeltView) -> tuple[Remark, ...]:
        """Return the messages to show, adding a list of any chips under the mouse that the felt has no room to draw."""
        betting = self.betting
        if not self.controller.shows_hints or (not betting.pointed and betting.pointed_player is None):
            return talk
        scene = self.view.felt.scene_for_view(felt)
        theirs = scene.other_players_bets_beside(betting.pointed) if betting.pointed else ()
        if player := next((each for each in felt.others if each.position == betting.pointed_player), None):
            return (other_player_remark(player, theirs),)
        if crowd := scene.bets_in_crowded_area(betting.pointed):
            talk = (remarks.crowded_bets_remark(betting.table, crowd),)
        return (*talk, other_players_bets_remark(felt.others, theirs)) if theirs else talk
