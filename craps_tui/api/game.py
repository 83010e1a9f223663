"""A game to play from Python."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import islice

from craps_tui.calls.lines import split_calls
from craps_tui.play import game as play
from craps_tui.play.dice_source import DiceSource
from craps_tui.rules.dice import THROWS, Throw
from craps_tui.rules.events import Event
from craps_tui.rules.refusal import NotUnderstood
from craps_tui.rules.table import Table
from craps_tui.store.rule_values import read_bankroll, read_rules
from craps_tui.store.table_files import load_table
from craps_tui.store.text_files import UnusableFile

_MOST_THROWS = 1_000_000
TableName = str | os.PathLike[str]


class Game:
    """A game to play by calls. `new_game` makes one, and it is never saved."""

    def __init__(self, game: play.Game) -> None:
        self._game = game

    @property
    def table(self) -> Table:
        return self._game.table

    def call(self, text: str) -> tuple[Event, ...]:
        """Play one call, such as "pass 15" or "roll", and return what happened. A Refusal changes nothing."""
        if len(calls := [call for line in text.splitlines() for call in split_calls(line)]) > 1:
            raise NotUnderstood(f"That is {len(calls)} calls. Make one at a time, or join bets with +.")
        return self._game.call("".join(calls)).events


def new_game(
    table: TableName = "standard",
    *,
    bankroll: int = 1000,
    seed: int | None = None,
    dice: Iterable[tuple[int, int] | Throw] | None = None,
    **house_rules: object,
) -> Game:
    """A game at a built-in table or one from a file. The bankroll and the house rules are in dollars."""
    if not isinstance(seed, int | None):
        raise ValueError(f"seed is a whole number, not {seed!r}.")
    source = DiceSource(seed, None if dice is None else _recorded(dice))
    return Game(play.Game(setup_of(table, bankroll, house_rules)._replace(dice=source)))


def setup_of(table: TableName, bankroll: int, house_rules: Mapping[str, object]) -> play.Setup:
    try:
        found = load_table(os.fspath(table))
    except UnusableFile as fault:
        raise ValueError(str(fault)) from None
    rules = replace(found.rules, **read_rules(house_rules.items()))
    return play.Setup(rules, read_bankroll(str(bankroll)), found.title)


def _recorded(dice: Iterable[tuple[int, int] | Throw]) -> bytes:
    given, places = list(islice(dice, _MOST_THROWS + 1)), {throw: at for at, throw in enumerate(THROWS)}
    if len(given) > _MOST_THROWS:
        raise ValueError(f"dice can be {_MOST_THROWS:,} throws at most. For more, give a seed.")
    try:
        return bytes(places[each if isinstance(each, Throw) else Throw(*each)] for each in given)
    except TypeError:
        raise ValueError("dice are pairs of faces, such as [(2, 2), (3, 4)].") from None
