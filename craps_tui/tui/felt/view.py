"""The data that describes what the felt shows at one moment."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from craps_tui.game.chips import Chips
from craps_tui.game.game import CrapsGame
from craps_tui.game.seat import YOU
from craps_tui.rules.catalog import BetId
from craps_tui.rules.money import Cents
from craps_tui.rules.table import Table
from craps_tui.training.by_hand.bettor import ByHandBettor
from craps_tui.tui.felt.banner import Banner


class PlayerActivity(Enum):
    """What another player is doing."""

    BETTING = auto()
    SHOOTING = auto()
    STOPPED = auto()
    BROKE = auto()
    AWAY = auto()


class ChipDestination(Enum):
    """Where chips go when they leave the felt."""

    RAIL = auto()
    DEALER = auto()


_ENDED = {"stop": PlayerActivity.STOPPED, "broke": PlayerActivity.BROKE}


class MovingChips(NamedTuple):
    """Chips that are sliding from a bet's position to somewhere else."""

    bet: BetId
    amount: Cents
    to: BetId | ChipDestination
    progress: float
    position: int = YOU
    belongs_to_crew: bool = False


@dataclass(frozen=True, eq=False)
class OtherPlayer:
    """Another player at the table. It is compared by identity, because hashing a table on every key press is slow."""

    position: int
    name: str
    table: Table
    doing: PlayerActivity = PlayerActivity.BETTING
    is_ready: bool = False
    strategy: str = ""
    """The name of the strategy that a computer player follows."""


class AnimationProgress(NamedTuple):
    """How far the dice, chips and puck have moved during an animation. Progress runs from 0 to 1."""

    dice: float = 1
    flights: tuple[MovingChips, ...] = ()
    puck: float = 1
    puck_from: int | None = None


class ByHandChipsView(NamedTuple):
    """The individual chips to draw in casino-style practice, where the player must count chips to know an amount."""

    rack: Cents
    stacks: Mapping[BetId, Chips]
    """The chips of each bet, as the player stacked them."""
    loose_stacks: Mapping[BetId, tuple[Chips, ...]]
    """The stacks at each spot that are not part of a bet."""
    cash: Cents = 0
    """The cash that the player has laid in the Come to buy chips."""
    line_up: BetId | None = None
    """A bet to draw as a numbered chip for every player, so that the player can be asked which is theirs."""


def by_hand_view(bettor: ByHandBettor, line_up: BetId | None = None) -> ByHandChipsView:
    """Return the individual chips to draw for `bettor`.

    If `line_up` is set, every player's chip on that bet is numbered, so that the player can be asked which is theirs.
    """
    stacks = {bet.id: bettor.chips_on(bet.id) for bet in bettor.game.table.bets}
    lying = {bet: (pile.payout, pile.chips) for bet, pile in bettor.loose_piles.items()}
    return ByHandChipsView(bettor.rack, stacks, lying, bettor.cash if bettor.is_cash_down else 0, line_up)


class FeltView(NamedTuple):
    """Everything that the felt shows at one moment."""

    table: Table
    faces: tuple[int, int] | None = None
    results: Mapping[BetId, Cents] = {}
    """What each bet won or lost on the latest roll."""
    selected: BetId | None = None
    pointed: BetId | None = None
    """The spot under the mouse, or the spot that the arrow keys moved to."""
    lit: frozenset[BetId] = frozenset()
    """The spots to highlight."""
    dims_closed_spots: bool = True
    """Whether to dim the spots that can't be bet now. A drill turns this off, because it would be a clue."""
    more_bets: bool = False
    """Whether to show the panel of extra bets in place of the main panel."""
    banner: Banner | None = None
    motion: AnimationProgress = AnimationProgress()
    others: tuple[OtherPlayer, ...] = ()
    has_the_dice: bool = False
    """Whether the rail text runs the player as the shooter. It does so only when there are other players."""
    by_hand: ByHandChipsView | None = None
    shows_whole_table: bool = False
    shows_rack_total: bool = True
    is_ready: bool = False
    """Whether the player has said they are ready for the roll, in a network game."""
    seconds_left: int | None = None
    """The seconds until the dice roll by themselves, in a network game."""


def other_players_in(game: CrapsGame, shown: Sequence[OtherPlayer] = ()) -> tuple[OtherPlayer, ...]:
    """Return the other players from left to right, reusing the objects in `shown` for players who have not changed."""
    others = []
    for seat in sorted(game.others, key=lambda seat: seat.position):
        doing = PlayerActivity.SHOOTING if seat.position == game.shooter else PlayerActivity.BETTING
        doing = _ENDED[seat.ended] if seat.ended else doing
        is_here, is_ready = (seat.friend.is_here, seat.friend.is_ready) if seat.friend else (True, False)
        doing = doing if is_here else PlayerActivity.AWAY
        same = (each for each in shown if each.table is seat.table and (each.doing, each.is_ready) == (doing, is_ready))
        others.append(
            next(same, None)
            or OtherPlayer(
                seat.position, game.display_name(seat), seat.table, doing, is_ready, seat.name if seat.plan else ""
            )
        )
    return tuple(others)
