"""Each command, declared once. The key line, the help and the command palette are all drawn from these."""

from collections.abc import Iterable
from typing import NamedTuple

from craps_tui.rules.house import HouseRules


class Hint(NamedTuple):
    """An entry on the key line."""

    shown: str
    label: str
    key: str = ""
    rank: int = 0
    """The highest go first where the line is short of room."""


class Command(NamedTuple):
    keys: str
    """Separated by spaces."""
    action: str
    """The screen's `action_` method. It is given the key."""
    does: str
    label: str = ""
    """Its word on the key line, if it has a place there."""
    rank: int = 0
    shown: str = ""

    @property
    def caption(self) -> str:
        return self.shown or self.keys

    def entries(self, rules: HouseRules) -> list[tuple[str, str]]:
        """Its titles and keys in the command palette."""
        if self.keys[0].isdigit():
            return [(f"Place the {n}", str(n % 10)) for n in rules.numbers if n <= 10]
        if self.action in ("move", "scroll_log"):
            return [(f"{self.does}: {key}", key) for key in self.keys.split()]
        return [(self.does, self.keys.split()[0])]

    @property
    def hint(self) -> Hint:
        return Hint(self.caption, self.label, "" if self.keys[0].isdigit() else self.keys.split()[0], self.rank)


BETTING = (
    Command("space", "roll", "Roll the dice", "roll"),
    Command("p", "bet", "Pass line", "pass"),
    Command("c", "bet", "Come", "come", 2),
    Command("d", "bet", "Don't Pass", "don't", 7),
    Command("x", "bet", "Don't Come"),
    Command("f", "bet", "Field"),
    Command("o", "bet", "Odds, next multiple", "odds", 1),
    Command("O", "bet", "Full odds"),
    Command("4 5 6 8 9 0 1 2 3 7", "bet", "Place; 0 is ten", "place", 2, "4-0"),
    Command("v", "bet", "Place, then number"),
    Command("b", "bet", "Buy, then number", "buy", 5),
    Command("l", "bet", "Lay, then number", "lay", 6),
    Command("h", "bet", "Hard, then number"),
    Command("t", "bet", "Take down, then bet", "take down", 8),
    Command("w", "bet", "Off or on, then bet"),
    Command("e", "bet", "Press, then bet"),
    Command("r", "say", "Rebet what lost"),
    Command("u", "say", "Undo", "undo", 9),
    Command("U", "say", "Redo"),
    Command("+ =", "chip", "Larger chip", "chip", 4, "+"),
    Command("-", "chip", "Smaller chip"),
    Command("up down left right", "move", "Select a spot", shown="←↑↓→"),
    Command("enter", "add", "Add a chip (click)"),
    Command("backspace", "remove", "Chip off (r-click)", shown="bksp"),
    Command("tab", "panel", "More bets"),
    Command("/", "call_bar", "Say a bet in words", "call", 3),
    Command("?", "help", "Keys and rules", "help"),
    Command("ctrl+p", "palette", "Command palette", shown="^p"),
)
AT_THE_TABLE = (
    Command("R", "say", "Rebuy"),
    Command("n", "next_roll", "If next roll is…"),
    Command("pageup pagedown", "scroll_log", "Scroll the log", shown="pgup"),
    Command("i", "odds", "Every bet's odds"),
    Command("s", "stats", "Game statistics"),
    Command("D", "real_dice", "Throw real dice"),
    Command("T", "practice", "Lessons and drills", "train", 6),
    Command("k", "coach", "Coach off or on"),
    Command("A", "autoplay", "Watch a strategy"),
    Command("C", "theme", "Colour theme"),
    Command("g", "new_game", "New game or table"),
    Command("q", "quit", "Quit", "quit", 3),
)
LEAVING = Command("escape q", "leave", "Leave", "leave", shown="esc")
# Keys that other terminals, or the keypad, send under other names.
_ALIASES = {
    "add": "+",
    "subtract": "-",
    "divide": "/",
    "ctrl+h": "backspace",
    "shift+tab": "tab",
    "delete": "backspace",
}


def key_name(key: str, character: str | None) -> str:
    """The key as the commands spell it."""
    if key.startswith("shift+") and len(key) == len("shift+o"):
        return key[-1].upper()
    if character and character.isprintable() and character != " " and "+" not in key:
        return character
    return _ALIASES.get(key, key)


def by_key(commands: Iterable[Command]) -> dict[str, Command]:
    return {key: command for command in commands for key in command.keys.split()}
