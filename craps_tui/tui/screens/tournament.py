"""The form that starts a tournament, and the page of its results."""

from collections.abc import Iterator
from dataclasses import replace

from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from craps_tui.files.rule_values import parse_bankroll
from craps_tui.game.dice_source import DiceSource
from craps_tui.game.game import Setup
from craps_tui.game.tournament import DEFAULT_TOURNAMENT_ROLLS, MAX_TOURNAMENT_ROLLS
from craps_tui.reports.tournament import tournament_report
from craps_tui.rules.money import DOLLAR
from craps_tui.rules.rule_types import BadRule
from craps_tui.strategy.built_in import tournament_opponents
from craps_tui.tui.felt.other_chips import PLAYER_SYMBOLS
from craps_tui.tui.input.keymap import BACK, Shortcut
from craps_tui.tui.modes.play import PlayMode
from craps_tui.tui.screens.form import Form
from craps_tui.tui.screens.page import Page
from craps_tui.tui.screens.table import TableScreen
from craps_tui.tui.table_questions import FormFieldSpec
from craps_tui.tui.widgets.text import TextBlock

_RULES = (
    "Everyone starts with the same chips and plays the same dice. Whoever has the most after the last roll wins. "
    "You always need a Pass or Don't Pass bet, you can't buy more chips, and the last roll's bets are secret."
)
_OPPONENTS = {"computer": "The computer", "friends": "My friends"}
_ROWS_OF_TEXT, _TALLEST_CHART = 15, 16


class TournamentForm(Form):
    """The form that starts a tournament against the computer or friends."""

    def __init__(self, table: TableScreen, play: PlayMode) -> None:
        self._table, self._play, setup = table, play, play.betting.game.setup
        self._tables = {it.title: it.rules for it in play.profile.tables()[0]} | {setup.title: setup.rules}
        rolls = setup.tournament or DEFAULT_TOURNAMENT_ROLLS
        asks = (
            (FormFieldSpec("rolls", "Rolls", f"from 1 to {MAX_TOURNAMENT_ROLLS}"), str(rolls)),
            (FormFieldSpec("table", "Table", "", {title: title for title in self._tables}), setup.title),
            (FormFieldSpec("bankroll", "Bankroll", "in dollars, for each player"), str(setup.bankroll // DOLLAR)),
            (FormFieldSpec("opponents", "Play against", "up to three other players", _OPPONENTS), "computer"),
        )
        super().__init__("Tournament", asks, "start")

    def compose_contents(self) -> Iterator[Widget]:
        kept = "stays saved" if self._play.betting.game.journal.name else "isn't being saved, so it will end"
        about = Static(Content(f"{_RULES}\n\nYour current game {kept}."), id="about")
        yield from (about, *self.questions.values(), self.button)

    def validate_answers(self) -> Setup | None:
        """Return the setup from the form's answers. If any are invalid, show the errors and return None."""
        rolls, title, money, _ = (question.answer for question in self.questions.values())
        mistakes, bankroll = {}, 0
        if not (rolls.strip().isdecimal() and 1 <= int(rolls) <= MAX_TOURNAMENT_ROLLS):
            mistakes["rolls"] = f"Type a number from 1 to {MAX_TOURNAMENT_ROLLS}."
        try:
            bankroll = parse_bankroll(money)
        except BadRule as mistake:
            mistakes["bankroll"] = str(mistake)
        self.show_errors(mistakes)
        if mistakes:
            return None
        return Setup(self._tables[title], bankroll, title, tournament=int(rolls), real_dice=self._play.has_real_dice)

    async def action_finish(self) -> None:
        if not (setup := self.validate_answers()):
            await self.focus_first_error()
        elif self.questions["opponents"].answer == "friends":
            from craps_tui.tui.screens.friends import HostForm  # with the network libraries

            await self.app.switch_screen(HostForm(self._table, self._play, setup))
        else:
            self._play.start_new_game(setup._replace(players=tournament_opponents(setup.rules)))
            await self.app.run_action("finish")


class ResultsPage(Page):
    """A finished tournament's places, everyone's chips over time, and the lesson of the last bet."""

    def __init__(self, table: TableScreen, play: PlayMode) -> None:
        self._table, self._play, game = table, play, play.betting.game
        height = min(table.app.size.height - _ROWS_OF_TEXT, _TALLEST_CHART)
        report = TextBlock(tournament_report(game, PLAYER_SYMBOLS, height))
        keys = [replace(BACK, key="escape,q")]
        if not play.session.is_guest:
            keys.insert(0, Shortcut("enter", "play_again", label="rematch" if play.session.is_shared else "play again"))
        super().__init__("Results", {"": [report]}, keys=tuple(keys))

    async def action_play_again(self) -> None:
        app, game = self.app, self._play.betting.game
        if self._play.session.is_shared:
            await app.run_action("finish")
            await self._table.submit_call("rematch")
        else:
            players = tuple(seat.plan.strategy for seat in game.others if seat.plan)
            opponents = players or tournament_opponents(game.setup.rules)
            self._play.start_new_game(game.setup._replace(dice=DiceSource(), players=opponents))
            await app.run_action("finish")  # last, so that the table is redrawn with the new game
