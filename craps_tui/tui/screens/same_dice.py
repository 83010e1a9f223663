"""The screens that show how a strategy would have done on the dice of the player's own game."""

from functools import partial

from rich.console import RenderableType
from rich.text import Text

from craps_tui.files.text_files import UnusableFile
from craps_tui.game.game import CrapsGame
from craps_tui.reports.same_dice import GameRollHistory, same_dice_report
from craps_tui.strategy.runner import SessionLimits, play_recorded_dice
from craps_tui.strategy.syntax import Strategy
from craps_tui.tui.background import run_in_background
from craps_tui.tui.modes.play import PlayMode
from craps_tui.tui.screens.menu import Menu, MenuItem
from craps_tui.tui.screens.page import Page
from craps_tui.tui.widgets.text import TextBlock

_CHART_ROWS = 13


class SameDiceComparisonMenu(Menu):
    """The menu of strategies to compare with the player's own result."""

    def __init__(self, play: PlayMode) -> None:
        game = play.betting.game
        strategies = play.profile.strategies(game.setup.rules)
        items = [
            MenuItem(each.name, each.description, partial(SameDiceComparisonPage, game, each)) for each in strategies
        ]
        super().__init__("Compare a strategy", "See how it would have done on this game's dice.", items, stays=True)


class SameDiceComparisonPage(Page):
    """A strategy's result on the dice of a game, charted beside the player's own result."""

    def __init__(self, game: CrapsGame, strategy: Strategy) -> None:
        self._game, self._strategy, self._text = game, strategy, TextBlock(Text("Playing your dice…"))
        super().__init__("On the same dice", {"": [self._text]})

    def on_mount(self) -> None:
        run_in_background(self, self._play_dice)

    def _play_dice(self) -> None:
        try:
            report = self._report(GameRollHistory.from_journal(self._game.journal.entries()))
        except UnusableFile as error:
            report = Text(str(error))
        self.call_later(self._text.update, report)

    def _report(self, dice: GameRollHistory) -> RenderableType:
        if not dice.throws:
            return Text("This game has no rolls yet. Play for a while, and then come back.")
        setup = self._game.setup
        limits = SessionLimits(len(dice.throws), setup.bankroll)
        result = play_recorded_dice(self._strategy, setup.rules, limits, dice.throws)
        return same_dice_report({self._strategy.name: result}, dice.nets, _CHART_ROWS)
