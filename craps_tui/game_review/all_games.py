"""The player's record across all of their games, worked out from the journals."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from craps_tui.files.text_files import UnusableFile
from craps_tui.game.game import CrapsGame
from craps_tui.game.statistics import compute_statistics
from craps_tui.rules.money import Cents
from craps_tui.store.saved_games import SavedGames

_GAMES_TO_COMPARE = 4


class GameSummary(NamedTuple):
    """The totals and records of one game. Money is in cents."""

    name: str = ""
    rolls: int = 0
    wagered: Cents = 0
    net: Cents = 0
    expected: Cents = 0
    tips: Cents = 0
    longest_hand: int = 0
    most_points: int = 0
    largest_win: Cents = 0
    place: int | None = None
    """The player's place in a tournament, 0 if it is unfinished, or None for an ordinary game."""

    @property
    def edge(self) -> float | None:
        """The house edge on the money that was bet, or None if no bet was decided."""
        return -self.expected / self.wagered if self.wagered else None


class LifetimeRecord(NamedTuple):
    """Summaries of the player's ordinary games, oldest first, and their results in tournaments."""

    games: list[GameSummary]
    damaged: int = 0
    """How many games were left out because they could not be read."""
    tournament_places: tuple[int, ...] = ()
    """The player's place in each tournament that they finished."""

    @property
    def total(self) -> GameSummary:
        """One summary of all the games, with their totals added up and their best records kept."""
        return _combined(self.games)

    @property
    def games_with_decided_bets(self) -> list[GameSummary]:
        """The games in which any bet was decided."""
        return [game for game in self.games if game.wagered]

    @property
    def older_and_newer_house_edges(self) -> tuple[float, float] | None:
        """The house edge in the older and the newer half of the games, or None if there are too few to compare."""
        if len(games := self.games_with_decided_bets) < _GAMES_TO_COMPARE:
            return None
        half = len(games) // 2
        return _combined(games[:half]).edge or 0, _combined(games[half:]).edge or 0


def _combined(games: list[GameSummary]) -> GameSummary:
    sums = {key: sum(getattr(game, key) for game in games) for key in ("rolls", "wagered", "net", "expected", "tips")}
    records = ("longest_hand", "most_points", "largest_win")
    return GameSummary("", **sums, **{key: max((getattr(game, key) for game in games), default=0) for key in records})


def summarize_game(game: CrapsGame) -> GameSummary:
    """Read a game's whole journal, and return its summary."""
    if game.setup.tournament:
        place = next(it.place for seat, it in game.tournament_standings() if seat is game.seat)
        return GameSummary(place=place if game.is_over else 0)
    figures = compute_statistics(game.journal.entries(), game.setup.rules, game.setup.bankroll)
    return GameSummary(
        game.journal.name or game.setup.title,
        figures.rolls,
        figures.wagered,
        figures.net,
        figures.expected,
        figures.tips,
        figures.longest_hand,
        max((hand.points for hand in figures.hands), default=0),
        figures.largest_win,
    )


def summarize_saved_games(games: SavedGames) -> Iterator[GameSummary | None]:
    """Yield each saved game's summary, oldest first, or None for a damaged game. Summaries are cached."""
    for listing in reversed(games.listings()):
        version, cached = games.cached_summary(listing)
        summary = None
        if len(cached) == len(GameSummary._fields):
            summary = GameSummary(*cached)._replace(name=listing.name)
        else:
            with suppress(UnusableFile):
                summary = summarize_game(games.read(listing))
                games.cache_summary(listing, version, summary)
        yield summary


def build_lifetime_record(summaries: Iterable[GameSummary | None]) -> LifetimeRecord:
    """Combine game summaries into the player's lifetime record. Each None counts as a damaged game."""
    found = list(summaries)
    games = [summary for summary in found if summary and summary.place is None]
    return LifetimeRecord(
        games, found.count(None), tuple(summary.place for summary in found if summary and summary.place)
    )
