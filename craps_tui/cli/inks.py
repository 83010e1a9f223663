"""A report's colors in a terminal whose background may be white or black."""

from rich.color import Color
from rich.console import Console, ConsoleOptions, ConsoleRenderable, RenderHook, RenderResult
from rich.segment import Segment
from rich.style import Style

# The reports name a terminal's first colours, which a theme of the app redefines. Left as they are, all but magenta
# fade on one background or the other. Each has a middle tone among the 256, and the best that sixteen can do.
_INKS = {
    "red": ("color(160)", "bright_red"),
    "green": ("color(28)", "bright_blue"),
    "yellow": ("color(130)", "default"),
    "cyan": ("color(30)", "bright_blue"),
}


class ReadableInks(RenderHook):
    """A console's hook that recolors whatever it prints."""

    def process_renderables(self, renderables: list[ConsoleRenderable]) -> list[ConsoleRenderable]:
        return [_Recolored(each) for each in renderables]


class _Recolored:
    def __init__(self, renderable: ConsoleRenderable) -> None:
        self._renderable = renderable

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        has_256 = console.color_system in ("256", "truecolor")
        inks = {Color.parse(name).number: Style(color=fine if has_256 else few) for name, (fine, few) in _INKS.items()}
        for text, style, control in console.render(self._renderable, options):
            ink = inks.get(style.color.number) if style and style.color else None
            yield Segment(text, style + ink if style else None, control)
