"""The drawing primitives: text runs, sprites and large letters.

A text run is text at a position. Its "ink" is the name of a style in styles/inks.tcss, which holds all the colors.
"""

from collections.abc import Iterable
from enum import IntEnum, auto
from functools import cache
from typing import NamedTuple
from unicodedata import normalize

from rich.cells import cell_len, set_cell_size
from textual.geometry import Region

from craps_tui.rules.money import Cents

INKS = """
    plain accent strong muted win loss coach room
    line lettering number red faint faint-red selected lit rail grain groove
    face pips die puck-on puck-off button off-button crew won lost hit edge-100 shade count banner
    player-0 player-1 player-2 chip-of-0 chip-of-1 chip-of-2
    chip-1 chip-5 chip-25 chip-100 chip-500 stripe-1 stripe-5 stripe-25 stripe-100 stripe-500
""".split()  # noqa: SIM905
"""The name of every style in styles/inks.tcss."""
_QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
# Large letters, as five rows of pixels. A terminal cell holds two by two pixels.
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
SECOND_HALF = "\0"
"""The placeholder for the second cell of a wide character, such as 田."""


class DrawMode(IntEnum):
    """How a text run's ink is applied to its cells."""

    TEXT = auto()
    UNDERLINE = auto()
    BLOCK = auto()
    """Draw block characters in the ink's background color, as for the rim of a chip."""
    SWAPPED = auto()
    """Like BLOCK with the two colors swapped, because Unicode lacks most blocks that hang from the top of a cell."""
    WASH = auto()
    """Change the background of bare felt, and keep whatever is printed on it."""


class TextRun(NamedTuple):
    """A run of text in one style, at a column and row."""

    x: int
    y: int
    text: str
    """The characters to draw. There is one for each cell, so a wide character is followed by SECOND_HALF."""
    ink: str = "plain"
    pen: DrawMode = DrawMode.TEXT
    paper: str = ""
    """The name of the ink to take the background color from. If it is empty, the existing background stays."""

    @property
    def region(self) -> Region:
        return Region(self.x, self.y, len(self.text), 1)


class Sprite(NamedTuple):
    """A small picture made of text runs, which can be drawn at any position."""

    width: int = 0
    height: int = 0
    marks: tuple[TextRun, ...] = ()

    def at(self, x: int, y: int) -> list[TextRun]:
        """Return the sprite's text runs with its top left corner at (x, y)."""
        return [TextRun(mark.x + x, mark.y + y, *mark[2:]) for mark in self.marks]

    def centered_in(self, region: Region) -> list[TextRun]:
        """Return the sprite's text runs, centered in a region."""
        return self.at(region.x + (region.width - self.width) // 2, region.y + (region.height - self.height) // 2)

    def fits(self, region: Region) -> bool:
        return self.width <= region.width and self.height <= region.height


def text_sprite(words: str, ink: str = "lettering") -> Sprite:
    """Return a sprite that is one line of text."""
    return Sprite(len(words), 1, (TextRun(0, 0, words, ink),))


def join_horizontally(*sprites: Sprite, gap: int = 1) -> Sprite:
    """Return one sprite made of several placed left to right and centered vertically."""
    height, x = max(sprite.height for sprite in sprites), 0
    marks: list[TextRun] = []
    for sprite in sprites:
        marks += sprite.at(x, (height - sprite.height) // 2)
        x += sprite.width + gap
    return Sprite(x - gap, height, tuple(marks))


def join_vertically(*sprites: Sprite, centered: bool = True) -> Sprite:
    """Return one sprite made of several placed top to bottom."""
    width, y = max(sprite.width for sprite in sprites), 0
    marks: list[TextRun] = []
    for sprite in sprites:
        marks += sprite.at((width - sprite.width) // 2 if centered else 0, y)
        y += sprite.height
    return Sprite(width, y, tuple(marks))


def first_that_fits(region: Region, *sprites: Sprite) -> Sprite:
    """Return the first sprite that fits in the region, or the last sprite if none fits."""
    return next((sprite for sprite in sprites if sprite.fits(region)), sprites[-1])


def text_runs_in_row(x: int, y: int, pieces: Iterable[tuple[str, str]]) -> list[TextRun]:
    """Return text runs for (text, style name) pairs, placed one after another starting at (x, y)."""
    marks = []
    for words, ink in pieces:
        marks.append(TextRun(x, y, words, ink))
        x += len(words)
    return marks


def fill_region(region: Region, ink: str, pen: DrawMode = DrawMode.TEXT) -> list[TextRun]:
    """Return the text runs that fill a region with a named style's background."""
    return [TextRun(region.x, y, " " * region.width, ink, pen) for y in region.line_range]


def win_or_loss_style(amount: Cents) -> str:
    """Return the style name for a win, a loss or zero."""
    return "win" if amount > 0 else "loss" if amount < 0 else "muted"


def fit_to_cells(words: str, room: int) -> str:
    """Truncate text to `room` terminal cells, padding wide characters so that the string has one character per cell."""
    words = "".join(char for char in normalize("NFC", words) if cell_len(char))
    if cell_len(words) > room:
        words = set_cell_size(words, room - 1).rstrip() + "…" if room > 1 else set_cell_size(words, room)
    return "".join(char.ljust(cell_len(char), SECOND_HALF) for char in words)


def large_text(words: str, ink: str, gap: int = 1, sits_low: bool = False) -> Sprite:
    """Return a sprite of the words in large letters, three rows high. `sits_low` moves them down by half a row."""
    return join_horizontally(*(_letter(char, ink, sits_low) for char in words), gap=gap)


@cache
def _letter(char: str, ink: str, sits_low: bool) -> Sprite:
    pixels = _BITMAPS[char].split()
    width = len(pixels[0])
    pixels.insert(0 if sits_low else 5, "." * width)

    def cell(x: int, y: int) -> str:
        corners = pixels[y][x : x + 2] + pixels[y + 1][x : x + 2]
        return _QUADRANTS[sum(1 << bit for bit, pixel in enumerate(corners) if pixel == "#")]

    rows = ("".join(cell(x, y) for x in range(0, width, 2)) for y in (0, 2, 4))
    return Sprite(width // 2, 3, tuple(TextRun(0, y, row, ink) for y, row in enumerate(rows)))
