"""The lines that the table says to the player. Text in backquotes is drawn as a key."""

from collections import Counter
from typing import NamedTuple

from craps_tui.calls.phrases import GameRequest
from craps_tui.game.chips import Chips
from craps_tui.game.game import CrapsGame
from craps_tui.game.journal import JournalEntry
from craps_tui.game.narration import in_dealer_order, narrate, narrate_each, stickman_call, working_label
from craps_tui.odds.explain import explain_bet
from craps_tui.rules import kinds
from craps_tui.rules.catalog import SPOTS, BetId
from craps_tui.rules.events import Events, net_of
from craps_tui.rules.money import dollars, signed_dollars
from craps_tui.rules.prose import pluralize
from craps_tui.rules.refusal import Refusal
from craps_tui.rules.states import BettingWindow
from craps_tui.rules.table import Table
from craps_tui.tui.quick_calls import keys_for_bet, odds_with_room

_DID = {
    "won": "won", "lost": "lost", "moved": "moved", "staked": "up", "returned": "down",
    "off": "off", "working": "working", "normal": "back to normal", "off-come-out": "off on come-outs",
}  # fmt: skip


class Remark(NamedTuple):
    """One line of talk under the felt."""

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
    """Return a remark with a single wording."""
    return Remark(title, (text,), ink)


def literal_remark(title: str, text: str, ink: str = "accent") -> Remark:
    """Return a remark for text that may quote the player, so its backquotes are not drawn as keys."""
    return remark(title, text.replace("`", "'"), ink)


def list_choices(options: dict[str, str]) -> Remark:
    """Return a remark that lists possible answers with their keys."""
    keys = tuple((f"{key} {option}".strip(), key) for key, option in options.items())
    return Remark(
        "Answer", ("   ".join(f"`{key}` {option}".strip() for key, option in options.items()),), "win", keys=keys
    )


def explain_refusal(refusal: Refusal) -> Remark:
    """Return a remark that explains a refusal."""
    return literal_remark("No.", str(refusal), "loss")


def describe_bet(table: Table, bet: BetId) -> Remark:
    """Return a remark that explains how a bet works and what it pays."""
    return Remark(SPOTS[bet].name, tuple(explain_bet(table, bet)), "strong")


def list_crowded_bets(table: Table, bets: list[BetId]) -> Remark:
    """Return a remark that lists bets in an area that is too full to show them all."""
    each = ((bet, working_label(bet, table)) for bet in table.bets if bet.id in bets)
    told = ", ".join(f"{bet.spot.name} {dollars(bet.stake)} {word}".strip() for bet, word in each)
    return remark("Here", f"{told}.", "strong")


def describe_call(entry: JournalEntry) -> Remark | None:
    """Return a remark that says what a call did, or None if the felt already makes that obvious."""
    if entry.throw:
        return Remark(stickman_call(entry), _told(in_dealer_order(entry.events)))
    if notes := [event.text for event in entry.events if event.kind == "note"]:
        return remark("Dealer" if entry.call == GameRequest.STATUS else "Note", notes[-1])
    if entry.call == "status":
        return remark("Dealer", "Same bet.")
    if len(entry.events) == 1 and entry.events[0].kind == "staked" and entry.call not in ("undo", "redo"):
        return None
    return Remark(entry.call.title() if entry.call in ("undo", "redo") else "", _told(entry.events, "No change."))


def _told(events: Events, otherwise: str = "") -> tuple[str, ...]:
    if not events:
        return (otherwise,)
    return (
        " ".join(narrate_each(events)),
        _grouped(events) or " ".join(narrate(event, brief=True) for event in events),
        _summed_up(events),
    )


def _summed_up(events: Events) -> str:
    """Return a short summary, such as "2 bets won, 5 bets lost: -$25"."""
    counts = Counter(_DID.get(event.text, _DID.get(event.kind)) for event in events if event.bet)
    did = ", ".join(f"{pluralize(count, 'bet')} {word}" for word, count in counts.items() if word)
    back = sum(event.amount + event.vig for event in events) if counts.keys() == {"down"} else 0
    money = f": {signed_dollars(net_of(events))}" if net_of(events) else f": {dollars(back)} back" if back else ""
    rest = (narrate(event, brief=True) for event in events if not event.bet)
    return " ".join([*([f"{did}{money}."] if did else []), *rest])


def _grouped(events: Events) -> str:
    """Return a summary such as "$5 on Place 4, 5; $6 on Place 6.", or "" unless every event is a bet on a number."""
    if not all(event.kind == "staked" and SPOTS[event.bet].number for event in events):
        return ""
    numbers: dict[str, list[str]] = {}
    for event in events:
        numbers.setdefault(f"{dollars(event.stake)} on {SPOTS[event.bet].kind.name}", []).append(str(event.number))
    return "; ".join(f"{bet} {', '.join(each)}" for bet, each in numbers.items()) + "."


def welcome(game: CrapsGame) -> Remark:
    """Return the greeting for a game that was just opened."""
    if game.counts.roll:
        return remark("Welcome back.", f"The table is as you left it, after {pluralize(game.counts.roll, 'roll')}.")
    if game.table.bets:
        return remark("Dealer", "Press `space` to roll.")
    return remark("Welcome.", "Press `p` to bet the Pass line, then `space` to roll. `T` teaches you.")


def dealer_offer(game: CrapsGame, selected: BetId) -> Remark | None:
    """Return the dealer's offer to press a win or take odds after a roll, if either applies."""
    table = game.table
    for event in game.recent.roll:
        if event.kind == "won" and SPOTS[event.bet].kind in (kinds.PLACE, kinds.BUY) and table.stake(event.bet):
            keys, doubled = keys_for_bet(event.bet), dollars(2 * table.stake(event.bet))
            press, down = f"Press it to {doubled} with `e {keys}`", f"take it down with `t {keys}`"
            choice = f"{press}, {down}, or same bet."
            offers = (press, f"press {event.bet}"), (down, f"down {event.bet}"), ("same bet", "same bet")
            wordings = f"{SPOTS[event.bet].name} pays {dollars(event.amount)}. {choice}", choice
            return Remark("Dealer", wordings, offers=offers)
    if any(event.kind in ("point-set", "moved") for event in game.recent.roll) and (
        odds := odds_with_room(table, selected)
    ):
        verb, flat = "lays" if SPOTS[odds].kind.dont else "takes", SPOTS[SPOTS[odds].flat or ""].name
        return remark("Dealer", f"Odds on your {flat} bet? `o` {verb} them; `O` {verb} full odds.")
    return None


def crew_thanks(entry: JournalEntry) -> Remark | None:
    """Return the crew's thanks if the call tipped them or won their bet."""
    gifts = tuple(event for event in entry.events if event.kind in ("tipped", "crew-won") and event.amount > 0)
    return Remark("Dealer", (" ".join(narrate_each(gifts)), "The crew thanks you!"), "win") if gifts else None


def next_roll_remark(game: CrapsGame) -> Remark:
    """Return a remark that says what the next roll is for."""
    if point := game.table.point:
        return remark("Dealer", f"The point is {point}. `space` rolls.")
    again = "; `r` puts back what lost" if game.recent.losses and game.recent.losses[0] in game.recent.roll else ""
    who = "New shooter coming out" if game.table.state.is_open_for(BettingWindow.NEW_SHOOTER) else "Coming out"
    return remark("Dealer", f"{who}. `p` bets the Pass line{again}.")


def preview_calls(game: CrapsGame, entries: list[JournalEntry], rolls: bool) -> Remark:
    """Return a remark that says what typed calls would do and cost, given their `entries` from a copy of the game."""
    calls = "; ".join([*(entry.call for entry in entries), *(["roll"] if rolls else [])])
    cost = game.table.rack - entries[-1].rack if entries else 0
    price = f" · costs {dollars(cost)}" if cost > 0 else f" · {dollars(-cost)} to your rack" if cost else ""
    events = tuple(event for entry in entries for event in entry.events)
    if notes := [event.text for event in events if event.kind == "note"]:
        return remark("Enter:", f"{calls[:50]}{price}. {notes[-1]}", "win")
    told = [] if rolls else [wording.rstrip(".") for wording in _told(events, "No change")]
    return Remark("Enter:", tuple(f"{text}{price}" for text in (*told[:2], calls, *told[2:])), "win")
