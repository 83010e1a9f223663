"""The dealer's idle remarks about the state of the game, for when he has nothing to reply to.

When the coach is on, they also say which keys to press.
"""

from craps_tui.game.game import CrapsGame
from craps_tui.game.tournament_narration import describe_result
from craps_tui.rules import kinds
from craps_tui.rules.catalog import SPOTS, BetId
from craps_tui.rules.events import Event
from craps_tui.rules.money import dollars
from craps_tui.rules.prose import pluralize
from craps_tui.rules.states import BettingWindow
from craps_tui.tui.quick_calls import BET_KEYS, keys_for_bet, odds_bet_below_maximum
from craps_tui.tui.remarks import Remark, remark

_LINE_BETS = {bet: key for key, bet in BET_KEYS.items() if bet in ("pass", "dont-pass")}


def welcome_remark(game: CrapsGame, teaches: bool) -> Remark:
    """Return the greeting for a game that was just opened."""
    if game.counts.roll:
        return remark(
            "Welcome back.", f"Your game is just as you left it, after {pluralize(game.counts.roll, 'roll')}."
        )
    if game.table.bets or not teaches:
        return table_status_remark(game, teaches)
    start = "Press `p` to bet the Pass line, then `Space` to roll."
    wordings = (
        f"{start} New to craps? Press `Shift+T` for a lesson.",
        "Press `p` to bet and `Space` to roll, or `Shift+T` for a lesson.",
    )
    return Remark("Welcome.", wordings)


def remark_after_roll(game: CrapsGame, selected: BetId, teaches: bool) -> Remark:
    """Return the dealer's remark after a roll, such as an offer to press a winning bet or to take odds."""
    table, events = game.table, game.recent.roll
    if not game.recent.is_seven_out and not table.point:
        for event in events:
            if event.kind == "lost" and event.bet in _LINE_BETS and not table.stake(event.bet):
                again = f" Press `{_LINE_BETS[event.bet]}` to bet it again." if teaches else " Want to bet it again?"
                return remark("Dealer", f"Your {SPOTS[event.bet].name} bet lost.{again}")
    for event in events:
        if event.kind == "won" and SPOTS[event.bet].kind in (kinds.PLACE, kinds.BUY) and table.stake(event.bet):
            return _offer_to_press(game, event, teaches)
    has_new_number = any(event.kind in ("point-set", "moved") for event in events)
    if has_new_number and (odds := odds_bet_below_maximum(table, selected)):
        question = f"Add odds to your {SPOTS[SPOTS[odds].flat or ''].name} bet?"
        return remark("Dealer", f"{question} Press `o`, or `Shift+O` for the max." if teaches else question)
    return table_status_remark(game, teaches)


def _offer_to_press(game: CrapsGame, win: Event, teaches: bool) -> Remark:
    won, keys = f"{SPOTS[win.bet].name} won {dollars(win.amount)}.", keys_for_bet(win.bet)
    offers = ("Press it", f"press {win.bet}"), ("take it down", f"down {win.bet}"), ("same bet", "same bet")
    if not teaches:
        return Remark("Dealer", (f"{won} Press it, take it down, or same bet?",), offers=offers)
    typed, doubled = " ".join(f"`{key}`" for key in keys.split()), dollars(2 * game.table.stake(win.bet))
    wordings = (
        f"{won} Press it to {doubled} (type `e` {typed}), take it down (type `t` {typed}), or keep the same bet?",
        f"{won} Press it (`e`), take it down (`t`), or same bet?",
    )
    return Remark("Dealer", wordings, offers=offers)


def table_status_remark(game: CrapsGame, teaches: bool) -> Remark:
    """Return the dealer's remark on the state of the game, such as "The point is 6." If `teaches`, add a key hint."""
    table, recent = game.table, game.recent
    has_line_bet = any(map(table.stake, _LINE_BETS))
    if table.point:
        state = f"The point is {table.point}{'' if table.bets else ', and you have no bets'}."
        hint = "Press `Space` to roll." if table.bets else "Press `c` to make a Come bet."
    else:
        state = "New shooter coming out." if table.state.allows_bets_in(BettingWindow.NEW_SHOOTER) else "Coming out."
        has_just_lost = recent.losses and recent.losses[0] in recent.roll
        if has_line_bet or game.auto_bet:
            hint = "Press `Space` to roll."
        elif has_just_lost:
            hint = "Press `p` to bet Pass, or `r` to remake your bets."
        else:
            hint = "Press `p` to bet the Pass line."
    return remark("Dealer", f"{state} {hint}" if teaches else state)


def result_remark(game: CrapsGame) -> Remark:
    """Return the announcement of who won a tournament."""
    result = describe_result(game, game.display_name).replace("`", "'")
    return Remark("Dealer", (f"{result} Press `Space` for the results.", result), "win")


def tournament_remark(game: CrapsGame, has_just_rolled: bool) -> Remark | None:
    """Return what a tournament player needs to know now, or None if the dealer's usual talk will do."""
    table, forced = game.table, game.latest_roll and game.latest_roll.forced_bet
    if table.rack < table.rules.minimum and not table.bets:
        return remark("Out of chips.", "You can't buy more. Press `Space` to see who wins.")
    if game.rolls_left == 1:
        return remark("Last roll!", "Everyone's bets are secret until the dice are thrown.")
    if not game.counts.roll:
        goal = f"Have the most chips after {pluralize(game.setup.tournament, 'roll')} to win."
        return remark("Tournament", f"{goal} Bet, and press `Space`.")
    if has_just_rolled and forced:
        return remark("Dealer", f"You need a bet, so I put {dollars(forced.amount)} on the Pass line for you.")
    return None
