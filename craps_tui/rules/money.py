"""Money is a whole number of cents."""

Cents = int

DOLLAR: Cents = 100
LARGEST_AMOUNT: Cents = 1_000_000_000 * DOLLAR
DEFAULT_BANKROLL: Cents = 1000 * DOLLAR
CHIPS: tuple[Cents, ...] = tuple(value * DOLLAR for value in (1, 5, 25, 100, 500))


def dollars(amount: Cents) -> str:
    """`$1,200`, `$5.83` or `-$10`."""
    whole, cents = divmod(abs(amount), DOLLAR)
    return f"{'-' if amount < 0 else ''}${whole:,}{f'.{cents:02}' if cents else ''}"


def signed(amount: Cents) -> str:
    return f"+{dollars(amount)}" if amount > 0 else dollars(amount)


def round_down(amount: Cents, step: Cents) -> Cents:
    return amount // step * step


def round_up(amount: Cents, step: Cents) -> Cents:
    return -round_down(-amount, step)
