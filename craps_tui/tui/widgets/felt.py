"""The layout: one widget, drawn from a plan."""

from collections.abc import Iterable

from textual import events
from textual.geometry import Size
from textual.message import Message

from craps_tui.rules.catalogue import BetId
from craps_tui.tui.felt.layouts import main_plan
from craps_tui.tui.felt.plan import Plan
from craps_tui.tui.felt.view import FeltView, felt_marks
from craps_tui.tui.marks import Mark
from craps_tui.tui.widgets.painted import Painted

SMALLEST = Size(80, 16)
_RIGHT_BUTTON = 3


class Felt(Painted):
    class Clicked(Message):
        def __init__(self, bet: BetId, adds: bool) -> None:
            super().__init__()
            self.bet, self.adds = bet, adds

    class Hovered(Message):
        def __init__(self, bet: BetId | None) -> None:
            super().__init__()
            self.bet = bet

    class Resized(Message):
        """The plan has changed, so the puck has to move."""

    def __init__(self, view: FeltView) -> None:
        super().__init__()
        self.view = view
        self.expected_size = SMALLEST
        """What to plan for before the first layout, so that the first frame has the puck in its place."""
        self._hovered: BetId | None = None

    def show(self, view: FeltView) -> None:
        self.view = view
        self.repaint()

    def plan_for(self, view: FeltView) -> Plan:
        """The panel that has the lit spots, or else the selected one."""
        wanted = min(view.lit, default=view.selected)
        main = self.plan(view, more=False)
        return main if wanted is None or wanted in main.berths else self.plan(view, more=True)

    def plan(self, view: FeltView, more: bool) -> Plan:
        width, height = self.outer_size or self.expected_size
        size = max(width, SMALLEST.width), max(height, SMALLEST.height)
        if not more:
            return main_plan(*size, view.table.rules)
        from craps_tui.tui.felt.more_bets import more_bets_plan

        return more_bets_plan(*size, view.table.rules)

    def draw(self, width: int, height: int) -> Iterable[Mark]:
        plan = self.plan_for(self.view)
        return felt_marks(plan, self.view, "more bets" if "pass" in plan.berths else "main felt")

    def on_resize(self) -> None:
        self.post_message(self.Resized())

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button in (1, _RIGHT_BUTTON) and (bet := self._bet_under(event)):
            self.post_message(self.Clicked(bet, adds=event.button == 1))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._hover(self._bet_under(event))

    def on_leave(self) -> None:
        self._hover(None)

    def _bet_under(self, event: events.MouseEvent) -> BetId | None:
        return self.plan_for(self.view).berth_at(event.x, event.y, self.view.shows)

    def _hover(self, bet: BetId | None) -> None:
        if bet != self._hovered:
            self._hovered = bet
            self.post_message(self.Hovered(bet))
