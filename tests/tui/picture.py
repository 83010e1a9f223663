"""The README's picture, taken from the installed program in a pty: `make picture`. It needs the DejaVu fonts."""

import sys
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from tests.support import CRAPS
from tests.terminal import Terminal

WIDTH, HEIGHT = 9, 18
MOMENT = (
    "pass 10; roll 3 3; roll 5 2; all small 2; pass 10; roll 4 4; odds 50; come 10; roll 2 3; odds 5 $40; "
    "place 6 $12; buy 4 $20; lay 10 $40; hard 8 $5; field 5; roll 3 3"
)
# A font leaves gaps between cells, so blocks and lines are drawn as shapes.
QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
ARMS = {"─": "ew", "│": "ns", "╭": "es", "╮": "sw", "╰": "ne", "╯": "nw"}
ARMS |= {"├": "nes", "┤": "nsw", "┬": "esw", "┴": "new", "┼": "nesw"}


def inked(glyph):
    """The rectangles of a glyph that is a shape, in parts of a cell."""
    if glyph in QUADRANTS:
        bits = [bit for bit in range(4) if QUADRANTS.index(glyph) >> bit & 1]
        return [(bit % 2 / 2, bit // 2 / 2, (bit % 2 + 1) / 2, (bit // 2 + 1) / 2) for bit in bits]
    if "▁" <= glyph <= "▇":
        return [(0, 1 - (ord(glyph) - ord("▀")) / 8, 1, 1)]
    if "▉" <= glyph <= "▏":
        return [(0, 0, (ord("▐") - ord(glyph)) / 8, 1)]
    if glyph in ARMS:
        left, top, right, bottom = 4 / WIDTH, 8 / HEIGHT, 5 / WIDTH, 9 / HEIGHT
        arms = {"n": (left, 0, right, bottom), "s": (left, top, right, 1)}
        arms |= {"w": (0, top, right, bottom), "e": (left, top, 1, bottom)}
        return [arms[arm] for arm in ARMS[glyph]]
    return {"▔": [(0, 0, 1, 1 / 8)], "░": []}.get(glyph)


def photograph(screen):
    fonts = [ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", 15) for weight in ("", "-Bold")]
    image = Image.new("RGB", (screen.columns * WIDTH, screen.lines * HEIGHT))
    draw = ImageDraw.Draw(image)
    for row in range(screen.lines):
        for column in range(screen.columns):
            cell, x, y = screen.buffer[row][column], column * WIDTH, row * HEIGHT
            ink, paper = (f"#{colour}".replace("default", "14161a") for colour in (cell.fg, cell.bg))
            ink, paper = (paper, ink) if cell.reverse else (ink, paper)
            draw.rectangle((x, y, x + WIDTH, y + HEIGHT), paper)
            if (shapes := inked(cell.data)) is None:
                draw.text((x, y), cell.data, ink, fonts[cell.bold])
            for left, top, right, bottom in shapes or ():
                corners = x + round(left * WIDTH), y + round(top * HEIGHT), x + round(right * WIDTH) - 1
                draw.rectangle((*corners, y + round(bottom * HEIGHT) - 1), ink)
    return image


def main(path):
    look = {"COLORTERM": "truecolor", "TEXTUAL_ANIMATIONS": "none"}
    with Terminal([*CRAPS, "--no-save"], (120, 40), **look) as terminal:
        terminal.wait_for("ANY SEVEN")
        terminal.send(f"/{MOMENT}\r")
        terminal.wait_until(lambda: "same bet" in terminal.text and "avg" in terminal.text)
        photograph(terminal.screen).save(Path(path), optimize=True)


if __name__ == "__main__":
    main(sys.argv[1])
