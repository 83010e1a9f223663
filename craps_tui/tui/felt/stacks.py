"""Your bets as stacks: each with its buttons and its result, or by hand its very chips."""

from typing import NamedTuple

from craps_tui.play.chips import Chips, cut_out
from craps_tui.rules import kinds
from craps_tui.rules.bet import Bet
from craps_tui.rules.catalogue import ODDS_BEHIND, SPOTS, BetId, is_offered
from craps_tui.rules.money import Cents
from craps_tui.rules.settlement import is_working
from craps_tui.rules.table import Table
from craps_tui.tui.felt.view import ByHand, FeltView

_BUTTONS = {kinds.BUY: ("BUY",), kinds.LAY: ("LAY",), kinds.LOSE: ("LOSE",)}


class Stack(NamedTuple):
    """What stands at one bet's position. With neither a stake nor a result, it keeps the position free."""

    bet: BetId
    stake: Cents = 0
    buttons: tuple[str, ...] = ()
    result: Cents = 0
    chips: Chips = ()
    """The chips of a stack that is to be counted, and so does not show its amount."""
    is_cash: bool = False


def stacks_of(view: FeltView) -> dict[BetId, Stack]:
    """The stack at each position that has a bet or a result, or is kept for odds."""
    table, hand = view.table, view.by_hand
    stacks = {bet: Stack(bet, result=net) for bet, net in view.results.items()}
    for bet in table.bets:
        chips = _counted_out(bet, hand) if hand else ()
        stacks[bet.id] = Stack(bet.id, bet.stake, _buttons(bet, table), view.results.get(bet.id, 0), chips)
        odds = ODDS_BEHIND.get(bet.id)
        if odds and bet.spot.number and not hand and is_offered(SPOTS[odds], table.rules):
            stacks.setdefault(odds, Stack(odds))
    return stacks


def loose_stacks(hand: ByHand) -> dict[BetId, list[Stack]]:
    """The chips and cash that lie at each spot and are no bet."""
    loose = {
        bet: [Stack(bet, sum(chips), chips=chips) for chips in stacks if chips] for bet, stacks in hand.lying.items()
    }
    if hand.cash:
        loose["come"] = [Stack("come", hand.cash, is_cash=True)]
    return loose


def _counted_out(bet: Bet, hand: ByHand) -> Chips:
    """The chips that were set down, or the dealer's own if the bet has changed since."""
    chips = hand.stacks.get(bet.id, ())
    return chips if sum(chips) == bet.stake else cut_out(bet.stake)


def _buttons(bet: Bet, table: Table) -> tuple[str, ...]:
    buttons = _BUTTONS.get(bet.spot.kind, ())
    if bet.working is None:
        return buttons
    if not is_working(bet, table.state, table.rules):
        return "OFF", *buttons
    return ("ON", *buttons) if bet.working is True else buttons
