"""The roll log, which has one line for each roll and a divider between shooters."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import merge
from operator import itemgetter

from textual import events
from textual.cache import LRUCache
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.style import Style

from craps_tui.game.journal import Hand, JournalEntry
from craps_tui.game.narration import stickman_call
from craps_tui.rules.catalog import SPOTS
from craps_tui.rules.dice import HARD_NUMBERS
from craps_tui.rules.events import CREW_DECISION_KINDS, Event, net_profit_of
from craps_tui.rules.prose import join_words, pluralize
from craps_tui.tui.felt.canvas import TextRun, text_runs_in_row, win_or_loss_style
from craps_tui.tui.remarks import LogNote
from craps_tui.tui.short_amounts import shorten_signed_amount
from craps_tui.tui.widgets.drawn import StripPainter, crop_strips

_KEPT = 64  # rendered lines to cache, which is more than are ever in view
_CALL_X, _NET_WIDTH, _NARROWEST = 5, 7, 10
_CALL_WIDTHS = ((24, 32), (11, 26))
"""The full and short widths of the stickman's call, each with the width that must be left for the bets."""
_EMPTY = TextRun(1, 0, "Your rolls will be listed here.", "muted")


class RollLog(ScrollView, can_focus=False):
    """The scrolling list of rolls, finished hands and notes."""

    @dataclass
    class RollChosen(Message):
        """Posted when the player clicks a roll."""

        roll: JournalEntry

    def __init__(self) -> None:
        super().__init__()
        self._painter = StripPainter(self)
        self._latest: JournalEntry | None = None
        self._notes: Sequence[LogNote] = ()
        self._entries: list[JournalEntry | Hand | LogNote] = []
        self._lines: list[JournalEntry | Hand | Content] = []
        self._strips: LRUCache[object, Strip] = LRUCache(_KEPT)

    def show(self, rolls: Sequence[JournalEntry], hands: Sequence[Hand], notes: Sequence[LogNote] = ()) -> None:
        """Display these rolls, hands and notes, and scroll to the end if anything is new."""
        if (latest := rolls[-1] if rolls else None) is self._latest and notes is self._notes:
            return
        ends = {(hand.shooter, hand.rolls): hand for hand in hands if hand.is_over}
        if not (latest and self._latest and latest.counts.roll > self._latest.counts.roll):
            self._strips.clear()  # it is another game
        self._latest, self._notes = latest, notes
        lines = ((roll.counts.roll, line) for roll in rolls for line in (roll, ends.get(roll.counts[1:])) if line)
        in_order = merge(lines, ((note.after_roll, note) for note in notes), key=itemgetter(0))
        self._entries = [line for _, line in in_order]
        self.on_resize()

    @property
    def allow_vertical_scroll(self) -> bool:
        """Always True. The log scrolls without a scroll bar, which would be redrawn on every key press."""
        return True

    def on_resize(self) -> None:
        width = self.outer_size.width - 2
        self._lines = [
            line for each in self._entries for line in (_wrapped(each, width) if isinstance(each, LogNote) else [each])
        ]
        self.virtual_size = Size(0, len(self._lines))
        self.scroll_to(y=self.max_scroll_y, animate=False)
        self.refresh()

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._painter = StripPainter(self)
        self._strips.clear()

    def _line_at(self, y: int) -> JournalEntry | Hand | Content | None:
        at = self.scroll_offset.y + y
        return self._lines[at] if at < len(self._lines) else None

    def render_lines(self, crop: Region) -> list[Strip]:
        return crop_strips(list(map(self.render_line, crop.line_range)), crop, self.outer_size.width)

    def render_line(self, y: int) -> Strip:
        line, width = self._line_at(y), self.outer_size.width
        if not line:
            return self._painter.line([] if self._lines or y else [_EMPTY], width)
        if isinstance(line, Content):
            return Strip(line.render_segments(Style())).adjust_cell_length(width).apply_style(self.rich_style)
        is_latest = line is self._latest
        key = line.counts if isinstance(line, JournalEntry) else line, is_latest, width
        if key not in self._strips:
            marks = (
                draw_roll_line(line, width - 1, is_latest)
                if isinstance(line, JournalEntry)
                else _hand_divider(line, width - 1)
            )
            self._strips[key] = self._painter.line(marks, width)
        return self._strips[key]

    def on_click(self, event: events.Click) -> None:
        if isinstance(line := self._line_at(event.y), JournalEntry):
            self.post_message(self.RollChosen(line))


def _wrapped(note: LogNote, width: int) -> list[Content]:
    text = Content.assemble((f"{note.name}: ", "bold"), note.text) if note.name else Content.styled(note.text, "italic")
    return [row.pad_left(1) for row in text.wrap(max(width, _NARROWEST))]


def draw_roll_line(roll: JournalEntry, width: int, is_latest: bool = True) -> list[TextRun]:
    """Return the text runs for one roll: the dice, the stickman's call, the bets' outcomes and the net result."""
    assert roll.throw
    ink, net = "plain" if is_latest else "muted", net_profit_of(roll.events)
    gain = shorten_signed_amount(net, _NET_WIDTH) if any(event.net for event in roll.events) else ""
    room = width - _CALL_X - _NET_WIDTH - 1
    call_width = next((call for call, bets in _CALL_WIDTHS if call + bets <= room), 0)
    return [
        TextRun(1, 0, f"{roll.throw.first}+{roll.throw.second}", "strong"),
        TextRun(_CALL_X, 0, _call(roll, call_width - 1), ink),
        TextRun(_CALL_X + call_width, 0, _summarize_bets(roll.events, room - call_width), ink),
        TextRun(width - len(gain), 0, gain, win_or_loss_style(net)),
    ]


def _call(roll: JournalEntry, room: int) -> str:
    """Return as much of the stickman's call as fits. If the column is narrow, every call is cut to its first words."""
    call = stickman_call(roll)
    if room >= _CALL_WIDTHS[0][0] - 1:
        return call
    if roll.throw and roll.throw.is_hard and roll.throw.total in HARD_NUMBERS:
        return f"Hard {roll.throw.total}" if room > 0 else ""
    phrase = call.split(",")[0]
    return next((words for words in (phrase, phrase.split()[0]) if len(words) <= room), "")


def _bet_outcomes(events: Sequence[Event]) -> Iterator[str]:
    """Yield what a roll did to each bet: first the wins, largest first, then the losses, and then any moves."""
    for event in sorted((e for e in events if e.net), key=lambda e: (e.net < 0, -abs(e.net))):
        yield f"{SPOTS[event.bet].name.removesuffix(' line')} {shorten_signed_amount(event.net, 7)}"
    for event in events:
        if event.kind in ("moved", "pushed", "returned"):
            did = {"moved": f"to the {event.number}", "pushed": "pushes", "returned": "back"}[event.kind]
            yield f"{SPOTS[event.bet].name} {did}"
        elif event.kind in CREW_DECISION_KINDS:
            yield f"crew's {SPOTS[event.to].name.removesuffix(' line')} {event.kind.removeprefix('crew-')}"


def _summarize_bets(events: Sequence[Event], room: int) -> str:
    """Return as many of the bets' outcomes as fit. Side bet progress comes last, since the felt also shows it."""
    deeds = list(_bet_outcomes(events))
    marked = [event for event in events if event.kind == "marked"]
    note = [f"{join_words(SPOTS[event.bet].name for event in marked)} marked"] if marked else []
    wordings = [", ".join(deeds + note), ", ".join(deeds)]
    for count in reversed(range(1, len(deeds))):
        shown = ", ".join(deeds[:count])
        wordings += [f"{shown}, {pluralize(len(deeds) - count, 'other bet')}", f"{shown}…"]
    return next((text for text in (*wordings, *deeds[:1]) if len(text) <= room), "")


def _hand_divider(hand: Hand, width: int) -> list[TextRun]:
    told = f" Shooter {hand.shooter}: {pluralize(hand.rolls, 'roll')}, "
    points, net = f"{pluralize(hand.points, 'point')}, ", f"{shorten_signed_amount(hand.net, 8)} "
    if len(f" ──{told}{points}{net}") <= width:
        told += points
    pieces = [("──", "muted"), (told, "muted"), (net, win_or_loss_style(hand.net))]
    return [TextRun(1, 0, "─" * (width - 1), "muted"), *text_runs_in_row(1, 0, pieces)]
