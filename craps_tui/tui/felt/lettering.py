"""Large lettering: a bitmap five pixels high, at two by two pixels a cell."""

from functools import cache

from craps_tui.tui.felt.canvas import Mark, Sprite, beside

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
