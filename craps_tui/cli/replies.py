"""Printing the dealer's reply to each bet or roll, as sentences or as JSON."""

import sys
from collections.abc import Iterator
from operator import attrgetter
from typing import Any

from craps_tui.calls.phrases import NonBettingRequest
from craps_tui.cli.flags import print_notices
from craps_tui.cli.output import cents_to_dollars, print_json
from craps_tui.game.game import CrapsGame
from craps_tui.game.journal import JournalEntry
from craps_tui.game.last_bet import review_last_bet
from craps_tui.game.narration import describe_money, describe_player, describe_table, narrate_call, stickman_call
from craps_tui.game.tournament_narration import (
    announce_new_leader,
    describe_bets,
    describe_forced_bet,
    describe_result,
    describe_standings,
    explain_last_bet,
)
from craps_tui.rules.bet import Bet
from craps_tui.rules.events import Event
from craps_tui.rules.money import dollars, signed_dollars
from craps_tui.rules.prose import quoted
from craps_tui.rules.refusal import NotEnoughChips, Refusal
from craps_tui.rules.settlement import is_working
from craps_tui.rules.table import Table

_MONEY = ("amount", "stake", "net", "vig")
_ECHOED = 1000


class TextReplyPrinter:
    """A printer of the dealer's replies as sentences."""

    def __init__(self, at_prompt: bool) -> None:
        self._at_prompt = at_prompt

    def print_result(self, game: CrapsGame, entry: JournalEntry) -> None:
        table, said = _table_after(game, entry), narrate_call(entry)
        if entry.throw:
            dice = f"Rolled {entry.throw.first} and {entry.throw.second}. {stickman_call(entry)}"
            lines = [dice, *said, *([describe_money(table)] if any(e.bet for e in entry.events) else [])]
            if game.setup.tournament:
                lines = [*_before_tournament_roll(game), *lines, *_after_tournament_roll(game)]
            elif any(event.net for seat in game.others for event in seat.recent.roll):
                lines.append(
                    f"Other players: {', '.join(f'{s.name} {signed_dollars(s.table.net)}' for s in game.others)}."
                )
        elif entry.call in (NonBettingRequest.STATUS, NonBettingRequest.COLOR_UP):
            lines = said or [*describe_table(table), *map(describe_player, game.others)]
            lines += [describe_standings(game)] if game.setup.tournament else []
        else:
            lines = [" ".join([*(said or ["No change."]), f"Rack {dollars(table.rack)}."])]
        print(*lines, sep="\n", flush=True)

    def print_note(self, game: CrapsGame, call: str, text: str) -> None:
        if text:
            print(text, flush=True)

    def print_table_setup(self, game: CrapsGame, line: str) -> None:
        print(f"Table: {game.table.rules.description_text}. Rack {dollars(game.table.rack)}.", flush=True)

    def print_refusal(self, game: CrapsGame, call: str, refusal: Refusal, line: int) -> None:
        sys.stdout.flush()
        text = _refusal_text(game, refusal)
        print_notices(text if self._at_prompt else f"line {line}, {quoted(call)}: {text}")


class JsonReplyPrinter:
    """A printer of the dealer's replies as JSON, one line for each."""

    def print_result(self, game: CrapsGame, entry: JournalEntry) -> None:
        dice = {"dice": [entry.throw.first, entry.throw.second]} if entry.throw else {}
        events, players = list(map(_event, entry.events)), _players(game, as_settled=bool(entry.throw))
        table = _table(game, _table_after(game, entry))
        print_json({"call": entry.call, "ok": True, **table, "events": events, **dice, "players": players})

    def print_note(self, game: CrapsGame, call: str, text: str) -> None:
        events = [_event(Event("note", text=text))] if text else []
        print_json({"call": call, "ok": True, **_table(game, game.table), "events": events, "players": _players(game)})

    def print_table_setup(self, game: CrapsGame, line: str) -> None:
        self.print_note(game, line, "")

    def print_refusal(self, game: CrapsGame, call: str, refusal: Refusal, line: int) -> None:
        failure = {"ok": False, "error": _refusal_text(game, refusal), "refusal": refusal.kind}
        table = _table(game, game.table)
        print_json({"call": call[:_ECHOED], **failure, **table, "events": [], "players": _players(game)})


def _before_tournament_roll(game: CrapsGame) -> Iterator[str]:
    if roll := game.latest_roll:
        if roll.forced_bet:
            yield describe_forced_bet(roll.forced_bet)
        for seat in game.others if game.is_over else ():
            yield f"Last bets for {seat.name}: {describe_bets(roll.tables[seat.position])}."


def _after_tournament_roll(game: CrapsGame) -> Iterator[str]:
    yield from filter(None, [announce_new_leader(game, attrgetter("name")), describe_standings(game)])
    if game.rolls_left == 1:
        yield "Bets for the last roll are secret."
    elif game.is_over and game.latest_roll:
        yield from (describe_result(game, attrgetter("name")), explain_last_bet(review_last_bet(game.latest_roll)))


def _refusal_text(game: CrapsGame, refusal: Refusal) -> str:
    can_rebuy = isinstance(refusal, NotEnoughChips) and not game.setup.tournament
    return f'{refusal} Say "rebuy" to buy more chips.' if can_rebuy else str(refusal)


def _table_after(game: CrapsGame, entry: JournalEntry) -> Table:
    """Return the table just after a bet or roll, before auto-bet made any new bets."""
    return game.seat.steps[0] if entry.throw else game.table


def _table(game: CrapsGame, table: Table) -> dict[str, Any]:
    return {
        "rack": cents_to_dollars(table.rack),
        "point": table.point,
        "bets": _stakes(table.bets),
        "crew": _stakes(table.crew),
        "off": [bet.id for bet in table.bets if not is_working(bet, table.state, table.rules)],
        "net": cents_to_dollars(table.net),
        **({"tournament": _tournament(game)} if game.setup.tournament else {}),
        **({"saved": False} if game.journal.save_error else {}),
    }


def _tournament(game: CrapsGame) -> dict[str, Any]:
    standings = [it._asdict() | {"chips": cents_to_dollars(it.chips)} for _, it in game.tournament_standings()]
    tournament = {"rolls_left": game.rolls_left, "standings": standings}
    if not (game.is_over and game.latest_roll):
        return tournament
    own, bet, most = review_last_bet(game.latest_roll)
    return tournament | {"winning_throws": own, "best": {"call": bet and str(bet), "winning_throws": most}}


def _stakes(bets: tuple[Bet, ...]) -> dict[str, float]:
    return {bet.id: cents_to_dollars(bet.stake) for bet in bets}


def _players(game: CrapsGame, as_settled: bool = False) -> list[dict[str, Any]]:
    tables = ((seat.name, seat.steps[0] if as_settled else seat.table) for seat in game.others)
    return [
        {
            "name": name,
            "rack": cents_to_dollars(table.rack),
            "net": cents_to_dollars(table.net),
            "bets": _stakes(table.bets),
        }
        for name, table in tables
    ]


def _event(event: Event) -> dict[str, Any]:
    kept = ("amount", "stake", "net") if event.bet and event.kind != "note" else ()
    fields = {key: value for key, value in event._asdict().items() if value or key in kept}
    return fields | {key: cents_to_dollars(fields[key]) for key in _MONEY if key in fields}
