"""The checks on whether a bet is allowed. Each check raises a Refusal that says what to do instead."""

from craps_tui.rules import kinds
from craps_tui.rules.actions import OrderVerb
from craps_tui.rules.amounts import maximum_stake, minimum_stake, most_affordable, round_up_to_unit
from craps_tui.rules.bet import Bet
from craps_tui.rules.catalog import SPOTS, BetId, Spot, is_offered, number_bet_names
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import DOLLAR, Cents, dollars, round_down
from craps_tui.rules.prose import join_words
from craps_tui.rules.refusal import NoSuchBet, NotAllowed, NotEnoughChips, UnderMinimum
from craps_tui.rules.states import BettingWindow
from craps_tui.rules.table import Table

_CLOSED_MESSAGES = {
    kinds.COME: "Come bets need a point. Until then the Pass line is the same bet.",
    kinds.DONT_COME: "Don't Come bets need a point. Until then Don't Pass is the same bet.",
    kinds.DONT_PASS: "Don't Pass is made or raised only on a come-out. Lay odds, or bet Don't Come.",
    kinds.COME_POINT: "A put bet needs a point. Until then bet the Pass line, or take odds on a Come bet.",
    kinds.DONT_COME_POINT: "Only the dice move a Don't Come bet to a number. Bet Don't Come, or lay odds.",
}
_WINDOWS = {
    BettingWindow.COME_OUT: "with the puck OFF. Wait for the next come-out",
    BettingWindow.POINT: "with the puck ON. Roll for a point first",
    BettingWindow.NEW_SHOOTER: "before a shooter's first roll. Wait for the next shooter",
    BettingWindow.AFTER_SEVEN: "before the first roll or right after a 7. Wait for the next 7",
}


def check_stake(table: Table, bet: BetId, stake: Cents) -> None:
    """Raise a Refusal if this bet cannot be set to this amount. The rack is not checked."""
    spot = SPOTS[bet]
    check_offered(spot, table.rules)
    current = table.stake(bet)
    if stake > current:
        check_can_add(table, spot)
    elif stake < current:
        _check_lower(table, spot)
    if stake and stake != current:
        _check_limits(table, spot, stake)


def check_order(table: Table, verb: OrderVerb, bet: BetId) -> None:
    """Raise a Refusal if this bet cannot be taken down, or turned off or on, as `verb` asks."""
    spot = SPOTS[bet]
    require_bet(table, bet)
    if verb == "down":
        _check_lower(table, spot)
    elif not spot.kind.can_be_called_off:
        others = join_words(["odds", *number_bet_names(table.rules), "hardway"], "or")
        raise NotAllowed(f"{spot.name} always works. Call {others} bets off or on instead.")


def check_rack(table: Table, cost: Cents, bet: BetId | None = None) -> None:
    """Raise NotEnoughChips if the rack cannot pay a cost.

    If the cost is for one bet, `bet` lets the message suggest an amount.
    """
    if cost > table.rack:
        most = most_affordable(table, bet) if bet else 0
        advice = f"Bet {dollars(most)}" if most else "Bet less"
        raise NotEnoughChips(f"That costs {dollars(cost)} and your rack has {dollars(table.rack)}. {advice}, or rebuy.")


def _no_such_bet(table: Table, spot: Spot) -> NoSuchBet:
    if moved := [bet.spot.name for bet in table.bets if bet.spot.family == spot.id and bet.spot.kind.rule == "line"]:
        return NoSuchBet(f"Your {spot.name} bet has its number, and is now {join_words(moved)}. Name it so.")
    return NoSuchBet(f"You have no {spot.name} bet. Pick a bet that is on the felt.")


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
        raise NotAllowed("This table takes no odds. Place the number instead.")
    if spot.option_name in rules.without or (spot.side_bet and not rules.crapless):
        raise NotAllowed(f"This table has no {spot.name} bet. Choose another.")
    if rules.crapless:
        raise NotAllowed(f"A crapless table has no {spot.kind.name} bet. Bet the Pass line, or Place a number.")
    raise NotAllowed(f"{spot.number} is not a box number here. Choose {join_words(rules.numbers, 'or')}.")


def is_put_bet(table: Table, bet: BetId) -> bool:
    """Return whether chips added to this bet would skip the come-out. Such a bet also cannot be taken down."""
    return SPOTS[bet].kind in (kinds.PASS, kinds.COME_POINT) and table.number_of(bet) is not None


def check_can_add(table: Table, spot: Spot) -> None:
    """Raise a Refusal if no chips can be added to this spot now."""
    if not table.state.is_open_for(spot.kind.window):
        raise NotAllowed(
            _CLOSED_MESSAGES.get(spot.kind) or f"The {spot.name} bet is made {_WINDOWS[spot.kind.window]}."
        )
    if not table.rules.put_bets and is_put_bet(table, spot.id):
        raise NotAllowed("This table takes no put bets. Bet the Come, take odds, or Place the number.")
    if spot.flat and not (table.stake(spot.flat) and table.number_of(spot.id)):
        flat = SPOTS[spot.flat]
        advice = "Roll for a point first." if table.stake(flat.id) else f"Make a {flat.kind.name} bet first."
        where = f"on the {flat.number}" if flat.number else "that has its point"
        raise NoSuchBet(f"These odds go {spot.kind.odds_position} a {flat.kind.name} bet {where}. {advice}")


def _check_lower(table: Table, spot: Spot) -> None:
    if is_put_bet(table, spot.id):
        number = table.number_of(spot.id)
        raise NotAllowed(f"{spot.name} is a contract: it stays until the {number} or a 7. Its odds can come down.")
    if spot.kind.is_side_bet and not table.state.is_open_for(spot.kind.window):
        raise NotAllowed(f"{spot.name} is a contract once the dice have rolled. Leave it until it is decided.")


def _least_advice(table: Table, spot: Spot, least: Cents) -> str:
    even = round_up_to_unit(table, spot.id, least)
    return (
        f"Bet {dollars(even)}, which pays evenly."
        if least < even <= maximum_stake(table, spot.id)
        else "Bet at least that."
    )


def _check_limits(table: Table, spot: Spot, stake: Cents) -> None:
    if stake % DOLLAR:
        raise NotAllowed(f"Bets are whole dollars. Try {dollars(round_down(stake, DOLLAR) + DOLLAR)}.")
    if stake < (least := minimum_stake(table, spot.id)):
        raise UnderMinimum(f"The minimum for {spot.name} is {dollars(least)}. {_least_advice(table, spot, least)}")
    if stake > (most := maximum_stake(table, spot.id)):
        limit = f"The maximum for {spot.name}"
        if spot.flat:
            limit = f"The odds limit for your {dollars(table.stake(spot.flat))} {SPOTS[spot.flat].name}"
        held = table.stake(spot.id)
        advice = "You are at it: bet elsewhere." if held >= most else f"You can add {dollars(most - held)}."
        raise NotAllowed(f"{limit} is {dollars(most)}. {advice}")
    if spot.parts and not spot.allows_uneven_split and stake % (step := len(spot.parts) * DOLLAR):
        below = round_down(stake, step)
        near = [dollars(amount) for amount in (below, below + step) if least <= amount <= most]
        advice = f"Make it {join_words(near, 'or')}." if near else "Bet its parts one by one."
        raise NotAllowed(f"{spot.name} is {len(spot.parts)} equal parts, so {dollars(stake)} does not split. {advice}")
