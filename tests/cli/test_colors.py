"""Reports in a stock xterm, whose background may be white or black."""

import re
import sys

import pytest
from rich.color import Color
from rich.terminal_theme import TerminalTheme

from tests.support import DATA

XTERM = TerminalTheme(
    (255, 255, 255),
    (0, 0, 0),
    [(0, 0, 0), (205, 0, 0), (0, 205, 0), (205, 205, 0), (0, 0, 238), (205, 0, 205), (0, 205, 205), (229, 229, 229)],
    [(127, 127, 127), (255, 0, 0), (0, 255, 0), (255, 255, 0), (92, 92, 255), (255, 0, 255), (0, 255, 255), (255,) * 3],
)
REPORTS = [["stats"], ["odds"], ["lab", "field", "--runs", 10, "--rolls", 5], ["dice", DATA / "dice" / "pairs.txt"]]


def inks_in(output):
    for codes in re.findall(r"\x1b\[([\d;]+)m", output):
        if match := re.search(r"38;5;(\d+)|\b3([0-7])\b|\b9([0-7])\b", codes):
            yield Color.from_ansi(int(match[1] or match[2]) if match[3] is None else 8 + int(match[3]))


def worst_contrast(ink):
    """WCAG's ratio, on white or on black."""
    red, green, blue = (((part + 0.055) / 1.055) ** 2.4 for part in ink.get_truecolor(XTERM).normalized)
    light = 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
    return min(1.05 / light, light / 0.05)


@pytest.mark.parametrize("term", ["xterm", "xterm-256color"])
@pytest.mark.parametrize("command", [*REPORTS, ["train", "progress", "--plain"]], ids=lambda command: command[0])
def test_every_color_of_a_report_shows_on_white_and_on_black(craps, monkeypatch, command, term):
    craps("run", "--game", "g", stdin="field 5; pass 5; roll 1 1; roll 2 2; roll 3 4")
    monkeypatch.setenv("TERM", term)
    monkeypatch.delenv("COLORTERM")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert min(map(worst_contrast, set(inks_in(craps(*command).out)))) > 3.8
