"""Formatting dollar amounts to fit in a few characters."""

from decimal import ROUND_HALF_UP, Context
from functools import lru_cache

from craps_tui.rules.money import DOLLAR, Cents, dollars

_SCALES = ("", "k", "M", "B", "T")


@lru_cache(maxsize=1024)
def shorten_amount(amount: Cents, width: int) -> str:
    """Return the longest form of an amount that fits the width: `$1,250`, `$1250`, `1250`, `1.25k` or `1.3k`."""
    full = dollars(amount)
    if len(full) <= width:
        return full
    plain = full.replace(",", "")
    if len(plain) - 1 <= width:
        return plain if len(plain) <= width else plain[1:]
    wordings = [plain[1:], _rounded(amount, 3), _rounded(amount, 2)]
    return next((text for text in wordings if len(text) <= width), min(wordings, key=len))


def shorten_signed_amount(amount: Cents, width: int) -> str:
    """Return an amount with its + or - sign, shortened to fit the width."""
    sign = "+" if amount > 0 else "-" if amount < 0 else ""
    return sign + shorten_amount(abs(amount), width - len(sign))


@lru_cache(maxsize=256)
def chip_label(amount: Cents) -> str:
    """Return an amount in at most five characters, such as `$100`, `$1250` or `$13k`."""
    is_round = amount >= 1000 * DOLLAR and Context(1).create_decimal(amount) == amount
    return "$" + (_rounded(amount, 1) if is_round else shorten_amount(amount, 4).removeprefix("$"))


def _rounded(amount: Cents, figures: int) -> str:
    value = Context(figures, ROUND_HALF_UP).divide(amount, DOLLAR)
    scale = min(max(value.adjusted(), 0) // 3, len(_SCALES) - 1)
    return f"{value.scaleb(-3 * scale):f}{_SCALES[scale]}"
