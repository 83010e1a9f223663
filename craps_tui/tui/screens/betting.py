"""A felt that can be bet on. Every key and click becomes a call, and goes through `say`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from inspect import isawaitable

from craps_tui.play.game import Game
from craps_tui.play.journal import Entry
from craps_tui.rules.catalogue import SPOTS, BetId
from craps_tui.rules.events import nets_by_bet
from craps_tui.rules.money import CHIPS, Cents, dollars
from craps_tui.rules.refusal import Refusal
from craps_tui.rules.table import Table
from craps_tui.tui import doors, remarks
from craps_tui.tui.commands import BETTING, Command, Hint, by_key
from craps_tui.tui.remarks import Remark
from craps_tui.tui.screens.felt import FeltScreen
from craps_tui.tui.widgets.chip_stack import ChipStack
from craps_tui.tui.widgets.felt import Felt

_SAID = {"r": "rebet", "u": "undo", "U": "redo", "R": "rebuy"}
_STEPS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


class BettingScreen(FeltScreen):
    TABLE_COMMANDS: tuple[Command, ...] = BETTING

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.message: Remark | None = None
        """The answer to the latest key."""
        self.hovered: BetId | None = None
        self._commands = by_key(self.TABLE_COMMANDS)

    async def take_key(self, key: str, character: str | None) -> None:
        if not self.is_too_small:
            with self.move():
                await self.obey(key)
        elif key == "q":
            self.app.exit()

    @contextmanager
    def move(self) -> Iterator[None]:
        """One key, click or paste. It ends the show, and is answered even if it is refused."""
        self.end_show()
        self.message, self.hovered = None, None
        try:
            yield
        except Refusal as refusal:
            self.refuse(refusal)
        self.redraw_soon()

    async def obey(self, key: str) -> None:
        if self.seat.takes(key):
            self.action_bet(key)
            return
        cancels = self.seat.is_waiting and key in ("escape", "backspace")
        self.seat.cancel()
        if (command := self._commands.get(key)) and not cancels:
            result = getattr(self, f"action_{command.action}")(key)
            if isawaitable(result):
                await result

    def say(self, call: str) -> Entry:
        """Play a call and show what it did."""
        before = self.game.table
        entry = self.game.call(call)
        self.message = remarks.about(entry)
        self.results = nets_by_bet(entry.events)
        for event in entry.events:
            if event.kind == "staked" or (event.kind == "moved" and event.bet == self.seat.selected):
                self.seat.selected = event.to or event.bet
        if not self.view().shows(self.seat.selected):
            self.seat.selected = "dont-come" if SPOTS[self.seat.selected].kind.dont else "come"
        if entry.throw:
            self.start_show(before, entry, tumble=call == "roll")
        return entry

    def refuse(self, refusal: Refusal) -> None:
        self.message = remarks.refused(refusal)

    def remarks(self) -> Iterator[Remark | None]:
        table = self.game.table
        yield self.seat.prompt(table)
        if self.hovered and self.seat.helps:
            yield remarks.explained(table, self.hovered)
        yield self.message
        yield from self.advice()
        if self.seat.helps and not self.hovered:
            yield remarks.explained(table, self.seat.selected)

    def advice(self) -> Iterator[Remark | None]:
        return iter(())

    def hints(self) -> list[Hint]:
        hints = [command.hint for command in self.TABLE_COMMANDS if command.label]
        chip = dollars(self.seat.chip)
        return [hint._replace(shown="- +", label=chip) if hint.label == "chip" else hint for hint in hints]

    async def action_leave(self, key: str) -> None:
        await self.leave()

    async def action_roll(self, key: str) -> None:
        self.say("roll")

    def action_say(self, key: str) -> None:
        self.say(_SAID[key])

    def action_bet(self, key: str) -> None:
        if call := self.seat.press(key, self.game.table):
            self.say(call)

    def action_add(self, key: str) -> None:
        self.say(self.seat.add(self.seat.selected, self.game.table))

    def action_remove(self, key: str) -> None:
        self.say(self.seat.remove(self.seat.selected, self.game.table))

    def action_chip(self, key: str) -> None:
        at = CHIPS.index(self.seat.chip) + (-1 if key == "-" else 1)
        self.pick_chip(CHIPS[max(0, min(at, len(CHIPS) - 1))])

    def pick_chip(self, chip: Cents) -> None:
        self.seat.chip = chip

    def action_move(self, key: str) -> None:
        view = self.view()._replace(selected=self.seat.selected, lit=frozenset())
        self.seat.selected = self.felt.plan_for(view).neighbour(self.seat.selected, *_STEPS[key], view.shows)

    def action_panel(self, key: str) -> None:
        view = self.view()
        on_main = self.seat.selected in self.felt.plan(view, more=False).berths
        berths = self.felt.plan(view, more=on_main).berths
        held = (bet.id for bet in reversed(view.table.bets) if bet.id in berths)
        self.seat.selected = next(held, "hop-1-1" if on_main else "pass")

    async def action_help(self, key: str) -> None:
        await self.app.push_screen(doors.help_screen(self.TABLE_COMMANDS, self.game.setup, key))

    async def action_palette(self, key: str) -> None:
        await self.app.push_screen(doors.palette(self.TABLE_COMMANDS, self.game.setup))

    def on_felt_clicked(self, click: Felt.Clicked) -> None:
        self.click(click.bet, self.seat.add if click.adds else self.seat.remove)

    def click(self, bet: BetId, reach: Callable[[BetId, Table], str]) -> None:
        with self.move():
            self.seat.cancel()
            self.say(reach(bet, self.game.table))

    def on_felt_hovered(self, hover: Felt.Hovered) -> None:
        self.hovered = hover.bet
        self.redraw_soon()

    def on_chip_stack_chosen(self, chosen: ChipStack.Chosen) -> None:
        self.pick_chip(chosen.chip)
        self.redraw_soon()
