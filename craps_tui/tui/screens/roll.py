"""One roll of the log, with every bet that it settled."""

from textual.content import Content

from craps_tui.play.dealer_order import in_dealer_order
from craps_tui.play.journal import Entry
from craps_tui.play.narration import narrate
from craps_tui.play.stickman import stickman_call
from craps_tui.rules.events import net_of
from craps_tui.rules.money import Cents, signed
from craps_tui.rules.refusal import NotAllowed
from craps_tui.tui.input.keymap import Shortcut
from craps_tui.tui.screens.page import CLOSE, Page
from craps_tui.tui.widgets.passage import Passage


class RollPage(Page):
    def __init__(self, rolls: list[Entry], number: int | None) -> None:
        """Show the roll of that number, or else the latest."""
        if not rolls:
            raise NotAllowed("There has been no roll yet. Press space for one.")
        self._rolls, self._text = rolls, Passage()
        steps = (
            Shortcut("left", "step(-1)", key_display="←", label="earlier"),
            Shortcut("right", "step(1)", key_display="→", label="later"),
        )
        super().__init__("", {"": [self._text]}, keys=(CLOSE, *steps))
        self._place = next((at for at, roll in enumerate(rolls) if roll.counts.roll == number), len(rolls) - 1)

    def on_mount(self) -> None:
        self.action_step(0)

    def action_step(self, step: int) -> None:
        self._place = max(0, min(self._place + step, len(self._rolls) - 1))
        number, shooter, of_hand = self._rolls[self._place].counts
        self.frame.border_title = f"Roll {number:,} · shooter {shooter:,}, roll {of_hand:,}"
        self._text.update(_told(self._rolls[self._place]))


def _told(roll: Entry) -> Content:
    assert roll.throw
    lines = [
        Content.assemble((f"{roll.throw.first}+{roll.throw.second}", "bold"), f"  {stickman_call(roll)}\n"),
        *(Content.assemble(_gain(event.net), narrate(event)) for event in in_dealer_order(roll.events)),
    ]
    if any(event.bet for event in roll.events):
        return Content("\n").join([*lines, Content.assemble("\n", _gain(net_of(roll.events)), "in all")])
    return Content("\n").join([*lines, Content.styled("It settled no bet of yours.", "$muted")])


def _gain(net: Cents) -> tuple[str, str]:
    return f"{signed(net) if net else '':>9}  ", "bold $success" if net > 0 else "bold $error"
