"""The felt as someone who bets by hand sees it."""

from craps_tui.rules.catalog import BetId
from craps_tui.training.by_hand.bettor import Bettor
from craps_tui.tui.felt.view import ByHand


def as_in_a_casino(bettor: Bettor, line_up: BetId | None = None) -> ByHand:
    """The felt of one who bets by hand. `line_up` is a bet to pick out from other players'."""
    stacks = {bet.id: bettor.chips_on(bet.id) for bet in bettor.game.table.bets}
    lying = {bet: (pile.payout, pile.chips) for bet, pile in bettor.lying.items()}
    return ByHand(bettor.rack, stacks, lying, bettor.cash if bettor.is_cash_down else 0, line_up)
