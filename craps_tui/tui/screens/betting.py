"""A felt that can be bet on. Every key and click becomes a call, and goes through `say`."""

from collections.abc import Callable, Iterator
from inspect import isawaitable
from typing import TYPE_CHECKING

from craps_tui.calls.lines import split_calls
from craps_tui.play.game import Game
from craps_tui.play.journal import Entry
from craps_tui.rules.catalogue import SPOTS, BetId
from craps_tui.rules.money import CHIPS, Cents, dollars
from craps_tui.rules.refusal import NotAllowed, Refusal
from craps_tui.rules.table import Table
from craps_tui.tui import doors, remarks
from craps_tui.tui.commands import BETTING, Command, Hint, by_key
from craps_tui.tui.remarks import Remark
from craps_tui.tui.screens.felt import FeltScreen
from craps_tui.tui.widgets.chip_stack import ChipStack
from craps_tui.tui.widgets.felt import Felt

if TYPE_CHECKING:
    from craps_tui.tui.widgets.call_bar import CallBar

LONGEST_PASTE = 20_000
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
        self._bar: CallBar | None = None

    async def take_key(self, key: str, character: str | None) -> None:
        if self.has_class("-too-small"):
            if key == "q":
                self.app.exit()
            return
        self._begin_move()
        try:
            if self.bar:
                await self._type(self.bar, key, character)
            else:
                await self.obey(key)
        except Refusal as refusal:
            self.refuse(refusal)
        self.redraw_soon()

    def _begin_move(self) -> None:
        self.end_show()
        self.message, self.hovered = None, None

    async def obey(self, key: str) -> None:
        if self.seat.takes(key):
            return self.action_bet(key)
        cancels = self.seat.is_waiting and key in ("escape", "backspace")
        self.seat.cancel()
        if (command := self._commands.get(key)) and not cancels:
            result = getattr(self, f"action_{command.action}")(key)
            if isawaitable(result):
                await result
        return None

    def say(self, call: str) -> Entry:
        """Play a call and show what it did."""
        before = self.game.table
        entry = self.game.call(call)
        self.message = remarks.about(entry)
        self.results = {event.bet: event.net for event in entry.events if event.net}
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
        if self.bar:
            yield self.message
            yield from self.typing_remarks(self.bar.value)
            return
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
        self._begin_move()
        self.seat.cancel()
        try:
            self.say(reach(bet, self.game.table))
        except Refusal as refusal:
            self.refuse(refusal)
        self.redraw_soon()

    def on_felt_hovered(self, hover: Felt.Hovered) -> None:
        self.hovered = hover.bet
        self.redraw_soon()

    def on_chip_stack_chosen(self, chosen: ChipStack.Chosen) -> None:
        self.pick_chip(chosen.chip)
        self.redraw_soon()

    @property
    def bar(self) -> "CallBar | None":
        """The call bar, while it is open."""
        return self._bar if self.has_class("-typing") else None

    async def action_call_bar(self, key: str) -> None:
        await self.open_bar("Say a bet: $32 across, odds max, press the six…")

    async def open_bar(self, placeholder: str) -> "CallBar":
        if self._bar is None:
            from craps_tui.tui.widgets.call_bar import CallBar

            self._bar = CallBar()
            await self.mount(self._bar)
        self.add_class("-typing")
        self._bar.begin(placeholder)
        return self._bar

    def close_bar(self) -> None:
        self.remove_class("-typing")

    async def _type(self, bar: "CallBar", key: str, character: str | None) -> None:
        if key == "escape":
            await self.escape_bar()
        elif key == "enter":
            bar.remember(bar.value)
            await self.enter(bar)
        else:
            await bar.type_key(key, character)

    async def escape_bar(self) -> None:
        self.close_bar()

    async def enter(self, bar: "CallBar") -> None:
        """Play what was typed. A refused call stays in the bar, to be mended."""
        calls = split_calls(bar.value)
        for at, call in enumerate(calls):
            try:
                self.say(call)
            except Refusal:
                bar.replace_with("; ".join(calls[at:]))
                raise
        self.close_bar()

    def typing_remarks(self, text: str) -> Iterator[Remark]:
        from craps_tui.tui.call_preview import typing_remarks

        return typing_remarks(self.game, text, preview=self.seat.helps and self.message is None)

    async def take_paste(self, text: str) -> None:
        if self.has_class("-too-small"):
            return
        self._begin_move()
        if len(text) > LONGEST_PASTE:
            self.refuse(NotAllowed(f'A paste can be {LONGEST_PASTE:,} characters. Play a longer one with "craps run".'))
        else:
            calls = "; ".join(call for line in text.splitlines() for call in split_calls(line))
            bar = self.bar or await self.open_bar("")
            bar.insert_text_at_cursor("".join(char if char.isprintable() else " " for char in calls))
        self.redraw_soon()
