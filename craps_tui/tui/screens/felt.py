"""What every screen with a felt on it shows. It draws a game and a seat, and changes neither."""

from collections.abc import Iterator

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.geometry import Offset, Size
from textual.timer import Timer

from craps_tui.play.game import Game
from craps_tui.play.journal import Entry
from craps_tui.rules.catalogue import BetId
from craps_tui.rules.money import Cents
from craps_tui.rules.table import Table
from craps_tui.tui.commands import Hint
from craps_tui.tui.felt.layouts import GRAND_WIDTH, is_grand
from craps_tui.tui.felt.view import FeltView
from craps_tui.tui.remarks import Remark
from craps_tui.tui.screens.keyed import KeyedScreen
from craps_tui.tui.seat import Seat
from craps_tui.tui.show import FRAME_SECONDS, Frame, frames
from craps_tui.tui.widgets.chip_stack import ChipStack
from craps_tui.tui.widgets.dice import Dice
from craps_tui.tui.widgets.felt import Felt
from craps_tui.tui.widgets.key_line import KeyLine
from craps_tui.tui.widgets.puck import Puck
from craps_tui.tui.widgets.status import Status
from craps_tui.tui.widgets.talk import Talk
from craps_tui.tui.widgets.too_small import NEEDED, TooSmall

_ROOMY_HEIGHT, _TALL_HEIGHT = 29, 48
_FELT_AT = Offset(0, 1)
_BESIDE_THE_FELT = 13  # rows, in a roomy terminal
_STILL = Frame()


class FeltScreen(KeyedScreen):
    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game
        self.seat = Seat()
        self.results: dict[BetId, Cents] = {}
        """What the latest roll won and lost, until the player moves on."""
        self._frame = _STILL
        self._show: Timer | None = None
        self._stale = False
        self._status, self._puck, self._talk, self._key_line = Status(), Puck(), Talk(), KeyLine()
        self.felt, self.dice, self._chips = Felt(FeltView(game.table)), Dice(), ChipStack()

    def compose(self) -> ComposeResult:
        self._fit(self.app.size)  # before the widgets are there, so that they are styled once
        self.felt.expected_size = self.app.size - (0, _BESIDE_THE_FELT)
        yield self._status
        yield self.felt
        yield Horizontal(self.dice, self._chips, *self.compose_tray(), id="tray")
        yield self._talk
        yield self._key_line
        yield self._puck
        yield TooSmall()

    def compose_tray(self) -> ComposeResult:
        """What stands beside the dice and the chips."""
        return ()

    def on_mount(self) -> None:
        self.redraw()

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = self.stack_updates > 0  # the first time, they have only just been applied

    def on_resize(self, event: events.Resize) -> None:
        self._fit(event.size)

    def _fit(self, size: Size) -> None:
        roomy = size.width >= GRAND_WIDTH and size.height >= _ROOMY_HEIGHT
        self.set_class(size.width < NEEDED.width or size.height < NEEDED.height, "-too-small")
        self.set_class(roomy, "-roomy")
        self.set_class(size.height >= (_TALL_HEIGHT if roomy else _ROOMY_HEIGHT), "-tall")

    @property
    def is_too_small(self) -> bool:
        return self.has_class("-too-small")

    def on_felt_resized(self) -> None:
        self.redraw()

    def titles(self) -> tuple[str, ...]:
        """Wordings for the top line, longest first."""
        rules = str(self.game.setup.rules)
        return f"{self.game.setup.title} · {rules}", rules, rules.removesuffix(" odds")

    def remarks(self) -> Iterator[Remark | None]:
        """What there is to say, the most pressing first."""
        return iter(())

    def hints(self) -> list[Hint]:
        return []

    def view(self) -> FeltView:
        table = self.game.table
        return FeltView(table, self.seat.selected, self.seat.lit(table), self.results)

    def faces(self) -> tuple[int, int] | None:
        """What the dice show, if not the latest roll."""
        return None

    def redraw_soon(self) -> None:
        """Draw once, however many keys come in a burst."""
        if not self._stale:
            self._stale = True
            self.call_later(self.redraw)

    def redraw(self) -> None:
        self._stale = False
        before, faces, flights = self._frame
        view = self.view()._replace(flights=flights)
        rolls = list(self.game.log)
        if before:
            view, rolls = view._replace(table=before, results={}), rolls[:-1]
        table = view.table
        self._status.show(table, self.titles(), unsaved=self.game.journal.trouble is not None)
        self.felt.show(view)
        plan = self.felt.plan_for(view)
        self._puck.show(table.point, plan.puck[table.point] + _FELT_AT, is_round=is_grand(plan.width, plan.height))
        self.dice.show(rolls, faces or self.faces())
        self._chips.show(table.rack, self.seat.chip)
        self._talk.show([] if before else [remark for remark in self.remarks() if remark])
        self._key_line.show(self.hints())
        self.redraw_tray(table, rolls)

    def redraw_tray(self, table: Table, rolls: list[Entry]) -> None:
        """Show the widgets of `compose_tray` this table, which during a tumble is the one before the roll."""

    def start_show(self, before: Table, roll: Entry, tumble: bool) -> None:
        self.end_show()
        if self.app.animation_level == "none":
            return
        reel = frames(before, roll, tumble)

        def advance() -> None:
            self._frame = next(reel, _STILL)
            if self._frame is _STILL:
                self.end_show()
            self.redraw_soon()

        self._show = self.set_interval(FRAME_SECONDS, advance)
        advance()

    def end_show(self) -> None:
        if self._show:
            self._show.stop()
        self._show, self._frame = None, _STILL
