"""What everything is drawn with: marks in named inks, and sprites made of marks. styles/inks.tcss has the colors."""

from collections.abc import Iterable
from enum import IntEnum, auto
from functools import cache
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region

from craps_tui.rules.money import Cents

INKS = """
    plain accent strong muted win loss coach room
    line lettering number red faint faint-red selected lit rail grain groove
    face pips die puck-on puck-off button off-button crew won lost hit edge-100 shade count banner
    player-0 player-1 player-2 chip-of-0 chip-of-1 chip-of-2
    chip-1 chip-5 chip-25 chip-100 chip-500 stripe-1 stripe-5 stripe-25 stripe-100 stripe-500
""".split()  # noqa: SIM905
_QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
_BITMAPS = {
    "0": ".######. ##....## ##....## ##....## .######.",
    "1": "###. .##. .##. .##. ####",
    "2": "#######. ......## .######. ##...... ########",
    "3": "#######. ......## ..#####. ......## #######.",
    "4": "##...##. ##...##. ######## .....##. .....##.",
    "5": "######## ##...... #######. ......## #######.",
    "6": ".######. ##...... #######. ##....## .######.",
    "8": ".######. ##....## .######. ##....## .######.",
    "9": ".######. ##....## .####### ......## .######.",
    "A": ".######. ##....## ######## ##....## ##....##",
    "C": ".####### ##...... ##...... ##...... .#######",
    "D": "#######. ##....## ##....## ##....## #######.",
    "E": "######## ##...... ######.. ##...... ########",
    "F": "######## ##...... ######.. ##...... ##......",
    "I": "## ## ## ## ##",
    "L": "##...... ##...... ##...... ##...... ########",
    "M": "###....### ####..#### ##.####.## ##..##..## ##......##",
    "N": "###...## ####..## ##.##.## ##..#### ##...###",
    "O": ".######. ##....## ##....## ##....## .######.",
    "P": "#######. ##....## #######. ##...... ##......",
    "S": ".####### ##...... .######. ......## #######.",
    "X": "##....## .##..##. ..####.. .##..##. ##....##",
    " ": ".... .... .... .... ....",
}


class Pen(IntEnum):
    TEXT = auto()
    UNDERLINE = auto()
    BLOCK = auto()
    """A shape in the ink's background color: the rim of a piece."""
    SWAPPED = auto()
    """The same with ink and paper swapped, since there are no blocks that hang from the top of a cell."""
    WASH = auto()
    """A new color for the bare felt, under whatever is printed there."""


class Mark(NamedTuple):
    x: int
    y: int
    text: str
    """Characters that are one cell wide."""
    ink: str = "plain"
    pen: Pen = Pen.TEXT
    paper: str = ""
    """The ink whose background shows through. With none, it is whatever was there."""

    @property
    def region(self) -> Region:
        return Region(self.x, self.y, len(self.text), 1)


class Sprite(NamedTuple):
    """Marks that move as one."""

    width: int = 0
    height: int = 0
    marks: tuple[Mark, ...] = ()

    def at(self, x: int, y: int) -> list[Mark]:
        return [Mark(mark.x + x, mark.y + y, *mark[2:]) for mark in self.marks]

    def centered_in(self, region: Region) -> list[Mark]:
        return self.at(region.x + (region.width - self.width) // 2, region.y + (region.height - self.height) // 2)

    def fits(self, region: Region) -> bool:
        return self.width <= region.width and self.height <= region.height


def text(words: str, ink: str = "lettering") -> Sprite:
    return Sprite(len(words), 1, (Mark(0, 0, words, ink),))


def beside(*sprites: Sprite, gap: int = 1) -> Sprite:
    """Sprites from left to right, with their middles level."""
    height, x = max(sprite.height for sprite in sprites), 0
    marks: list[Mark] = []
    for sprite in sprites:
        marks += sprite.at(x, (height - sprite.height) // 2)
        x += sprite.width + gap
    return Sprite(x - gap, height, tuple(marks))


def stacked(*sprites: Sprite, centered: bool = True) -> Sprite:
    width, y = max(sprite.width for sprite in sprites), 0
    marks: list[Mark] = []
    for sprite in sprites:
        marks += sprite.at((width - sprite.width) // 2 if centered else 0, y)
        y += sprite.height
    return Sprite(width, y, tuple(marks))


def first_that_fits(region: Region, *sprites: Sprite) -> Sprite:
    """The first sprite that fits in the region, or else the last."""
    return next((sprite for sprite in sprites if sprite.fits(region)), sprites[-1])


def in_a_row(x: int, y: int, pieces: Iterable[tuple[str, str]]) -> list[Mark]:
    """Pieces of text and ink, one after another."""
    marks = []
    for words, ink in pieces:
        marks.append(Mark(x, y, words, ink))
        x += len(words)
    return marks


def filled(region: Region, ink: str, pen: Pen = Pen.TEXT) -> list[Mark]:
    return [Mark(region.x, y, " " * region.width, ink, pen) for y in region.line_range]


def ink_of_gain(amount: Cents) -> str:
    return "win" if amount > 0 else "loss" if amount < 0 else "muted"


def one_cell_each(words: str, room: int) -> str:
    """A player's text as a mark can hold it, cut to fit."""
    words = "".join(char if cell_len(char) == 1 else "?" for char in words)
    return words if len(words) <= room else words[: room - 1] + "…" if room > 1 else words[:room]


def large(words: str, ink: str, gap: int = 1, sits_low: bool = False) -> Sprite:
    """Words three rows high. That leaves a row of pixels spare: at the bottom, or else at the top."""
    return beside(*(_letter(char, ink, sits_low) for char in words), gap=gap)


@cache
def _letter(char: str, ink: str, sits_low: bool) -> Sprite:
    pixels = _BITMAPS[char].split()
    width = len(pixels[0])
    pixels.insert(0 if sits_low else 5, "." * width)

    def cell(x: int, y: int) -> str:
        corners = pixels[y][x : x + 2] + pixels[y + 1][x : x + 2]
        return _QUADRANTS[sum(1 << bit for bit, pixel in enumerate(corners) if pixel == "#")]

    rows = ("".join(cell(x, y) for x in range(0, width, 2)) for y in (0, 2, 4))
    return Sprite(width // 2, 3, tuple(Mark(0, y, row, ink) for y, row in enumerate(rows)))
