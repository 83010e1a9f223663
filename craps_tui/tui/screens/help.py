"""The help page."""

from collections.abc import Iterator

from rich.table import Table
from rich.text import Text
from textual import events
from textual.containers import ItemGrid, Vertical
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget
from textual.widgets import Input, Static

from craps_tui.game.seat import OTHER_POSITIONS
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import CHIPS
from craps_tui.tui.felt.canvas import Sprite, TextRun, join_horizontally, join_vertically, text_sprite
from craps_tui.tui.felt.other_chips import other_player_chip
from craps_tui.tui.felt.pieces import (
    DealerButton,
    chip_count_sprite,
    dealer_button_sprite,
    hidden_bets_label,
    puck_sprite,
    round_chip,
    win_or_loss_label,
)
from craps_tui.tui.glossary import search_glossary
from craps_tui.tui.input.keymap import BETTING_KEYS, BY_HAND_KEYS, Shortcut, unique_by_key
from craps_tui.tui.input.router import type_into
from craps_tui.tui.screens.page import Page
from craps_tui.tui.widgets.drawn import CanvasWidget

_KEY_WIDTH, _COLUMN = 9, 36
_COME_OUT = {
    "standard": "A 7 or 11 wins. A 2, 3 or 12 loses. Any other number becomes the point.",
    "crapless": "A 7 wins. Any other number becomes the point.",
}
_MOUSE = (
    ("click", "Add a chip"),
    ("right", "Right-click removes a chip"),
    ("drag", "Move {}"),
    ("", "Drag a bet off to remove it"),
    ("hover", "See what a bet pays"),
)
_MOUSE_BY_HAND = (
    ("chip", "Click to pick a chip up"),
    ("right", "Right-click to put it back"),
    ("spot", "Click to set chips down"),
    ("rail", "Click to put them all back"),
)
_BUTTONS = {"buy": "Buy", "lay": "Lay", "lose": "Place to Lose"}
_MAIN_KEYS = "The keys you need"
_GLOSSARY_KEYS = ("escape", "tab", "shift+tab", "left", "right", "up", "down", "pageup", "pagedown")


class HelpPage(Page):
    """The help: how to play, the keys that are active, a glossary, and a legend for the pieces."""

    def __init__(self, shortcuts: list[Shortcut], rules: HouseRules, tab: str) -> None:
        legend = (LegendEntry(*piece) for piece in _pieces(rules, has_color=not self.app.no_color))
        main_keys = [(key.display_text, key.description) for key in unique_by_key(shortcuts) if key.label]
        other_keys = [_task(title, keys) for title, keys in _keys_by_task(shortcuts, rules).items()]
        self._glossary = Glossary()
        parts: dict[str, list[Widget]] = {
            "How to play": [Static(_how_to_play(rules, has_keys=BETTING_KEYS[0] in shortcuts), classes="prose")],
            "Keys": [
                Static(_heading(_MAIN_KEYS).rstrip()),
                ShortcutColumns(_in_groups(main_keys)),
                ShortcutColumns(other_keys),
            ],
            "Glossary": [self._glossary],
            "On the table": [ItemGrid(*legend, min_column_width=_COLUMN)],
        }
        super().__init__("Help", parts, tab)

    async def process_key(self, event: events.Key) -> None:
        """Send typing to the glossary's search while that tab is showing."""
        if self._glossary in self.current_tab.children and event.key not in _GLOSSARY_KEYS:
            await type_into(self._glossary.search, event)
            self._glossary.show_matches()
            self.current_tab.scroll_home(animate=False)
        else:
            await super().process_key(event)


class Glossary(Vertical):
    """The casino words and their meanings, under a search field."""

    def __init__(self) -> None:
        self.search = Input(placeholder="Type a word to search", compact=True, max_length=40)
        self.search.can_focus = False
        self._entries = Static()
        super().__init__(self.search, self._entries)
        self.show_matches()

    def show_matches(self) -> None:
        """List only the entries that match the search."""
        entries = Table.grid(padding=(0, 2))
        entries.add_column(width=16, style="bold")
        for term, meaning in search_glossary(self.search.value):
            entries.add_row(Text(term), Text(meaning))
        self._entries.update(entries if entries.row_count else Text("No word matches that."))


def _in_groups(keys: list[tuple[str, str]]) -> list[list[Content]]:
    """Split the main keys into two columns."""
    half = (len(keys) + 1) // 2
    return [_task("", part)[1:] for part in (keys[:half], keys[half:])]


def _keys_by_task(shortcuts: list[Shortcut], rules: HouseRules) -> dict[str, list[tuple[str, str]]]:
    """Return the shortcuts that the footer does not show, grouped under their help headings."""
    tasks: dict[str, list[tuple[str, str]]] = {}
    for each in unique_by_key(shortcuts):
        if not each.label:
            tasks.setdefault(each.group.description if each.group else "", []).append(
                (each.display_text, each.description)
            )
    if BETTING_KEYS[0] in shortcuts:
        moved = "a Place bet" if "buy" in rules.without else "a Place or Buy bet"
        tasks["The mouse"] = [(gesture, does.format(moved)) for gesture, does in _MOUSE]
    if BY_HAND_KEYS[0] in shortcuts:
        tasks["The mouse"] = list(_MOUSE_BY_HAND)
    return tasks


def _how_to_play(rules: HouseRules, has_keys: bool) -> Content:
    steps = [
        ("p", "Bet the Pass line", "This is the bet that most players make. Bet $10 and you can win $10."),
        ("Space", "Roll the dice", _COME_OUT[rules.game]),
        ("Space", "Roll for the point", "The ON puck marks the point. You win if it rolls again before a 7."),
    ]
    if rules.odds != "none":
        odds = "Odds are an extra bet on the point, and the casino has no edge on them."
        steps.append(("o", "Add odds while you wait", odds))
    dont = (
        ""
        if rules.crapless
        else f"The Don't bets win when the Pass and Come bets lose, except that a first roll of {rules.bar} is a tie. "
    )
    bought = " This table pays a Place bet as a Buy bet when that wins more." if rules.auto_buy else ""
    others = (
        f"A Come bet works like a Pass line bet, but you make it after the point is set. {dont}"
        f"A Place bet wins if its number rolls before a 7.{bought}"
    )
    more = " Point at any bet to see what it pays. For a lesson, press Shift+T at the table." if has_keys else ""
    lines = (
        Content.assemble(
            (f"{number}  {title}", "bold $accent"), (f"   press {key}" if has_keys else "", "$muted"), f"\n   {text}"
        )
        for number, (key, title, text) in enumerate(steps, 1)
    )
    return Content("\n\n").join([*lines, Content.assemble(_heading("Other bets"), others, more)])


def _heading(title: str) -> Content:
    return Content.styled(f"{title}\n", "bold $accent")


def _task(title: str, keys: list[tuple[str, str]]) -> list[Content]:
    lines = (Content.assemble((f"{key:>{_KEY_WIDTH}}", "bold"), f" {does}") for key, does in keys)
    return [_heading(title).rstrip(), *lines, Content("")]


class ShortcutColumns(Static):
    """Groups of keys, laid out in as many columns as fit."""

    def __init__(self, groups: list[list[Content]]) -> None:
        super().__init__()
        self._groups = groups

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self._in_columns(width).plain.count("\n")

    def render(self) -> Content:
        return self._in_columns(self.size.width)

    def _in_columns(self, width: int) -> Content:
        columns: list[list[Content]] = [[] for _ in range(max(width // (_COLUMN + 1), 1))]
        for group in self._groups:
            min(columns, key=len).extend(group)
        rows = ((c[y] if y < len(c) else Content("") for c in columns) for y in range(max(map(len, columns))))
        return Content("\n").join(
            Content("").join(cell.truncate(_COLUMN + 1, pad=True) for cell in row) for row in rows
        )


def _pieces(rules: HouseRules, has_color: bool) -> Iterator[tuple[Sprite, str]]:
    yield round_chip(12 * CHIPS[0]), "Your bet, in the color\nof its biggest chip"
    yield (
        join_horizontally(round_chip(2 * CHIPS[1]), round_chip(40 * CHIPS[0]), gap=0),
        "A Come bet on its\nnumber, with its odds",
    )
    yield puck_sprite(is_on=True, is_round=True), "The puck: this number\nis the point"
    yield puck_sprite(is_on=False, is_round=True), "There is no point, so\nthe next roll is a\ncome-out roll"
    if families := [family for family in _BUTTONS if family not in rules.without]:
        *most, last = (_BUTTONS[family] for family in families)
        words = f"A {', '.join(most)} or\n{last} bet" if most else f"A {last} bet"
        yield (
            join_vertically(*(dealer_button_sprite(DealerButton[family.upper()], padded=True) for family in families)),
            words,
        )
    yield (
        join_vertically(
            dealer_button_sprite(DealerButton.OFF, padded=True), dealer_button_sprite(DealerButton.ON, padded=True)
        ),
        "You turned this bet\noff, or turned it on",
    )
    yield (
        join_vertically(win_or_loss_label(14 * CHIPS[0], True), win_or_loss_label(-CHIPS[1], True)),
        "What this bet won or\nlost on the last roll",
    )
    others = (other_player_chip(position, CHIPS[1], has_color) for position in OTHER_POSITIONS)
    yield join_vertically(*others), "Other players' bets,\nin their own colors"
    yield text_sprite("::", "die"), "This player is the\nshooter"
    yield chip_count_sprite((CHIPS[1],) * 4 + (CHIPS[0],)), "4 red chips and 1 white,\nin a practice visit"
    yield hidden_bets_label(2), "2 bets that don't fit.\nHover here to see them."


class LegendEntry(CanvasWidget):
    """One entry in the help's legend: a picture of a chip or marker, and its explanation."""

    def __init__(self, piece: Sprite, words: str) -> None:
        super().__init__()
        self._piece, self._words = piece, words

    def draw(self, size: Size) -> Iterator[TextRun]:
        yield from self._piece.centered_in(size.region._replace(width=12, height=3))
        yield from (TextRun(13, y, line, "lettering") for y, line in enumerate(self._words.splitlines()))
