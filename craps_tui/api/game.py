"""Playing and reviewing a game from Python."""

import operator
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from typing import Any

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
from craps_tui.game_review.review import build_review
from craps_tui.game_review.summary import ReviewFigures, summarize_review
from craps_tui.rules.dice import THROWS, Throw
from craps_tui.rules.events import Event
from craps_tui.rules.house import HouseRules
from craps_tui.rules.refusal import NotUnderstood
from craps_tui.rules.table import Table
from craps_tui.strategy.syntax import Strategy

NameOrPath = str | os.PathLike[str]
"""The name of a built-in table or strategy, or the path of a file."""


@contextmanager
def as_value_error(what: str) -> Iterator[None]:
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
    """Return an integer argument as an int. Raise ValueError if it is not an integer, or not from 1 to `most`."""
    wanted = f"{name} must be a whole number{f' from 1 to {most:,}' if most else ''}, not {value!r}."
    with as_value_error(wanted):
        number = operator.index(value)
    if most and not 1 <= number <= most:
        raise ValueError(wanted)
    return number


def build_setup(table: NameOrPath, bankroll: int, house_rules: Mapping[str, object]) -> Setup:
    """Return the setup for the API's table, bankroll and house rule arguments."""
    with as_value_error(f"table must be a name or a file, not {table!r}."):
        found = load_table(os.fsdecode(table), prefer_built_in=True)
    rules = replace(found.rules, **parse_rule_values(house_rules.items()))
    return Setup(rules, parse_bankroll(str(bankroll)), found.title)


_MOST_THROWS = 1_000_000
Dice = Iterable[tuple[int, int] | Throw] | NameOrPath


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
    **house_rules: object,
) -> Game:
    """Return a new game at a built-in table or a table from a file. The bankroll and house rules are in dollars."""
    seed, setup = None if seed is None else check_integer("seed", seed), build_setup(table, bankroll, house_rules)
    source = DiceSource(seed, None if dice is None else _recorded(dice, seed))
    return Game(play.CrapsGame(setup._replace(dice=source, players=_strategies(players, setup.rules))))


def _recorded(dice: Dice, seed: int | None) -> bytes:
    with as_value_error("dice must be pairs of faces, such as [(2, 2), (3, 4)], or the path of a dice file."):
        if isinstance(dice, str | os.PathLike):
            return read_dice_file(os.fsdecode(dice), seed=seed).throws
        given, places = list(islice(dice, _MOST_THROWS + 1)), {throw: at for at, throw in enumerate(THROWS)}
        if len(given) > _MOST_THROWS:
            raise ValueError(f"dice can have at most {_MOST_THROWS:,} rolls. For more, use a seed instead.")
        return bytes(places[each if isinstance(each, Throw) else Throw(*each)] for each in given)


def _strategies(players: Iterable[NameOrPath], rules: HouseRules) -> tuple[Strategy, ...]:
    wanted = f'players must be a list of up to {len(OTHER_POSITIONS)} strategy names or files, such as ["iron-cross"].'
    with as_value_error(wanted):
        names = list(map(os.fsdecode, islice(players, len(OTHER_POSITIONS) + 1)))
        if isinstance(players, str) or len(names) > len(OTHER_POSITIONS):
            raise ValueError(wanted)
        return tuple(
            load_strategy(name, rules, prefer_built_in=True)._replace(name=strategy_name_from_path(name))
            for name in names
        )


def review(game: Game) -> ReviewFigures:
    """Return what `craps review` reports for a game: its luck, its cost and its mistakes. Money is in cents."""
    played = internal_game(game)
    return summarize_review(build_review(played.journal.entries(), played.setup))
