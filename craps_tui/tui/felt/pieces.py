"""The things that stand on the felt: chips, the puck, buttons and dice."""

from collections import Counter
from enum import Enum
from functools import lru_cache

from craps_tui.game.chips import COLORS, Chips
from craps_tui.rules.money import CHIPS, DOLLAR, Cents
from craps_tui.tui.felt.canvas import Mark, Pen, Sprite, beside, text
from craps_tui.tui.short_amounts import on_a_chip, shortened_gain

CHIP_WIDTH = 5
_PIPS = {
    0: ("   ", " ? ", "   "), 1: ("   ", " ● ", "   "), 2: ("  ●", "   ", "●  "), 3: ("  ●", " ● ", "●  "),
    4: ("● ●", "   ", "● ●"), 5: ("● ●", " ● ", "● ●"), 6: ("● ●", "● ●", "● ●"),
}  # fmt: skip


def denomination(amount: Cents) -> int:
    """The largest chip in an amount, in dollars. It gives the amount its color."""
    return max(chip for chip in CHIPS if chip <= max(amount, DOLLAR)) // DOLLAR


def chip_ink(amount: Cents) -> str:
    return f"chip-{denomination(amount)}"


def _rims(width: int, ink: str, stripe: str) -> list[Mark]:
    """The top and bottom rows of a round piece."""
    marks = []
    for y, (outer, inner, center), pen in ((0, "▂▅▆", Pen.BLOCK), (2, "▆▃▂", Pen.SWAPPED)):
        marks += [Mark(0, y, outer + inner, ink, pen), Mark(2, y, center * (width - 4), stripe, pen)]
        marks.append(Mark(width - 2, y, inner + outer, ink, pen))
    return marks


def _disc(label: str, ink: str, stripe: str) -> Sprite:
    width = len(label) + 2
    ends = Mark(0, 1, "▍", ink, Pen.SWAPPED, stripe), Mark(width - 1, 1, "▋", ink, Pen.BLOCK, stripe)
    return Sprite(width, 3, (Mark(1, 1, label, ink), *ends, *_rims(width, ink, stripe)))


def lozenge(label: str, ink: str) -> Sprite:
    ends = Mark(0, 0, "▐", ink, Pen.BLOCK), Mark(len(label) + 1, 0, "▌", ink, Pen.BLOCK)
    return Sprite(len(label) + 2, 1, (Mark(1, 0, label, ink), *ends))


@lru_cache(maxsize=256)
def round_chip(amount: Cents) -> Sprite:
    return _disc(on_a_chip(amount).rjust(3), chip_ink(amount), f"stripe-{denomination(amount)}")


def snug_chip(amount: Cents) -> Sprite:
    """A round chip that a long amount fills from edge to edge."""
    label, ink = on_a_chip(amount), chip_ink(amount)
    if len(label) + 2 <= CHIP_WIDTH:
        return round_chip(amount)
    return Sprite(len(label), 3, (Mark(0, 1, label, ink), *_rims(len(label), ink, f"stripe-{denomination(amount)}")))


def small_chip(amount: Cents) -> Sprite:
    return lozenge(on_a_chip(amount), chip_ink(amount))


def bare_chip(amount: Cents) -> Sprite:
    """Only the amount, in its color, for where even a small chip is too wide."""
    return text(on_a_chip(amount), chip_ink(amount))


def puck(is_on: bool, is_round: bool) -> Sprite:
    label, ink = (" ON ", "puck-on") if is_on else ("OFF", "puck-off")
    return _disc(label, ink, ink) if is_round else lozenge(label, ink)


class DealerButton(Enum):
    """A marker that a dealer puts on a bet. Its value is its printed word and its ink."""

    BUY = "BUY", "button"
    LAY = "LAY", "button"
    LOSE = "LOSE", "button"
    ON = "ON", "puck-on"
    OFF = "OFF", "off-button"


def button(kind: DealerButton, padded: bool = False) -> Sprite:
    """A dealer's button: BUY, LAY, LOSE, ON or OFF."""
    word, ink = kind.value
    return lozenge(word, ink) if padded else text(word, ink)


def result_tag(net: Cents, padded: bool = False) -> Sprite:
    label, ink = shortened_gain(net, 6 if padded else 5), "won" if net > 0 else "lost"
    return lozenge(label, ink) if padded else text(label, ink)


def count_tag(count: int, is_short: bool = False) -> Sprite:
    """The number of bets that have no room. It has no sign, which would make it a win."""
    return text(f"{count}…" if is_short else f"{count} more", "count")


def outline(name: str, is_round: bool, ink: str) -> Sprite:
    """The outline of a chip, where one would go."""
    name = name.center(3)
    if not is_round:
        return text(f"({name})", ink)
    rim = "─" * len(name)
    rows = f"╭{rim}╮", f"│{name}│", f"╰{rim}╯"
    return Sprite(len(name) + 2, 3, tuple(Mark(0, y, row, ink) for y, row in enumerate(rows)))


@lru_cache(maxsize=32)
def die(face: int, ink: str = "die", narrow: bool = False) -> Sprite:
    """A die, three rows high. A face of 0 is not known yet."""
    if narrow:
        return Sprite(5, 3, tuple(Mark(0, y, f" {pips} ", ink) for y, pips in enumerate(_PIPS[face])))
    marks: list[Mark] = []
    for y, pips in enumerate(_PIPS[face]):
        marks += [Mark(0, y, "▍", ink, Pen.SWAPPED), Mark(1, y, " ".join(pips), ink), Mark(6, y, "▋", ink, Pen.BLOCK)]
    return Sprite(7, 3, tuple(marks))


def small_dice(first: int, second: int) -> Sprite:
    """Two faces, as they are printed where there is one row for them."""
    return beside(lozenge(str(first), "face"), lozenge(str(second), "face"), gap=0)


def on_edge(chips: Chips) -> Sprite:
    """Chips to count: a cell each, with its color's initial for those who cannot tell red from green."""
    return Sprite(len(chips), 1, tuple(Mark(x, 0, COLORS[chip][0], chip_ink(chip)) for x, chip in enumerate(chips)))


def standing_on_edge(chips: Chips) -> Sprite:
    """Chips to count, as tall as a round chip."""
    rims = (
        Mark(x, y, rim, chip_ink(chip), Pen.BLOCK) for x, chip in enumerate(chips) for y, rim in ((0, "▖"), (2, "▘"))
    )
    return Sprite(len(chips), 3, (*rims, *on_edge(chips).at(0, 1)))


def tallied(chips: Chips) -> Sprite:
    """A count of each color, for where there is no room for every chip."""
    counts = Counter(chips).items()
    return beside(*(text(f"{n}{COLORS[chip][0]}", chip_ink(chip)) for chip, n in counts), gap=0)
