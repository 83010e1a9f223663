"""The Textual app of the Python API."""

import random

from textual.filter import LineFilter, Monochrome, NoColor

from craps_tui.api.game import Game, internal_game, new_game
from craps_tui.store.profile import Profile
from craps_tui.tui.app import TableApp


class CrapsApp(TableApp):
    """An app that shows a game's table. It saves nothing, and looks the same in every terminal, for snapshot tests."""

    def __init__(self, game: Game | None = None, *, animate: bool = True) -> None:
        played = internal_game(new_game() if game is None else game)
        dice = played.setup.dice
        super().__init__(played, Profile(chance=random.Random(dice.recorded if dice.seed is None else dice.seed)))
        self.animation_level = "full" if animate else "none"
        self.no_color, self.ansi_color = False, None

    def color_system(self) -> str:
        return "truecolor"

    def get_line_filters(self) -> list[LineFilter]:
        return [each for each in super().get_line_filters() if not isinstance(each, Monochrome | NoColor)]
