"""One roll of the log, with every bet that it settled."""

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.screen import Screen

from craps_tui.play.dealer_order import in_dealer_order
from craps_tui.play.journal import Entry
from craps_tui.play.narration import narrate
from craps_tui.play.stickman import stickman_call
from craps_tui.rules.events import net_of
from craps_tui.rules.money import Cents, signed
from craps_tui.tui.input.keymap import READING, Shortcut
from craps_tui.tui.styles import styles
from craps_tui.tui.widgets.key_line import KeyLine
from craps_tui.tui.widgets.passage import Passage


class RollScreen(Screen[None]):
    CSS_PATH = styles("pages")
    BINDINGS = [
        *READING,
        Shortcut("left", "step(-1)", "The roll before", key_display="←", label="earlier"),
        Shortcut("right", "step(1)", "The roll after", key_display="→", label="later"),
    ]

    def __init__(self, rolls: list[Entry], at: int) -> None:
        super().__init__()
        self._rolls, self._at = rolls, at
        self._text = Passage(_told(rolls[at]))
        self._page = VerticalScroll(self._text, can_focus=False)

    def compose(self) -> ComposeResult:
        yield self._page
        yield KeyLine(self.BINDINGS)

    def action_step(self, step: int) -> None:
        self._at = max(0, min(self._at + step, len(self._rolls) - 1))
        self._text.update(_told(self._rolls[self._at]))

    def action_turn(self, how: str) -> None:
        getattr(self._page, f"scroll_{how}")(animate=False)


def _told(roll: Entry) -> Content:
    assert roll.throw
    number, shooter, of_hand = roll.counts
    lines = [
        Content.assemble((f"Roll {number:,}", "bold $accent"), (f"  shooter {shooter:,}, roll {of_hand:,}", "$muted")),
        Content.assemble((f"{roll.throw.first}+{roll.throw.second}", "bold"), f"  {stickman_call(roll)}\n"),
        *(Content.assemble(_gain(event.net), narrate(event)) for event in in_dealer_order(roll.events)),
    ]
    if any(event.bet for event in roll.events):
        return Content("\n").join([*lines, Content.assemble("\n", _gain(net_of(roll.events)), "in all")])
    return Content("\n").join([*lines, Content.styled("It settled no bet of yours.", "$muted")])


def _gain(net: Cents) -> tuple[str, str]:
    return f"{signed(net) if net else '':>9}  ", "bold $success" if net > 0 else "bold $error"
