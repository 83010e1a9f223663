"""The side bets. Each is one object, from which its legality, settlement, edge, words and place on the felt follow."""

from craps_tui.rules.side_bets.fire import Fire
from craps_tui.rules.side_bets.repeater import REPEATERS
from craps_tui.rules.side_bets.side_bet import SideBet
from craps_tui.rules.side_bets.small_tall_all import SMALL_TALL_ALL

SIDE_BETS: tuple[SideBet, ...] = (Fire(), *SMALL_TALL_ALL, *REPEATERS)
