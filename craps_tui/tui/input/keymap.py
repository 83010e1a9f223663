"""All the keyboard shortcuts for the table. The footer, the help and the command menu are built from these."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, replace

from textual.binding import Binding

from craps_tui.game.chips import COLORS
from craps_tui.rules.catalog import SPOTS, BetId, is_offered, make_bet_id
from craps_tui.rules.house import HouseRules


@dataclass(frozen=True)
class Shortcut(Binding):
    """A key binding, with details of how it is listed.

    Shortcuts with the same `key_display` share a line in the help. Their `tooltip` tells them apart in the command
    menu.
    """

    label: str = ""
    """The word to show in the key line, or empty to leave the key out of it."""
    rank: int = 0
    """When the key line runs out of room, keys with the highest rank are dropped first."""
    needs: BetId = ""
    """A bet that the table must offer for this key to be listed."""
    run: Callable[[], Awaitable[None] | None] | None = None
    """A function to call instead of running a Textual action."""

    def with_callback(self, method: Callable[[], None]) -> "Shortcut":
        """Return a copy of this shortcut that calls a function."""
        return replace(self, run=method)

    @property
    def first_key(self) -> str:
        return self.key.split(",")[0]

    @property
    def display_text(self) -> str:
        """The key as it is written on screen, such as "Shift+T"."""
        return self.key_display or key_label(self.first_key)


Shortcuts = tuple[Shortcut, ...]
_KEY_LABELS = {"escape": "esc", "up": "↑", "down": "↓", "left": "←", "right": "→", "ctrl+p": "Ctrl+P"}


def key_label(key: str) -> str:
    """Return how a key is written on screen. A capital letter is written with Shift."""
    return f"Shift+{key}" if key.isupper() else _KEY_LABELS.get(key, key)


def key_for_label(label: str) -> str:
    """Return the key that a label such as "Shift+T" or "Esc" stands for."""
    keys = {shown.lower(): key for key, shown in _KEY_LABELS.items()}
    return label[-1] if len(label) == 1 or label.startswith("Shift+") else keys.get(label.lower(), label.lower())


def _task(title: str, *shortcuts: Shortcut) -> Shortcuts:
    return tuple(replace(shortcut, group=Binding.Group(title)) for shortcut in shortcuts)


def _bet(key: str, description: str, label: str = "", rank: int = 0, needs: BetId = "") -> Shortcut:
    return Shortcut(key, f"press({key!r})", description, label=label, rank=rank, needs=needs)


def _place(key: str, number: int, title: str = "") -> Shortcut:
    shortcut = _bet(key, "Place a number (0 is 10)", "place", 3, make_bet_id("place", number))
    return replace(shortcut, key_display="4-9", tooltip=title or f"Place the {number}")


def _select(key: str, dx: int, dy: int) -> Shortcut:
    tooltip = f"Move the selection {key}"
    return Shortcut(key, f"select({dx}, {dy})", "Select a spot on the table", key_display="arrows", tooltip=tooltip)


def _with_display(key_display: str, description: str, *shortcuts: Shortcut) -> Shortcuts:
    """Return shortcuts that share one line in the help. Each keeps its own description for the command menu."""
    return tuple(
        replace(it, key_display=key_display, description=description, tooltip=it.description) for it in shortcuts
    )


_BET, _CHANGE, _POINT, _LOOK = "Make a bet", "Change a bet", "Bet with the arrows", "Look things up"
_LEARN, _GAME = "Learn", "Games and settings"

ROLL, *_BETS = _task(
    _BET,
    Shortcut("space", "", "Roll the dice", label="roll"),
    _bet("p", "Bet the Pass line", "pass"),
    _bet("o", "Add odds to your bet", "odds", 1, "pass-odds"),
    _bet("O", "Take the maximum odds", needs="pass-odds"),
    _bet("c", "Make a Come bet", "come", 2),
    _bet("d", "Bet Don't Pass", needs="dont-pass"),
    _bet("x", "Bet Don't Come", needs="dont-come"),
    _bet("f", "Bet the Field"),
    *(_place(str(number % 10), number) for number in (4, 5, 6, 8, 9, 10, 2, 3)),
    _place("1", 11, "Place the 11 or the 12"),
    Shortcut("7", "press('7')", system=True),  # to say that there is no Place 7
    _bet("v", "Choose a Place bet"),
    _bet("b", "Choose a Buy bet", needs="buy-4"),
    _bet("l", "Choose a Lay bet", needs="lay-4"),
    _bet("h", "Bet on a pair (hardway)"),
)
BETTING_KEYS = (
    *_BETS,
    *_task(
        _POINT,
        *_with_display(
            "- +",
            "Choose a chip size",
            Shortcut("+,=", "press('+')", "Use a bigger chip", label="chip", rank=4),
            Shortcut("-", "press('-')", "Use a smaller chip"),
        ),
        *(_select(*step) for step in (("up", 0, -1), ("down", 0, 1), ("left", -1, 0), ("right", 1, 0))),
        Shortcut("enter", "click_spot", "Add a chip to that spot"),
        Shortcut("backspace", "remove_chip", "Take a chip off that spot"),
        Shortcut("tab,shift+tab", "more_bets", "Show more bets"),
    ),
    *_task(
        _CHANGE,
        _bet("t", "Take a bet down", "take down", 6),
        _bet("e", "Press (double) a bet"),
        _bet("w", "Turn a bet off or on"),
        Shortcut("r", "press('r')", "Remake the bets that lost"),
        Shortcut("u", "say('undo')", "Undo your last change", label="undo", rank=5),
        Shortcut("U", "say('redo')", "Redo what you undid"),
    ),
    *_task(_BET, Shortcut("/", "call_bar", "Type a bet in plain words", label="type a bet", rank=1)),
)
HELP, PALETTE = _task(
    _LOOK,
    Shortcut("?", "app.help", "Open the help", label="help"),
    Shortcut("ctrl+p", "app.commands", "Search all commands"),
)
REBUY, LEAVE, SKIP = _task(
    _GAME,
    Shortcut("R", "say('rebuy')", "Buy more chips"),
    Shortcut("escape,q", "app.leave", "Leave", label="leave"),
    Shortcut("S", "", "Skip this question", label="skip"),
)
MENU, NEW_GAME, PLAYERS, REAL_DICE, SPEED, THEMES, QUIT = _task(
    _GAME,
    Shortcut("escape", "app.main_menu", "Open the main menu", label="menu"),
    Shortcut("g", "app.new_game", "Start a new game"),
    Shortcut("P", "app.players", "Play with others"),
    Shortcut("D", "", "Use your own real dice"),
    Shortcut("m", "", "Change the animation speed"),
    Shortcut("C", "app.themes", "Change the color theme"),
    Shortcut("q", "app.quit", "Quit", label="quit", rank=1),
)
LEARN, COACH, LAB, AUTOPLAY = _task(
    _LEARN,
    Shortcut("T", "app.practice", "Lessons and practice"),
    Shortcut("k", "", "Turn the coach off or on"),
    Shortcut("L", "app.lab", "Test a strategy"),
    Shortcut("A", "app.autoplay", "Auto-bet or autoplay"),
)
REVIEW, REPLAY, NEXT_ROLL, ODDS = _task(
    _LOOK,
    Shortcut("s", "app.review", "See how you're doing"),
    Shortcut("j", "app.replay", "Replay this game"),
    Shortcut("n", "next_roll", "Preview the next roll"),
    Shortcut("i", "app.odds", "See the odds of every bet"),
)
TABLE_KEYS = (
    *(ROLL, *BETTING_KEYS, HELP, REVIEW, REPLAY, NEXT_ROLL, ODDS, PALETTE),
    *_task(
        _LOOK,
        *_with_display(
            "PgUp PgDn",
            "Scroll the list of rolls",
            Shortcut("pageup", "scroll_text(-1)", "Scroll the list of rolls up"),
            Shortcut("pagedown", "scroll_text(1)", "Scroll the list of rolls down"),
        ),
    ),
    *(LEARN, COACH, LAB, AUTOPLAY, MENU, NEW_GAME, REBUY, PLAYERS, REAL_DICE, SPEED, THEMES, QUIT),
)
BY_HAND_KEYS = (
    *_task(
        "Handle your chips",
        *(
            Shortcut(
                color[0],
                f"press({color[0]!r})",
                "Pick up a chip by its color",
                True,
                "w r g b p",
                tooltip=f"Pick up a {color} chip",
            )
            for color in COLORS.values()
        ),
        Shortcut("backspace", "remove_chip", "Put one chip back"),
        Shortcut("x", "press('x')", "Put all your chips back", label="put back", rank=1),
        *(replace(each, label="move", rank=2) for each in BETTING_KEYS if each.key_display == "arrows"),
        Shortcut("enter", "click_spot", "Put chips down, or pick them up", label="put down"),
        *(each for each in BETTING_KEYS if each.first_key == "tab"),
    ),
    *_task("Talk", Shortcut("/", "call_bar", "Talk to the dealer", label="talk")),
)
SCROLL_TEXT_KEYS = tuple(
    replace(each, description="Scroll the text", tooltip="") for each in TABLE_KEYS if "scroll" in each.action
)
TRY_AGAIN = Shortcut("t", "app.retry", label="try again")
BACK = Shortcut("escape,q", "app.leave", "Back", label="back")


def shortcuts_to_list(rules: HouseRules, shortcuts: Iterable[Shortcut]) -> list[Shortcut]:
    """Return the shortcuts that should be listed at a table with these rules."""
    keys = [each for each in shortcuts if not each.system and (not each.needs or is_offered(SPOTS[each.needs], rules))]
    if set(rules.without) <= {"big", "lose", "buy", "lay"}:
        return keys
    return [replace(each, description="Show more bets") if each.action == "more_bets" else each for each in keys]


def unique_by_key(shortcuts: Iterable[Shortcut]) -> list[Shortcut]:
    """Return only the first of any shortcuts that display the same key."""
    first: dict[str, Shortcut] = {}
    for shortcut in shortcuts:
        first.setdefault(shortcut.display_text, shortcut)
    return list(first.values())


def replace_shortcuts(shortcuts: Shortcuts, *changed: Shortcut) -> Shortcuts:
    """Return `shortcuts`, with each one in `changed` replacing the shortcut that has the same key."""
    by_key = {each.key: each for each in changed}
    return tuple(by_key.get(each.key, each) for each in shortcuts)
