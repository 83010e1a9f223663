"""Everything that the felt shows at one moment."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from craps_tui.game.chips import Chips
from craps_tui.game.game import Game
from craps_tui.game.seat import YOU
from craps_tui.rules.catalog import BetId
from craps_tui.rules.money import Cents
from craps_tui.rules.table import Table
from craps_tui.training.by_hand.bettor import Bettor
from craps_tui.tui.felt.banner import Banner


class Doing(Enum):
    """What another player is doing."""

    BETTING = auto()
    SHOOTING = auto()
    STOPPED = auto()
    BROKE = auto()
    AWAY = auto()


class OffTheFelt(Enum):
    """Where chips go when they leave the felt."""

    RAIL = auto()
    DEALER = auto()


_ENDED = {"stop": Doing.STOPPED, "broke": Doing.BROKE}


class Flight(NamedTuple):
    """Chips on their way from a bet's position."""

    bet: BetId
    amount: Cents
    to: BetId | OffTheFelt
    progress: float
    position: int = YOU
    is_the_crews: bool = False


@dataclass(frozen=True, eq=False)
class OtherPlayer:
    """Another player at the table. It is compared by identity, since hashing a table at each key would be slow."""

    position: int
    name: str
    table: Table
    doing: Doing = Doing.BETTING
    is_set: bool = False


class Motion(NamedTuple):
    """What is moving. Each progress runs from 0 to 1."""

    dice: float = 1
    flights: tuple[Flight, ...] = ()
    puck: float = 1
    puck_from: int | None = None


class ByHand(NamedTuple):
    """The felt as it is in a casino, where chips are counted and not read."""

    rack: Cents
    stacks: Mapping[BetId, Chips]
    """Bets, as they were set down."""
    lying: Mapping[BetId, tuple[Chips, ...]]
    """Loose stacks at a spot."""
    cash: Cents = 0
    """The cash that lies in the Come, to be changed."""
    line_up: BetId | None = None
    """A bet that is shown alike for every player, and numbered."""


def by_hand_view(bettor: Bettor, line_up: BetId | None = None) -> ByHand:
    """Return the chips of a player who bets by hand. `line_up` is a bet to pick out from among other players' bets."""
    stacks = {bet.id: bettor.chips_on(bet.id) for bet in bettor.game.table.bets}
    lying = {bet: (pile.payout, pile.chips) for bet, pile in bettor.lying.items()}
    return ByHand(bettor.rack, stacks, lying, bettor.cash if bettor.is_cash_down else 0, line_up)


class FeltView(NamedTuple):
    table: Table
    faces: tuple[int, int] | None = None
    results: Mapping[BetId, Cents] = {}
    selected: BetId | None = None
    pointed: BetId | None = None
    """The spot under the mouse, or the one that the arrows are on."""
    lit: frozenset[BetId] = frozenset()
    dims: bool = True
    """Whether spots that cannot be bet now are dimmed. In a drill that would be a clue."""
    more_bets: bool = False
    banner: Banner | None = None
    motion: Motion = Motion()
    others: tuple[OtherPlayer, ...] = ()
    has_the_dice: bool = False
    """Whether the rail marks you as the shooter, as it does only in company."""
    by_hand: ByHand | None = None
    shows_whole_table: bool = False
    counts_the_rack: bool = True
    is_set: bool = False
    seconds_left: int | None = None
    """Among friends, how long the dice will wait."""


def others_of(game: Game, shown: Sequence[OtherPlayer] = ()) -> tuple[OtherPlayer, ...]:
    """The other players, from left to right. Those that are as they were `shown` are the same objects."""
    others = []
    for seat in sorted(game.others, key=lambda seat: seat.position):
        doing = Doing.SHOOTING if seat.position == game.shooter else Doing.BETTING
        doing = _ENDED[seat.ended] if seat.ended else doing
        is_here, is_set = (seat.friend.is_here, seat.friend.is_set) if seat.friend else (True, False)
        doing = doing if is_here else Doing.AWAY
        same = (each for each in shown if each.table is seat.table and (each.doing, each.is_set) == (doing, is_set))
        others.append(next(same, None) or OtherPlayer(seat.position, seat.name, seat.table, doing, is_set))
    return tuple(others)
