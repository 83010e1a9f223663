"""The stylesheets' location, and the color palettes for each kind of terminal."""

from collections.abc import Mapping
from pathlib import Path, PurePath

from rich.color import Color
from rich.terminal_theme import TerminalTheme
from textual.screen import Screen
from textual.theme import Theme

_PACKAGE = Path(__file__).parent.parent
# A wheel has the styles inside the package; a clone has them beside it.
_FOLDER = next(folder for folder in (_PACKAGE / "styles", _PACKAGE.parent / "styles") if folder.is_dir())


def stylesheet_paths(*names: str) -> list[str | PurePath]:
    """Return the paths of the named stylesheets."""
    return [_FOLDER / f"{name}.tcss" for name in names]


# Each color in true color, as one of xterm's 256, and (for the default theme) as one of the basic 16.
# The 256 are picked by eye, because the nearest to green felt is teal.
_GREEN = {
    "felt":           ("#0a4d33",  22, "black"),
    "felt-line":      ("#d5e8d5", 194, "green"),
    "felt-lettering": ("#f6f2e2", 231, "bright_white"),
    "felt-number":    ("#f5cf5a", 221, "bright_yellow"),
    "felt-red":       ("#ff9480", 223, "bright_red"),
    "felt-faint":     ("#74b393", 108, "bright_black"),
    "felt-faint-red": ("#c9867a", 180, "red"),
    "felt-selected":  ("#136c47",  28, "blue"),
    "felt-lit":       ("#33732f",  28, "blue"),
    "felt-shade":     ("#083826", 235, "black"),
    "rail":           ("#5c3620",  94, "black"),
    "grain":          ("#5c3620",  94, "yellow"),
    "groove":         ("#2c190e", 234, "black"),
    "won":            ("#dcff78", 192, "bright_green"),
    "lost":           ("#ffb3a7", 216, "bright_magenta"),
    "face":           ("#e3e8d8", 231, "white"),
    "die":            ("#b3182a", 124, "red"),
    "off-button":     ("#2450a8",  25, "blue"),
    "puck-off":       ("#15171a", 233, "bright_black"),
    "chip-1":         ("#f0f0ec", 231, "bright_white"),
    "chip-5":         ("#d32f2f", 160, "red"),
    "chip-25":        ("#3ecf6a",  77, "bright_green"),
    "chip-100":       ("#2b2e34", 236, "bright_black"),
    "chip-500":       ("#8447c9",  92, "magenta"),
    "stripe-1":       ("#8fb0f0", 111, "bright_blue"),
    "stripe-5":       ("#f2c9c5", 231, "bright_white"),
    "stripe-25":      ("#d9f7e0", 194, "bright_white"),
    "stripe-100":     ("#c9ccd2", 252, "bright_white"),
    "stripe-500":     ("#dfcdf2", 189, "bright_white"),
    "edge-100":       ("#6c727c", 243, "bright_black"),
    "player-0":       ("#7aaed1", 110, "cyan"),
    "player-1":       ("#cfa068", 179, "yellow"),
    "player-2":       ("#b99ccb", 140, "bright_blue"),
    "dark":           ("#101210",  16, "black"),
    "light":          ("#ffffff", 231, "bright_white"),
}  # fmt: skip
_BLUE = {
    "felt":           ("#123a6b",  17),
    "felt-line":      ("#d3dff0", 195),
    "felt-red":       ("#ff9480", 209),
    "felt-faint":     ("#86a4cc",  68),
    "felt-faint-red": ("#bd8590", 131),
    "felt-selected":  ("#1d4f8c",  25),
    "felt-lit":       ("#2a6684",  25),
    "felt-shade":     ("#0c2a4f", 235),
    "off-button":     ("#15171a", 238),
}  # fmt: skip
# The colors around the table.
_NIGHT = {
    "background":     ("#14161a", 233, "black"),
    "surface":        ("#1b1e24", 234, "black"),
    "panel":          ("#23272f", 235, "black"),
    "foreground":     ("#ece9df", 255, "bright_white"),
    "muted":          ("#9299a3", 248, "white"),
    "primary":        ("#2f9e63",  35, "green"),
    "secondary":      ("#7cc7ff", 117, "bright_cyan"),
    "accent":         ("#f6cb4f", 221, "bright_yellow"),
    "success":        ("#7fe6a0", 114, "bright_green"),
    "error":          ("#ff8577", 209, "bright_red"),
}  # fmt: skip
_DAY = {
    "background":     ("#f6f3ea", 231),
    "surface":        ("#ebe7db", 255),
    "panel":          ("#ded9ca", 255),
    "foreground":     ("#1c1e21", 234),
    "muted":          ("#585d64", 240),
    "primary":        ("#1d7a48",  28),
    "secondary":      ("#0b5cad",  25),
    "accent":         ("#7d5100",  94),
    "success":        ("#10682c",  22),
    "error":          ("#ad231c", 124),
}  # fmt: skip
_PALETTES: dict[str, Mapping[str, tuple[str, int] | tuple[str, int, str]]] = {
    "casino": _GREEN | _NIGHT,
    "midnight": _GREEN | _BLUE | _NIGHT,
    "daylight": _GREEN | _DAY,
}
# Textual's own widgets would otherwise use the terminal's text and background, which may be black on white.
_WIDGETS_IN_SIXTEEN = {
    "ansi-background": "black", "ansi-foreground": "white", "boost": "black", "border-blurred": "bright_black",
    "text": "bright_white", "text-muted": "white", "text-disabled": "bright_black",
    "block-cursor-foreground": "black", "block-cursor-background": "bright_yellow",
    "input-cursor-foreground": "black", "input-cursor-background": "bright_white",
}  # fmt: skip


def _theme(name: str, colors: dict[str, str], dimming: str = "transparent", is_ansi: bool = False) -> Theme:
    weight = "none" if is_ansi else "bold"  # a terminal draws its own black as gray when it is bold
    return Theme(
        name,
        primary=colors["primary"],
        secondary=colors["secondary"],
        accent=colors["accent"],
        warning=colors["accent"],
        success=colors["success"],
        error=colors["error"],
        foreground=colors["foreground"],
        background=colors["background"],
        surface=colors["surface"],
        panel=colors["panel"],
        dark=name != "daylight",
        ansi=is_ansi,
        variables=colors | {"dimming": dimming, "dark-weight": weight, "block-cursor-text-style": weight},
    )


def _in_true_color(name: str) -> Theme:
    return _theme(name, {part: color for part, (color, *_) in _PALETTES[name].items()}, "black 55%")


def _in_256(name: str) -> Theme:
    numbers = {part: number for part, (_, number, *_) in _PALETTES[name].items()}
    colors = {part: Color.from_ansi(number).get_truecolor().hex for part, number in numbers.items()}
    return _theme(name, colors, "black 69%")  # dimmed any less, the rail would round to red


def _in_sixteen() -> Theme:
    names = {part: name for part, (_, _, name) in (_GREEN | _NIGHT).items()} | _WIDGETS_IN_SIXTEEN
    return _theme("sixteen-colours", {part: f"ansi_{name}" for part, name in names.items()}, is_ansi=True)


# What the reports' ANSI colors become in a dark room and in a light one. The eight are all among xterm's 256.
NIGHT_INKS = TerminalTheme(
    (20, 22, 26), (236, 233, 223),
    [(18, 18, 18), (255, 135, 95), (135, 215, 135), (255, 215, 95),
     (135, 175, 255), (215, 175, 255), (95, 175, 215), (238, 238, 238)],
)  # fmt: skip
DAY_INKS = TerminalTheme(
    (246, 243, 234), (28, 30, 33),
    [(28, 28, 28), (175, 0, 0), (0, 95, 0), (95, 95, 0),
     (0, 0, 175), (135, 0, 135), (0, 95, 135), (88, 88, 88)],
)  # fmt: skip
THEME_NOTES = {
    "casino": "Green felt on a dark background.",
    "midnight": "Blue felt on a dark background.",
    "daylight": "Green felt on a light background.",
    "sixteen-colours": "Uses only your terminal's own colors.",
}


def themes_for(color_system: str | None) -> dict[str, Theme]:
    """Return the themes that a terminal can show, by name, with the default first.

    `color_system` is Rich's name for the colors that the terminal supports.
    """
    make = {"truecolor": _in_true_color, "256": _in_256}.get(color_system or "")
    themes = [make(name) for name in _PALETTES] if make else []
    return {theme.name: theme for theme in (*themes, _in_sixteen())}


def set_breakpoint_classes(screen: Screen[None]) -> None:
    """Give a new screen its size classes now. Textual does it after the first layout, and then restyles everything."""
    for room, breakpoints in zip(
        screen.app.size, (screen.HORIZONTAL_BREAKPOINTS, screen.VERTICAL_BREAKPOINTS), strict=True
    ):
        if breakpoints:
            screen.add_class(max(each for each in breakpoints if each[0] <= room)[1], update=False)
