"""Sprites for the things on the felt: chips, the puck, the dealer's buttons and the dice."""

from collections import Counter
from enum import Enum
from functools import lru_cache

from craps_tui.game.chips import COLORS, Chips
from craps_tui.rules.money import CHIPS, DOLLAR, Cents
from craps_tui.tui.felt.canvas import DrawMode, Sprite, TextRun, join_horizontally, text_sprite
from craps_tui.tui.short_amounts import chip_label, shorten_signed_amount

CHIP_WIDTH = 5
_PIPS = {
    0: ("   ", " ? ", "   "), 1: ("   ", " ● ", "   "), 2: ("  ●", "   ", "●  "), 3: ("  ●", " ● ", "●  "),
    4: ("● ●", "   ", "● ●"), 5: ("● ●", " ● ", "● ●"), 6: ("● ●", "● ●", "● ●"),
}  # fmt: skip


def denomination(amount: Cents) -> int:
    """Return the largest chip value, in dollars, that is not more than an amount. It decides the stack's color."""
    return max(chip for chip in CHIPS if chip <= max(amount, DOLLAR)) // DOLLAR


def chip_style(amount: Cents) -> str:
    """Return the style name for a stack of this amount."""
    return f"chip-{denomination(amount)}"


def _rims(width: int, ink: str, stripe: str) -> list[TextRun]:
    """Return the text runs for the top and bottom rows of a round piece."""
    marks = []
    for y, (outer, inner, center), pen in ((0, "▂▅▆", DrawMode.BLOCK), (2, "▆▃▂", DrawMode.SWAPPED)):
        marks += [TextRun(0, y, outer + inner, ink, pen), TextRun(2, y, center * (width - 4), stripe, pen)]
        marks.append(TextRun(width - 2, y, inner + outer, ink, pen))
    return marks


def _disc(label: str, ink: str, stripe: str) -> Sprite:
    width = len(label) + 2
    ends = TextRun(0, 1, "▍", ink, DrawMode.SWAPPED, stripe), TextRun(width - 1, 1, "▋", ink, DrawMode.BLOCK, stripe)
    return Sprite(width, 3, (TextRun(1, 1, label, ink), *ends, *_rims(width, ink, stripe)))


def rounded_label(label: str, ink: str) -> Sprite:
    """Return a one-row label with rounded ends."""
    ends = TextRun(0, 0, "▐", ink, DrawMode.BLOCK), TextRun(len(label) + 1, 0, "▌", ink, DrawMode.BLOCK)
    return Sprite(len(label) + 2, 1, (TextRun(1, 0, label, ink), *ends))


@lru_cache(maxsize=256)
def round_chip(amount: Cents) -> Sprite:
    """Return a chip that is three rows high, with its amount in the middle."""
    return _disc(chip_label(amount).rjust(3), chip_style(amount), f"stripe-{denomination(amount)}")


def narrow_round_chip(amount: Cents) -> Sprite:
    """Return a round chip that leaves out its side rims if the amount is long."""
    label, ink = chip_label(amount), chip_style(amount)
    if len(label) + 2 <= CHIP_WIDTH:
        return round_chip(amount)
    return Sprite(len(label), 3, (TextRun(0, 1, label, ink), *_rims(len(label), ink, f"stripe-{denomination(amount)}")))


def small_chip(amount: Cents) -> Sprite:
    """Return a chip that is one row high."""
    return rounded_label(chip_label(amount), chip_style(amount))


def amount_only_chip(amount: Cents) -> Sprite:
    """Return only the amount in its chip's color, for a space too narrow for a small chip."""
    return text_sprite(chip_label(amount), chip_style(amount))


def puck_sprite(is_on: bool, is_round: bool) -> Sprite:
    """Return the ON or OFF puck, either round or one row high."""
    label, ink = (" ON ", "puck-on") if is_on else ("OFF", "puck-off")
    return _disc(label, ink, ink) if is_round else rounded_label(label, ink)


class DealerButton(Enum):
    """A marker, such as OFF, that a dealer puts on a bet. Each value holds the marker's text and style name."""

    BUY = "BUY", "button"
    LAY = "LAY", "button"
    LOSE = "LOSE", "button"
    ON = "ON", "puck-on"
    OFF = "OFF", "off-button"


def dealer_button_sprite(kind: DealerButton, padded: bool = False) -> Sprite:
    """Return the sprite for a dealer's button, with rounded ends if `padded` is true."""
    word, ink = kind.value
    return rounded_label(word, ink) if padded else text_sprite(word, ink)


def win_or_loss_label(net: Cents, padded: bool = False) -> Sprite:
    """Return a label that shows what a bet won or lost."""
    label, ink = shorten_signed_amount(net, 6 if padded else 5), "won" if net > 0 else "lost"
    return rounded_label(label, ink) if padded else text_sprite(label, ink)


def hidden_bets_label(count: int, is_short: bool = False) -> Sprite:
    """Return a label such as "2 more" for the bets that don't fit. It has no plus sign, which would look like a win."""
    return text_sprite(f"{count}…" if is_short else f"{count} more", "count")


def chip_outline(name: str, is_round: bool, ink: str) -> Sprite:
    """Return the outline of a chip with a name in it, to mark an empty betting position."""
    name = name.center(3)
    if not is_round:
        return text_sprite(f"({name})", ink)
    rim = "─" * len(name)
    rows = f"╭{rim}╮", f"│{name}│", f"╰{rim}╯"
    return Sprite(len(name) + 2, 3, tuple(TextRun(0, y, row, ink) for y, row in enumerate(rows)))


@lru_cache(maxsize=32)
def die_sprite(face: int, ink: str = "die", narrow: bool = False) -> Sprite:
    """Return a die that is three rows high. A face of 0 shows a question mark."""
    if narrow:
        return Sprite(5, 3, tuple(TextRun(0, y, f" {pips} ", ink) for y, pips in enumerate(_PIPS[face])))
    marks: list[TextRun] = []
    for y, pips in enumerate(_PIPS[face]):
        marks += [
            TextRun(0, y, "▍", ink, DrawMode.SWAPPED),
            TextRun(1, y, " ".join(pips), ink),
            TextRun(6, y, "▋", ink, DrawMode.BLOCK),
        ]
    return Sprite(7, 3, tuple(marks))


def small_dice(first: int, second: int) -> Sprite:
    """Return two dice as digits in a single row."""
    return join_horizontally(rounded_label(str(first), "face"), rounded_label(str(second), "face"), gap=0)


def chip_row_sprite(chips: Chips) -> Sprite:
    """Return a row of individual chips, one cell each. Each shows its color's first letter, for color-blind players."""
    return Sprite(
        len(chips), 1, tuple(TextRun(x, 0, COLORS[chip][0], chip_style(chip)) for x, chip in enumerate(chips))
    )


def tall_chip_row_sprite(chips: Chips) -> Sprite:
    """Return a row of individual chips, each three rows high."""
    rims = (
        TextRun(x, y, rim, chip_style(chip), DrawMode.BLOCK)
        for x, chip in enumerate(chips)
        for y, rim in ((0, "▖"), (2, "▘"))
    )
    return Sprite(len(chips), 3, (*rims, *chip_row_sprite(chips).at(0, 1)))


def chip_count_sprite(chips: Chips) -> Sprite:
    """Return a count of each color, such as "3r2w", for a space too narrow to show every chip."""
    counts = Counter(chips).items()
    return join_horizontally(*(text_sprite(f"{n}{COLORS[chip][0]}", chip_style(chip)) for chip, n in counts), gap=0)
