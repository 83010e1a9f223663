"""What talk can refer back to."""

from typing import NamedTuple

from craps_tui.rules.events import Events


class Recent(NamedTuple):
    roll: Events = ()
    """What the latest roll did."""
    losses: Events = ()
    """The bets that the latest losing roll took."""

    def after(self, roll: Events) -> "Recent":
        return Recent(roll, tuple(event for event in roll if event.kind == "lost") or self.losses)
