"""Calls that mean something only in the light of earlier rolls."""

from collections.abc import Iterator, Mapping

from craps_tui.calls.recent import Recent
from craps_tui.rules import kinds
from craps_tui.rules.actions import Order, Wager
from craps_tui.rules.amounts import most_stake, opening_amount
from craps_tui.rules.catalogue import SPOTS, BetId, bet_on
from craps_tui.rules.engine import apply, is_allowed
from craps_tui.rules.legality import is_put_bet
from craps_tui.rules.money import Cents, dollars
from craps_tui.rules.refusal import Ambiguous, NoSuchBet, NotAllowed
from craps_tui.rules.table import Table

_ARRIVALS = ("moved", "point-set")


def put_back(table: Table, lost: Mapping[BetId, Cents]) -> Iterator[Wager]:
    """Wagers for as many of these stakes as are legal now, and no put bet."""
    start = table
    for bet, was in lost.items():
        stake = min(was, most_stake(table, bet))
        if stake > table.stake(bet) and not is_put_bet(table, bet):
            wager = Wager(bet, stake, to=True)
            if is_allowed(table, wager):
                table, _ = apply(table, wager)
                yield wager
    if table is start:
        if lost and table.rack < min(opening_amount(table, bet) for bet in lost):
            raise NotAllowed(f"Your rack has only {dollars(table.rack)}, too little to rebet. Rebuy first.")
        raise NoSuchBet("No lost bet can go back up now. Make a new bet instead.")


def double_up(table: Table, recent: Recent) -> list[Wager]:
    lost = [e for e in recent.roll if e.kind == "lost" and not SPOTS[e.bet].flat and not is_put_bet(table, e.bet)]
    if not lost:
        raise NoSuchBet("The latest roll took no bet that can be doubled. To double one that is up, press it.")
    return [Wager(event.bet, 2 * event.stake, to=True) for event in lost]


def no_action(table: Table, recent: Recent, number: int | None) -> Order:
    if number:
        flats = [bet.id for bet in table.bets if bet.number == number and bet.spot.kind.rule == "line"]
    else:
        flats = [event.to or "dont-pass" for event in recent.roll if event.kind in _ARRIVALS]
    bets = tuple(bet for bet in flats if SPOTS[bet].kind.dont and table.stake(bet))
    if not bets:
        where = f"is on the {number}" if number else "has just got its number"
        raise NoSuchBet(f"No Don't bet {where}. To take one down, name it.", "down dont-pass")
    return Order("down", bets)


def place_bet_to_buy(table: Table, recent: Recent) -> int:
    """The number of "buy it": of the Place bet that has just won, or that stands beside a Buy, or the only one."""
    if "buy" in table.rules.without:
        raise NotAllowed("This table has no Buy bet. Choose another.")
    placed = [bet for bet in table.bets if bet.spot.kind is kinds.PLACE]
    won = [bet for bet in placed if recent.won(bet.id)]
    bets = won or [bet for bet in placed if table.stake(bet_on("buy", bet.number))] or placed
    if not bets:
        raise NoSuchBet("You have no Place bet to buy. Name the number.", "buy 4")
    if len(bets) > 1:
        raise Ambiguous("Which one?", *(f"buy my {bet.number}" for bet in bets))
    return bets[0].number or 0
