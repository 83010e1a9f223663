"""The ways a call fails. Nothing changes, and the message says what to do next."""


class Refusal(Exception):
    kind = "refused"


class NotUnderstood(Refusal):
    kind = "not understood"


class Ambiguous(Refusal):
    kind = "ambiguous"


class NotAllowed(Refusal):
    kind = "not allowed"


class ShortRack(NotAllowed):
    """The bet is legal, but the rack cannot pay for it."""


class UnderMinimum(NotAllowed):
    """The bet is legal, but not for so little."""


class Uneven(NotAllowed):
    """The amount cannot be shared among its bets."""
