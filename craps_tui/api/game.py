"""A game to play from Python."""

import os
from collections.abc import Iterable
from itertools import islice

from craps_tui.api.values import Name, checking, setup_of, whole
from craps_tui.calls.lines import split_calls
from craps_tui.lab.language.syntax import Strategy
from craps_tui.play import game as play
from craps_tui.play.dice_source import DiceSource
from craps_tui.play.seat import OTHER_POSITIONS
from craps_tui.rules.dice import THROWS, Throw
from craps_tui.rules.events import Event
from craps_tui.rules.house import HouseRules
from craps_tui.rules.refusal import NotUnderstood
from craps_tui.rules.table import Table
from craps_tui.store.strategy_files import load_strategy, player_name

_MOST_THROWS = 1_000_000
Dice = Iterable[tuple[int, int] | Throw] | Name


class Game:
    """A game to play by calls. `new_game` makes one, and it is never saved."""

    def __init__(self, game: play.Game) -> None:
        self._game = game

    @property
    def table(self) -> Table:
        return self._game.table

    @property
    def last_throw(self) -> Throw | None:
        """The dice of the latest roll, or None before the first."""
        return self._game.log[-1].throw if self._game.log else None

    def call(self, text: str) -> tuple[Event, ...]:
        """Play one call, such as "pass 15" or "roll", and return what happened. A Refusal changes nothing."""
        if not isinstance(text, str):
            raise ValueError(f'A call is text, such as "pass 15", not {text!r}.')
        if len(calls := [call for line in text.splitlines() for call in split_calls(line)]) > 1:
            raise NotUnderstood(f"That is {len(calls)} calls. Make one at a time, or join bets with +.")
        return self._game.call("".join(calls)).events


def played_by(game: Game) -> play.Game:
    if not isinstance(game, Game):
        raise ValueError(f"game is what new_game returns, not {game!r}.")
    return game._game


def new_game(
    table: Name = "standard",
    *,
    bankroll: int = 1000,
    seed: int | None = None,
    dice: Dice | None = None,
    players: Iterable[Name] = (),
    **house_rules: object,
) -> Game:
    """A game at a built-in table or one from a file. The bankroll and the house rules are in dollars."""
    seed, setup = None if seed is None else whole("seed", seed), setup_of(table, bankroll, house_rules)
    source = DiceSource(seed, None if dice is None else _recorded(dice, seed))
    return Game(play.Game(setup._replace(dice=source, players=_strategies(players, setup.rules))))


def _recorded(dice: Dice, seed: int | None) -> bytes:
    with checking("dice are pairs of faces, such as [(2, 2), (3, 4)], or the path of a dice file."):
        if isinstance(dice, str | os.PathLike):
            from craps_tui.store.dice_files.reader import read_dice_file  # slow to load, and seldom wanted

            return read_dice_file(os.fsdecode(dice), seed=seed).throws
        given, places = list(islice(dice, _MOST_THROWS + 1)), {throw: at for at, throw in enumerate(THROWS)}
        if len(given) > _MOST_THROWS:
            raise ValueError(f"dice can be {_MOST_THROWS:,} throws at most. For more, give a seed.")
        return bytes(places[each if isinstance(each, Throw) else Throw(*each)] for each in given)


def _strategies(players: Iterable[Name], rules: HouseRules) -> tuple[Strategy, ...]:
    wanted = f'players is a list of up to {len(OTHER_POSITIONS)} strategies\' names or files, such as ["iron-cross"].'
    with checking(wanted):
        names = list(map(os.fsdecode, islice(players, len(OTHER_POSITIONS) + 1)))
        if isinstance(players, str) or len(names) > len(OTHER_POSITIONS):
            raise ValueError(wanted)
        return tuple(
            load_strategy(name, rules, prefer_built_in=True)._replace(name=player_name(name)) for name in names
        )
