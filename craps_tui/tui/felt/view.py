"""The felt's marks for one moment of a game."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from craps_tui.play.narration import standing
from craps_tui.rules import kinds
from craps_tui.rules.catalogue import ODDS_BEHIND, SPOTS, BetId
from craps_tui.rules.money import Cents, dollars
from craps_tui.rules.table import Table
from craps_tui.tui.felt.chips import NOTHING, Stack, berth_marks, shared_marks
from craps_tui.tui.felt.plan import Berth, Plan
from craps_tui.tui.marks import Mark, first_that_fits, in_a_row, ink_of_chip, ink_of_result, squeezed_gain
from craps_tui.tui.reach import can_add

_PRINT = ("title", "spot", "label", "number", "red", "closed")
_TRAVELLED = (kinds.COME_POINT, kinds.DONT_COME_POINT)


class Flight(NamedTuple):
    """Chips on their way from Come to a number."""

    source: BetId
    destination: BetId
    stake: Cents
    progress: float


class FeltView(NamedTuple):
    table: Table
    selected: BetId | None = None
    lit: frozenset[BetId] = frozenset()
    results: Mapping[BetId, Cents] = {}
    flights: tuple[Flight, ...] = ()
    dims: bool = True
    """Whether spots that cannot be bet now are dimmed. In a drill that would be a clue."""

    def shows(self, bet: BetId) -> bool:
        """Nothing is printed for a travelled bet and its odds, so they show only while the bet is there."""
        flat = SPOTS[SPOTS[bet].flat or bet]
        return flat.kind not in _TRAVELLED or self.table.bet(flat.id) is not None


def felt_marks(plan: Plan, view: FeltView, other_panel: str) -> Iterator[Mark]:
    table = view.table
    stacks = {bet: Stack(result=result) for bet, result in view.results.items()}
    for bet in table.bets:
        stacks[bet.id] = Stack(bet.stake, standing(bet, table), view.results.get(bet.id, 0), bet.hits)
    for flight in view.flights:
        stacks.pop(flight.destination, None)

    yield from plan.lettering
    lit_numbers = {SPOTS[bet].number for bet in view.lit if SPOTS[bet].kind is not kinds.HARD}
    for number, numeral in plan.numerals.items():
        yield from (mark._replace(ink="lit") for mark in numeral) if number in lit_numbers else numeral
    for bet_id, berth in plan.berths.items():
        stack = stacks.get(bet_id, NOTHING)
        if berth.look == "shared":
            if stack is not NOTHING and bet_id in ODDS_BEHIND:
                yield from shared_marks(berth, stack, stacks.get(ODDS_BEHIND[bet_id], NOTHING))
        elif stack is not NOTHING or view.shows(bet_id):
            is_open = bool(stack.stake) or not view.dims or can_add(table, bet_id)
            marks = berth_marks(berth, stack, is_open)
            yield from (m._replace(ink="lit") if m.ink in _PRINT else m for m in marks) if bet_id in view.lit else marks
        if bet_id in view.lit or bet_id == view.selected:
            yield from _highlight(berth, "lit" if bet_id in view.lit else "selected")
    yield from _signpost(plan, view, other_panel)
    yield from (mark for flight in view.flights for mark in _in_flight(plan, flight))


def _highlight(berth: Berth, ink: str) -> Iterator[Mark]:
    x, y, width, height = berth.region
    yield from (Mark(x, row, " " * width, f"{ink}-spot", wash=True) for row in range(y, y + height))
    # The pointer says the same without colour. Odds that share a row have it on their own side.
    middle = y + (height - 1) // 2
    if berth.look == "shared" and SPOTS[berth.bet].flat:
        yield Mark(x + width, middle, "◂", "number")
    elif berth.lettering and berth.lettering[0].x > x:
        yield Mark(x, middle, "▸", "lit" if ink == "lit" else "number")
    else:
        yield Mark(x - 1, middle, "▸", "number")


def _signpost(plan: Plan, view: FeltView, panel: str) -> list[Mark]:
    """The way to the other panel, and the money that is there."""
    hidden = [bet for bet in view.table.bets if bet.id not in plan.berths]
    result = sum(result for bet, result in view.results.items() if bet not in plan.berths)
    pieces = [(" tab ", "number"), (f"{panel} ", "label")]
    outcome = [(f" {squeezed_gain(result, 9)} ", ink_of_result(result))] if result else []
    if hidden:
        room = plan.signpost.width - sum(len(text) for text, _ in pieces + outcome)
        total = sum(bet.stake for bet in hidden)
        each = " · ".join(f"{bet.spot.name} {dollars(bet.stake)}" for bet in hidden)
        pieces.append(
            (first_that_fits(room, f" {each} ", f" {dollars(total)} in {len(hidden)} bets "), ink_of_chip(total))
        )
    pieces += outcome
    x = plan.signpost.right - sum(len(text) for text, _ in pieces)
    return [mark._replace(key="tab") for mark in in_a_row(x, plan.signpost.y, pieces)]


def _in_flight(plan: Plan, flight: Flight) -> Iterator[Mark]:
    if flight.source in plan.berths:
        start, end = (plan.berths[bet].slot.center for bet in (flight.source, flight.destination))
        x, y = (int(a + (b - a) * flight.progress) for a, b in zip(start, end, strict=True))
        chip = f" {dollars(flight.stake)} "
        yield Mark(x - len(chip) // 2, y, chip, ink_of_chip(flight.stake))
