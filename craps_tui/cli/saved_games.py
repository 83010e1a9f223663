"""The commands about saved games: `games`, `stats`, `review` and `export`."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import asdict
from datetime import datetime
from typing import TypeVar

import click

from craps_tui.cli import completion, options
from craps_tui.cli.flags import UsageError, print_notices
from craps_tui.cli.output import cents_to_dollars, make_console, print_json
from craps_tui.files.export import export_script_lines, write_csv
from craps_tui.files.text_files import UnusableFile
from craps_tui.game.game import CrapsGame
from craps_tui.game.statistics import BetTotals, Statistics, compute_statistics
from craps_tui.game.tournament_narration import describe_progress, describe_result
from craps_tui.game_review import wording
from craps_tui.game_review.all_games import GameSummary, LifetimeRecord, build_lifetime_record, summarize_saved_games
from craps_tui.game_review.review import Review, build_review
from craps_tui.game_review.summary import summarize_review
from craps_tui.game_review.totals import review_totals
from craps_tui.reports.all_games import all_games_report
from craps_tui.reports.stats import stats_report
from craps_tui.rules.dice import TOTALS
from craps_tui.rules.money import Cents, dollars, signed_dollars
from craps_tui.rules.prose import pluralize, printable, quoted
from craps_tui.store.player_database import PlayerDatabase
from craps_tui.store.saved_games import ReviewTotals, SavedGames

T = TypeVar("T")


def run_with_saved_games(work: Callable[[SavedGames], T], no_save: bool) -> T:
    """Open the database, call `work` with its games, and return the result. Print any notices."""
    home = PlayerDatabase()
    try:
        return home.run_on_saved_games(work, no_save)
    finally:
        print_notices(*home.notices)
        home.close()


def read_saved_game(name: str | None, no_save: bool = False) -> CrapsGame:
    """Return a saved game for reading, even while another program is playing it."""
    game = run_with_saved_games(lambda games: games.read(games.require(name)), no_save)
    if game.journal.has_gaps():
        print_notices(
            "Part of this game's history was lost when the save file was damaged, so these results are incomplete."
        )
    return game


def _chosen_game(argument: str | None, flag: str | None) -> str | None:
    if argument and flag and argument != flag:
        raise UsageError(f"You named two games, {quoted(argument)} and {quoted(flag)}. Name only one.")
    return argument or flag


@options.command_with_example('craps games --delete "game 1"')
@options.as_json
@click.option(
    "--delete",
    type=options.parse_game_name,
    metavar="NAME",
    shell_complete=completion.complete_games,
    help="Permanently delete this game.",
)
@options.no_save
def games_command(as_json: bool, delete: str | None, no_save: bool) -> int:
    """List your saved games, or delete one."""
    if delete and no_save:
        raise UsageError("You can't use --delete with --no-save. Remove one of them.")
    if delete:
        run_with_saved_games(lambda games: games.delete(games.require(delete)), no_save)
        print_notices(f"Deleted {quoted(delete)}.")
        return 0
    games = run_with_saved_games(_readable_games, no_save)
    if as_json:
        print_json([_listing_json(*each) for each in games])
    elif not games:
        print('No saved games yet. Start one with "craps".')
    else:
        for game, played, totals in games:
            money = f"rack {dollars(game.table.rack)}, net {signed_dollars(game.table.net)}"
            print(printable(game.journal.name or ""))
            print(
                f"  {game.setup.title}, {pluralize(game.counts.roll, 'roll')}, {money}, played {played:%Y-%m-%d %H:%M}"
            )
            if game.setup.tournament:
                print(f"  {describe_result(game, game.display_name) if game.is_over else describe_progress(game)}")
            elif totals and game.counts.roll:
                cost, savings = dollars(_for_100_rolls(totals, game)), dollars(round(totals.savings))
                print(f"  Your bets lose {cost} per 100 rolls on average. Better bets would have saved {savings}.")
        print('\nRun "craps" to resume the first game listed. To pick another, run: craps --game NAME')
    return 0


def _readable_games(games: SavedGames) -> list[tuple[CrapsGame, datetime, ReviewTotals | None]]:
    found = []
    for listing in games.listings():
        game = totals = None
        try:
            game = games.read(listing)
            totals = review_totals(games, listing, game)
        except UnusableFile as damage:
            print_notices(str(damage))
        if game:
            found.append((game, datetime.fromtimestamp(listing.played_at).astimezone(), totals))
    return found


def _for_100_rolls(totals: ReviewTotals, game: CrapsGame) -> Cents:
    return round(100 * totals.cost / max(game.counts.roll, 1))


def _listing_json(game: CrapsGame, played: datetime, totals: ReviewTotals | None) -> dict[str, object]:
    return {
        "name": game.journal.name,
        "table": game.setup.title,
        "rolls": game.counts.roll,
        "rack": cents_to_dollars(game.table.rack),
        "net": cents_to_dollars(game.table.net),
        "played": played.isoformat(timespec="seconds"),
        "cost_per_100_rolls": cents_to_dollars(_for_100_rolls(totals, game)) if totals else None,
        "savings_missed": cents_to_dollars(round(totals.savings)) if totals else None,
    }


@options.command_with_example("craps stats vegas")
@options.game_argument
@options.game
@click.option("--all", "of_all_games", is_flag=True, help="Show your record across all of your games.")
@options.as_json
@options.no_save
def stats_command(name: str | None, game_name: str | None, of_all_games: bool, as_json: bool, no_save: bool) -> int:
    """Show the statistics of one game, or of all your games.

    NAME is the game's name. Without it, your latest game is used.
    """
    game_name = _chosen_game(name, game_name)
    if of_all_games and game_name:
        raise UsageError("--all covers every game. Leave out either --all or the game's name.")
    if of_all_games:
        record = run_with_saved_games(lambda games: build_lifetime_record(summarize_saved_games(games)), no_save)
        if as_json:
            print_json(_all_games_json(record))
        else:
            make_console().print(all_games_report(record))
        return 0
    game = read_saved_game(game_name, no_save)
    figures = compute_statistics(game.journal.entries(), game.setup.rules, game.setup.bankroll)
    if as_json:
        print_json({"game": game.journal.name, **_stats_json(figures)})
    else:
        make_console().print(stats_report(figures, game))
    return 0


def _all_games_json(record: LifetimeRecord) -> dict[str, object]:
    def summary_json(summary: GameSummary) -> dict[str, object]:
        money = {
            key: cents_to_dollars(getattr(summary, key))
            for key in ("wagered", "net", "expected", "tips", "largest_win")
        }
        return {key: it for key, it in summary._asdict().items() if key != "place"} | money | {"edge": summary.edge}

    total = summary_json(record.total)
    del total["name"]
    counts = {"games": len(record.games), "damaged": record.damaged}
    counts |= {"tournaments": len(record.tournament_places), "tournaments_won": record.tournament_places.count(1)}
    return counts | total | {"by_game": list(map(summary_json, record.games))}


def _stats_json(figures: Statistics) -> dict[str, object]:
    counts = ("longest_hand", "points_set", "points_made", "rolls_per_seven")
    return {
        "rolls": figures.rolls,
        "hands": len(figures.hands),
        **{key: getattr(figures, key) for key in counts},
        **{key: cents_to_dollars(getattr(figures, key)) for key in ("net", "expected", "luck", "tips", "high", "low")},
        "average_on_table": cents_to_dollars(figures.average_on_table),
        "totals": {total: figures.totals[total] for total in TOTALS},
        "shooters": [
            {"rolls": hand.rolls, "points": hand.points, "net": cents_to_dollars(hand.net)}
            for hand in figures.finished_hands
        ],
        "bets": {kind: _bet_totals_json(totals) for kind, totals in figures.by_kind.items()},
        "by_bet": {bet: _bet_totals_json(totals) for bet, totals in figures.by_bet.items()},
    }


def _bet_totals_json(totals: BetTotals) -> dict[str, object]:
    money = {key: cents_to_dollars(round(getattr(totals, key))) for key in ("wagered", "net", "expected")}
    return {"decided": totals.decided, **money}


@options.command_with_example("craps review vegas")
@options.game_argument
@options.game
@options.as_json
@options.no_save
def review_command(name: str | None, game_name: str | None, as_json: bool, no_save: bool) -> int:
    """Review a saved game's luck, cost and mistakes.

    NAME is the game's name. Without it, your latest game is used.
    """
    game_name = _chosen_game(name, game_name)
    game = read_saved_game(game_name, no_save)
    review = build_review(game.journal.entries(), game.setup)
    if as_json:
        print_json({"game": game.journal.name, **_review_json(review)})
    else:
        print(*_sentences(review, printable(game.journal.name or "")), sep="\n")
    return 0


def _sentences(review: Review, name: str) -> Iterator[str]:
    figures, rules = review.figures, review.setup.rules
    if not figures.rolls:
        yield f"{name}. {wording.NO_ROLLS}"
        return
    played = f"{pluralize(figures.rolls, 'roll')} and {pluralize(len(figures.hands), 'shooter')}"
    yield f"{name}: {played}. Your net is {signed_dollars(figures.net)}."
    yield wording.describe_luck_and_cost(figures.luck, review.cost, review.tips)
    if review.advice:
        yield "\nWhat would save you the most, on average:"
    elif review.setup.tournament:
        yield f"\n{wording.NO_TOURNAMENT_ADVICE}"
    elif figures.by_bet:
        yield f"\n{wording.BET_WELL}"
    for advice in review.advice[: wording.ADVICE_SHOWN]:
        yield f"{dollars(advice.saving):>10}  {wording.describe_advice(advice, rules)}"
    if best_hand := wording.describe_best_hand(review):
        yield f"\n{best_hand}"


def _review_json(review: Review) -> dict[str, object]:
    figures = asdict(summarize_review(review))
    lists = {
        key: [it | {"saving": cents_to_dollars(it["saving"])} for it in figures[key]] for key in ("mistakes", "advice")
    }
    return figures | {key: cents_to_dollars(figures[key]) for key in ("net", "luck", "cost", "tips")} | lists


@options.command_with_example("craps export --csv > rolls.csv")
@options.game_argument
@options.game
@click.option("--csv", is_flag=True, help="Print CSV for a spreadsheet instead, with one row per roll.")
@options.no_save
def export_command(name: str | None, game_name: str | None, csv: bool, no_save: bool) -> int:
    """Print a saved game as a script that replays it, or as CSV.

    NAME is the game's name. Without it, your latest game is used.
    """
    game_name = _chosen_game(name, game_name)
    game = read_saved_game(game_name, no_save)
    if csv:
        write_csv(game, sys.stdout)
    else:
        sys.stdout.writelines(f"{line}\n" for line in export_script_lines(game))
    return 0
