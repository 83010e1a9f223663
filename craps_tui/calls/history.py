"""What recent rolls won and lost, and the requests that depend on that, such as "rebet"."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from craps_tui.rules import kinds
from craps_tui.rules.actions import BetStatusChange, Wager
from craps_tui.rules.amounts import default_bet_amount, maximum_stake
from craps_tui.rules.catalog import SPOTS, BetId, make_bet_id
from craps_tui.rules.engine import apply, is_allowed
from craps_tui.rules.events import EventKind, Events
from craps_tui.rules.legality import is_put_bet
from craps_tui.rules.money import Cents, dollars
from craps_tui.rules.refusal import Ambiguous, NoSuchBet, NotAllowed, NotEnoughChips
from craps_tui.rules.table import Table

StakesByBet = tuple[tuple[BetId, Cents], ...]


class OriginalBetAmounts(NamedTuple):
    """The amount that each bet started at during a shooter's turn, before the player raised (pressed) it."""

    this_hand: StakesByBet = ()
    seven_out: StakesByBet = ()
    """The bets that the latest seven-out took, at their opening sizes."""
    losses: StakesByBet = ()
    """The bets lost on the most recent losing roll, at their opening sizes. Empty unless that roll was a seven-out."""

    def after(self, stakes: Mapping[BetId, Cents], roll: Events) -> "OriginalBetAmounts":
        """Return a copy that is updated for one more roll. `stakes` has each bet's amount before that roll."""
        first = {**stakes, **dict(self.this_hand)}
        lost = tuple((event.bet, first.get(event.bet, event.stake)) for event in roll if event.kind == "lost")
        if roll and roll[-1].kind == "seven-out":
            return OriginalBetAmounts((), lost, lost or self.losses)
        return OriginalBetAmounts(tuple(first.items()), self.seven_out, () if lost else self.losses)


class RecentRolls(NamedTuple):
    """What a player won and lost on recent rolls. Requests such as "press it" and "rebet" need this."""

    roll: Events = ()
    """The events of the latest roll."""
    losses: Events = ()
    """The losing events from the most recent roll on which any bet lost."""
    seven_out: StakesByBet = ()
    """The bets that the latest seven-out took, with their amounts."""
    lost_stakes: StakesByBet = ()
    """The stake that each bet had when it last lost."""
    subjects: Events = ()
    """The wins and losses that triggered a strategy's rule. In "won place: press it", they say which bet "it" is."""
    last_number: int = 0
    """The most recent box number rolled, for a strategy that says "the last number"."""
    openings: OriginalBetAmounts = OriginalBetAmounts()
    """Kept up to date by the player's seat and not by `after`, because strategies can't use it."""

    def after(self, roll: Events) -> "RecentRolls":
        """Return a copy that also includes the events of one more roll."""
        losses = tuple(event for event in roll if event.kind == "lost")
        taken = stakes_by_bet(losses)
        seven_out = taken if roll and roll[-1].kind == "seven-out" else self.seven_out
        lost = tuple(sorted(dict(self.lost_stakes + taken).items())) if taken else self.lost_stakes
        return RecentRolls(roll, losses or self.losses, seven_out, lost)

    @property
    def is_seven_out(self) -> bool:
        return bool(self.roll) and self.roll[-1].kind == "seven-out"

    def bets_that_triggered_rule(self, kind: EventKind) -> list[BetId]:
        """Return the bets whose win or loss triggered a strategy's rule. `kind` is "won" or "lost"."""
        return [event.bet for event in self.subjects if event.kind == kind]

    def amount_won_on(self, bet: BetId) -> Cents:
        """Return the amount that this bet won on the latest roll."""
        return sum(event.amount for event in self.roll if event.kind == "won" and event.bet == bet)


def stakes_by_bet(events: Events) -> StakesByBet:
    """Return a (bet id, amount) pair for each event."""
    return tuple((event.bet, event.stake) for event in events)


_ARRIVALS = ("moved", "point-set")


def remake_lost_bets(table: Table, lost: Mapping[BetId, Cents]) -> Iterator[Wager]:
    """Yield a wager to put back each lost bet that is allowed now.

    Raise a Refusal if none can be put back. Pass and Come bets that would skip the come-out roll are left out.
    """
    start = table
    for bet, was in lost.items():
        stake = min(was, maximum_stake(table, bet))
        if stake > table.stake(bet) and not is_put_bet(table, bet):
            wager = Wager(bet, stake, to=True)
            if is_allowed(table, wager):
                table, _ = apply(table, wager)
                yield wager
    if table is start:
        if lost and table.rack < min(default_bet_amount(table, bet) for bet in lost):
            raise NotEnoughChips(f"You only have {dollars(table.rack)}, which isn't enough to make that bet again.")
        raise NoSuchBet("You have no lost bets that can be made again right now.")


def double_lost_bets(table: Table, recent: RecentRolls) -> list[Wager]:
    """Return wagers that remake the latest roll's losing bets at twice their amounts."""
    lost = [e for e in recent.roll if e.kind == "lost" and not SPOTS[e.bet].flat and not is_put_bet(table, e.bet)]
    if not lost:
        raise NoSuchBet("You didn't just lose a bet that I can double. To double a bet that's still up, press it.")
    return [Wager(event.bet, 2 * event.stake, to=True) for event in lost]


def take_down_dont_bet(table: Table, recent: RecentRolls, number: int | None) -> BetStatusChange:
    """Return the action that takes down the Don't bet on `number`, which a player asks for by saying "no action".

    If `number` is None, it takes down the Don't bet that just got its point.
    """
    if number:
        flats = [bet.id for bet in table.bets if bet.number == number and bet.spot.kind.rule == "line"]
    else:
        flats = [event.to or "dont-pass" for event in recent.roll if event.kind in _ARRIVALS]
    bets = tuple(bet for bet in flats if SPOTS[bet].kind.dont and table.stake(bet))
    if not bets:
        where = f"on the {number}" if number else "that just got its number"
        raise NoSuchBet(f"You have no Don't bet {where}.", "down dont-pass")
    return BetStatusChange("down", bets)


def number_meant_by_buy_it(table: Table, recent: RecentRolls) -> int:
    """Return the number of the Place bet that the player means by "buy it".

    Prefer the Place bet that just won, then one whose number also has a Buy bet. Raise a Refusal if it is unclear.
    """
    if "buy" in table.rules.without:
        raise NotAllowed("This table doesn't offer Buy bets.")
    placed = [bet for bet in table.bets if bet.spot.kind is kinds.PLACE]
    won = [bet for bet in placed if recent.amount_won_on(bet.id)]
    bets = won or [bet for bet in placed if table.stake(make_bet_id("buy", bet.number))] or placed
    if not bets:
        raise NoSuchBet("Which number do you want to buy?", "buy 4")
    if len(bets) > 1:
        raise Ambiguous("Which number?", *(f"buy my {bet.number}" for bet in bets))
    return bets[0].number or 0
