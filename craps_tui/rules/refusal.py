"""The ways a call fails. Nothing changes, and the message says what to do next."""

from craps_tui.rules.prose import listed


class Refusal(Exception):
    kind = "refused"

    def __init__(self, reason: str = "", *advice: str) -> None:
        """Give the reason, and any calls to make instead. The dealer leaves out those that his table would not take."""
        super().__init__(reason)
        self.reason, self.advice = reason, advice

    def __str__(self) -> str:
        calls = (f'"{call}"' for call in self.advice)
        return f"{self.reason} Say {listed(calls, 'or')}.".lstrip() if self.advice else self.reason


class NotUnderstood(Refusal):
    kind = "not understood"


class Ambiguous(Refusal):
    kind = "ambiguous"


class NotAllowed(Refusal):
    kind = "not allowed"


class NoSuchBet(NotAllowed):
    """The call has no bet to act on."""


class ShortRack(NotAllowed):
    """The bet is legal, but the rack cannot pay for it."""


class UnderMinimum(NotAllowed):
    """The bet is legal, but not for so little."""


class Uneven(NotAllowed):
    """The amount cannot be shared among its bets."""
