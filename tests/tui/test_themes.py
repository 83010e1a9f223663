"""The themes' colors, as a terminal is sent them."""

import colorsys
from itertools import product

import pytest
from rich.color import Color, ColorSystem
from textual.geometry import Size

from craps_tui.rules.catalog import SPOTS
from craps_tui.tui.felt.banner import current_banner
from craps_tui.tui.felt.drawing import draw_scene
from craps_tui.tui.felt.scene import FeltScene
from craps_tui.tui.felt.view import ByHandChipsView, FeltView, other_players_in
from craps_tui.tui.themes import DAY_INKS, NIGHT_INKS, themes_for
from craps_tui.tui.widgets.drawn import CellRow, StripPainter, group_by_row
from tests.support import MIX, joined, play
from tests.tui.player import playing

SYSTEMS = {"truecolor": ColorSystem.TRUECOLOR, "256": ColorSystem.EIGHT_BIT}
NAMES = ("casino", "midnight", "daylight")
FAINT = ("faint", "faint-red")
BUSY = (
    "all small $1; pass 10; roll 2 2; roll 3 4; pass 500; roll 2 2; odds 100; place 6 $30; buy 10; lay 9; hard 8 $1; "
    "10 off; field 5; come 5; roll 3 3"
)


def busy_game():
    return joined(play(bankroll=5000), *MIX).run(BUSY)


def sent(color, system):
    return (Color.parse(color) if isinstance(color, str) else color).downgrade(SYSTEMS[system]).get_truecolor()


def contrast(ink, paper, system):
    """WCAG 2's ratio."""

    def luminance(color):
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in sent(color, system).normalized]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    darker, lighter = sorted(map(luminance, (ink, paper)))
    return (lighter + 0.05) / (darker + 0.05)


def is_text(glyphs):
    return any(map(str.isalnum, glyphs))


@pytest.fixture(scope="module")
def looks():
    """The ink, pen and paper of every letter and digit on a range of felts."""
    game = busy_game()
    view = FeltView(
        game.table, (3, 3), {"field": -500, "place-6": 3500}, others=other_players_in(game), has_the_dice=True
    )
    views = [
        view,
        view._replace(more_bets=True),
        view._replace(lit=frozenset(SPOTS)),
        view._replace(by_hand=ByHandChipsView(100, {}, {}, cash=30_000)),
        view._replace(shows_whole_table=True),
        view._replace(table=play("all small $1; roll 1 1").table),
        *(view._replace(pointed=bet) for bet in ("come", "dont-pass", "field", "place-8", "any-7", "pass-odds")),
        *(view._replace(banner=current_banner(play(calls))) for calls in ("yo $50; roll 5 6", "roll 2 2; roll 3 4")),
    ]
    found = set()
    for size, each in product((Size(80, 17), Size(190, 39)), views):
        scene = FeltScene(size, each)
        for marks in group_by_row([*scene.layout.backdrop, *draw_scene(scene)]).values():
            row = CellRow.blank(size.width).with_text_runs(marks)
            found |= {look for glyph, look in zip(*row, strict=True) if is_text(glyph)}
    return found


async def wear(player, theme):
    player.app.register_theme(theme)
    player.app.theme = "textual-dark"  # so that a theme of the same name is a change
    player.app.theme = theme.name
    await player.settle()


def styles_of(looks, player):
    painter = StripPainter(player.felt)
    return {look: next(iter(painter.strip(CellRow(["x"], [look])))).style for look in looks}


def text_off_the_felt(player):
    screen, felt = player.app.screen, player.felt.region
    rows = (y for y in range(screen.size.height) if y not in felt.line_range)
    lines = player.text.splitlines()
    return {screen.get_style_at(x, y) for y in rows for x, glyph in enumerate(lines[y]) if is_text(glyph)}


async def test_all_text_at_the_table_has_contrast(looks):
    weak = []
    async with playing(busy_game(), (190, 45)) as player:
        for system, name in product(SYSTEMS, NAMES):
            await wear(player, themes_for(system)[name])
            wanted = [(style, 3 if look[0] in FAINT else 4.5) for look, style in styles_of(looks, player).items()]
            wanted += [(style, 4.5) for style in text_off_the_felt(player)]
            ratios = ((style, contrast(style.color, style.bgcolor, system), least) for style, least in wanted)
            weak += [(system, name, str(style), ratio) for style, ratio, least in ratios if ratio < least]
    assert weak == []


@pytest.mark.parametrize(("system", "name"), list(product(SYSTEMS, NAMES)))
def test_text_on_pages_and_in_dialogs_has_contrast(system, name):
    theme = themes_for(system)[name]
    colors = theme.to_color_system().generate() | theme.variables
    inks = [colors[ink] for ink in ("foreground", "muted", "accent", "success", "error", "secondary")]
    inks += [(NIGHT_INKS if theme.dark else DAY_INKS).ansi_colors[number] for number in range(1, 8)]
    inks = [ink if isinstance(ink, str) else Color.from_rgb(*ink) for ink in inks]
    pairs = list(product(inks, (colors[paper] for paper in ("background", "surface", "panel"))))
    pairs += [(colors["felt-lettering"], colors[paper]) for paper in ("felt", "felt-selected")]
    assert [pair for pair in pairs if contrast(*pair, system) < 4.5] == []


@pytest.mark.parametrize(
    ("name", "part", "degrees"),
    [("casino", "felt", (100, 160)), ("daylight", "felt", (100, 160)), ("midnight", "felt", (210, 250)),
     ("casino", "rail", (20, 45))],
)  # fmt: skip
@pytest.mark.parametrize("system", SYSTEMS)
def test_the_felt_is_green_or_blue_and_the_rail_is_wood(system, name, part, degrees):
    hue, _, _ = colorsys.rgb_to_hsv(*sent(themes_for(system)[name].variables[part], system).normalized)
    assert degrees[0] <= 360 * hue <= degrees[1]


@pytest.mark.parametrize("name", NAMES)
def test_in_256_colors_a_terminal_is_sent_the_colors_that_were_picked(name):
    """Rich may move a gray by one step of the ramp."""
    for color in themes_for("256")[name].variables.values():
        if color.startswith("#"):
            picked, shown = sent(color, "truecolor"), sent(color, "256")
            assert shown == picked or (len(set(shown)) == len(set(picked)) == 1 and abs(shown[0] - picked[0]) <= 10)


async def test_in_sixteen_colors_nothing_is_bold_black_or_left_to_the_terminals_background(looks):
    async with playing(busy_game(), (190, 45)) as player:
        await wear(player, themes_for("standard")["sixteen-colours"])
        styles = {*styles_of(looks, player).values(), *text_off_the_felt(player)}
    assert [style for style in styles if style.bold and style.color.number == 0] == []
    assert [style for style in styles if style.color.is_default or style.bgcolor.is_default] == []
    assert [style for style in styles if style.color.number == style.bgcolor.number] == []
