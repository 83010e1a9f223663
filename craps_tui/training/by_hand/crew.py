"""What the crew lets by. The rules say what is legal; a dealer also stops what is unwise."""

from collections.abc import Iterator
from contextlib import contextmanager

from craps_tui.rules import kinds
from craps_tui.rules.actions import Action
from craps_tui.rules.amounts import outcome_at, unit
from craps_tui.rules.betting import rounding_note
from craps_tui.rules.catalog import ODDS_BEHIND, SPOTS, BetId
from craps_tui.rules.engine import apply
from craps_tui.rules.legality import is_put_bet
from craps_tui.rules.money import Cents
from craps_tui.rules.payouts import lost_to_rounding, rounded_win
from craps_tui.rules.refusal import NotAllowed, UnderMinimum, Uneven
from craps_tui.rules.table import Table
from craps_tui.training.by_hand.mistakes import Correction, Fault, Mistake


def how_it_is_made(bet: BetId) -> str:
    """Who handles it, and where it goes."""
    spot = SPOTS[bet]
    where = f" {spot.kind.sits} the {SPOTS[spot.flat].kind.name.removesuffix(' line')} bet" if spot.flat else ""
    return {
        "player": f"You set it down yourself{where and f',{where}'}.",
        "dealer": f"Set the chips in the Come and say the bet: the dealer puts them{where or ' in place'}.",
        "stickman": "Toss the chips to the center and say the bet: the stickman puts them in place.",
    }[spot.kind.handler]


@contextmanager
def correcting(chips: Cents, bet: BetId = "") -> Iterator[None]:
    """The rules' refusals, as the mistakes that they are."""
    try:
        yield
    except Correction:
        raise
    except NotAllowed as refusal:
        fault = {UnderMinimum: Fault.TOO_LITTLE, Uneven: Fault.UNEVEN}.get(type(refusal), Fault.NOT_ALLOWED)
        raise Correction(Mistake(fault, str(refusal), chips if fault is Fault.TOO_LITTLE else 0, bet)) from None


def vetted(table: Table, action: Action) -> Table:
    """The table after it, unless it leaves an amount that does not pay evenly."""
    after = apply(table, action)[0]
    for bet in after.bets:
        is_improper = bet.stake % unit(after, bet.id)
        if bet.stake != table.stake(bet.id) and is_improper and (note := rounding_note(after, bet)):
            lost = lost_to_rounding(bet, table.rules)
            raise Correction(Mistake(Fault.UNEVEN, note, round(lost), bet.id, bet.number))
    return after


def check_reach(bet: BetId, is_setting_down: bool) -> None:
    handler = SPOTS[bet].kind.handler
    if handler == "dealer" and is_setting_down:
        raise Correction(Mistake(Fault.BOXES, "Hands out of my boxes! Set it in the Come and tell me.", bet=bet))
    if handler != "player" and not is_setting_down:
        raise Correction(Mistake(Fault.BOXES, 'Hands off! Say "take down" and the bet, and I will.', bet=bet))


def check_adding(table: Table, bet: BetId, chips: Cents) -> None:
    """On a line that has its point, more chips are surely meant as odds."""
    if SPOTS[bet].kind not in (kinds.PASS, kinds.DONT_PASS) or not table.point:
        return
    if not table.stake(bet):
        raise Correction(Mistake(Fault.NOT_ALLOWED, "Not on that line: it takes new bets only on a come-out.", bet=bet))
    odds = ODDS_BEHIND[bet]
    as_odds, as_flat = (rounded_win(outcome_at(table, each), chips, table.rules) for each in (odds, bet))
    told = f"Odds go {SPOTS[odds].kind.sits} your bet, not on top of it."
    raise Correction(Mistake(Fault.ODDS_ON_TOP, told, max(as_odds - as_flat, 0), odds, table.point))


def check_taking(table: Table, bet: BetId) -> None:
    if is_put_bet(table, bet):
        told = f"Leave that! It is a contract until the {table.number_of(bet)} or a 7."
        raise Correction(Mistake(Fault.CONTRACT, told, table.stake(bet), bet))
