"""A player's preferences, skills and games. Without a home, they last only as long as the program."""

import random
import time
from functools import cached_property
from typing import Any

from craps_tui.files.strategy_files import all_strategies, replacement_notes
from craps_tui.files.table_files import TableFile, all_tables, built_in_tables
from craps_tui.game.game import Game, Setup
from craps_tui.rules.house import HouseRules
from craps_tui.store.home import Home
from craps_tui.store.skills import Record, Records
from craps_tui.strategy.built_in import ORDERS_ONLY, built_in_strategies, strategies_at
from craps_tui.strategy.syntax import Strategy


class Profile:
    def __init__(
        self, home: Home | None = None, notices: list[str] | None = None, chance: random.Random | None = None
    ) -> None:
        self.home = home
        self.notices = notices or []
        """What to tell the player as the table opens."""
        self.chance = chance or random.Random()
        """Where practice gets its questions and its dice."""
        self.drafts: dict[str, str] = {}
        """The texts, by name, of strategies that are edited in the lab and not saved."""
        self._preferences = home.preferences() if home else {}

    def preference(self, key: str, default: Any = None) -> Any:
        return self._preferences.get(key, default)

    def remember(self, key: str, value: object) -> None:
        if self._preferences.get(key) != value:
            self._preferences[key] = value
            if self.home:
                self.home.remember(key, value)

    @cached_property
    def records(self) -> Records:
        """How the player stands on each skill."""
        rows = self.home.skills() if self.home else []
        return {(drill, skill): Record(*figures) for drill, skill, *figures in rows}

    def save_record(self, drill: str, skill: str, record: Record) -> None:
        if self.home:
            self.home.save_skill((drill, skill, *record))

    def note_an_answer(self, drill: str, skill: str, right: bool) -> None:
        """Count for or against a skill something that was done outside a drill's round."""
        self.records[drill, skill] = self.records.get((drill, skill), Record()).after(right, time.time())
        self.save_record(drill, skill, self.records[drill, skill])

    def new_game(self, setup: Setup) -> Game:
        return self.home.open_game(None, lambda: setup, new=True)[0] if self.home else Game(setup)

    def leave(self, game: Game) -> None:
        """Close a game that the player has moved on from."""
        if self.home:
            self.home.leave(game)
        else:
            game.journal.close()

    def tables(self) -> tuple[list[TableFile], list[str]]:
        """The tables to sit at, and what is wrong with any of the player's files."""
        return all_tables() if self.home else (built_in_tables(), [])

    def strategy_texts(self) -> dict[str, str]:
        return all_strategies() if self.home else built_in_strategies()

    def strategies(self, rules: HouseRules, as_orders: bool = False) -> list[Strategy]:
        """Those to offer in a menu."""
        notes = replacement_notes() if self.home else {}
        in_order = sorted(strategies_at(rules, self.strategy_texts()), key=lambda each: each.name != ORDERS_ONLY)
        offered = (each for each in in_order if as_orders or each.name != ORDERS_ONLY or each.name in notes)
        return [each._replace(description=notes.get(each.name, "") + each.description) for each in offered]
