"""The messages (remarks) that are shown under the felt. Text in backquotes is styled as a key to press."""

from collections import Counter
from typing import NamedTuple

from craps_tui.calls.phrases import NonBettingRequest
from craps_tui.game.chips import Chips
from craps_tui.game.game import CrapsGame
from craps_tui.game.journal import JournalEntry
from craps_tui.game.narration import (
    narrate,
    narrate_events,
    off_or_working_label,
    sort_in_settlement_order,
    stickman_call,
)
from craps_tui.odds.explain import explain_bet
from craps_tui.rules.catalog import SPOTS, BetId
from craps_tui.rules.events import Events, net_profit_of
from craps_tui.rules.money import dollars, signed_dollars
from craps_tui.rules.prose import pluralize
from craps_tui.rules.refusal import Refusal
from craps_tui.rules.table import Table

_DID = {
    "won": "won", "lost": "lost", "moved": "moved", "staked": "made", "returned": "taken down",
    "off": "turned off", "working": "turned on", "normal": "back to normal", "off-come-out": "off on come-outs",
}  # fmt: skip


class Remark(NamedTuple):
    """A one-line message from the dealer or the coach, shown under the felt."""

    title: str
    wordings: tuple[str, ...]
    """Ways to say it, longest first. The first that fits on a line is used, or else the last is wrapped."""
    ink: str = "accent"
    offers: tuple[tuple[str, str], ...] = ()
    """Clickable phrases, each with the call that it makes."""
    keys: tuple[tuple[str, str], ...] = ()
    """Clickable phrases, each with the key that it presses."""
    chips: Chips = ()
    """Chips to draw after the title."""


class LogNote(NamedTuple):
    """An announcement or a line of chat in the roll log."""

    after_roll: int
    text: str
    name: str = ""


def remark(title: str, text: str, ink: str = "accent") -> Remark:
    """Return a one-line message that has no shorter version for narrow screens."""
    return Remark(title, (text,), ink)


def literal_remark(title: str, text: str, ink: str = "accent") -> Remark:
    """Return a message whose backquotes are shown as they are. Use this for text that the player typed."""
    return remark(title, text.replace("`", "'"), ink)


def answer_choices_remark(options: dict[str, str]) -> Remark:
    """Return a remark that lists possible answers with their keys."""
    keys = tuple((f"{key} {option}".strip(), key) for key, option in options.items())
    return Remark(
        "Answer", ("   ".join(f"`{key}` {option}".strip() for key, option in options.items()),), "win", keys=keys
    )


def explain_refusal(refusal: Refusal) -> Remark:
    """Return a remark that explains a refusal."""
    return literal_remark("Sorry.", str(refusal), "loss")


def describe_bet(table: Table, bet: BetId) -> Remark:
    """Return a remark that explains how a bet works and what it pays."""
    return Remark(SPOTS[bet].name, tuple(explain_bet(table, bet)), "strong")


def crowded_bets_remark(table: Table, bets: list[BetId]) -> Remark:
    """Return a remark that lists bets in an area that is too full to show them all."""
    each = ((bet, off_or_working_label(bet, table)) for bet in table.bets if bet.id in bets)
    told = ", ".join(f"{bet.spot.name} {dollars(bet.stake)} {word}".strip() for bet, word in each)
    return remark("Bets here", f"{told}.", "strong")


def describe_call(entry: JournalEntry) -> Remark:
    """Return a remark that says what a call did, followed by any note from the dealer."""
    if entry.throw:
        return Remark(stickman_call(entry), _told(sort_in_settlement_order(entry.events)))
    notes = [event.text for event in entry.events if event.kind == "note"]
    changes = tuple(event for event in entry.events if event.kind != "note")
    if not changes and (notes or entry.call == NonBettingRequest.STATUS):
        return remark("Dealer", notes[-1] if notes else "Same bet.")
    wordings = _told(changes, "Nothing changed.")
    title = entry.call.title() if entry.call in ("undo", "redo") else ""
    return Remark(title, tuple(f"{wording} {notes[-1]}" for wording in wordings) if notes else wordings)


def explain_new_bet(table: Table, entry: JournalEntry) -> Remark | None:
    """Return a message that confirms and explains a new bet. Return None unless exactly one bet was made."""
    if len(entry.events) != 1 or (event := entry.events[0]).kind != "staked" or entry.call in ("undo", "redo"):
        return None
    *_, shortest = explanations = explain_bet(table, event.bet)
    return Remark(narrate(event), (*explanations, shortest.partition(". ")[0].rstrip(".") + ".", ""), "strong")


def _told(events: Events, otherwise: str = "") -> tuple[str, ...]:
    if not events:
        return (otherwise,)
    return (
        " ".join(narrate_events(events)),
        _grouped(events) or " ".join(narrate(event, brief=True) for event in events),
        _summed_up(events),
    )


def _summed_up(events: Events) -> str:
    """Return a short summary, such as "Made 10 bets for $164." or "2 bets won, 5 bets lost: -$25"."""
    counts = Counter(_DID.get(event.text, _DID.get(event.kind)) for event in events if event.bet)
    moved = dollars(sum(event.amount + event.vig for event in events if event.bet))
    if counts.keys() == {"made"}:
        summary = f"Made {counts.total()} bets for {moved}." if counts.total() > 1 else f"You put down {moved}."
    elif counts.keys() == {"taken down"}:
        summary = f"Took down {pluralize(counts.total(), 'bet')}, and you got {moved} back."
    else:
        did = ", ".join(f"{pluralize(count, 'bet')} {word}" for word, count in counts.items() if word)
        summary = did and f"{did}{f': {signed_dollars(net_profit_of(events))}' if net_profit_of(events) else ''}."
    return " ".join(filter(None, [summary, *(narrate(event, brief=True) for event in events if not event.bet)]))


def _grouped(events: Events) -> str:
    """Return a summary such as "$5 on Place 4, 5; $6 on Place 6.", or "" unless every event is a bet on a number."""
    if not all(it.kind == "staked" and SPOTS[it.bet].number and it.amount == it.stake and not it.vig for it in events):
        return ""
    numbers: dict[str, list[str]] = {}
    for event in events:
        numbers.setdefault(f"{dollars(event.stake)} on {SPOTS[event.bet].kind.name}", []).append(str(event.number))
    return "; ".join(f"{bet} {', '.join(each)}" for bet, each in numbers.items()) + "."


def crew_thanks(entry: JournalEntry) -> Remark | None:
    """Return the dealers' thanks if the player just tipped them or their bet just won, and otherwise None."""
    gifts = tuple(event for event in entry.events if event.kind in ("tipped", "crew-won") and event.amount > 0)
    return Remark("Dealer", (" ".join(narrate_events(gifts)), "The crew thanks you!"), "win") if gifts else None


def preview_calls(game: CrapsGame, entries: list[JournalEntry], rolls: bool) -> Remark:
    """Return a preview of what the typed bets would do and cost. `entries` are their results in a copy of the game."""
    calls = "; ".join([*(entry.call for entry in entries), *(["roll"] if rolls else [])])
    cost = game.table.rack - entries[-1].rack if entries else 0
    price = f" (costs {dollars(cost)})" if cost > 0 else f" ({dollars(-cost)} back)" if cost else ""
    events = tuple(event for entry in entries for event in entry.events)
    if notes := [event.text for event in events if event.kind == "note"]:
        return remark("Enter:", f"{calls[:50]}{price}. {notes[-1]}", "win")
    told = [] if rolls else [wording.rstrip(".") for wording in _told(events, "Nothing would change")]
    return Remark("Enter:", tuple(f"{text}{price}" for text in (*told[:2], calls, *told[2:])), "win")
