"""The roll log: a line a roll, and a rule between shooters."""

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

from craps_tui.game.journal import Entry, Hand
from craps_tui.game.narration import stickman_call
from craps_tui.rules.catalog import SPOTS
from craps_tui.rules.events import CREW_DECISIONS, Event, net_of
from craps_tui.rules.prose import counted, listed
from craps_tui.tui.felt.canvas import Mark, in_a_row, ink_of_gain
from craps_tui.tui.remarks import LogNote
from craps_tui.tui.short_amounts import shortened_gain
from craps_tui.tui.widgets.drawn import Painter, cropped

_KEPT = 64  # lines, which is more than are ever in view
_CALL_X, _NET_WIDTH, _NARROWEST = 5, 7, 10
_CALL_WIDTHS = ((24, 32), (11, 26))
"""The call's column, whole or in short, and the room that it must leave for the bets."""
_EMPTY = Mark(1, 0, "Rolls are listed here.", "muted")


class RollLog(ScrollView, can_focus=False):
    @dataclass
    class Chosen(Message):
        roll: Entry

    def __init__(self) -> None:
        super().__init__()
        self._painter = Painter(self)
        self._latest: Entry | None = None
        self._notes: Sequence[LogNote] = ()
        self._entries: list[Entry | Hand | LogNote] = []
        self._lines: list[Entry | Hand | Content] = []
        self._strips: LRUCache[object, Strip] = LRUCache(_KEPT)

    def show(self, rolls: Sequence[Entry], hands: Sequence[Hand], notes: Sequence[LogNote] = ()) -> None:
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
        """True, though there is no scroll bar: that would be drawn at every key."""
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
        self._painter = Painter(self)
        self._strips.clear()

    def _line_at(self, y: int) -> Entry | Hand | Content | None:
        at = self.scroll_offset.y + y
        return self._lines[at] if at < len(self._lines) else None

    def render_lines(self, crop: Region) -> list[Strip]:
        return cropped(list(map(self.render_line, crop.line_range)), crop, self.outer_size.width)

    def render_line(self, y: int) -> Strip:
        line, width = self._line_at(y), self.outer_size.width
        if not line:
            return self._painter.line([] if self._lines or y else [_EMPTY], width)
        if isinstance(line, Content):
            return Strip(line.render_segments(Style())).adjust_cell_length(width).apply_style(self.rich_style)
        is_latest = line is self._latest
        key = line.counts if isinstance(line, Entry) else line, is_latest, width
        if key not in self._strips:
            marks = roll_line(line, width - 1, is_latest) if isinstance(line, Entry) else _rule(line, width - 1)
            self._strips[key] = self._painter.line(marks, width)
        return self._strips[key]

    def on_click(self, event: events.Click) -> None:
        if isinstance(line := self._line_at(event.y), Entry):
            self.post_message(self.Chosen(line))


def _wrapped(note: LogNote, width: int) -> list[Content]:
    text = Content.assemble((f"{note.name}: ", "bold"), note.text) if note.name else Content.styled(note.text, "italic")
    return [row.pad_left(1) for row in text.wrap(max(width, _NARROWEST))]


def roll_line(roll: Entry, width: int, is_latest: bool = True) -> list[Mark]:
    """The dice, the call, the bets and the net, in columns that depend only on the width."""
    assert roll.throw
    ink, net = "plain" if is_latest else "muted", net_of(roll.events)
    gain = shortened_gain(net, _NET_WIDTH) if any(event.net for event in roll.events) else ""
    room = width - _CALL_X - _NET_WIDTH - 1
    call_width = next((call for call, bets in _CALL_WIDTHS if call + bets <= room), 0)
    return [
        Mark(1, 0, f"{roll.throw.first}+{roll.throw.second}", "strong"),
        Mark(_CALL_X, 0, _call(roll, call_width - 1), ink),
        Mark(_CALL_X + call_width, 0, _told(roll.events, room - call_width), ink),
        Mark(width - len(gain), 0, gain, ink_of_gain(net)),
    ]


def _call(roll: Entry, room: int) -> str:
    """The stickman's call, or its first words, or nothing. A column too narrow for some calls shortens them all."""
    call = stickman_call(roll)
    if room >= _CALL_WIDTHS[0][0] - 1:
        return call
    phrase = call.split(",")[0]
    return next((words for words in (phrase, phrase.split()[0]) if len(words) <= room), "")


def _deeds(events: Sequence[Event]) -> Iterator[str]:
    """What a roll did to each bet: wins, the largest first; then losses; then what moved."""
    for event in sorted((e for e in events if e.net), key=lambda e: (e.net < 0, -abs(e.net))):
        yield f"{SPOTS[event.bet].name.removesuffix(' line')} {shortened_gain(event.net, 7)}"
    for event in events:
        if event.kind in ("moved", "pushed", "returned"):
            did = {"moved": f"to the {event.number}", "pushed": "pushes", "returned": "back"}[event.kind]
            yield f"{SPOTS[event.bet].name} {did}"
        elif event.kind in CREW_DECISIONS:
            yield f"crew's {SPOTS[event.to].name.removesuffix(' line')} {event.kind.removeprefix('crew-')}"


def _told(events: Sequence[Event], room: int) -> str:
    """As many deeds as fit. What a side bet marked comes last, and only if there is room: the felt shows it."""
    deeds = list(_deeds(events))
    marked = [event for event in events if event.kind == "marked"]
    note = [f"{listed(SPOTS[event.bet].name for event in marked)} marked"] if marked else []
    wordings = [", ".join(deeds + note), ", ".join(deeds)]
    for count in reversed(range(1, len(deeds))):
        shown = ", ".join(deeds[:count])
        wordings += [f"{shown}, {len(deeds) - count} more", f"{shown}…"]
    return next((text for text in (*wordings, *deeds[:1]) if len(text) <= room), "")


def _rule(hand: Hand, width: int) -> list[Mark]:
    told = f" Shooter {hand.shooter}: {counted(hand.rolls, 'roll')}, "
    points, net = f"{counted(hand.points, 'point')}, ", f"{shortened_gain(hand.net, 8)} "
    if len(f" ──{told}{points}{net}") <= width:
        told += points
    pieces = [("──", "muted"), (told, "muted"), (net, ink_of_gain(hand.net))]
    return [Mark(1, 0, "─" * (width - 1), "muted"), *in_a_row(1, 0, pieces)]
