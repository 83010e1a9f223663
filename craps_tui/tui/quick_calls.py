"""Building the request to the dealer, such as "press place-6", for each betting key or click."""

from craps_tui.rules import amounts, kinds
from craps_tui.rules.actions import Wager
from craps_tui.rules.catalog import ODDS_FOR_FLAT_BET, SPOTS, BetId, make_bet_id
from craps_tui.rules.engine import is_allowed
from craps_tui.rules.legality import check_offered, is_put_bet, require_bet
from craps_tui.rules.money import DOLLAR, Cents
from craps_tui.rules.refusal import NotAllowed
from craps_tui.rules.settlement import is_working, works_by_default
from craps_tui.rules.table import Table

BET_KEYS = {"p": "pass", "d": "dont-pass", "c": "come", "x": "dont-come", "f": "field"}
FAMILY_KEYS = {"b": "buy", "l": "lay", "h": "hard", "v": "place"}


def keys_for_bet(bet: BetId) -> str:
    """Return the keys that name a Place, Buy, Lay or Hardway bet."""
    spot = SPOTS[bet]
    return " ".join(("" if spot.family == "place" else spot.family[0]) + str(spot.number).replace("10", "0"))


def _no_put_bet(table: Table, bet: BetId) -> None:
    """Raise NotAllowed for adding to a Pass or Come bet after its point is set, since a typo there can't be removed."""
    if is_put_bet(table, bet):
        instead = "o to add odds instead" if table.stake(bet) else "c for a Come bet instead"
        wager = Wager(
            bet, amounts.one_unit_increase(table, bet) if table.stake(bet) else amounts.default_bet_amount(table, bet)
        )
        anyway = f' To make it anyway, press / and type "{wager}".' if is_allowed(table, wager) else ""
        raise NotAllowed(f"That's a poor bet once the point is set. Press {instead}.{anyway}")


def call_to_add_chip(table: Table, bet: BetId, chip: Cents) -> str:
    """Return the request that adds a chip to a bet, rounding up to meet the minimum and to pay in whole dollars."""
    check_offered(SPOTS[bet], table.rules)
    _no_put_bet(table, bet)
    amount = max(
        amounts.round_up_to_unit(table, bet, chip), 0 if table.stake(bet) else amounts.default_bet_amount(table, bet)
    )
    room = amounts.maximum_stake(table, bet) - table.stake(bet)
    return f"{bet} ${(room if SPOTS[bet].flat and 0 < room < amount else amount) // DOLLAR}"


def call_to_remove_chip(table: Table, bet: BetId, chip: Cents) -> str:
    """Return the call that takes a chip off a bet, or takes the bet down if too little would be left."""
    left = require_bet(table, bet).stake - amounts.round_up_to_unit(table, bet, chip)
    return f"{bet} to ${left // DOLLAR}" if left >= amounts.default_bet_amount(table, bet) else f"down {bet}"


def _odds_spots(table: Table, selected: BetId) -> list[BetId]:
    """Return the odds bets that the player could make. Odds for the selected bet come first, and then the newest."""
    spots = [ODDS_FOR_FLAT_BET[bet.id] for bet in reversed(table.bets) if bet.number and bet.id in ODDS_FOR_FLAT_BET]
    return sorted(spots, key=lambda odds: selected not in (odds, SPOTS[odds].flat))


def odds_bet_below_maximum(table: Table, selected: BetId) -> BetId | None:
    """Return an odds bet that is below its maximum, if there is one."""
    return next((o for o in _odds_spots(table, selected) if table.stake(o) < amounts.maximum_stake(table, o)), None)


def odds_bet_to_raise(table: Table, selected: BetId) -> BetId:
    """Return the odds bet that the `o` key should raise. If none can be raised, return one anyway, to be refused."""
    line = "dont-pass-odds" if table.stake("dont-pass") and not table.stake("pass") else "pass-odds"
    return odds_bet_below_maximum(table, selected) or next(iter(_odds_spots(table, selected)), line)


def odds_bet_to_change(table: Table, selected: BetId) -> BetId:
    """Return the existing odds bet that a key such as "take down" applies to, preferring the selected bet's odds."""
    return next((odds for odds in _odds_spots(table, selected) if table.stake(odds)), "pass-odds")


def call_to_raise_odds(table: Table, odds: BetId, full: bool) -> str:
    """Return the call that raises an odds bet by one multiple, or to its maximum if `full` is true."""
    held, number = table.stake(odds), table.number_of(odds)
    if not number or held >= amounts.maximum_stake(table, odds):
        return f"{odds} $1"
    if not full:
        floor = max(held + 1, amounts.minimum_stake(table, odds))
        start = max(floor // amounts.odds_amount_at_multiple(table, odds, 1), 1)
        for multiple in range(start, int(table.rules.odds_multiple(number)) + 1):
            if amounts.odds_amount_at_multiple(table, odds, multiple) >= floor:
                return f"{odds} {multiple}x"
    # "max" on a rack that can add nothing changes nothing; asking for a unit gets the refusal that says so.
    step = amounts.bet_unit(table, odds)
    return f"{odds} max" if table.rack >= step else f"{odds} ${step // DOLLAR}"


def call_to_press(table: Table, bet: BetId) -> str:
    """Return the call that presses a bet."""
    _no_put_bet(table, bet)
    return f"press {bet}"


def call_to_toggle_working(table: Table, bets: list[BetId]) -> str:
    """Return the call that turns the bets off if any of them is working, and otherwise turns them on."""
    held = [require_bet(table, bet) for bet in bets]
    working = not any(is_working(bet, table.state, table.rules) for bet in held)
    verbs: dict[str, list[BetId]] = {}
    for bet in held:
        same = works_by_default(bet, table.state, table.rules) == working
        verbs.setdefault("normal" if same else "working" if working else "off", []).append(bet.id)
    return " + ".join(" ".join([verb, *ids]) for verb, ids in verbs.items()) or "off all"


def call_for_drag(table: Table, bet: BetId, onto: BetId | None) -> str | None:
    """Return the call for dragging a bet onto another spot, or onto the rail if `onto` is None.

    Return None if the drag means nothing.
    """
    if not table.stake(bet):
        return None
    if onto is None:
        return f"down {bet}"
    spot, target = SPOTS[bet], SPOTS[onto]
    is_a_box = target.number in table.rules.numbers and target.kind.handler == "dealer"
    if spot.kind in (kinds.PLACE, kinds.BUY) and is_a_box and target.number != spot.number:
        return f"move {bet} to {make_bet_id(spot.family, target.number)}"
    return None
