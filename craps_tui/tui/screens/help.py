"""The help page."""

from collections.abc import Iterator

from textual.containers import ItemGrid
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget
from textual.widgets import Static

from craps_tui.game.seat import OTHER_POSITIONS
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import CHIPS
from craps_tui.tui.felt.canvas import Mark, Sprite, join_horizontally, join_vertically, text_sprite
from craps_tui.tui.felt.other_chips import other_player_chip
from craps_tui.tui.felt.pieces import DealerButton, button, chip_counts, hidden_count_tag, puck, result_tag, round_chip
from craps_tui.tui.input.keymap import BETTING_KEYS, BY_HAND_KEYS, Shortcut, unique_by_key
from craps_tui.tui.screens.page import Page
from craps_tui.tui.widgets.drawn import CanvasWidget

_COLUMN = 34
_LINE = {
    "standard": "7 or 11 wins. 2, 3 or 12 loses. Any other number becomes the point.",
    "crapless": "A 7 wins. Any other number becomes the point.",
}
_MOUSE = (
    ("click", "Add a chip"),
    ("right", "Take a chip off"),
    ("drag", "Move {}"),
    ("", "To the rail: take it down"),
    ("hover", "See what a spot pays"),
)
_MOUSE_BY_HAND = (
    ("chip", "Take one from the rack"),
    ("right", "Put one back"),
    ("spot", "Set down, or pick up"),
    ("rail", "Put them all back"),
)
_BUTTONS = {"buy": "bought", "lay": "laid", "lose": "placed to lose"}
_CHORDS = (("t 6", "Takes down the 6"), ("t a", "Takes down all"))


class HelpPage(Page):
    """The help: how to play, the keys that are active, and a legend for the pieces."""

    def __init__(self, shortcuts: list[Shortcut], rules: HouseRules, has_rolled: bool) -> None:
        legend = (Legend(*piece) for piece in _pieces(rules, has_color=not self.app.no_color))
        parts: dict[str, list[Widget]] = {
            "How to play": [Static(_how_to_play(rules, has_keys=BETTING_KEYS[0] in shortcuts), classes="prose")],
            "Keys": [KeyGroups([_task(title, keys) for title, keys in _keys_by_task(shortcuts, rules).items()])],
            "The pieces": [ItemGrid(*legend, min_column_width=_COLUMN + 2)],
        }
        super().__init__("Help", parts, "Keys" if has_rolled else "How to play")


def _keys_by_task(shortcuts: list[Shortcut], rules: HouseRules) -> dict[str, list[tuple[str, str]]]:
    tasks: dict[str, list[tuple[str, str]]] = {}
    for each in unique_by_key(shortcuts):
        tasks.setdefault(each.group.description if each.group else "", []).append((each.shown, each.description))
    if BETTING_KEYS[0] in shortcuts:
        tasks["Change a bet"] += _CHORDS
        moved = "a Place bet" if "buy" in rules.without else "a Place or Buy bet"
        tasks["The mouse"] = [(gesture, does.format(moved)) for gesture, does in _MOUSE]
    if BY_HAND_KEYS[0] in shortcuts:
        tasks["The mouse"] = list(_MOUSE_BY_HAND)
    return tasks


def _how_to_play(rules: HouseRules, has_keys: bool) -> Content:
    steps = [
        ("p", "Bet the Pass line", "It is the bet that most of the table makes, and it pays even money."),
        ("space", "Roll", _LINE[rules.game]),
        ("space", "Roll for the point", "The puck marks it. Your bet wins if it comes again before a 7."),
    ]
    if rules.odds != "none":
        steps.append(("o", "Take odds while you wait", "They win and lose with your bet, and have no house edge."))
    dont = "" if rules.crapless else f"The Don't bets are the reverse, but a {rules.bar} is a push. "
    placed = "Place bets" if "buy" in rules.without else "Place and Buy"
    bought = " A Place bet is paid as a Buy when that is more." if rules.auto_buy else ""
    others = (
        f"Come is the Pass line's bet, made after a point is set. {dont}"
        f"{placed} win on their number before a 7, and are off on the come-out.{bought}"
    )
    more = " Select any spot to see what it pays. At the table, T gives a guided game." if has_keys else ""
    lines = (
        Content.assemble(
            (f"{number}  {title}", "bold $accent"), (f"   press {key}" if has_keys else "", "$muted"), f"\n   {text}"
        )
        for number, (key, title, text) in enumerate(steps, 1)
    )
    return Content("\n\n").join([*lines, Content.assemble(_heading("The other bets"), others, more)])


def _heading(title: str) -> Content:
    return Content.styled(f"{title}\n", "bold $accent")


def _task(title: str, keys: list[tuple[str, str]]) -> list[Content]:
    lines = (Content.assemble((f"{key:>6}", "bold"), f"  {does}") for key, does in keys)
    return [_heading(title).rstrip(), *lines, Content("")]


class KeyGroups(Static):
    """Groups of keys, laid out in as many columns as fit."""

    def __init__(self, groups: list[list[Content]]) -> None:
        super().__init__()
        self._groups = groups

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self._in_columns(width).plain.count("\n")

    def render(self) -> Content:
        return self._in_columns(self.size.width)

    def _in_columns(self, width: int) -> Content:
        columns: list[list[Content]] = [[] for _ in range(max(width // (_COLUMN + 2), 1))]
        for group in self._groups:
            min(columns, key=len).extend(group)
        rows = ((c[y] if y < len(c) else Content("") for c in columns) for y in range(max(map(len, columns))))
        return Content("\n").join(
            Content("").join(cell.truncate(_COLUMN + 2, pad=True) for cell in row) for row in rows
        )


def _pieces(rules: HouseRules, has_color: bool) -> Iterator[tuple[Sprite, str]]:
    yield round_chip(12 * CHIPS[0]), "A bet, in the color\nof its largest chip"
    yield (
        join_horizontally(round_chip(2 * CHIPS[1]), round_chip(40 * CHIPS[0]), gap=0),
        "A Come bet in a box,\nand its odds",
    )
    yield puck(is_on=True, is_round=True), "The puck: this number\nis the point"
    yield puck(is_on=False, is_round=True), "No point: the next roll\nis a come-out"
    if families := [family for family in _BUTTONS if family not in rules.without]:
        *most, last = (_BUTTONS[family] for family in families)
        words = f"{', '.join(most)}, or\n{last}" if most else last
        yield (
            join_vertically(*(button(DealerButton[family.upper()], padded=True) for family in families)),
            words.capitalize(),
        )
    yield (
        join_vertically(button(DealerButton.OFF, padded=True), button(DealerButton.ON, padded=True)),
        "Called off,\nor called working",
    )
    yield (
        join_vertically(result_tag(14 * CHIPS[0], True), result_tag(-CHIPS[1], True)),
        "What the latest roll\nwon or lost there",
    )
    others = (other_player_chip(position, CHIPS[1], has_color) for position in OTHER_POSITIONS)
    yield join_vertically(*others), "Other players' bets,\nas they are in the rail"
    yield text_sprite("::", "die"), "In a narrow rail:\nthis player has the dice"
    yield chip_counts((CHIPS[1],) * 4 + (CHIPS[0],)), "By hand, with no room:\n4 red chips and 1 white"
    yield hidden_count_tag(2), "Bets with no room:\nselect it to list them"


class Legend(CanvasWidget):
    """One piece from the felt, drawn beside its explanation."""

    def __init__(self, piece: Sprite, words: str) -> None:
        super().__init__()
        self._piece, self._words = piece, words

    def draw(self, size: Size) -> Iterator[Mark]:
        yield from self._piece.centered_in(size.region._replace(width=12, height=3))
        yield from (Mark(13, y, line, "lettering") for y, line in enumerate(self._words.splitlines()))
