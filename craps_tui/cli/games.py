"""`craps games`: list the saved games, or delete one."""

from datetime import datetime

import click

from craps_tui.cli import completion, options
from craps_tui.cli.flags import UsageError, tell
from craps_tui.cli.output import in_dollars, print_json
from craps_tui.cli.saved import with_saved_games
from craps_tui.play.game import Game
from craps_tui.rules.money import Cents, dollars, signed
from craps_tui.rules.prose import counted, printable, quoted
from craps_tui.store.saved_games import SavedGames
from craps_tui.store.text_files import UnusableFile
from craps_tui.store.totals import Totals


@options.command('craps games --delete "game 1"')
@options.as_json
@click.option(
    "--delete",
    type=options.game_name,
    metavar="NAME",
    shell_complete=completion.games,
    help="Delete this game for good.",
)
@options.no_save
def main(as_json: bool, delete: str | None, no_save: bool) -> int:
    """List the saved games, or delete one."""
    if delete and no_save:
        raise UsageError("--delete changes your saved games, and --no-save changes nothing. Leave one out.")
    if delete:
        with_saved_games(lambda games: games.delete(games.require(delete)), no_save)
        tell(f"Deleted {quoted(delete)}.")
        return 0
    games = with_saved_games(_readable, no_save)
    if as_json:
        print_json([_as_json(*each) for each in games])
    elif not games:
        print('No saved games yet. Start one with "craps".')
    else:
        for game, played, totals in games:
            money = f"rack {dollars(game.table.rack)}, net {signed(game.table.net)}"
            print(printable(game.journal.name or ""))
            print(f"  {game.setup.title}, {counted(game.counts.roll, 'roll')}, {money}, played {played:%Y-%m-%d %H:%M}")
            if totals and game.counts.roll:
                cost, savings = dollars(_for_100_rolls(totals, game)), dollars(round(totals.savings))
                print(f"  cost {cost} for 100 rolls, savings missed {savings}")
        print('\n"craps" resumes the first. Pick another with: craps --game NAME')
    return 0


def _readable(games: SavedGames) -> list[tuple[Game, datetime, Totals | None]]:
    found = []
    for listing in games.listings():
        game = totals = None
        try:
            game = games.read(listing)
            totals = games.totals(listing, game)
        except UnusableFile as damage:
            tell(str(damage))
        if game:
            found.append((game, datetime.fromtimestamp(listing.played_at).astimezone(), totals))
    return found


def _for_100_rolls(totals: Totals, game: Game) -> Cents:
    return round(100 * totals.cost / max(game.counts.roll, 1))


def _as_json(game: Game, played: datetime, totals: Totals | None) -> dict[str, object]:
    return {
        "name": game.journal.name,
        "table": game.setup.title,
        "rolls": game.counts.roll,
        "rack": in_dollars(game.table.rack),
        "net": in_dollars(game.table.net),
        "played": played.isoformat(timespec="seconds"),
        "cost_per_100_rolls": in_dollars(_for_100_rolls(totals, game)) if totals else None,
        "savings_missed": in_dollars(round(totals.savings)) if totals else None,
    }
