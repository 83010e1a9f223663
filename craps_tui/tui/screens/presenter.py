"""From a mode and its game to the frozen state that a table view is shown."""

from collections.abc import Callable

from craps_tui.play.seat import YOU
from craps_tui.rules.events import nets_by_bet
from craps_tui.tui import by_hand, remarks
from craps_tui.tui.call_preview import typing_remarks
from craps_tui.tui.company import about_player, also_here
from craps_tui.tui.felt.scene import Scene
from craps_tui.tui.felt.view import FeltView, OtherPlayer, others_of
from craps_tui.tui.input.keymap import listed_at
from craps_tui.tui.modes.mode import Mode
from craps_tui.tui.remarks import Remark
from craps_tui.tui.widgets.table_view import TableState


class Presenter:
    def __init__(self, scene_of: Callable[[FeltView], Scene], has_no_colour: bool) -> None:
        self._scene_of, self._has_no_colour = scene_of, has_no_colour
        self._others: tuple[OtherPlayer, ...] = ()

    def state(self, mode: Mode, typed: str | None, next_roll_in_full: bool) -> TableState:
        """`typed` is the call in the bar, while that is open for one."""
        game, felt = mode.betting.game, self.felt(mode)
        return TableState(
            titles=mode.titles(),
            is_unsaved=game.journal.trouble is not None,
            felt=felt,
            chip=None if mode.hands else mode.betting.chip,
            rolls=tuple(game.log),
            hands=tuple(game.hands),
            standings=game.standings,
            talk=self._talk(mode, felt, typed),
            shortcuts=listed_at(game.table.rules, mode.shortcuts),
            card=mode.card(),
            needs_chips=mode.needs_chips,
            is_typing=typed is not None or mode.wants_answer,
            next_roll_in_full=next_roll_in_full,
        )

    def felt(self, mode: Mode) -> FeltView:
        betting = mode.betting
        self._others = others_of(betting.game, self._others)
        pointed = betting.pointed or (betting.selected if mode.hands and mode.takes_bets else None)
        return FeltView(
            betting.table,
            mode.faces,
            results=nets_by_bet(betting.game.recent.roll) if mode.shows_results else {},
            selected=betting.selected if mode.takes_bets else None,
            pointed=pointed if betting.pointed_player is None else None,
            lit=frozenset(betting.chord.choices(betting.table.rules) or mode.lit),
            dims=mode.takes_bets and not mode.hands,
            more_bets=betting.more_bets,
            banner=mode.banner,
            others=self._others,
            has_the_dice=bool(self._others) and betting.game.shooter == YOU,
            by_hand=by_hand.view_of(mode.hands, mode.line_up, self._has_no_colour) if mode.hands else None,
            shows_whole_table=mode.shows_whole_table,
        )

    def _talk(self, mode: Mode, felt: FeltView, typed: str | None) -> list[Remark]:
        betting = mode.betting
        if mode.hands:
            return mode.talk() if typed is None else [*filter(None, [betting.message]), *by_hand.phrases()]
        if typed is not None:
            return [betting.message or next(typing_remarks(betting.game, typed))]
        if prompt := betting.chord.prompt(betting.table.rules, betting.selected):
            return [prompt]
        if not betting.pointed and betting.pointed_player is None:
            return mode.talk()
        scene = self._scene_of(felt)
        theirs = scene.holdings_beside(betting.pointed) if betting.pointed else ()
        if player := next((each for each in felt.others if each.position == betting.pointed_player), None):
            return [about_player(player, theirs)]
        crowd = scene.crowd_of(betting.pointed)
        talk = [remarks.crowd(betting.table, crowd)] if crowd else mode.talk()
        return [*talk, also_here(felt.others, theirs)] if theirs else talk
