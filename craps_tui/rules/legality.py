"""The checks on whether a bet is allowed. Each check raises a Refusal that says what to do instead."""

from craps_tui.rules import kinds
from craps_tui.rules.actions import BetStatusVerb
from craps_tui.rules.amounts import largest_affordable_increase, maximum_stake, minimum_stake, round_up_to_unit
from craps_tui.rules.bet import Bet
from craps_tui.rules.catalog import SPOTS, BetId, Spot, is_offered, offered_place_buy_lay_names
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import DOLLAR, Cents, dollars, round_down
from craps_tui.rules.prose import join_words
from craps_tui.rules.refusal import NoSuchBet, NotAllowed, NotEnoughChips, UnderMinimum
from craps_tui.rules.states import BettingWindow
from craps_tui.rules.table import Table

_CLOSED_MESSAGES = {
    kinds.COME: "You can't bet the Come until there's a point. Try the Pass line.",
    kinds.DONT_COME: "You can't bet Don't Come until there's a point. Try Don't Pass.",
    kinds.DONT_PASS: "You can only bet Don't Pass before a point is set. Try Don't Come.",
    kinds.COME_POINT: "You can't put a Come bet straight on a number until there's a point. Try the Pass line.",
    kinds.DONT_COME_POINT: "You can't pick the number for a Don't Come bet. Try a Lay bet.",
}
_WINDOWS = {
    BettingWindow.COME_OUT: "before a come-out roll",
    BettingWindow.POINT: "while there's a point",
    BettingWindow.NEW_SHOOTER: "before a new shooter's first roll",
    BettingWindow.AFTER_SEVEN: "before the first roll or right after a 7",
}


def check_stake(table: Table, bet: BetId, stake: Cents) -> None:
    """Raise a Refusal if the rules don't allow setting this bet to this amount. The player's money is not checked."""
    spot = SPOTS[bet]
    check_offered(spot, table.rules)
    current = table.stake(bet)
    if stake > current:
        check_can_add_chips(table, spot)
    elif stake < current:
        _check_lower(table, spot)
    if stake and stake != current:
        _check_limits(table, spot, stake)


def check_status_change(table: Table, verb: BetStatusVerb, bet: BetId) -> None:
    """Raise a Refusal if this bet cannot be taken down, or turned off or on, as `verb` asks."""
    spot = SPOTS[bet]
    require_bet(table, bet)
    if verb == "down":
        _check_lower(table, spot)
    elif not spot.kind.can_be_called_off:
        others = join_words(["odds", *offered_place_buy_lay_names(table.rules), "hardway"])
        raise NotAllowed(f"Your {spot.name} bet is always on. Only {others} bets can be turned off.")


def check_can_afford(table: Table, cost: Cents, bet: BetId | None = None) -> None:
    """Raise NotEnoughChips if the player can't afford `cost`.

    If `bet` is given, the message says how much they can afford on that bet.
    """
    if cost > table.rack:
        most = largest_affordable_increase(table, bet) if bet else 0
        advice = f" You can bet up to {dollars(most)}." if most else ""
        raise NotEnoughChips(f"That costs {dollars(cost)}, and you only have {dollars(table.rack)}.{advice}")


def _no_such_bet(table: Table, spot: Spot) -> NoSuchBet:
    if moved := [bet.spot.name for bet in table.bets if bet.spot.family == spot.id and bet.spot.kind.rule == "line"]:
        return NoSuchBet(f"Your {spot.name} bet has moved to a number. Ask for {join_words(moved, 'or')}.")
    return NoSuchBet(f"You have no {spot.name} bet on the table.")


def require_bet(table: Table, bet: BetId) -> Bet:
    """Return the player's bet with this id. Raise NoSuchBet if it is not on the table."""
    held = table.bet(bet)
    if held is None:
        raise _no_such_bet(table, SPOTS[bet])
    return held


def check_offered(spot: Spot, rules: HouseRules) -> None:
    """Raise NotAllowed if a table with these rules does not have this bet."""
    if is_offered(spot, rules):
        return
    if spot.flat and rules.odds == "none":
        raise NotAllowed("This table doesn't allow odds. You can make a Place bet on the number instead.")
    if spot.optional_bet_name in rules.without or (spot.side_bet and not rules.crapless):
        raise NotAllowed(f"This table doesn't offer {spot.name}.")
    if rules.crapless:
        raise NotAllowed(f"There's no {spot.kind.name} bet in crapless craps. Try the Pass line.")
    raise NotAllowed(f"The {spot.number} can't be a point at this table. Pick {join_words(rules.numbers, 'or')}.")


def is_put_bet(table: Table, bet: BetId) -> bool:
    """Return whether this is a Pass or Come bet that already has its point. Adding to it is called a put bet."""
    return SPOTS[bet].kind in (kinds.PASS, kinds.COME_POINT) and table.number_of(bet) is not None


def check_can_add_chips(table: Table, spot: Spot) -> None:
    """Raise a Refusal if no chips can be added to this spot now."""
    if not table.state.allows_bets_in(spot.kind.window):
        raise NotAllowed(
            _CLOSED_MESSAGES.get(spot.kind) or f"You can only bet {spot.name} {_WINDOWS[spot.kind.window]}."
        )
    if not table.rules.put_bets and is_put_bet(table, spot.id):
        raise NotAllowed("This table doesn't allow put bets, which skip the come-out roll. Try a Come or Place bet.")
    if spot.flat and not (table.stake(spot.flat) and table.number_of(spot.id)):
        flat = SPOTS[spot.flat]
        if table.stake(flat.id):
            raise NoSuchBet("You can't add odds until there's a point. Roll first.")
        where = f" on the {flat.number}" if flat.number else ""
        raise NoSuchBet(f"You need a {flat.kind.name} bet{where} before you can add odds.")


def _check_lower(table: Table, spot: Spot) -> None:
    if is_put_bet(table, spot.id):
        number = table.number_of(spot.id)
        raise NotAllowed(f"Your {spot.name} bet has to stay up until the {number} or a 7 rolls.")
    if spot.kind.is_side_bet and not table.state.allows_bets_in(spot.kind.window):
        raise NotAllowed(f"Your {spot.name} bet has to stay up until it wins or loses.")


def _least_advice(table: Table, spot: Spot, least: Cents) -> str:
    even = round_up_to_unit(table, spot.id, least)
    return f" Bet {dollars(even)} to get the full payout." if least < even <= maximum_stake(table, spot.id) else ""


def _check_limits(table: Table, spot: Spot, stake: Cents) -> None:
    if stake % DOLLAR:
        raise NotAllowed(f"Bets have to be in whole dollars. Try {dollars(round_down(stake, DOLLAR) + DOLLAR)}.")
    if stake < (least := minimum_stake(table, spot.id)):
        raise UnderMinimum(f"The minimum {spot.name} bet is {dollars(least)}.{_least_advice(table, spot, least)}")
    if stake > (most := maximum_stake(table, spot.id)):
        limit = f"The maximum {spot.name} bet"
        if spot.flat:
            limit = f"The odds limit on your {dollars(table.stake(spot.flat))} {SPOTS[spot.flat].name} bet"
        held = table.stake(spot.id)
        advice = "You already have that much." if held >= most else f"That leaves room for {dollars(most - held)} more."
        raise NotAllowed(f"{limit} is {dollars(most)}.{f' {advice}' if held else ''}")
    if spot.parts and not spot.allows_uneven_split and stake % (step := len(spot.parts) * DOLLAR):
        below = round_down(stake, step)
        near = [dollars(amount) for amount in (below, below + step) if least <= amount <= most]
        advice = f"Make it {join_words(near, 'or')}." if near else "Bet each number separately."
        raise NotAllowed(f"A {spot.name} bet has to split evenly {len(spot.parts)} ways. {advice}")
