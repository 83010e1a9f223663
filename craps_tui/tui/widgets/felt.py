"""The widget that shows the felt and reports what the mouse does on it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

from textual import events
from textual.geometry import Offset, Size
from textual.message import Message

from craps_tui.rules.catalog import BetId
from craps_tui.tui.felt.canvas import TextRun
from craps_tui.tui.felt.drawing import dice_region, draw_moving_chips, draw_scene, panel_switch_region
from craps_tui.tui.felt.geometry import SMALLEST_FELT
from craps_tui.tui.felt.scene import FeltScene
from craps_tui.tui.felt.view import FeltView
from craps_tui.tui.input.mouse import LEFT_BUTTON, RIGHT_BUTTON, MousePress
from craps_tui.tui.widgets.drawn import CanvasWidget


class Felt(CanvasWidget):
    """The felt, drawn from a `FeltView`.

    It posts messages for clicks, drags and hovering, and never changes the game.
    """

    @dataclass
    class Clicked(Message):
        """Posted when the player clicks a betting spot."""

        bet: BetId
        is_right_button: bool

    @dataclass
    class Dragged(Message):
        """Posted when the player drags a bet and drops it."""

        bet: BetId
        onto: BetId | None
        """The spot that the bet was dropped on, or None for the rail."""

    @dataclass
    class Hovered(Message):
        """Posted when the mouse moves onto a different bet, or off all bets."""

        bet: BetId | None
        player: int | None = None
        """The rail position of the bet's owner, if that is another player."""

    class RackClicked(Message):
        """Posted when the player clicks their rack of chips, in the drills where they count out their own chips."""

    class PanelSwitched(Message):
        """Posted when the player clicks the label that switches to the other panel."""

    def __init__(self, view: FeltView) -> None:
        super().__init__()
        self.view = view
        self._scene: tuple[Size, FeltScene] | None = None
        self._hovered: tuple[BetId | None, int | None] = None, None
        self._press: MousePress | None = None
        self._pointer = Offset()

    def show(self, view: FeltView) -> None:
        """Display a view, repainting only if it has changed."""
        if view != self.view:
            self.view = view
            self.repaint()

    def scene_for_view(self, view: FeltView) -> FeltScene:
        """Return the scene for a view at the widget's current size."""
        size = Size(max(self.outer_size.width, SMALLEST_FELT.width), max(self.outer_size.height, SMALLEST_FELT.height))
        if not self._scene or (self._scene[0], self._scene[1].view) != (size, view):
            self._scene = size, FeltScene(size, view, has_color=not self.app.no_color)
        return self._scene[1]

    @property
    def scene(self) -> FeltScene:
        return self.scene_for_view(self.view)

    def backdrop(self, size: Size) -> Sequence[TextRun]:
        return self.scene.layout.backdrop

    def draw(self, size: Size) -> Iterable[TextRun]:
        marks, press = draw_scene(self.scene), None if self.view.by_hand else self._press
        if press and press.is_drag and not press.is_right_button and (stake := self.view.table.stake(press.bet)):
            return chain(marks, draw_moving_chips(self.scene, stake, self._pointer))
        return marks

    def on_mouse_down(self, event: events.MouseDown) -> None:
        scene, is_left = self.scene, event.button == LEFT_BUTTON
        if is_left and panel_switch_region(scene).contains_point(event.offset):
            self.post_message(self.PanelSwitched())
        elif is_left and dice_region(scene).contains_point(event.offset):
            self.app.simulate_key("space")
        elif number := next(
            (mark for mark in scene.numbered_chips_for_quiz if mark.region.contains_point(event.offset)), None
        ):
            self.app.simulate_key(number.text.strip())
        elif scene.view.by_hand and scene.layout.rail.contains(event.x, event.y):
            self.post_message(self.RackClicked())
        elif scene.other_player_bets_at(event.x, event.y):
            self._hovered = None, None
            self._hover_over(event.x, event.y)
        elif event.button in (LEFT_BUTTON, RIGHT_BUTTON) and (bet := scene.bet_at(event.x, event.y)):
            self._press = MousePress(bet, event.x, event.y, not is_left)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._press:
            self._pointer, bet = event.offset, self.scene.bet_at(event.x, event.y)
            self._press = self._press.moved_to(event.x, event.y, bet) if event.button else None
            self.repaint()
        self._hover_over(event.x, event.y)

    def on_mouse_up(self, event: events.MouseUp) -> None:
        if not self._press:
            return
        onto = self.scene.bet_at(event.x, event.y)
        press, self._press = self._press.moved_to(event.x, event.y, onto), None
        self.repaint()
        if not press.is_drag:
            self.post_message(self.Clicked(press.bet, press.is_right_button))
        elif not press.is_right_button and (onto or self.scene.layout.rail.contains(event.x, event.y)):
            self.post_message(self.Dragged(press.bet, onto))

    def on_leave(self) -> None:
        self._press = None
        self.repaint()
        self._hover(None)

    def _hover_over(self, x: int, y: int) -> None:
        if holding := self.scene.other_player_bets_at(x, y):
            self._hover(next(iter(holding.bets), None), holding.position)
        else:
            self._hover(self.scene.bet_at(x, y))

    def _hover(self, bet: BetId | None, player: int | None = None) -> None:
        if (bet, player) != self._hovered:
            self._hovered = bet, player
            self.post_message(self.Hovered(bet, player))
