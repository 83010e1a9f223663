"""What talk can refer back to."""

from typing import NamedTuple

from craps_tui.rules.catalogue import BetId
from craps_tui.rules.events import EventKind, Events
from craps_tui.rules.money import Cents

Stakes = tuple[tuple[BetId, Cents], ...]


class Recent(NamedTuple):
    roll: Events = ()
    """What the latest roll did."""
    losses: Events = ()
    """The bets that the latest losing roll took."""
    seven_out: Stakes = ()
    """What the latest seven-out took."""
    lost_stakes: Stakes = ()
    """The stake that each bet had when it last lost."""
    subjects: Events = ()
    """For a strategy's call, the wins and losses that its rule has tested. "It" is one of those."""
    last_number: int = 0
    """For a strategy's call, the latest box number that was rolled."""

    def after(self, roll: Events) -> "Recent":
        losses = tuple(event for event in roll if event.kind == "lost")
        taken = stakes_of(losses)
        seven_out = taken if roll and roll[-1].kind == "seven-out" else self.seven_out
        lost = tuple(sorted(dict(self.lost_stakes + taken).items())) if taken else self.lost_stakes
        return Recent(roll, losses or self.losses, seven_out, lost)

    @property
    def is_seven_out(self) -> bool:
        return bool(self.roll) and self.roll[-1].kind == "seven-out"

    def subjects_that(self, kind: EventKind) -> list[BetId]:
        return [event.bet for event in self.subjects if event.kind == kind]

    def won(self, bet: BetId) -> Cents:
        """What the latest roll handed over on this bet."""
        return sum(event.amount for event in self.roll if event.kind == "won" and event.bet == bet)


def stakes_of(events: Events) -> Stakes:
    return tuple((event.bet, event.stake) for event in events)
