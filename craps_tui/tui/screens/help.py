"""The help: the keys by task, a key to the pieces, and the rules in a paragraph."""

from collections.abc import Iterator

from textual.containers import ItemGrid
from textual.content import Content
from textual.geometry import Size
from textual.widgets import Static

from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import CHIPS
from craps_tui.tui.felt.canvas import Mark, Sprite, beside, stacked, text
from craps_tui.tui.felt.other_chips import DOTS, ink_of
from craps_tui.tui.felt.pieces import button, puck, result_tag, round_chip, tallied
from craps_tui.tui.input.keymap import Shortcut, one_of_each
from craps_tui.tui.screens.report import ReportScreen
from craps_tui.tui.widgets.drawn import Drawn

_COLUMN = 34
_LINE = {
    "standard": "7 or 11 wins it, 2, 3 or 12 loses it, and any other number is the point",
    "crapless": "7 wins it, and any other number is the point",
}
_MOUSE = (
    ("click", "Add a chip"),
    ("right", "Take a chip off"),
    ("drag", "Move a Place or Buy bet"),
    ("", "To the rail: take it down"),
    ("hover", "See what a spot pays"),
)
_MOUSE_BY_HAND = (
    ("chip", "Take one from the rack"),
    ("right", "Put one back"),
    ("spot", "Set down, or pick up"),
    ("rail", "Put them all back"),
)
_CHORDS = (("t 6", "Takes down the 6"), ("t a", "Takes down all"))


def help_screen(shortcuts: list[Shortcut], rules: HouseRules) -> ReportScreen:
    tasks: dict[str, list[tuple[str, str]]] = {}
    for each in one_of_each(shortcuts):
        tasks.setdefault(each.group.description if each.group else "", []).append((each.shown, each.description))
    if "Change a bet" in tasks:
        tasks["Change a bet"] += _CHORDS
        tasks["The mouse"] = list(_MOUSE)
    if "Your hands" in tasks:
        tasks["The mouse"] = list(_MOUSE_BY_HAND)
    dont = "" if rules.crapless else "The Don't bets are the reverse, but a 12 is a push. "
    game = (
        f"Bet the Pass line and roll: {_LINE[rules.game]}. Then the point wins and a 7 loses. "
        f"Come is the same bet, made after a point is set. {dont}"
        "Odds on a line bet have no house edge. Place and Buy win on their number before a 7, "
        "and are off on the come-out. Select or hover over any spot to see what it pays."
    )
    return ReportScreen(
        Tasks([_task(title, keys) for title, keys in tasks.items()]),
        Static(_heading("The pieces").rstrip()),
        ItemGrid(*(Legend(*each) for each in _pieces()), min_column_width=_COLUMN + 4),
        Static(Content.assemble(_heading("How craps is played"), game), classes="prose"),
    )


def _heading(title: str) -> Content:
    return Content.styled(f"{title}\n", "bold $accent")


def _task(title: str, keys: list[tuple[str, str]]) -> list[Content]:
    lines = (Content.assemble((f"{key:>6}", "bold"), f"  {does}") for key, does in keys)
    return [_heading(title).rstrip(), *lines, Content("")]


class Tasks(Static):
    """Groups of keys, in as many columns as fit. Each group goes under the shortest column so far."""

    def __init__(self, groups: list[list[Content]]) -> None:
        super().__init__()
        self._groups = groups

    def render(self) -> Content:
        columns: list[list[Content]] = [[] for _ in range(max(min(self.screen.size.width // (_COLUMN + 2), 4), 1))]
        for group in self._groups:
            min(columns, key=len).extend(group)
        rows = ((c[y] if y < len(c) else Content("") for c in columns) for y in range(max(map(len, columns))))
        return Content("\n").join(
            Content("").join(cell.truncate(_COLUMN + 2, pad=True) for cell in row) for row in rows
        )


def _pieces() -> Iterator[tuple[Sprite, str]]:
    yield round_chip(12 * CHIPS[0]), "A bet, in the colour\nof its largest chip"
    yield beside(round_chip(2 * CHIPS[1]), round_chip(40 * CHIPS[0]), gap=0), "A Come bet in a box,\nand its odds"
    yield puck(is_on=True, is_round=True), "The puck: this number\nis the point"
    yield puck(is_on=False, is_round=True), "No point: the next roll\nis a come-out"
    yield stacked(*(button(word, padded=True) for word in ("BUY", "LAY", "LOSE"))), "Bought, laid, or\nplaced to lose"
    yield stacked(button("OFF", padded=True), button("ON", padded=True)), "Called off,\nor called working"
    yield (
        stacked(result_tag(14 * CHIPS[0], True), result_tag(-CHIPS[1], True)),
        "What the latest roll\nwon or lost there",
    )
    others = (text(f"{dot}$5", ink_of(position)) for position, dot in enumerate(DOTS))
    yield stacked(*others), "Other players' bets,\neach with its own mark"
    yield text("::", "die"), "In a narrow rail:\nthis player has the dice"
    yield tallied((CHIPS[1],) * 4 + (CHIPS[0],), False), "By hand, with no room:\n4 red chips and 1 white"
    yield text("+2", "button"), "Bets with no room:\nselect it to list them"


class Legend(Drawn):
    def __init__(self, piece: Sprite, words: str) -> None:
        super().__init__()
        self._piece, self._words = piece, words

    def draw(self, size: Size) -> Iterator[Mark]:
        yield from self._piece.centred_in(size.region._replace(width=12, height=3))
        yield from (Mark(13, y, line, "lettering") for y, line in enumerate(self._words.splitlines()))
