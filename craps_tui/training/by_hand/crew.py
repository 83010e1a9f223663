"""The checks that a dealer makes when a player handles chips. They stop illegal bets, and some unwise ones."""

from collections.abc import Iterator
from contextlib import contextmanager

from craps_tui.rules import kinds
from craps_tui.rules.actions import Action
from craps_tui.rules.amounts import bet_unit, current_payout
from craps_tui.rules.betting import rounding_loss_warning
from craps_tui.rules.catalog import ODDS_FOR_FLAT_BET, SPOTS, BetId
from craps_tui.rules.engine import apply
from craps_tui.rules.legality import is_put_bet
from craps_tui.rules.money import Cents, dollars
from craps_tui.rules.payouts import lost_to_rounding, rounded_win
from craps_tui.rules.refusal import NotAllowed, UnderMinimum, UnevenSplit
from craps_tui.rules.table import Table
from craps_tui.training.by_hand.mistakes import CrewCorrection, TableMistake, TableMistakeKind


def describe_amount_on_bet(amount: Cents, bet: BetId) -> str:
    """Return a phrase such as "$15 on the Pass line" or "$18 on Place 6"."""
    return f"{dollars(amount)} on {'the ' if bet in ('pass', 'field', 'come') else ''}{SPOTS[bet].name}"


def explain_how_to_make_bet(bet: BetId) -> str:
    """Return a sentence that says who puts this bet in place at a real table, and where it goes."""
    spot = SPOTS[bet]
    where = (
        f" {spot.kind.odds_position} the {SPOTS[spot.flat].kind.name.removesuffix(' line')} bet" if spot.flat else ""
    )
    return {
        "player": f"For this bet, you put the chips{where or ' down'} yourself.",
        "dealer": "Put the chips in the Come and tell the dealer.",
        "stickman": "Toss the chips to the center and tell the stickman.",
    }[spot.kind.handler]


@contextmanager
def reraise_as_crew_correction(chips: Cents, bet: BetId = "") -> Iterator[None]:
    """Catch a NotAllowed in the `with` block, and raise it as a CrewCorrection (a mistake that the dealer stops).

    `chips` is the amount that the player was trying to bet.
    """
    try:
        yield
    except CrewCorrection:
        raise
    except NotAllowed as refusal:
        fault = {UnderMinimum: TableMistakeKind.TOO_LITTLE, UnevenSplit: TableMistakeKind.UNEVEN}.get(
            type(refusal), TableMistakeKind.NOT_ALLOWED
        )
        raise CrewCorrection(
            TableMistake(fault, str(refusal), chips if fault is TableMistakeKind.TOO_LITTLE else 0, bet)
        ) from None


def apply_if_pays_in_full(table: Table, action: Action) -> Table:
    """Return the table after an action.

    Raise CrewCorrection if the action makes a bet whose payout would be rounded down, such as $10 on Place 6.
    """
    after = apply(table, action)[0]
    for bet in after.bets:
        is_improper = bet.stake % bet_unit(after, bet.id)
        if bet.stake != table.stake(bet.id) and is_improper and (note := rounding_loss_warning(after, bet)):
            lost = lost_to_rounding(bet, table.rules)
            raise CrewCorrection(TableMistake(TableMistakeKind.UNEVEN, note, round(lost), bet.id, bet.number))
    return after


def check_player_may_touch(bet: BetId, is_setting_down: bool) -> None:
    """Raise CrewCorrection if the player may not touch this bet, because only the dealer or stickman handles it."""
    handler = SPOTS[bet].kind.handler
    if handler == "dealer" and is_setting_down:
        raise CrewCorrection(
            TableMistake(
                TableMistakeKind.BOXES,
                "Only I can touch the numbered boxes. Put your money in the Come and say what you want.",
                bet=bet,
            )
        )
    if handler != "player" and not is_setting_down:
        raise CrewCorrection(
            TableMistake(TableMistakeKind.BOXES, "Don't touch that one. Just ask me to take it down.", bet=bet)
        )


def check_may_add_to_line_bet(table: Table, bet: BetId, chips: Cents) -> None:
    """Raise CrewCorrection if the player adds chips to a line bet while a point is on, instead of betting odds."""
    if SPOTS[bet].kind not in (kinds.PASS, kinds.DONT_PASS) or not table.point:
        return
    if not table.stake(bet):
        raise CrewCorrection(
            TableMistake(TableMistakeKind.NOT_ALLOWED, "Wait until the puck is OFF to make that bet.", bet=bet)
        )
    odds = ODDS_FOR_FLAT_BET[bet]
    as_odds, as_flat = (rounded_win(current_payout(table, each), chips, table.rules) for each in (odds, bet))
    told = f"Odds go {SPOTS[odds].kind.odds_position} your bet, not on top of it."
    raise CrewCorrection(TableMistake(TableMistakeKind.ODDS_ON_TOP, told, max(as_odds - as_flat, 0), odds, table.point))


def check_may_pick_up(table: Table, bet: BetId) -> None:
    """Raise CrewCorrection if the player tries to pick up a bet that must stay, such as Pass with a point on."""
    if is_put_bet(table, bet):
        told = f"That bet has to stay until the {table.number_of(bet)} or a 7 rolls."
        raise CrewCorrection(TableMistake(TableMistakeKind.CONTRACT, told, table.stake(bet), bet))
