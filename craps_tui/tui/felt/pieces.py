"""Sprites for the things on the felt: chips, the puck, the dealer's buttons and the dice."""

from collections import Counter
from enum import Enum
from functools import lru_cache

from craps_tui.game.chips import COLORS, Chips
from craps_tui.rules.money import CHIPS, DOLLAR, Cents
from craps_tui.tui.felt.canvas import Mark, Pen, Sprite, join_horizontally, text_sprite
from craps_tui.tui.short_amounts import chip_label, shorten_gain

CHIP_WIDTH = 5
_PIPS = {
    0: ("   ", " ? ", "   "), 1: ("   ", " ● ", "   "), 2: ("  ●", "   ", "●  "), 3: ("  ●", " ● ", "●  "),
    4: ("● ●", "   ", "● ●"), 5: ("● ●", " ● ", "● ●"), 6: ("● ●", "● ●", "● ●"),
}  # fmt: skip


def denomination(amount: Cents) -> int:
    """Return the largest chip value, in dollars, that is not more than an amount. It decides the stack's color."""
    return max(chip for chip in CHIPS if chip <= max(amount, DOLLAR)) // DOLLAR


def chip_ink(amount: Cents) -> str:
    """Return the name of the ink for a stack of this amount."""
    return f"chip-{denomination(amount)}"


def _rims(width: int, ink: str, stripe: str) -> list[Mark]:
    """Return the marks for the top and bottom rows of a round piece."""
    marks = []
    for y, (outer, inner, center), pen in ((0, "▂▅▆", Pen.BLOCK), (2, "▆▃▂", Pen.SWAPPED)):
        marks += [Mark(0, y, outer + inner, ink, pen), Mark(2, y, center * (width - 4), stripe, pen)]
        marks.append(Mark(width - 2, y, inner + outer, ink, pen))
    return marks


def _disc(label: str, ink: str, stripe: str) -> Sprite:
    width = len(label) + 2
    ends = Mark(0, 1, "▍", ink, Pen.SWAPPED, stripe), Mark(width - 1, 1, "▋", ink, Pen.BLOCK, stripe)
    return Sprite(width, 3, (Mark(1, 1, label, ink), *ends, *_rims(width, ink, stripe)))


def pill(label: str, ink: str) -> Sprite:
    """Return a one-row label with rounded ends."""
    ends = Mark(0, 0, "▐", ink, Pen.BLOCK), Mark(len(label) + 1, 0, "▌", ink, Pen.BLOCK)
    return Sprite(len(label) + 2, 1, (Mark(1, 0, label, ink), *ends))


@lru_cache(maxsize=256)
def round_chip(amount: Cents) -> Sprite:
    """Return a chip that is three rows high, with its amount in the middle."""
    return _disc(chip_label(amount).rjust(3), chip_ink(amount), f"stripe-{denomination(amount)}")


def narrow_round_chip(amount: Cents) -> Sprite:
    """Return a round chip that leaves out its side rims if the amount is long."""
    label, ink = chip_label(amount), chip_ink(amount)
    if len(label) + 2 <= CHIP_WIDTH:
        return round_chip(amount)
    return Sprite(len(label), 3, (Mark(0, 1, label, ink), *_rims(len(label), ink, f"stripe-{denomination(amount)}")))


def small_chip(amount: Cents) -> Sprite:
    """Return a chip that is one row high."""
    return pill(chip_label(amount), chip_ink(amount))


def amount_only_chip(amount: Cents) -> Sprite:
    """Return only the amount in its chip's color, for a space too narrow for a small chip."""
    return text_sprite(chip_label(amount), chip_ink(amount))


def puck(is_on: bool, is_round: bool) -> Sprite:
    """Return the ON or OFF puck, either round or one row high."""
    label, ink = (" ON ", "puck-on") if is_on else ("OFF", "puck-off")
    return _disc(label, ink, ink) if is_round else pill(label, ink)


class DealerButton(Enum):
    """A marker that a dealer puts on a bet. Its value is its printed word and its ink."""

    BUY = "BUY", "button"
    LAY = "LAY", "button"
    LOSE = "LOSE", "button"
    ON = "ON", "puck-on"
    OFF = "OFF", "off-button"


def button(kind: DealerButton, padded: bool = False) -> Sprite:
    """Return the sprite for a dealer's button, with rounded ends if `padded` is true."""
    word, ink = kind.value
    return pill(word, ink) if padded else text_sprite(word, ink)


def result_tag(net: Cents, padded: bool = False) -> Sprite:
    """Return a label that shows what a bet won or lost."""
    label, ink = shorten_gain(net, 6 if padded else 5), "won" if net > 0 else "lost"
    return pill(label, ink) if padded else text_sprite(label, ink)


def hidden_count_tag(count: int, is_short: bool = False) -> Sprite:
    """Return a label such as "2 more" for the bets that don't fit. It has no plus sign, which would look like a win."""
    return text_sprite(f"{count}…" if is_short else f"{count} more", "count")


def chip_outline(name: str, is_round: bool, ink: str) -> Sprite:
    """Return the outline of a chip with a name in it, to mark an empty betting position."""
    name = name.center(3)
    if not is_round:
        return text_sprite(f"({name})", ink)
    rim = "─" * len(name)
    rows = f"╭{rim}╮", f"│{name}│", f"╰{rim}╯"
    return Sprite(len(name) + 2, 3, tuple(Mark(0, y, row, ink) for y, row in enumerate(rows)))


@lru_cache(maxsize=32)
def die(face: int, ink: str = "die", narrow: bool = False) -> Sprite:
    """Return a die that is three rows high. A face of 0 shows a question mark."""
    if narrow:
        return Sprite(5, 3, tuple(Mark(0, y, f" {pips} ", ink) for y, pips in enumerate(_PIPS[face])))
    marks: list[Mark] = []
    for y, pips in enumerate(_PIPS[face]):
        marks += [Mark(0, y, "▍", ink, Pen.SWAPPED), Mark(1, y, " ".join(pips), ink), Mark(6, y, "▋", ink, Pen.BLOCK)]
    return Sprite(7, 3, tuple(marks))


def small_dice(first: int, second: int) -> Sprite:
    """Return two dice as digits in a single row."""
    return join_horizontally(pill(str(first), "face"), pill(str(second), "face"), gap=0)


def countable_chips(chips: Chips) -> Sprite:
    """Return a row of chips to count, one cell each. Each shows its color's initial, for color-blind players."""
    return Sprite(len(chips), 1, tuple(Mark(x, 0, COLORS[chip][0], chip_ink(chip)) for x, chip in enumerate(chips)))


def tall_countable_chips(chips: Chips) -> Sprite:
    """Return a row of chips to count that is three rows high."""
    rims = (
        Mark(x, y, rim, chip_ink(chip), Pen.BLOCK) for x, chip in enumerate(chips) for y, rim in ((0, "▖"), (2, "▘"))
    )
    return Sprite(len(chips), 3, (*rims, *countable_chips(chips).at(0, 1)))


def chip_counts(chips: Chips) -> Sprite:
    """Return a count of each color, such as "3r2w", for a space too narrow to show every chip."""
    counts = Counter(chips).items()
    return join_horizontally(*(text_sprite(f"{n}{COLORS[chip][0]}", chip_ink(chip)) for chip, n in counts), gap=0)
