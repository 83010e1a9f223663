"""The README's pictures, taken from the installed program in a pty: `make picture`. It needs the DejaVu fonts."""

import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from tests.support import CRAPS
from tests.terminal import Terminal

WIDTH, HEIGHT = 9, 18
UP, DOWN = ["\x1b[A"], ["\x1b[B"]
COMPANY = ["--with", "three-point-molly", "--with", "iron-cross", "--with", "dont-pass-odds"]
THROWS = "4 4, 2 3, 3 3, 2 2, 5 3, 5 2"
PLAY = ["p", "p", " ", "O", "c", "6", "6", "b4", " ", "O", "f", "h8", " ", "e6", " ", " "]
REHEARSAL = [" ", "2", " ", *UP * 3, "\r", "/change only\r", " ", "rrr", "\r", " ", " ", "rrrw", *DOWN, "\r"]
REHEARSAL += ["rrrr", *UP * 4, "\r", "/place the six\r", "rrrwww"]
LAB = ["L", *DOWN * 19, " ", *DOWN * 12, "\r"]
HABITS = "/pass 10; roll; big 6 $12; place 8 $10; place 5 $15; any craps 2\r"
REVIEW = [HABITS, *["  r"] * 50, "s"]
FRAME_SECONDS = 0.04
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
            ink, paper = (f"#{color}".replace("default", "14161a") for color in (cell.fg, cell.bg))
            ink, paper = (paper, ink) if cell.reverse else (ink, paper)
            draw.rectangle((x, y, x + WIDTH, y + HEIGHT), paper)
            if (shapes := inked(cell.data)) is None:
                draw.text((x, y), cell.data, ink, fonts[cell.bold])
            for left, top, right, bottom in shapes or ():
                corners = x + round(left * WIDTH), y + round(top * HEIGHT), x + round(right * WIDTH) - 1
                draw.rectangle((*corners, y + round(bottom * HEIGHT) - 1), ink)
    return image


def film(path):
    """The program is recorded first, since drawing a frame takes far longer than showing one."""
    dice = Path(tempfile.mkdtemp()) / "dice"
    dice.write_text(THROWS)
    command, recording = [*CRAPS, "--no-save", "--dice", dice, *COMPANY], []
    with Terminal(command, (120, 40), COLORTERM="truecolor", TEXTUAL_ANIMATIONS="full") as terminal:
        terminal.wait_for("ANY SEVEN")
        terminal.send("+-")
        for keys in PLAY:
            while data := terminal.read(0.7 if keys == " " else 0.35):
                recording.append((time.monotonic(), data))
            terminal.send(keys)
        while data := terminal.read(1):
            recording.append((time.monotonic(), data))
    frames, times = [], []
    for (at, data), (following, _) in pairwise([*recording, (recording[-1][0] + 3, b"")]):
        terminal.draw(data)
        if following - at > 0.004 and (not times or following - times[-1] > 2 * FRAME_SECONDS):
            frames.append(photograph(terminal.screen))
            times.append(at)
    reel = Image.new("RGB", (frames[0].width, frames[0].height * len(frames[::8])))
    for at, frame in enumerate(frames[::8]):
        reel.paste(frame, (0, at * frame.height))
    colors = reel.quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=colors, dither=Image.Dither.NONE) for frame in frames)
    lengths = [round(1000 * (end - start)) for start, end in pairwise([*times, times[-1] + 3])]
    first.save(path, save_all=True, append_images=rest, duration=lengths, loop=0, optimize=True)


def still(path, arguments, size, keys, last_words):
    with Terminal(
        [*CRAPS, *arguments, "--no-save"], size, COLORTERM="truecolor", TEXTUAL_ANIMATIONS="none"
    ) as terminal:
        terminal.wait_for("ANY CRAPS")
        for each in keys:
            terminal.send(each)
            terminal.wait_until(lambda: True)
        terminal.wait_for(last_words)
        time.sleep(0.5)
        terminal.wait_until(lambda: True)
        photograph(terminal.screen).quantize(128, dither=Image.Dither.NONE).save(path, optimize=True)


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    film(folder / "table.gif")
    still(folder / "rehearsal.png", ["train", "rehearsal", "--seed", "1"], (120, 40), REHEARSAL, "Holding")
    still(folder / "course.png", ["train"], (100, 28), [], "Your skills")
    still(folder / "review.png", ["--seed", "4"], (100, 38), REVIEW, "What would save you")
    still(folder / "lab.png", [], (140, 62), LAB, "how much you win or lose")
