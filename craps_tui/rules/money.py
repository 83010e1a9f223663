"""Parsing, showing and rounding amounts of money, which are always whole numbers of cents."""

import re

Cents = int

DOLLAR: Cents = 100
LARGEST_AMOUNT: Cents = 1_000_000_000 * DOLLAR
DEFAULT_BANKROLL: Cents = 1000 * DOLLAR
CHIPS: tuple[Cents, ...] = tuple(value * DOLLAR for value in (1, 5, 25, 100, 500))
_AMOUNT = re.compile(
    r"\+?\$? ?(?P<whole>\d{1,3}(?:,\d{3}){1,4}|\d{0,15})(?:[.,](?P<cents>\d\d?))? ?(?:\$|dollars?|bucks?)?\.?",
    re.ASCII,
)


def parse_amount(text: str) -> Cents | None:
    """Parse an amount such as `35`, `$1,200`, `5.83`, `5,83` or `35 bucks`.

    Return cents, or None if it is not an amount.
    """
    match = _AMOUNT.fullmatch(text.strip().lower())
    if not match or not (match["whole"] or match["cents"]):
        return None
    return int(match["whole"].replace(",", "") or 0) * DOLLAR + int((match["cents"] or "").ljust(2, "0"))


def dollars(amount: Cents) -> str:
    """Format an amount for display, such as `$1,200`, `$5.83` or `-$10`."""
    whole, cents = divmod(abs(amount), DOLLAR)
    return f"{'-' if amount < 0 else ''}${whole:,}{f'.{cents:02}' if cents else ''}"


def signed_dollars(amount: Cents) -> str:
    """Format an amount for display, with a plus sign if it is above zero."""
    return f"+{dollars(amount)}" if amount > 0 else dollars(amount)


def round_down(amount: Cents, step: Cents) -> Cents:
    return amount // step * step


def round_up(amount: Cents, step: Cents) -> Cents:
    return -round_down(-amount, step)
