"""The sentences that describe a tournament."""

from collections.abc import Callable

from craps_tui.game.game import CrapsGame
from craps_tui.game.last_bet import LastBetReview
from craps_tui.game.seat import YOU, Seat
from craps_tui.game.tournament import total_chip_value
from craps_tui.rules.actions import Wager
from craps_tui.rules.catalog import SPOTS
from craps_tui.rules.money import dollars
from craps_tui.rules.prose import join_words, pluralize
from craps_tui.rules.table import Table


def ordinal(place: int) -> str:
    """Return a place as "1st", "2nd", "3rd" or "4th"."""
    return f"{place}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(place, 'th') }"


def describe_rolls_left(game: CrapsGame) -> str:
    """Return a label such as "12 rolls left"."""
    return {0: "Final", 1: "Last roll"}.get(left := game.rolls_left or 0, f"{pluralize(left, 'roll')} left")


def describe_standings(game: CrapsGame) -> str:
    """Return a line with the rolls left, and everyone's place and chips."""
    places = (f"{ordinal(it.place)} {it.name} {dollars(it.chips)}" for _, it in game.tournament_standings())
    return f"{describe_rolls_left(game)}: {', '.join(places)}."


def describe_lead(game: CrapsGame) -> str:
    """Return a sentence that says how far ahead or behind the player is."""
    lead = game.chip_lead_over_others(game.seat)
    return f"You are {dollars(abs(lead))} {'ahead' if lead > 0 else 'behind'}." if lead else "You share the lead."


def describe_progress(game: CrapsGame) -> str:
    """Return sentences that say how an unfinished tournament stands."""
    return f"The tournament has {pluralize(game.rolls_left or 0, 'roll')} left. {describe_lead(game)}"


def announce_new_leader(game: CrapsGame, name_of: Callable[[Seat], str]) -> str | None:
    """Return an announcement if the latest roll gave one player the lead, or else None."""
    if not game.latest_roll or game.is_over or not game.others:
        return None
    before = {position: total_chip_value(table) for position, table in game.latest_roll.tables.items()}
    leader = game.tournament_standings()[0][0]
    was_leading = all(before[leader.position] > chips for at, chips in before.items() if at != leader.position)
    if was_leading or not (lead := game.chip_lead_over_others(leader)):
        return None
    who = "You take" if leader.position == YOU else f"{name_of(leader)} takes"
    return f"{who} the lead by {dollars(lead)}."


def describe_result(game: CrapsGame, name_of: Callable[[Seat], str]) -> str:
    """Return sentences that say who won, and where the player finished."""
    standings = game.tournament_standings()
    winners = [name_of(seat) for seat, it in standings if it.place == 1]
    own, chips = next(it for seat, it in standings if seat is game.seat), dollars(standings[0][1].chips)
    if len(winners) > 1:
        result = f"{join_words(winners)} share first place with {chips}."
    elif own.place == 1:
        result = f"You win the tournament with {chips}, by {dollars(game.chip_lead_over_others(game.seat))}!"
    else:
        result = f"{winners[0]} wins with {chips}."
    behind = dollars(-game.chip_lead_over_others(game.seat))
    return result if own.place == 1 else f"{result} You finished {ordinal(own.place)}, {behind} behind."


def describe_forced_bet(bet: Wager) -> str:
    """Return a sentence that explains the Pass bet that the dealer made for the player."""
    return f"Everyone needs a Pass or Don't Pass bet, so the dealer put {dollars(bet.amount)} on the Pass line for you."


def describe_bets(table: Table) -> str:
    """Return a list of a player's bets, largest first."""
    bets = sorted(table.bets, key=lambda bet: -bet.stake)
    return ", ".join(f"{dollars(bet.stake)} {bet.spot.name}" for bet in bets) or "no bets"


def explain_last_bet(review: LastBetReview) -> str:
    """Return sentences that compare the player's last bets with the best single bet."""
    own, best = review.winning_throws, review.best_winning_throws
    result = f"With these last bets, you finish first on {own or 'none'} of the 36 possible rolls."
    if own >= best:
        return f"{result} No single bet would have done better."
    if not (bet := review.best_bet):
        return f"{result} Leaving your bets alone would have put you first on {best} of them."
    wager = f"{dollars(bet.amount)} on {SPOTS[bet.bet].name}"
    return f"{result} The best single bet was {wager}, which puts you first on {best} of them."
