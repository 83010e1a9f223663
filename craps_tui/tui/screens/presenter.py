"""From a mode's display, its controller and its game to the frozen state that a table view is shown."""

from collections.abc import Callable

from craps_tui.game.seat import YOU
from craps_tui.rules.events import nets_by_bet
from craps_tui.tui import remarks
from craps_tui.tui.betting import Betting
from craps_tui.tui.company import about_player, also_here
from craps_tui.tui.controllers.controller import Pointer
from craps_tui.tui.felt.scene import Scene
from craps_tui.tui.felt.view import FeltView, OtherPlayer, others_of
from craps_tui.tui.input.keymap import listed_at
from craps_tui.tui.modes.mode import Display, Mode
from craps_tui.tui.remarks import Remark
from craps_tui.tui.widgets.table_view import TableState


class Presenter:
    def __init__(self, scene_of: Callable[[FeltView], Scene]) -> None:
        self._scene_of = scene_of
        self._others: tuple[OtherPlayer, ...] = ()

    def state(self, mode: Mode, typed: str | None, next_roll_in_full: bool) -> TableState:
        """The whole picture. `typed` is the call in the bar, while that is open for one."""
        game, controller, display = mode.betting.game, mode.controller, mode.display()
        pointer = controller.pointer(typed)
        felt, talk = self._felt(mode, display, pointer), list(pointer.talk or display.talk)
        return TableState(
            titles=display.titles,
            badge="NOT SAVED" if game.journal.trouble else display.badge,
            felt=felt,
            chip=pointer.chip,
            rolls=tuple(game.log),
            notes=display.notes,
            hands=tuple(game.hands),
            standings=game.standings,
            talk=self._pointed_out(mode.betting, felt, talk) if controller.gives_clues and not pointer.talk else talk,
            shortcuts=listed_at(game.table.rules, mode.shortcuts),
            card=display.card,
            needs_chips=display.needs_chips,
            is_typing=typed is not None or controller.asks,
            next_roll_in_full=next_roll_in_full,
        )

    def scene(self, mode: Mode) -> Scene:
        """The felt as it is now, even if that has yet to be drawn."""
        return self._scene_of(self._felt(mode, mode.display(), mode.controller.pointer(None)))

    def _felt(self, mode: Mode, display: Display, pointer: Pointer) -> FeltView:
        betting = mode.betting
        self._others = others_of(betting.game, self._others)
        return FeltView(
            betting.table,
            display.faces,
            results=nets_by_bet(betting.game.recent.roll) if display.shows_results else {},
            selected=pointer.selected,
            pointed=pointer.pointed if betting.pointed_player is None else None,
            lit=frozenset(pointer.choices or display.lit),
            dims=mode.controller.gives_clues,
            more_bets=betting.more_bets,
            banner=display.banner,
            others=self._others,
            has_the_dice=bool(self._others) and betting.game.shooter == YOU,
            by_hand=display.by_hand,
            shows_whole_table=display.shows_whole_table,
            counts_the_rack=display.shows_money,
            is_set=display.is_set,
            seconds_left=display.seconds_left,
        )

    def _pointed_out(self, betting: Betting, felt: FeltView, talk: list[Remark]) -> list[Remark]:
        """The talk, with whatever the felt has no room to say of the spot or the player that is pointed at."""
        if not betting.pointed and betting.pointed_player is None:
            return talk
        scene = self._scene_of(felt)
        theirs = scene.holdings_beside(betting.pointed) if betting.pointed else ()
        if player := next((each for each in felt.others if each.position == betting.pointed_player), None):
            return [about_player(player, theirs)]
        if crowd := scene.crowd_of(betting.pointed):
            talk = [remarks.crowd(betting.table, crowd)]
        return [*talk, also_here(felt.others, theirs)] if theirs else talk
