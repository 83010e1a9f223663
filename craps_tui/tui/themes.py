"""The palettes. styles/ says where each colour goes."""

from rich.terminal_theme import TerminalTheme
from textual.theme import Theme

_GREEN = {
    "felt": "#0d6341", "felt-line": "#cfe3cf", "felt-lettering": "#f6f2e2", "felt-number": "#f5cf5a",
    "felt-red": "#ff7b6b", "felt-faint": "#6fae8e", "felt-faint-red": "#c4756a",
    "felt-selected": "#17794f", "felt-lit": "#3d8a3a", "rail": "#5c3620", "grain": "#5c3620", "groove": "#2c190e",
    "won": "#dcff78", "lost": "#ffb3a7", "face": "#e3e8d8", "die": "#a81626", "off-button": "#2450a8",
    "chip-1": "#f0f0ec", "chip-5": "#d32f2f", "chip-25": "#3ecf6a", "chip-100": "#2b2e34", "chip-500": "#8447c9",
    "stripe-1": "#8fb0f0", "stripe-5": "#f2c9c5", "stripe-25": "#d9f7e0", "stripe-100": "#c9ccd2",
    "stripe-500": "#dfcdf2", "edge-100": "#6c727c", "puck-off": "#15171a",
    "dark": "#101210", "light": "#ffffff", "muted": "#8d949e",
    "felt-shade": "#094a30", "player-0": "#7fd0ff", "player-1": "#ffc27a", "player-2": "#dcb8ff",
}  # fmt: skip
_BLUE = _GREEN | {
    "felt": "#123a6b", "felt-line": "#cbd9ec", "felt-faint": "#7d9cc6", "felt-faint-red": "#a8737e",
    "felt-selected": "#1d4f8c", "felt-lit": "#2f6f8f", "off-button": "#15171a", "felt-shade": "#0c2a4f",
}  # fmt: skip
_SIXTEEN = {
    "felt": "black", "felt-line": "green", "felt-lettering": "bright_white", "felt-number": "bright_yellow",
    "felt-red": "bright_red", "felt-faint": "bright_black", "felt-faint-red": "red",
    "felt-selected": "blue", "felt-lit": "blue", "rail": "black", "grain": "yellow", "groove": "black",
    "won": "bright_cyan", "lost": "bright_magenta", "face": "white", "die": "red", "off-button": "blue",
    "chip-1": "bright_white", "chip-5": "red", "chip-25": "bright_green", "chip-100": "bright_black",
    "chip-500": "magenta", "stripe-1": "bright_blue", "stripe-5": "bright_white", "stripe-25": "bright_white",
    "stripe-100": "bright_white", "stripe-500": "bright_white", "edge-100": "bright_black", "puck-off": "bright_black",
    "dark": "black", "light": "bright_white", "muted": "white",
    "felt-shade": "black", "player-0": "cyan", "player-1": "yellow", "player-2": "bright_magenta",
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
    variables=_GREEN | {"muted": "#60656c"},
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


def themes_for(colour_system: str | None) -> dict[str, Theme]:
    """The themes that a terminal can show, by name, the usual one first. The system is Rich's name for its colours."""
    return THEMES if colour_system in ("truecolor", "256") else {SIXTEEN.name: SIXTEEN}
