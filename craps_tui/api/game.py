"""Playing and reviewing a game from Python."""

import operator
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from craps_tui.calls.lines import split_calls
from craps_tui.files.dice_files.reader import read_dice_file
from craps_tui.files.rule_values import parse_bankroll, parse_rule_values
from craps_tui.files.strategy_files import load_strategy, strategy_name_from_path
from craps_tui.files.table_files import load_table
from craps_tui.files.text_files import UnusableFile
from craps_tui.game import game as play
from craps_tui.game.dice_source import DiceSource
from craps_tui.game.game import Setup
from craps_tui.game.seat import OTHER_POSITIONS
from craps_tui.game.tournament import MAX_TOURNAMENT_ROLLS, Standing
from craps_tui.game_review.review import build_review
from craps_tui.game_review.summary import ReviewFigures, summarize_review
from craps_tui.rules.dice import THROWS, Throw
from craps_tui.rules.events import Event
from craps_tui.rules.house import HouseRules
from craps_tui.rules.refusal import NotUnderstood
from craps_tui.rules.table import Table
from craps_tui.strategy.built_in import tournament_opponents
from craps_tui.strategy.parsing import BadStrategy, parse_strategy
from craps_tui.strategy.syntax import Strategy

NameOrPath = str | os.PathLike[str]
"""The name of a built-in table or strategy, or the path of a file."""


@contextmanager
def reraise_as_value_error(what: str) -> Iterator[None]:
    """Convert an UnusableFile or a TypeError raised in the block into a ValueError.

    `what` is the message to use for a TypeError.
    """
    try:
        yield
    except UnusableFile as fault:
        raise ValueError(str(fault)) from None
    except TypeError:
        raise ValueError(what) from None


def check_integer(name: str, value: Any, most: int | None = None) -> int:
    """Return `value` as an int. Raise ValueError unless it is an integer from 1 to `most`."""
    wanted = f"{name} must be a whole number{f' from 1 to {most:,}' if most else ''}, not {value!r}."
    with reraise_as_value_error(wanted):
        number = operator.index(value)
    if most and not 1 <= number <= most:
        raise ValueError(wanted)
    return number


def build_setup(table: NameOrPath, bankroll: int, house_rules: Mapping[str, object]) -> Setup:
    """Return the setup for the API's table, bankroll and house rule arguments."""
    with reraise_as_value_error(f"table must be a name or a file, not {table!r}."):
        found = load_table(os.fsdecode(table), prefer_built_in=True)
    rules = replace(found.rules, **parse_rule_values(house_rules.items()))
    return Setup(rules, parse_bankroll(str(bankroll)), found.title)


_RULE = re.compile(r":(?![\\/])|\n.")
"""Matches a strategy's text, and not a name or a path such as C:/mine.txt."""
_MOST_THROWS = 1_000_000
Dice = Iterable[tuple[int, int] | Throw] | NameOrPath


class Player(NamedTuple):
    """Another player at the table. Their rack and bets are in `table`."""

    name: str
    table: Table


class Game:
    """A game that is played by making calls. Create it with `new_game`. It is never saved."""

    def __init__(self, game: play.CrapsGame) -> None:
        self._game = game

    @property
    def table(self) -> Table:
        return self._game.table

    @property
    def last_throw(self) -> Throw | None:
        """The dice of the latest roll, or None before the first."""
        return self._game.log[-1].throw if self._game.log else None

    @property
    def players(self) -> tuple[Player, ...]:
        """The other players, in the order that they were given."""
        return tuple(Player(seat.name, seat.table) for seat in self._game.others)

    @property
    def rolls_left(self) -> int | None:
        """The number of rolls left in the tournament, or None in an ordinary game."""
        return self._game.rolls_left

    @property
    def standings(self) -> tuple[Standing, ...]:
        """Everyone's chips and place, best first. The player's own name is "You"."""
        return tuple(standing for _, standing in self._game.tournament_standings())

    def call(self, text: str) -> tuple[Event, ...]:
        """Play one call, such as "pass 15" or "roll", and return its events. Raise Refusal if it is not allowed."""
        if not isinstance(text, str):
            raise ValueError(f'A call must be text, such as "pass 15", not {text!r}.')
        if len(calls := [call for line in text.splitlines() for call in split_calls(line)]) > 1:
            raise NotUnderstood(f"That is {len(calls)} calls. Make one at a time, or join bets with +.")
        return self._game.call("".join(calls)).events


def internal_game(game: Game) -> play.CrapsGame:
    """Return the internal game behind an API game. Raise ValueError for anything else."""
    if not isinstance(game, Game):
        raise ValueError(f"game must be a Game from new_game, not {game!r}.")
    return game._game


def new_game(
    table: NameOrPath = "standard",
    *,
    bankroll: int = 1000,
    seed: int | None = None,
    dice: Dice | None = None,
    players: Iterable[NameOrPath] = (),
    tournament: int | None = None,
    **house_rules: object,
) -> Game:
    """Return a new game at a built-in table or a table from a file. The bankroll and house rules are in dollars."""
    seed, setup = None if seed is None else check_integer("seed", seed), build_setup(table, bankroll, house_rules)
    source = DiceSource(seed, None if dice is None else _recorded(dice, seed))
    rolls = 0 if tournament is None else check_integer("tournament", tournament, MAX_TOURNAMENT_ROLLS)
    opponents = _strategies(players, setup.rules, bool(rolls)) or (tournament_opponents(setup.rules) if rolls else ())
    return Game(play.CrapsGame(setup._replace(dice=source, players=opponents, tournament=rolls)))


def _recorded(dice: Dice, seed: int | None) -> bytes:
    with reraise_as_value_error("dice must be pairs of faces, such as [(2, 2), (3, 4)], or the path of a dice file."):
        if isinstance(dice, str | os.PathLike):
            return read_dice_file(os.fsdecode(dice), seed=seed).throws
        given, places = list(islice(dice, _MOST_THROWS + 1)), {throw: at for at, throw in enumerate(THROWS)}
        if len(given) > _MOST_THROWS:
            raise ValueError(f"dice can have at most {_MOST_THROWS:,} rolls. For more, use a seed instead.")
        return bytes(places[each if isinstance(each, Throw) else Throw(*each)] for each in given)


def _strategies(players: Iterable[NameOrPath], rules: HouseRules, in_tournament: bool) -> tuple[Strategy, ...]:
    wanted = f'players must be a list of up to {len(OTHER_POSITIONS)} strategies, such as ["iron-cross"].'
    with reraise_as_value_error(wanted):
        given = list(islice(players, len(OTHER_POSITIONS) + 1))
        if isinstance(players, str) or len(given) > len(OTHER_POSITIONS):
            raise ValueError(wanted)
    return tuple(read_strategy(each, rules, in_tournament, f"player {n}") for n, each in enumerate(given, 1))


def read_strategy(
    given: NameOrPath, rules: HouseRules, in_tournament: bool = False, name: str = "strategy"
) -> Strategy:
    """Parse a strategy, given as a name, a file path or its text. Raise ValueError if it is missing or invalid.

    `name` is what to call a strategy that is given as text.
    """
    with reraise_as_value_error(f'A strategy must be a name such as "iron-cross", a file, or its text, not {given!r}.'):
        text = os.fsdecode(given)
        if isinstance(given, str) and _RULE.search(text) and not os.path.exists(text):  # noqa: PTH110 - takes any text
            try:
                return parse_strategy(name, text, rules, in_tournament)
            except BadStrategy as mistake:
                raise ValueError(f"Error in the strategy: {mistake}") from None
        if isinstance(given, str):
            strategy = load_strategy(text := text.strip(), rules, True, in_tournament)
        else:
            strategy = load_strategy(str(Path(text).absolute()), rules, True, in_tournament)
        return strategy._replace(name=strategy_name_from_path(text))


def review(game: Game) -> ReviewFigures:
    """Return what `craps review` reports for a game: its luck, its cost and its mistakes. Money is in cents."""
    played = internal_game(game)
    return summarize_review(build_review(played.journal.entries(), played.setup))
