"""Each roll, with the stickman's call and what each bet did."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice
from textwrap import wrap

from craps_tui.play.journal import Entry
from craps_tui.play.narration import narrate
from craps_tui.play.stickman import stickman_call
from craps_tui.rules.events import net_of
from craps_tui.tui.marks import Mark, ink_of_gain, squeezed_gain
from craps_tui.tui.widgets.painted import Painted

_ROOMY = 56


class RollLog(Painted):
    def __init__(self) -> None:
        super().__init__()
        self._rolls: Sequence[Entry] = ()
        self._latest: Entry | None = None
        self._back: int | None = None
        """How many lines the player has scrolled back; None follows the latest roll."""

    def show(self, rolls: Sequence[Entry]) -> None:
        if (latest := rolls[-1] if rolls else None) is not self._latest:
            self._rolls, self._latest, self._back = tuple(rolls), latest, None
            self.repaint()

    @property
    def _window(self) -> int:
        return self.outer_size.height - (self.outer_size.width >= _ROOMY)

    def _resting(self) -> int:
        """A roll too long for the window shows its start."""
        return max(len(_lines(self._latest, self.outer_size.width)) - self._window, 0) if self._latest else 0

    def page(self, lines: int) -> None:
        """Scroll back by so many lines, or forward."""
        total = sum(len(_lines(roll, self.outer_size.width)) for roll in self._rolls)
        back = self._resting() if self._back is None else self._back
        self._back = max(min(back + lines, total - self._window), 0)
        self.repaint()

    def on_mouse_scroll_up(self) -> None:
        self.page(1)

    def on_mouse_scroll_down(self) -> None:
        self.page(-1)

    def draw(self, width: int, height: int) -> Iterable[Mark]:
        top, back = height - self._window, self._resting() if self._back is None else self._back
        if top:
            yield Mark(1, 0, "ROLL LOG", "muted")
        if not self._rolls:
            yield Mark(1, height > 1, "Your rolls will be listed here.", "muted")
        newest_first = (line for roll in reversed(self._rolls) for line in reversed(_lines(roll, width)))
        lines = list(islice(newest_first, back, back + self._window + 1))
        for y, line in enumerate(reversed(lines[: self._window]), top):
            yield from (mark._replace(y=y) for mark in line)
        if len(lines) > self._window:
            yield Mark(width - 1, top, "↑", "muted", "pageup")
        if back:
            yield Mark(width - 1, height - 1, "↓", "strong", "pagedown")


@lru_cache(maxsize=128)
def _lines(roll: Entry, width: int) -> list[list[Mark]]:
    assert roll.throw
    roomy = width >= _ROOMY
    number = f"{roll.counts.roll:>3}  " if roomy else ""
    head = [Mark(1, 0, number, "muted"), Mark(1 + len(number), 0, f"{roll.throw.first}+{roll.throw.second}", "strong")]
    indent = len(number) + 5 + roomy
    head.append(Mark(indent, 0, stickman_call(roll)))
    if net := net_of(roll.events):
        gain = squeezed_gain(net, max(width - 2 - indent - len(head[-1].text), 5))
        head.append(Mark(width - 1 - len(gain), 0, gain, ink_of_gain(net)))
    said = [(narrate(event, brief=not roomy), ink_of_gain(event.net)) for event in roll.events if event.bet]
    rest = [[Mark(indent, 0, line, ink)] for text, ink in said for line in wrap(text, max(width - indent - 1, 10))]
    return [head, *rest]
