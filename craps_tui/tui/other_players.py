"""The animation and the remarks for the other players at the table."""

from collections.abc import Sequence
from textwrap import shorten

from craps_tui.game.game import CrapsGame
from craps_tui.game.narration import off_or_working_label
from craps_tui.game.seat import YOU
from craps_tui.game.tournament_narration import describe_bets
from craps_tui.rules.money import dollars, signed_dollars
from craps_tui.tui.betting import RollAwaitingAnimation
from craps_tui.tui.felt.animation import RollAnimation
from craps_tui.tui.felt.other_chips import OtherPlayerBets, player_chip_style
from craps_tui.tui.felt.view import OtherPlayer, PlayerActivity
from craps_tui.tui.remarks import Remark, literal_remark

_LONGEST_REVEAL = 55
_DOING = {
    PlayerActivity.BETTING: "",
    PlayerActivity.SHOOTING: " Has the dice.",
    PlayerActivity.STOPPED: " Has stopped betting.",
    PlayerActivity.BROKE: " Went broke.",
    PlayerActivity.AWAY: " Is away.",
}


def build_roll_animation(roll: RollAwaitingAnimation, game: CrapsGame) -> RollAnimation:
    """Return the animation of a roll, including the other players' chips."""
    others = []
    for seat in (seat for seat in game.others if seat.position in roll.others):
        doing = PlayerActivity.SHOOTING if seat.position == roll.shooter else PlayerActivity.BETTING
        others.append(
            (
                OtherPlayer(seat.position, game.display_name(seat), roll.others[seat.position], doing),
                seat.steps[0],
                seat.recent.roll,
            )
        )
    had_the_dice = bool(others) and roll.shooter == YOU
    return RollAnimation(
        roll.before, game.seat.steps[0], roll.entry.events, roll.is_thrown, tuple(others), had_the_dice
    )


def _bets(player: OtherPlayer, holdings: Sequence[OtherPlayerBets]) -> str:
    ids = [bet for holding in holdings if holding.position == player.position for bet in holding.bets]
    bets = (bet for bet in player.table.bets if bet.id in ids)
    return ", ".join(
        f"{bet.spot.name} {dollars(bet.stake)} {off_or_working_label(bet, player.table)}".strip() for bet in bets
    )


def other_player_remark(player: OtherPlayer, holdings: Sequence[OtherPlayerBets]) -> Remark:
    """Return a message that lists another player's bets, or their money if `holdings` has none of their bets."""
    table = player.table
    money = f"Rack {dollars(table.rack)}, {dollars(table.on_felt)} on the table, net {signed_dollars(table.net)}."
    money = f"Plays {player.strategy}. {money}" if player.strategy else money
    bets = _bets(player, holdings)
    return literal_remark(
        player.name, f"{bets}." if bets else money + _DOING[player.doing], player_chip_style(player.position)
    )


def other_players_bets_remark(others: Sequence[OtherPlayer], holdings: Sequence[OtherPlayerBets]) -> Remark:
    """Return a remark that lists the other players' bets on a spot."""
    told = (f"{each.name}: {bets}." for each in others if (bets := _bets(each, holdings)))
    return literal_remark("Also here", "  ".join(told), "strong")


def reveal_secret_bets(game: CrapsGame) -> tuple[Remark, ...]:
    """Return a remark with each other player's bets if a tournament's last roll has been thrown, or else nothing."""
    if not (game.is_over and (roll := game.latest_roll)):
        return ()
    return tuple(
        literal_remark(
            f"{game.display_name(seat)}'s last bets",
            shorten(describe_bets(roll.tables[seat.position]), _LONGEST_REVEAL, placeholder=" and more"),
            player_chip_style(seat.position),
        )
        for seat in game.others
    )
