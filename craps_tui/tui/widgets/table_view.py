"""The widget that arranges the felt and the panels around it."""

from time import monotonic
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.geometry import Size
from textual.message import Message
from textual.timer import Timer
from textual.widget import Widget

from craps_tui.game.standings import Standings
from craps_tui.tui.felt.animation import RollAnimation
from craps_tui.tui.felt.view import FeltView
from craps_tui.tui.remarks import Remark
from craps_tui.tui.table_state import Scoreboard, TableState
from craps_tui.tui.widgets.controls import CallInputBar, ChipPicker, ShortcutFooter
from craps_tui.tui.widgets.felt import Felt
from craps_tui.tui.widgets.next_roll import NextRollPanel
from craps_tui.tui.widgets.roll_log import RollLog
from craps_tui.tui.widgets.scores import HandRollsPanel, StandingsPanel, StatusLine, StatusLineState
from craps_tui.tui.widgets.text import DealerMessagePanel, QuestionCard
from craps_tui.tui.widgets.tournament import TournamentPanel

MINIMUM_TERMINAL_SIZE = Size(80, 23)  # tmux takes a row of an 80×24 window


class TerminalTooSmallNotice(Widget):
    """The message that replaces the table when the terminal is too small."""

    def render(self) -> Content:
        width, height = self.screen.size
        need = (
            f"The table needs {MINIMUM_TERMINAL_SIZE.width}×{MINIMUM_TERMINAL_SIZE.height}, and this "
            f"window is {width}×{height}."
        )
        return Content(f'{need} Make the window bigger, or press q and play in plain text with "craps run".')


FRAME_SECONDS = 1 / 50
_PRELUDE_SECONDS = 3
_ROOM_FOR_CHIPS_AND_CARD = 110
_ROOM_FOR_STANDINGS = 187  # the widths of three panels in table.tcss, plus 70 for the log


class AnimationPlayback(NamedTuple):
    """A roll's animation that is being played, with its start time and timer."""

    animation: RollAnimation
    stickman: Remark
    speed: float
    began: float
    timer: Timer
    prelude: tuple[Remark, ...] = ()
    """What to say while the dice wait, before the time that the animation `began`."""

    @property
    def seconds(self) -> float:
        """How far the animation has advanced, adjusted for its speed."""
        return (monotonic() - self.began) * self.speed

    def frame(self, still: FeltView) -> FeltView:
        return self.animation.frame(still, max(self.seconds, 0))


class TableView(Widget):
    """The felt with the status line, the log or question card, the dealer's remarks and the keys."""

    class AnimationEnded(Message):
        """Posted in a tournament when a roll's animation has finished or been skipped."""

    def __init__(self, state: TableState) -> None:
        super().__init__()
        self._state = state
        self._playback: AnimationPlayback | None = None
        self.felt, self.bar, self.log_or_card = (
            Felt(state.felt),
            CallInputBar(),
            QuestionCard() if state.card else RollLog(),
        )
        self._status, self._talk, self._key_line = StatusLine(), DealerMessagePanel(), ShortcutFooter()
        self._chips, self._hand, self._next_roll = ChipPicker(), HandRollsPanel(), NextRollPanel()
        self._next_roll.set_class(not state.felt.table.bets, "-before-a-bet", update=False)
        self.set_class(bool(state.card), "-with-card", update=False)
        self._standings = StandingsPanel()
        self._tournament: TournamentPanel | None = None
        self._stack = Vertical(self._chips, *([] if state.card else [self._hand]), id="stack")

    def compose(self) -> ComposeResult:
        self._fit(update=False)
        yield self._status
        yield self.felt
        with Vertical(id="desk"):
            yield Horizontal(self._stack, self.log_or_card, *([] if self._state.card else [self._next_roll]), id="tray")
            yield self._talk
        yield self._key_line
        yield TerminalTooSmallNotice()

    def on_mount(self) -> None:
        self.show(self._state)

    def _fit(self, update: bool) -> None:
        """Set the CSS classes that depend on the terminal's size, other than those that Textual's breakpoints set."""
        width, height = self.app.size
        self.set_class(height <= MINIMUM_TERMINAL_SIZE.height, "-shortest", update=update)
        self.set_class(width >= _ROOM_FOR_STANDINGS, "-room-for-standings", update=update)

    def show(self, state: TableState) -> None:
        """Display a state in every panel. During a roll's animation, the panels wait until the result is shown."""
        self._state = state
        self._fit(update=True)
        self._key_line.shortcuts, self._chips.chosen = list(state.shortcuts), state.chip
        if state.is_typing and not self.bar.is_attached:
            self.mount(self.bar)  # most games never open it
        _set_display(self.bar, state.is_typing)
        self._key_line.set_class(state.is_typing, "-beside-the-bar")
        if self.is_playing:
            self._show_frame()
            return
        table, hand = state.felt.table, state.felt.by_hand
        money = (hand or table).rack, table.on_felt, table.net
        self._status.show(StatusLineState(state.titles, *money, state.badge, bool(hand), state.felt.shows_rack_total))
        self.felt.show(self._playback.frame(state.felt) if self._playback else state.felt)
        self._talk.show(list(state.talk))
        if isinstance(self.log_or_card, QuestionCard):
            self.log_or_card.lines = state.card
            needs_chips = state.needs_chips and not state.is_typing  # typing takes rows from the card
            _set_display(self._stack, needs_chips or self.app.size.width >= _ROOM_FOR_CHIPS_AND_CARD)
        else:
            self.log_or_card.show(state.rolls, state.hands, state.notes)
            self._hand.show(state.rolls, state.hands)
            self._next_roll.show(table)
            if table.bets:
                self._next_roll.remove_class("-before-a-bet")
            self._show_standings(state.standings)
            self._show_tournament(state.scoreboard)
            if state.next_roll_in_full == self.log_or_card.display:
                self.log_or_card.display = self._stack.display = not state.next_roll_in_full
                self._next_roll.set_class(state.next_roll_in_full, "-in-full")

    def _show_standings(self, standings: Standings) -> None:
        """Add the standings if there are other players, and remove them if not. CSS hides them if there is no room."""
        if standings.scores and not self._standings.standings.scores:
            self._standings = StandingsPanel()
            self.query_one("#tray").mount(self._standings)
        elif self._standings.standings.scores and not standings.scores:
            self._standings.remove()
        self._standings.standings = standings

    def _show_tournament(self, board: Scoreboard | None) -> None:
        if board and self._tournament:
            self._tournament.show(board)
        elif board:
            self._tournament = TournamentPanel(board)
            self.query_one("#desk").mount(self._tournament, before=0)
        elif self._tournament:
            self._tournament.remove()
            self._tournament = None
        self.set_class(bool(board), "-tournament")

    @property
    def is_playing(self) -> bool:
        """Whether the player's own chips are still being animated. Other players' chips may keep moving after that."""
        return bool(self._playback and self._playback.seconds < self._playback.animation.own_chips_end_seconds)

    def play(self, animation: RollAnimation, stickman: Remark, speed: float, prelude: tuple[Remark, ...] = ()) -> None:
        """Start a roll's animation, after a pause to show any `prelude`. The result stays hidden until it ends."""
        self.stop()
        timer = self.set_interval(FRAME_SECONDS, self._show_frame)
        began = monotonic() + (_PRELUDE_SECONDS if prelude else 0)
        self._playback = AnimationPlayback(animation, stickman, speed, began, timer, prelude)

    def stop(self) -> None:
        """End any animation, and show the final state."""
        if self._playback:
            self._playback.timer.stop()
            self._playback = None
            self.show(self._state)
            if self._state.scoreboard:
                self.post_message(self.AnimationEnded())

    def _show_frame(self) -> None:
        if not self._playback:
            return
        animation, stickman, seconds = self._playback.animation, self._playback.stickman, self._playback.seconds
        if seconds >= animation.total_seconds:
            self.stop()
            return
        if seconds >= animation.own_chips_end_seconds:
            self.show(self._state)
            return
        self.felt.show(self._playback.frame(self._state.felt))
        if seconds < 0:
            self._talk.show(list(self._playback.prelude))
            return
        called = stickman if seconds >= animation.landing_seconds else stickman._replace(wordings=("Dice are out.",))
        self._talk.show([called, *[Remark("", ("",))] * (len(self._state.talk) - 1)])


def _set_display(widget: Widget, is_shown: bool) -> None:
    if widget.display != is_shown:
        widget.display = is_shown
