"""The palettes. styles/ says where each colour goes."""

from rich.terminal_theme import TerminalTheme
from textual.theme import Theme

_GREEN = {
    "felt": "#0b5a2e", "felt-selected": "#187d47", "lammer": "#2450a8", "felt-wall": "#7fbf9b",
    "felt-text": "#f5f1e3", "felt-label": "#93c7a8", "felt-closed": "#4c8c67",
    "felt-gold": "#f6cb4f", "felt-red": "#ff9385", "won": "#dcff78", "lost": "#ffb3a7",
    "chip-white": "#f2f2f2", "chip-red": "#c92a2a", "chip-green": "#4cd671", "chip-black": "#15171a",
    "chip-purple": "#8a4fd3", "stack-black": "#596069", "stack-white": "#f2f2f2",
    "dark": "#101210", "light": "#ffffff", "muted": "#8d949e",
}  # fmt: skip
_BLUE = _GREEN | {
    "felt": "#123a6b", "felt-selected": "#21589a", "felt-wall": "#86a9d6",
    "felt-label": "#a3bde0", "felt-closed": "#55779f",
}  # fmt: skip
_SIXTEEN = {
    "felt": "black", "felt-selected": "blue", "lammer": "blue", "felt-wall": "green",
    "felt-text": "bright_white", "felt-label": "white", "felt-closed": "bright_black",
    "felt-gold": "bright_yellow", "felt-red": "bright_red", "won": "bright_cyan", "lost": "bright_red",
    "chip-white": "bright_white", "chip-red": "red", "chip-green": "bright_green", "chip-black": "bright_black",
    "chip-purple": "magenta", "stack-black": "bright_black", "stack-white": "bright_white",
    "dark": "black", "light": "bright_white", "muted": "white",
    "ansi-background": "black", "ansi-foreground": "white", "border-blurred": "bright_black",
    "block-cursor-foreground": "black", "block-cursor-background": "bright_yellow",
    "input-cursor-foreground": "black", "input-cursor-background": "bright_white",
}  # fmt: skip


def _night(name: str, variables: dict[str, str]) -> Theme:
    return Theme(
        name, "#2f9e63", accent="#f6cb4f", secondary="#7cc7ff", success="#7fe6a0", error="#ff8577",
        foreground="#ece9df", background="#14161a", surface="#1b1e24", panel="#23272f", variables=variables,
    )  # fmt: skip


CASINO = _night("casino", _GREEN)
DAYLIGHT = Theme(
    "daylight", "#1d7a48", accent="#8a5a00", secondary="#0b5cad", success="#11702f", error="#b3261e",
    foreground="#1c1e21", background="#f6f3ea", surface="#ebe7db", panel="#ded9ca", dark=False,
    variables=_GREEN | {"muted": "#60656c", "stack-black": "#15171a", "stack-white": "#b5b5b5"},
)  # fmt: skip
SIXTEEN = Theme(
    "sixteen-colours", "ansi_green", accent="ansi_bright_yellow", secondary="ansi_bright_cyan",
    success="ansi_bright_green", error="ansi_bright_red", warning="ansi_yellow", foreground="ansi_bright_white",
    background="ansi_black", surface="ansi_black", panel="ansi_black", boost="ansi_black", ansi=True,
    variables={name: f"ansi_{colour}" for name, colour in _SIXTEEN.items()},
)  # fmt: skip
# What the reports' red, green, yellow and cyan become on a dark theme.
NIGHT_INKS = TerminalTheme(
    (20, 22, 26), (236, 233, 223),
    [(20, 22, 26), (255, 133, 119), (127, 230, 160), (246, 203, 79),
     (110, 160, 255), (190, 140, 255), (92, 184, 200), (236, 233, 223)],
)  # fmt: skip
THEMES = {theme.name: theme for theme in (CASINO, _night("midnight", _BLUE), DAYLIGHT, SIXTEEN)}
THEME_NOTES = {
    "casino": "Green felt in a dark room.",
    "midnight": "Blue felt.",
    "daylight": "Green felt in a light room.",
    "sixteen-colours": "Only the terminal's own colours.",
}
