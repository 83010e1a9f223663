"""Turning the flags that commands share into a table, dice and a game."""

import sys
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import click

from craps_tui.files.rule_values import RULE_KEYS, format_rule_settings, parse_rule_settings
from craps_tui.files.strategy_files import load_strategy, strategy_name_from_path
from craps_tui.files.table_files import load_table
from craps_tui.game.dice_source import DiceSource
from craps_tui.game.game import CrapsGame, Setup
from craps_tui.game.seat import OTHER_POSITIONS
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import DEFAULT_BANKROLL, Cents, dollars
from craps_tui.rules.prose import join_words, pluralize, quoted
from craps_tui.rules.rule_types import BadRule
from craps_tui.store.player_database import PlayerDatabase
from craps_tui.strategy.built_in import is_playable_at_table, tournament_opponents
from craps_tui.strategy.syntax import Strategy


def print_notices(*notices: str) -> None:
    """Print notices to standard error, so that they stay out of the command's output."""
    for notice in notices:
        print(notice, file=sys.stderr, flush=True)


class UsageError(click.UsageError):
    """The flags are invalid, or contradict a script or a saved game. The message says what to do."""


class FlagValues(NamedTuple):
    """The raw values of the shared flags."""

    table: str | None = None
    rules: Sequence[str] = ()
    bankroll: Cents | None = None
    seed: int | None = None
    dice: str | None = None
    dice_format: str | None = None
    dice_columns: Sequence[str] | None = None
    players: Sequence[str] = ()
    tournament: int | None = None
    real_dice: bool | None = None
    game_name: str | None = None
    new: bool = False
    no_save: bool = False


class Flags:
    """The shared flags, validated. Files are read at once, so that a bad file is refused before anything is saved."""

    def __init__(self, **options: Any) -> None:
        self.given = given = FlagValues(**options)
        if given.no_save and given.game_name:
            raise UsageError("You can't use --game with --no-save. Remove one of them.")
        if len(given.players) > len(OTHER_POSITIONS):
            raise UsageError(f"There is only room for {len(OTHER_POSITIONS)} other players. Remove a --with.")
        self.notices: list[str] = []
        self.title = Setup().title
        self.rules: dict[str, Any] = {}
        """Only the house rules that the flags set."""
        if given.table is not None:
            table = load_table(given.table)
            self.title, self.rules = table.title, {key: getattr(table.rules, key) for key in RULE_KEYS}
        try:
            for rule in given.rules:
                self.rules |= parse_rule_settings(rule)
        except BadRule as error:
            raise UsageError(f"--rule: {error}") from None
        self.dice = self._dice()

    def _dice(self) -> DiceSource:
        if self.given.dice is None:
            if self.given.dice_format or self.given.dice_columns:
                flag = "--dice-format" if self.given.dice_format else "--dice-columns"
                raise UsageError(f"{flag} only works with a dice file. Add --dice FILE.")
            return DiceSource(self.given.seed)
        from craps_tui.files.dice_files.reader import read_dice_file  # slow to load, and seldom wanted

        how = self.given.dice_format, self.given.seed, self.given.dice_columns or ()
        throws, report, _ = read_dice_file(self.given.dice, *how)
        self.notices.append(f"Dice file: {report}")
        return DiceSource(self.given.seed, throws)

    @cached_property
    def setup(self) -> Setup:
        """The setup for a new game with these flags."""
        try:
            rules = HouseRules(**self.rules)
        except BadRule as error:
            raise UsageError(f"--rule: {error}") from None
        title = "House rules" if self.given.rules and not self.given.table else self.title
        setup = Setup(
            rules, self.given.bankroll or DEFAULT_BANKROLL, title, self.dice, self.load_computer_players(rules)
        )
        rolls = self.given.tournament
        return setup._replace(tournament=rolls, real_dice=bool(self.given.real_dice)) if rolls else setup

    def load_computer_players(self, rules: HouseRules) -> tuple[Strategy, ...]:
        """Load the strategies of the computer players that `--with` adds, or else a tournament's default opponents."""
        in_tournament = bool(self.given.tournament)
        if not self.given.players:
            return tournament_opponents(rules) if in_tournament else ()
        players = tuple(
            load_strategy(name, rules, in_tournament=in_tournament)._replace(name=strategy_name_from_path(name))
            for name in self.given.players
        )
        idle = (each.name for each in players if not (each.needs_tournament or is_playable_at_table(each, rules)))
        self.notices += (
            f'This table refuses every bet that {name} makes. To see why, run "craps lab {name}".' for name in idle
        )
        return players

    def _other_players(self, game: CrapsGame) -> str | None:
        if not self.given.players:
            return None
        names = [seat.name for seat in game.others]
        if sorted(names) != sorted(map(strategy_name_from_path, self.given.players)):
            return f"{join_words(names)} at the table" if names else "no other players"
        return None

    def describe_conflict(self, setup: Setup) -> str | None:
        """Describe how a game's setup conflicts with the flags, such as "a bankroll of $500".

        Return None if it doesn't.
        """
        if keys := [key for key, value in self.rules.items() if getattr(setup.rules, key) != value]:
            return format_rule_settings(setup.rules, keys)
        if self.given.bankroll not in (None, setup.bankroll):
            return f"a bankroll of {dollars(setup.bankroll)}"
        if self.dice.seed not in (None, setup.dice.seed):
            return "no seed" if setup.dice.seed is None else f"the seed {setup.dice.seed}"
        if self.dice.recorded not in (None, setup.dice.recorded):
            return "different dice"
        if self.given.tournament not in (None, setup.tournament):
            return f"a tournament of {pluralize(setup.tournament, 'roll')}" if setup.tournament else "no tournament"
        if setup.tournament and self.given.real_dice not in (None, setup.real_dice):
            return f"a tournament with {'real' if setup.real_dice else 'computer'} dice"
        return None

    def open_game(self, home: PlayerDatabase) -> tuple[CrapsGame, bool]:
        """Open or start the game that the flags name. Return it, and whether it was resumed."""
        game, resumed = home.open_game(self.given.game_name, lambda: self.setup, self.given.new)
        is_unfinished = game.setup.tournament == self.given.tournament and not game.is_over
        if resumed and self.given.tournament and not (is_unfinished or self.given.game_name):
            game.journal.close()  # asking for a tournament starts one, unless it is already under way
            game, resumed = home.open_game(None, lambda: self.setup, new=True)
        self.notices += home.notices
        if resumed and (has := self.describe_conflict(game.setup) or self._other_players(game)):
            game.journal.close()
            raise UsageError(
                f"The saved game {quoted(game.journal.name or '')} has {has}. "
                "Remove the conflicting flag to resume it, or add --new to start a new game and keep this one."
            )
        return game, resumed
