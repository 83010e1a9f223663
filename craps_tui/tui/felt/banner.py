"""The moments that the felt marks with a banner."""

from typing import NamedTuple

from craps_tui.play.big_win import is_big_win
from craps_tui.play.game import Game
from craps_tui.play.hands import Hand
from craps_tui.rules.catalogue import SPOTS
from craps_tui.rules.events import Event, net_of
from craps_tui.rules.money import Cents


class SideBetWin(NamedTuple):
    win: Event


class BigWin(NamedTuple):
    net: Cents
    largest: Event


Banner = SideBetWin | BigWin | Hand
"""A hand is one that has just ended."""


def banner_of(game: Game) -> Banner | None:
    """The latest roll's banner, if it has one. It stays until the player's next bet."""
    if game.seat.cursor > (game.orders.step if game.orders else 0) or not game.hands:
        return None
    events = game.recent.roll
    wins = sorted((event for event in events if event.kind == "won"), key=lambda event: -event.net)
    for win in wins:
        if SPOTS[win.bet].side_bet:
            return SideBetWin(win)
    if is_big_win(events, game.seat.steps[0]):
        return BigWin(net_of(events), wins[0])
    return game.hands[-1] if game.hands[-1].is_over else None
