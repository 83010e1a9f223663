"""The animation and the remarks for the other players at the table."""

from collections.abc import Sequence

from craps_tui.game.game import Game
from craps_tui.game.narration import standing
from craps_tui.game.seat import YOU
from craps_tui.rules.money import dollars, signed
from craps_tui.tui.betting import NewRoll
from craps_tui.tui.felt.animation import Animation
from craps_tui.tui.felt.other_chips import Holding, chip_ink_of
from craps_tui.tui.felt.view import Doing, OtherPlayer
from craps_tui.tui.remarks import Remark, verbatim

_DOING = {
    Doing.BETTING: "",
    Doing.SHOOTING: " Has the dice.",
    Doing.STOPPED: " Has stopped betting.",
    Doing.BROKE: " Went broke.",
    Doing.AWAY: " Is away.",
}


def animation_of(roll: NewRoll, game: Game) -> Animation:
    """Return the animation of a roll, including the other players' chips."""
    others = []
    for seat in (seat for seat in game.others if seat.position in roll.others):
        doing = Doing.SHOOTING if seat.position == roll.shooter else Doing.BETTING
        others.append(
            (OtherPlayer(seat.position, seat.name, roll.others[seat.position], doing), seat.steps[0], seat.recent.roll)
        )
    had_the_dice = bool(others) and roll.shooter == YOU
    return Animation(roll.before, game.seat.steps[0], roll.entry.events, roll.is_thrown, tuple(others), had_the_dice)


def _bets(player: OtherPlayer, holdings: Sequence[Holding]) -> str:
    ids = [bet for holding in holdings if holding.position == player.position for bet in holding.bets]
    bets = (bet for bet in player.table.bets if bet.id in ids)
    return ", ".join(f"{bet.spot.name} {dollars(bet.stake)} {standing(bet, player.table)}".strip() for bet in bets)


def about_player(player: OtherPlayer, holdings: Sequence[Holding]) -> Remark:
    """Return a remark that lists a player's bets among `holdings`, or their money if they have no bets there."""
    table = player.table
    money = f"Rack {dollars(table.rack)}, {dollars(table.on_felt)} on the felt, net {signed(table.net)}."
    bets = _bets(player, holdings)
    return verbatim(player.name, f"{bets}." if bets else money + _DOING[player.doing], chip_ink_of(player.position))


def also_here(others: Sequence[OtherPlayer], holdings: Sequence[Holding]) -> Remark:
    """Return a remark that lists the other players' bets on a spot."""
    told = (f"{each.name}: {bets}." for each in others if (bets := _bets(each, holdings)))
    return verbatim("Also here", "  ".join(told), "strong")
