"""The table: the player's own game."""

from collections.abc import Iterator
from functools import partial

from textual.app import ComposeResult
from textual.containers import Vertical

from craps_tui.play.dice_source import DiceSource, OutOfDice
from craps_tui.play.game import Game, Setup
from craps_tui.play.journal import Entry
from craps_tui.rules.dice import FACES
from craps_tui.rules.money import CHIPS, DOLLAR, dollars
from craps_tui.rules.refusal import Refusal, ShortRack
from craps_tui.rules.table import Table
from craps_tui.store.keeper import Keeper
from craps_tui.tui import remarks
from craps_tui.tui.commands import AT_THE_TABLE, BETTING, Hint
from craps_tui.tui.remarks import Remark, remark
from craps_tui.tui.screens.betting import BettingScreen
from craps_tui.tui.widgets.next_roll import NextRoll
from craps_tui.tui.widgets.roll_log import RollLog

_FACE_KEYS = tuple(map(str, FACES))
_REAL_DICE = "Throw your dice and type the two faces. To Place a number, `v` then the number."


class TableScreen(BettingScreen):
    TABLE_COMMANDS = BETTING + AT_THE_TABLE

    def __init__(self, game: Game, keeper: Keeper, real_dice: bool = False) -> None:
        super().__init__(game)
        self._keeper = keeper
        self._real_dice = real_dice
        self._first_face = 0
        self._out_of_dice = False
        self._trouble: str | None = None
        self._log, self._next_roll = RollLog(), NextRoll()
        if (chip := keeper.preference("chip")) in [chip // DOLLAR for chip in CHIPS]:
            self.seat.chip = int(chip) * DOLLAR

    def compose_tray(self) -> ComposeResult:
        yield Vertical(self._log, self._next_roll)

    def on_mount(self) -> None:
        for notice in self._keeper.notices:
            self.notify(notice, timeout=12, markup=False)

    def redraw_tray(self, table: Table, rolls: list[Entry]) -> None:
        self._log.show(rolls)
        self._next_roll.show(table)
        if self.seat.chip != self._keeper.preference("chip", CHIPS[1] // DOLLAR) * DOLLAR:
            self._keeper.remember("chip", self.seat.chip // DOLLAR)
        if self.game.journal.trouble != self._trouble:
            self._trouble = self.game.journal.trouble
            self.notify(self._trouble or "Saved again.", severity="warning", timeout=12, markup=False)

    async def obey(self, key: str) -> None:
        first, self._first_face = self._first_face, 0
        offered, self._out_of_dice = self._out_of_dice, False
        if offered and key == "y":
            self.game.dice = self.game.dice._replace(go_on=True)
            self.say("roll")
        elif self._real_dice and key in _FACE_KEYS and not self.seat.is_waiting:
            if first:
                self.say(f"roll {first} {key}")
            else:
                self._first_face = int(key)
        elif first and (key.isdigit() or key in ("backspace", "escape")):
            self.message = remark("No throw.", "A die shows 1 to 6. Type both faces again.", "loss")
        else:
            await super().obey(key)

    def refuse(self, refusal: Refusal) -> None:
        super().refuse(refusal)
        if isinstance(refusal, OutOfDice) and not self.bar:
            self._out_of_dice = True
            self.message = remark("The dice file has run out.", "Press `y` to go on with random dice.")
        elif isinstance(refusal, ShortRack) and not self.bar:
            self.message = remark("No.", f"{str(refusal).removesuffix('.')} with `R`.", "loss")

    def advice(self) -> Iterator[Remark | None]:
        game, table = self.game, self.game.table
        if self._first_face:
            yield remark("Real dice", f"A {self._first_face} and…? Type the other face. `esc` starts again.")
        if table.rack < table.rules.minimum and not table.bets:
            yield remark(
                "Out of chips.", f"Press `R` to rebuy for {dollars(game.setup.bankroll)}, or `g` for a new game."
            )
        elif not game.counts.roll and not self._real_dice:
            first = "Press `space` to roll." if table.bets else "Press `p` to bet the Pass line, then `space` to roll."
            yield remark("Dealer" if table.bets else "Welcome.", first)
        elif game.cursor == 0 and self.message and self.message.ink == "accent":
            yield remarks.dealer_asks(game, self.seat.selected)
        if self._real_dice and not game.counts.roll and not self.message:
            yield remark("Real dice", _REAL_DICE)

    def hints(self) -> list[Hint]:
        hints = sorted(super().hints(), key=lambda hint: hint.label in ("help", "quit"))
        if self._real_dice:
            swaps = {"roll": Hint("1-6 1-6", "throw"), "place": Hint("v", "place", "v", 2)}
            return [swaps.get(hint.label, hint) for hint in hints]
        return hints

    def faces(self) -> tuple[int, int] | None:
        return (self._first_face, 0) if self._first_face else None

    def action_roll(self, key: str) -> None:
        if self._real_dice:
            self.message = remark("Real dice", "Type the two faces, or press `D` to let the table roll again.")
        else:
            super().action_roll(key)

    def action_real_dice(self, key: str) -> None:
        self._real_dice = not self._real_dice
        self.message = remark("Real dice", _REAL_DICE if self._real_dice else "Off. `space` rolls again.")

    def action_next_roll(self, key: str) -> None:
        self.toggle_class("-next-roll")

    def action_scroll_log(self, key: str) -> None:
        self._log.page(3 if key == "pageup" else -3)

    def action_quit(self, key: str) -> None:
        self.app.exit()

    async def action_odds(self, key: str) -> None:
        from craps_tui.odds.edges import edges
        from craps_tui.reports.odds import odds_report
        from craps_tui.tui.screens.page import PageScreen

        setup = self.game.setup
        await self.app.push_screen(PageScreen(lambda: odds_report(edges(setup.rules), setup), key))

    async def action_stats(self, key: str) -> None:
        from craps_tui.play.statistics import statistics
        from craps_tui.reports.stats import stats_report
        from craps_tui.tui.screens.page import PageScreen

        game, entries = self.game, self.game.journal.entries()
        page = PageScreen(lambda: stats_report(statistics(entries, game.setup.rules, game.setup.bankroll), game), key)
        await self.app.push_screen(page)

    async def action_new_game(self, key: str) -> None:
        from craps_tui.store.table_files import built_in_tables
        from craps_tui.tui.screens.menu import Choice, MenuScreen

        same = self.game.setup._replace(dice=DiceSource())
        setups = [("This table again", str(same.rules), same)]
        setups += [(t.title, t.description, same._replace(rules=t.rules, title=t.title)) for t in built_in_tables()]
        name = self.game.journal.name
        kept = 'This game is kept: "craps games" lists it.' if name else "This game is not saved, so it ends."
        choices = [Choice(title, about, partial(self._sit_at, setup)) for title, about, setup in setups]
        await self.app.push_screen(MenuScreen("New game", f"You start with {dollars(same.bankroll)}. {kept}", choices))

    async def _sit_at(self, setup: Setup) -> None:
        self.game.journal.close()
        self.game, self.results, self.seat.selected = self._keeper.new_game(setup), {}, "pass"
        self.redraw_soon()
