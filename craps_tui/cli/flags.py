"""From the flags that commands share to a table, dice and a game."""

import sys
from argparse import Namespace
from functools import cached_property
from typing import Any

from craps_tui.cli.arguments import UsageError
from craps_tui.lab.language.syntax import Strategy
from craps_tui.play.dice_source import DiceSource
from craps_tui.play.game import Game, Setup
from craps_tui.play.seat import OTHER_POSITIONS
from craps_tui.rules.house import BadRule, HouseRules
from craps_tui.rules.money import DEFAULT_BANKROLL, dollars
from craps_tui.rules.prose import listed, quoted
from craps_tui.store.home import Home
from craps_tui.store.rule_values import KEYS, read_settings, settings
from craps_tui.store.strategy_files import load_strategy, player_name
from craps_tui.store.table_files import load_table


def tell(*notices: str) -> None:
    """Say something beside the output, not in it."""
    for notice in notices:
        print(notice, file=sys.stderr, flush=True)


class Flags:
    """What the player asked for. Files are read at once, so that a bad one is refused before anything is saved."""

    def __init__(self, args: Namespace) -> None:
        self.args = args
        self.notices: list[str] = []
        self.title = Setup().title
        self.rules: dict[str, Any] = {}
        """Only the rules that flags have set."""
        if args.table is not None:
            table = load_table(args.table)
            self.title, self.rules = table.title, {key: getattr(table.rules, key) for key in KEYS}
        try:
            for rule in args.rule or ():
                self.rules |= read_settings(rule)
        except BadRule as error:
            raise UsageError(f"--rule: {error}") from None
        self.dice = self._dice()
        self.players: list[str] = getattr(args, "with") or []
        if len(self.players) > len(OTHER_POSITIONS):
            raise UsageError(f"There is room for {len(OTHER_POSITIONS)} other players. Give --with fewer times.")

    def _dice(self) -> DiceSource:
        if self.args.dice is None:
            if self.args.dice_format or self.args.dice_columns:
                flag = "--dice-format" if self.args.dice_format else "--dice-columns"
                raise UsageError(f"{flag} says how to read a dice file. Name one with --dice FILE.")
            return DiceSource(self.args.seed)
        from craps_tui.store.dice_files.reader import read_dice_file  # slow to load, and seldom wanted

        args = self.args
        throws, report, _ = read_dice_file(args.dice, args.dice_format, args.seed, args.dice_columns or ())
        self.notices.append(f"Dice file: {report}")
        return DiceSource(self.args.seed, throws)

    @cached_property
    def setup(self) -> Setup:
        try:
            rules = HouseRules(**self.rules)
        except BadRule as error:
            raise UsageError(f"--rule: {error}") from None
        title = "House rules" if self.args.rule and not self.args.table else self.title
        return Setup(rules, self.args.bankroll or DEFAULT_BANKROLL, title, self.dice, self.players_at(rules))

    def players_at(self, rules: HouseRules) -> tuple[Strategy, ...]:
        """Only a new game reads their files: a saved one has their text."""
        return tuple(load_strategy(name, rules)._replace(name=player_name(name)) for name in self.players)

    def _other_players(self, game: Game) -> str | None:
        names = [seat.name for seat in game.others]
        if self.players and sorted(names) != sorted(map(player_name, self.players)):
            return f"{listed(names)} at the rail" if names else "no other players"
        return None

    def contradiction(self, setup: Setup) -> str | None:
        """What a setup has that the flags say otherwise, if anything."""
        if keys := [key for key, value in self.rules.items() if getattr(setup.rules, key) != value]:
            return settings(setup.rules, keys)
        if self.args.bankroll not in (None, setup.bankroll):
            return f"a bankroll of {dollars(setup.bankroll)}"
        if self.dice.seed not in (None, setup.dice.seed):
            return "no seed" if setup.dice.seed is None else f"the seed {setup.dice.seed}"
        if self.dice.recorded not in (None, setup.dice.recorded):
            return "other dice"
        return None

    def open_game(self, home: Home) -> tuple[Game, bool]:
        """The saved game that the flags name, and whether it was resumed."""
        game, resumed = home.open_game(self.args.game, lambda: self.setup, bool(self.args.new))
        self.notices += home.notices
        if resumed and (has := self.contradiction(game.setup) or self._other_players(game)):
            game.journal.close()
            raise UsageError(
                f"The saved game {quoted(game.journal.name or '')} has {has}. "
                "Add --new to start another and keep this one, or leave that flag out."
            )
        return game, resumed


def check_saving(args: Namespace) -> None:
    if args.no_save and args.game:
        raise UsageError("--game saves and --no-save does not. Leave one out.")
