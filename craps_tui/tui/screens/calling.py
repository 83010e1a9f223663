"""A felt that also takes bets in words, typed or pasted into the call bar."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from craps_tui.calls.lines import split_calls
from craps_tui.rules.refusal import NotAllowed, Refusal
from craps_tui.tui.remarks import Remark
from craps_tui.tui.screens.betting import BettingScreen

if TYPE_CHECKING:
    from craps_tui.tui.widgets.call_bar import CallBar

LONGEST_PASTE = 20_000


class CallingScreen(BettingScreen):
    _bar: "CallBar | None" = None
    """It is made when it is first wanted, so that the table opens sooner."""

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

    async def take_key(self, key: str, character: str | None) -> None:
        if self.bar and not self.is_too_small:
            with self.move():
                await self._type(self.bar, key, character)
        else:
            await super().take_key(key, character)

    async def take_paste(self, text: str) -> None:
        if self.is_too_small:
            return
        with self.move():
            if len(text) > LONGEST_PASTE:
                raise NotAllowed(f'A paste can be {LONGEST_PASTE:,} characters. Play a longer one with "craps run".')
            calls = "; ".join(call for line in text.splitlines() for call in split_calls(line))
            bar = self.bar or await self.open_bar("")
            bar.insert_text_at_cursor("".join(char if char.isprintable() else " " for char in calls))

    def remarks(self) -> Iterator[Remark | None]:
        if not self.bar:
            yield from super().remarks()
            return
        from craps_tui.tui.call_preview import typing_remarks

        yield self.message
        yield from typing_remarks(self.game, self.bar.value, preview=self.seat.helps and self.message is None)
