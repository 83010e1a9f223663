"""Recent rolls, and the calls that refer to them, such as `rebet`."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from craps_tui.rules import kinds
from craps_tui.rules.actions import Order, Wager
from craps_tui.rules.amounts import most_stake, opening_amount
from craps_tui.rules.catalog import SPOTS, BetId, bet_on
from craps_tui.rules.engine import apply, is_allowed
from craps_tui.rules.events import EventKind, Events
from craps_tui.rules.legality import is_put_bet
from craps_tui.rules.money import Cents, dollars
from craps_tui.rules.refusal import Ambiguous, NoSuchBet, NotAllowed
from craps_tui.rules.table import Table

Stakes = tuple[tuple[BetId, Cents], ...]


class Recent(NamedTuple):
    roll: Events = ()
    """What the latest roll did."""
    losses: Events = ()
    """The bets that the latest losing roll took."""
    seven_out: Stakes = ()
    """What the latest seven-out took."""
    lost_stakes: Stakes = ()
    """The stake that each bet had when it last lost."""
    subjects: Events = ()
    """For a strategy's call, the wins and losses that its rule has tested. "It" is one of those."""
    last_number: int = 0
    """For a strategy's call, the latest box number that was rolled."""

    def after(self, roll: Events) -> "Recent":
        losses = tuple(event for event in roll if event.kind == "lost")
        taken = stakes_of(losses)
        seven_out = taken if roll and roll[-1].kind == "seven-out" else self.seven_out
        lost = tuple(sorted(dict(self.lost_stakes + taken).items())) if taken else self.lost_stakes
        return Recent(roll, losses or self.losses, seven_out, lost)

    @property
    def is_seven_out(self) -> bool:
        return bool(self.roll) and self.roll[-1].kind == "seven-out"

    def subjects_that(self, kind: EventKind) -> list[BetId]:
        return [event.bet for event in self.subjects if event.kind == kind]

    def won(self, bet: BetId) -> Cents:
        """What the latest roll handed over on this bet."""
        return sum(event.amount for event in self.roll if event.kind == "won" and event.bet == bet)


def stakes_of(events: Events) -> Stakes:
    return tuple((event.bet, event.stake) for event in events)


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
