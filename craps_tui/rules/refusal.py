"""The exceptions raised when the dealer refuses what a player asked for. The table is left unchanged."""

from craps_tui.rules.prose import join_words


class Refusal(Exception):
    """The dealer did not accept what the player asked for. The table is unchanged, and the message says why."""

    kind = "refused"

    def __init__(self, reason: str = "", *advice: str) -> None:
        """Store the reason for the refusal. `advice` is what the player could say instead, such as "pass $5"."""
        super().__init__(reason)
        self.reason, self.advice = reason, advice

    def __str__(self) -> str:
        calls = (f'"{call}"' for call in self.advice)
        return f"{self.reason} Say {join_words(calls, 'or')}.".lstrip() if self.advice else self.reason


class NotUnderstood(Refusal):
    """What the player typed could not be parsed."""

    kind = "not understood"


class Ambiguous(Refusal):
    """What the player typed could mean more than one thing."""

    kind = "ambiguous"


class NotAllowed(Refusal):
    """The request was understood, but the rules do not allow it."""

    kind = "not allowed"


class NoSuchBet(NotAllowed):
    """The player asked to change a bet that they do not have."""


class NotEnoughChips(NotAllowed):
    """The bet is legal, but the player can't afford it."""


class UnderMinimum(NotAllowed):
    """The amount is below the minimum for the bet."""


class UnevenSplit(NotAllowed):
    """The amount cannot be divided evenly among its bets."""
