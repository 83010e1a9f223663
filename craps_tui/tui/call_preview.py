"""What the call bar says while the player types."""

from collections.abc import Iterator

from craps_tui.calls.lines import TO_FRIENDS, split_calls
from craps_tui.calls.phrases import Request
from craps_tui.play.game import Game
from craps_tui.play.journal import Entry
from craps_tui.rules.actions import Roll
from craps_tui.rules.refusal import NotUnderstood, Refusal
from craps_tui.tui.call_completion import completions
from craps_tui.tui.remarks import Remark, previewed, remark, verbatim

_MOST_PREVIEWED = 20


def typing_remarks(game: Game, text: str) -> Iterator[Remark]:
    words = completions(text, game.table.rules.without)
    half_typed = bool(words) and not text.lower().endswith(words[0])
    if calls := split_calls(text):
        try:
            yield _preview(game, calls)
        except Refusal as refusal:
            if not (half_typed and isinstance(refusal, NotUnderstood)):
                yield verbatim("…", str(refusal), "loss")
    if half_typed:
        yield remark("", f"`tab` {'  '.join(words[:6])}", "muted")
    yield remark("", "`enter` makes the call · `tab` completes · `↑` `↓` earlier calls · `esc` closes", "muted")


def _preview(game: Game, calls: list[str]) -> Remark:
    """Try the calls on a copy, as far as the first roll: seeded dice must keep their secret."""
    if len(calls) > _MOST_PREVIEWED:
        return remark("Enter:", f"plays these {len(calls):,} calls, and stops at any that is refused.", "win")
    twin = game.copy()
    entries: list[Entry] = []
    for call in calls:
        if game.shared and TO_FRIENDS.fullmatch(call):
            return remark("Enter:", "says it to your friends.", "win")
        action = twin.understand(call)
        if action is Request.ROLL or isinstance(action, Roll):
            return previewed(game, entries, rolls=True)
        entries.append(twin.call(call))
    return previewed(game, entries, rolls=False)
