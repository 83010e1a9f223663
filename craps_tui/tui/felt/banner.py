"""The moments that the felt marks with a banner."""

from typing import NamedTuple

from craps_tui.play.game import Game
from craps_tui.play.hands import Hand
from craps_tui.rules.catalogue import SPOTS
from craps_tui.rules.events import DECISIONS, Event, Events, net_of
from craps_tui.rules.money import Cents
from craps_tui.rules.table import Table

_BIG_WIN = 20  # table minimums


class SideBetWin(NamedTuple):
    win: Event


class BigWin(NamedTuple):
    net: Cents
    largest: Event


Banner = SideBetWin | BigWin | Hand
"""A hand is one that has just ended."""


def banner_of(game: Game) -> Banner | None:
    """The latest roll's banner, if it has one. It stays until the next bet."""
    if game.seat.cursor or not game.hands:
        return None
    events = game.recent.roll
    wins = sorted((event for event in events if event.kind == "won"), key=lambda event: -event.net)
    for win in wins:
        if SPOTS[win.bet].side_bet:
            return SideBetWin(win)
    net = net_of(events)
    if net >= _BIG_WIN * game.table.rules.minimum and net > 2 * _staked_before(events, game.table):
        return BigWin(net, wins[0])
    return game.hands[-1] if game.hands[-1].is_over else None


def _staked_before(roll: Events, after: Table) -> Cents:
    """The chips that a roll found on the felt."""
    gone = (event for event in roll if event.kind in (*DECISIONS, "returned") and not event.stays)
    return sum(bet.stake for bet in after.bets) + sum(event.stake for event in gone)
