"""A player's preferences, skill records, tables and strategies."""

import random
import time
from functools import cached_property
from typing import Any

from craps_tui.files.strategy_files import all_strategies, notes_for_overridden_built_ins
from craps_tui.files.table_files import TableFile, all_tables, built_in_tables
from craps_tui.game.game import CrapsGame, Setup
from craps_tui.rules.house import HouseRules
from craps_tui.store.player_database import PlayerDatabase
from craps_tui.store.saved_games import SavedGames
from craps_tui.store.skills import SkillRecord, SkillRecords
from craps_tui.strategy.built_in import AUTO_BET_ONLY_STRATEGY, built_in_strategies, playable_strategies
from craps_tui.strategy.syntax import Strategy


class Profile:
    """One player's preferences, practice results, tables and strategies.

    With no database, nothing is saved and only the built-in tables and strategies are offered.
    """

    def __init__(
        self, home: PlayerDatabase | None = None, notices: list[str] | None = None, chance: random.Random | None = None
    ) -> None:
        self.home = home
        self.notices = notices or []
        """Messages to show the player when the table opens."""
        self.chance = chance or random.Random()
        """The random generator for practice questions and their dice."""
        self.drafts: dict[str, str] = {}
        """The text of each strategy that was edited in the lab and not saved, by name."""
        self._preferences = home.preferences() if home else {}

    def preference(self, key: str, default: Any = None) -> Any:
        """Return a preference, or `default` if it was never set."""
        return self._preferences.get(key, default)

    def save_preference(self, key: str, value: object) -> None:
        """Set a preference and save it."""
        if self._preferences.get(key) != value:
            self._preferences[key] = value
            if self.home:
                self.home.save_preference(key, value)

    @cached_property
    def records(self) -> SkillRecords:
        """The player's record on each skill."""
        rows = self.home.skills() if self.home else []
        return {(drill, skill): SkillRecord(*figures) for drill, skill, *figures in rows}

    def save_record(self, drill: str, skill: str, record: SkillRecord) -> None:
        """Save the record of one skill."""
        if self.home:
            self.home.save_skill((drill, skill, *record))

    def record_answer(self, drill: str, skill: str, right: bool) -> None:
        """Count a right or wrong answer that was given outside a drill, and save the skill's record."""
        self.records[drill, skill] = self.records.get((drill, skill), SkillRecord()).after(right, time.time())
        self.save_record(drill, skill, self.records[drill, skill])

    def longest_saved_hand(self) -> int:
        """Return the most rolls in any hand that has been saved, or 0 if nothing is being saved."""
        home = self.home
        return home.run_or_default(lambda db: SavedGames(db, home.storage).longest_hand(), 0) if home else 0

    def new_game(self, setup: Setup) -> CrapsGame:
        """Start a game, which is saved if there is a database."""
        return self.home.open_game(None, lambda: setup, new=True)[0] if self.home else CrapsGame(setup)

    def close_game(self, game: CrapsGame) -> None:
        """Close a game that the player has left."""
        if self.home:
            self.home.close_game(game)
        else:
            game.journal.close()

    def tables(self) -> tuple[list[TableFile], list[str]]:
        """Return the tables that the player can choose, and an error for each table file that could not be read."""
        return all_tables() if self.home else (built_in_tables(), [])

    def strategy_texts(self) -> dict[str, str]:
        """Return the text of each strategy that the player can choose, by name."""
        return all_strategies() if self.home else built_in_strategies()

    def strategies(self, rules: HouseRules, for_auto_bet: bool = False, in_tournament: bool = False) -> list[Strategy]:
        """Return the strategies to offer in a menu at this table.

        With `for_auto_bet`, include `full-odds`, which is only useful for auto-bet.
        """
        notes = notes_for_overridden_built_ins() if self.home else {}
        built_in = built_in_strategies()
        in_order = sorted(
            playable_strategies(rules, self.strategy_texts(), in_tournament),
            key=lambda each: (each.text == built_in.get(each.name), each.name != AUTO_BET_ONLY_STRATEGY),
        )
        offered = (
            each for each in in_order if for_auto_bet or each.name != AUTO_BET_ONLY_STRATEGY or each.name in notes
        )
        return [each._replace(description=notes.get(each.name, "") + each.description) for each in offered]
