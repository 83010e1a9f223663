"""Report colors that are readable on both light and dark terminals."""

from rich.color import Color
from rich.console import Console, ConsoleOptions, ConsoleRenderable, RenderHook, RenderResult
from rich.segment import Segment
from rich.style import Style

# Reports use the basic color names, and most of those fade on either white or black. Each name maps to a middle tone
# from the 256 colors, and to the best choice among the basic 16.
_INKS = {
    "red": ("color(160)", "bright_red"),
    "green": ("color(28)", "bright_blue"),
    "yellow": ("color(130)", "default"),
    "cyan": ("color(30)", "bright_blue"),
}


class ReadableColors(RenderHook):
    """A Rich render hook that swaps the basic colors for readable ones."""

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
