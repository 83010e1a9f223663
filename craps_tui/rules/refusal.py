"""The exceptions for a call that is refused. Nothing has changed, and the message says what to do next."""

from craps_tui.rules.prose import join_words


class Refusal(Exception):
    """A call that the dealer did not accept. Nothing has changed."""

    kind = "refused"

    def __init__(self, reason: str = "", *advice: str) -> None:
        """Store the reason, and any calls to suggest instead.

        Suggestions that the table would refuse are removed later.
        """
        super().__init__(reason)
        self.reason, self.advice = reason, advice

    def __str__(self) -> str:
        calls = (f'"{call}"' for call in self.advice)
        return f"{self.reason} Say {join_words(calls, 'or')}.".lstrip() if self.advice else self.reason


class NotUnderstood(Refusal):
    """The call could not be parsed."""

    kind = "not understood"


class Ambiguous(Refusal):
    """The call could mean more than one thing."""

    kind = "ambiguous"


class NotAllowed(Refusal):
    """The call was understood, but the rules do not allow it."""

    kind = "not allowed"


class NoSuchBet(NotAllowed):
    """The call is about a bet that the player does not have."""


class NotEnoughChips(NotAllowed):
    """The bet is legal, but the rack cannot pay for it."""


class UnderMinimum(NotAllowed):
    """The amount is below the minimum for the bet."""


class UnevenSplit(NotAllowed):
    """The amount cannot be divided evenly among its bets."""
