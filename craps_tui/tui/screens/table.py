"""The table: the player's own game."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Vertical

from craps_tui.play.dice_source import OutOfDice
from craps_tui.play.game import Game, Setup
from craps_tui.play.journal import Entry
from craps_tui.play.stickman import stickman_call
from craps_tui.rules.catalogue import BetId
from craps_tui.rules.money import CHIPS, DOLLAR, Cents, dollars
from craps_tui.rules.refusal import NotAllowed, Refusal, ShortRack
from craps_tui.rules.table import Table
from craps_tui.store.profile import Profile
from craps_tui.training.coach import Coach, Tip
from craps_tui.tui import doors, remarks
from craps_tui.tui.commands import AT_THE_TABLE, BETTING, Hint
from craps_tui.tui.real_dice import HOW, RealDice
from craps_tui.tui.remarks import Remark, remark
from craps_tui.tui.screens.calling import CallingScreen
from craps_tui.tui.widgets.next_roll import NextRoll
from craps_tui.tui.widgets.roll_log import RollLog

if TYPE_CHECKING:
    from craps_tui.lab.strategy import Strategy
    from craps_tui.tui.autoplay import Autoplay

_LONGEST_REMARK = 140
_NOTICE_SECONDS = 15


class TableScreen(CallingScreen):
    TABLE_COMMANDS = BETTING + AT_THE_TABLE

    def __init__(self, game: Game, profile: Profile, real_dice: bool = False) -> None:
        super().__init__(game)
        self._profile = profile
        self._real_dice = RealDice() if real_dice else None
        self._autoplay: Autoplay | None = None
        self._coach = Coach()
        self._tip: Tip | None = None
        self._out_of_dice = False
        self._greets = game.journal.name is not None
        """Whether the player has yet to do anything."""
        self._trouble: str | None = None
        self._roll_log, self._next_roll = RollLog(), NextRoll()
        self.seat.chip = next((chip for chip in CHIPS if chip // DOLLAR == profile.preference("chip")), self.seat.chip)

    def compose_tray(self) -> ComposeResult:
        yield Vertical(self._roll_log, self._next_roll)

    def on_mount(self) -> None:
        for notice in self._profile.notices:
            if len(notice) <= _LONGEST_REMARK:
                self.message, self._greets = remarks.verbatim("", notice), True
            else:
                self.notify(notice, timeout=_NOTICE_SECONDS, markup=False)

    def redraw_tray(self, table: Table, rolls: list[Entry]) -> None:
        self._roll_log.show(rolls)
        self._next_roll.show(table)
        if self.game.journal.trouble != self._trouble:
            self._trouble = self.game.journal.trouble
            self.notify(self._trouble or "Saved again.", severity="warning", timeout=_NOTICE_SECONDS, markup=False)

    async def obey(self, key: str) -> None:
        offered, self._out_of_dice, self._greets = self._out_of_dice, False, False
        if self._autoplay and key == "space" and not self._autoplay.is_running:
            self._autoplay_step()
        elif self._autoplay and key in ("space", "enter"):
            self._autoplay.run(not self._autoplay.is_running)
        elif offered and key == "y":
            self.game.dice = self.game.dice._replace(go_on=True)
            self.say("roll")
        else:
            self._take_over()
            if not self._real_dice or self.seat.is_waiting or not self._real_dice.takes(key):
                await super().obey(key)
            elif roll := self._real_dice.press(key):
                self.say(roll)

    def click(self, bet: BetId, reach: Callable[[BetId, Table], str]) -> None:
        self._take_over()
        super().click(bet, reach)

    async def take_paste(self, text: str) -> None:
        self._take_over()
        await super().take_paste(text)

    def say(self, call: str) -> Entry:
        entry = super().say(call)
        self._greets = False
        coaching = self._profile.preference("coach", True) and not self._autoplay
        self._tip = self._coach.advise(self.game.table, entry) if coaching else None
        if self._tip and self.message and self._tip.text in self.message.wordings:
            self.message = None
        return entry

    def refuse(self, refusal: Refusal) -> None:
        super().refuse(refusal)
        self._tip = None
        if isinstance(refusal, OutOfDice) and not self.bar:
            self._out_of_dice = True
            self.message = remark("The dice file has run out.", "Press `y` to go on with random dice.", "loss")
        elif isinstance(refusal, ShortRack) and not self.bar:
            self.message = remark("No.", f"{str(refusal).removesuffix('.')} with `R`.", "loss")

    def pick_chip(self, chip: Cents) -> None:
        super().pick_chip(chip)
        self._profile.remember("chip", chip // DOLLAR)

    def advice(self) -> Iterator[Remark | None]:
        game, table = self.game, self.game.table
        yield self._autoplay.remark() if self._autoplay else None
        yield self._real_dice.prompt() if self._real_dice else None
        if table.rack < table.rules.minimum and not table.bets:
            yield remark("Out of chips.", f"`R` rebuys for {dollars(game.setup.bankroll)}; `g` starts a new game.")
        if self._tip:
            yield remark("Coach", self._tip.text, "coach")
        elif self.message and game.log and self.message.title == stickman_call(game.log[-1]):
            yield remarks.dealer_asks(game, self.seat.selected)
        elif self._greets or not (game.counts.roll or self._autoplay or self.message or self.faces()):
            yield HOW if self._real_dice else remarks.welcome(game)

    def hints(self) -> list[Hint]:
        if self._autoplay:
            return self._autoplay.hints()
        hints = sorted(super().hints(), key=lambda hint: hint.label in ("help", "quit"))
        return RealDice.amend(hints) if self._real_dice else hints

    def faces(self) -> tuple[int, int] | None:
        return self._real_dice.faces() if self._real_dice else None

    async def action_roll(self, key: str) -> None:
        if self._real_dice:
            self.message = remark("Real dice", "Type the two faces, or press `D` to let the table roll again.")
        else:
            await super().action_roll(key)

    def action_real_dice(self, key: str) -> None:
        self._real_dice = None if self._real_dice else RealDice()
        self.message = HOW if self._real_dice else remark("Real dice", "Off. `space` rolls again.", "strong")

    def action_coach(self, key: str) -> None:
        on = not self._profile.preference("coach", True)
        self._profile.remember("coach", on)
        self._tip, self.message = None, remark("Coach", f"{'On' if on else 'Off'}. `k` changes that.", "coach")

    def action_next_roll(self, key: str) -> None:
        self.toggle_class("-next-roll")

    def action_scroll_log(self, key: str) -> None:
        self._roll_log.page(3 if key == "pageup" else -3)

    def action_quit(self, key: str) -> None:
        self.app.exit()

    async def action_odds(self, key: str) -> None:
        await self.app.push_screen(doors.odds_page(self.game.setup, key))

    async def action_stats(self, key: str) -> None:
        await self.app.push_screen(doors.stats_page(self.game, key))

    async def action_practice(self, key: str) -> None:
        await self.app.push_screen(doors.practice_menu(self.game.setup, self._profile))

    async def action_new_game(self, key: str) -> None:
        await self.app.push_screen(doors.new_game_menu(self.game, self._sit_at))

    async def action_autoplay(self, key: str) -> None:
        if self._real_dice:
            raise NotAllowed("Autoplay uses the table's dice. Press D to put yours away first.")
        await self.app.push_screen(doors.autoplay_menu(self.game.setup, self._hand_over))

    async def action_theme(self, key: str) -> None:
        await self.app.push_screen(doors.theme_menu(self._wear))

    def _wear(self, theme: str) -> None:
        self._profile.remember("theme", theme)
        if not self.app.no_color:
            self.app.theme = theme

    def _sit_at(self, setup: Setup) -> None:
        self.game.journal.close()
        self.game, self.results, self.seat.selected, self._tip = self._profile.new_game(setup), {}, "pass", None
        self.redraw_soon()

    def _hand_over(self, strategy: "Strategy") -> None:
        from craps_tui.tui.autoplay import Autoplay

        self._autoplay = Autoplay(strategy, lambda seconds: self.set_interval(seconds, self._autoplay_step))
        self._tip = None
        self.redraw_soon()

    def _autoplay_step(self) -> None:
        if self._autoplay and self.is_active:
            try:
                self.say(self._autoplay.next_call(self.game))
            except Refusal as refusal:
                self._take_over()
                self.refuse(refusal)
            self.redraw_soon()

    def _take_over(self) -> None:
        if self._autoplay:
            self._autoplay.run(False)
        self._autoplay = None
