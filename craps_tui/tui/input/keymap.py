"""Every key of the table, declared once. The key line, the help and the command menu are built from these."""

from collections.abc import Callable, Iterable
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
    run: Callable[[], None] | None = None
    """A function to call instead of running a Textual action."""

    def bound_to(self, method: Callable[[], None]) -> "Shortcut":
        """Return a copy of this shortcut that calls a function."""
        return replace(self, run=method)

    @property
    def first_key(self) -> str:
        return self.key.split(",")[0]

    @property
    def shown(self) -> str:
        return self.key_display or self.first_key


Shortcuts = tuple[Shortcut, ...]


def _task(title: str, *shortcuts: Shortcut) -> Shortcuts:
    return tuple(replace(shortcut, group=Binding.Group(title)) for shortcut in shortcuts)


def _bet(key: str, description: str, label: str = "", rank: int = 0, needs: BetId = "") -> Shortcut:
    return Shortcut(key, f"press({key!r})", description, label=label, rank=rank, needs=needs)


def _place(key: str, number: int, title: str = "") -> Shortcut:
    shortcut = _bet(key, "Place a number; 0 is ten", "place", 4, make_bet_id("place", number))
    return replace(shortcut, key_display="4-0", tooltip=title or f"Place the {number}")


def _select(key: str, dx: int, dy: int) -> Shortcut:
    return Shortcut(key, f"select({dx}, {dy})", "Select a spot", key_display="arrows", tooltip=f"Select a spot: {key}")


_PLAY, _CHANGE, _POINT, _LOOK, _LEARN, _GAME = "Play", "Change a bet", "Point at a spot", "Look", "Learn", "The game"

ROLL, *_BETS = _task(
    _PLAY,
    Shortcut("space", "", "Roll the dice", label="roll"),
    _bet("p", "Pass line", "pass"),
    _bet("c", "Come", "come", 2),
    _bet("d", "Don't Pass", "don't", 7, "dont-pass"),
    _bet("x", "Don't Come", needs="dont-come"),
    _bet("f", "Field"),
    _bet("o", "Odds, a multiple more", "odds", 1, "pass-odds"),
    _bet("O", "Full odds", needs="pass-odds"),
    *(_place(str(number % 10), number) for number in (4, 5, 6, 8, 9, 10, 2, 3)),
    _place("1", 11, "Place the 11 or the 12"),
    Shortcut("7", "press('7')", system=True),  # to say that there is no Place 7
    _bet("v", "Place, then a number"),
    _bet("b", "Buy, then a number", "buy", 5, "buy-4"),
    _bet("l", "Lay, then a number", "lay", 6, "lay-4"),
    _bet("h", "Hardway, then a number"),
)
BETTING_KEYS = (
    *_BETS,
    *_task(
        _CHANGE,
        _bet("t", "Take down, then a bet", "take down", 9),
        _bet("w", "Off or on, then a bet"),
        _bet("e", "Press, then a bet"),
        Shortcut("r", "press('r')", "Rebet what lost"),
        Shortcut("u", "say('undo')", "Undo", label="undo", rank=10),
        Shortcut("U", "say('redo')", "Redo"),
    ),
    *_task(
        _POINT,
        Shortcut(
            "+,=", "press('+')", "A smaller or larger chip", True, "- +", tooltip="Larger chip", label="chip", rank=4
        ),
        Shortcut("-", "press('-')", "A smaller or larger chip", True, "- +", tooltip="Smaller chip"),
        *(_select(*step) for step in (("up", 0, -1), ("down", 0, 1), ("left", -1, 0), ("right", 1, 0))),
        Shortcut("enter", "touch", "Add a chip there"),
        Shortcut("backspace", "take_back", "Take a chip off", key_display="bksp"),
        Shortcut("tab,shift+tab", "more_bets", "Hops, side bets, Repeaters"),
    ),
    *_task(_PLAY, Shortcut("/", "call_bar", "Say a bet in words", label="call", rank=3)),
)
HELP, PALETTE = _task(
    _LEARN,
    Shortcut("?", "app.help", "Keys, pieces and rules", label="help"),
    Shortcut("ctrl+p", "app.commands", "Search these commands", key_display="^p"),
)
REBUY, LEAVE, SKIP = _task(
    _GAME,
    Shortcut("R", "say('rebuy')", "Buy in for more chips"),
    Shortcut("escape,q", "app.leave", "Leave", key_display="esc", label="leave"),
    Shortcut("S", "", "Give this question up", label="skip"),
)
NEW_GAME = Shortcut("g", "app.new_game", "New game or table")
COACH = Shortcut("k", "", "Coach off or on", group=Binding.Group(_LEARN))
AUTOPLAY = Shortcut("A", "app.autoplay", "Autoplay, standing orders", group=Binding.Group(_LEARN))
REAL_DICE, SPEED = _task(_GAME, Shortcut("D", "", "Throw real dice"), Shortcut("m", "", "Speed: normal, slow, off"))
TABLE_KEYS = (
    ROLL,
    *BETTING_KEYS,
    *_task(
        _LOOK,
        Shortcut("n", "next_roll", "The next roll in full"),
        Shortcut("j", "app.replay", "Replay, roll by roll"),
        Shortcut("pageup", "scroll_text(-1)", "Scroll the roll log", True, "pgup", tooltip="Scroll the log up"),
        Shortcut("pagedown", "scroll_text(1)", "Scroll the roll log", True, "pgup", tooltip="Scroll the log down"),
        Shortcut("i", "app.odds", "Every bet's odds"),
        Shortcut("s", "app.review", "Review, and statistics", label="review", rank=2),
    ),
    *_task(
        _LEARN,
        Shortcut("T", "app.practice", "The course, and drills", label="train", rank=3),
        COACH,
        Shortcut("L", "app.lab", "The lab: price a strategy", label="lab", rank=8),
        AUTOPLAY,
    ),
    HELP,
    PALETTE,
    REBUY,
    *_task(
        _GAME,
        Shortcut("P", "app.players", "Other players at the rail", label="players", rank=8),
        REAL_DICE,
        SPEED,
        Shortcut("C", "app.themes", "Color theme"),
        NEW_GAME,
        Shortcut("q", "app.quit", "Quit", label="quit", rank=1),
    ),
)
BY_HAND_KEYS = (
    *_task(
        "Your hands",
        *(
            Shortcut(
                color[0],
                f"press({color[0]!r})",
                "Take a chip, by color",
                True,
                "w r g b p",
                tooltip=f"Take a {color} chip",
            )
            for color in COLORS.values()
        ),
        Shortcut("backspace", "take_back", "Put a chip back", key_display="bksp"),
        Shortcut("x", "press('x')", "Put them all back", label="rack", rank=1),
        *(replace(each, label="move", rank=2) for each in BETTING_KEYS if each.key_display == "arrows"),
        Shortcut("enter", "touch", "Set down, or pick up", label="down or up"),
        *(each for each in BETTING_KEYS if each.first_key == "tab"),
    ),
    *_task("Your voice", Shortcut("/", "call_bar", "Speak to the crew", label="say")),
)
SCROLL_TEXT_KEYS = tuple(
    replace(each, description="Scroll the text", tooltip="") for each in TABLE_KEYS if "scroll" in each.action
)
TRY_AGAIN = Shortcut("t", "app.retry", label="try it again")
BACK = Shortcut("escape,q", "app.leave", "Back", key_display="esc", label="back")


def shortcuts_to_list(rules: HouseRules, shortcuts: Iterable[Shortcut]) -> list[Shortcut]:
    """Return the shortcuts that should be listed at a table with these rules."""
    keys = [each for each in shortcuts if not each.system and (not each.needs or is_offered(SPOTS[each.needs], rules))]
    if set(rules.without) <= {"big", "lose", "buy", "lay"}:
        return keys
    return [replace(each, description="More bets") if each.action == "more_bets" else each for each in keys]


def unique_by_key(shortcuts: Iterable[Shortcut]) -> list[Shortcut]:
    """Return only the first of any shortcuts that display the same key."""
    first: dict[str, Shortcut] = {}
    for shortcut in shortcuts:
        first.setdefault(shortcut.shown, shortcut)
    return list(first.values())


def replace_shortcuts(shortcuts: Shortcuts, *changed: Shortcut) -> Shortcuts:
    """Return the shortcuts with any that share a key with one of `changed` replaced by it."""
    by_key = {each.key: each for each in changed}
    return tuple(by_key.get(each.key, each) for each in shortcuts)
