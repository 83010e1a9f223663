"""Upgrading saved games from older formats. All the code that reads old formats is here.

One database can hold games in formats 1, 2 and 3, because older releases never upgraded the games themselves. Each step
therefore inspects the game, and skips it if it is already up to date.
"""

import json
import re
import sqlite3
from contextlib import suppress
from functools import reduce
from typing import Any

from craps_tui.calls.history import OriginalBetAmounts, RecentRolls
from craps_tui.calls.lines import split_calls
from craps_tui.rules.catalog import SPOTS, BetId, is_offered
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import Cents
from craps_tui.rules.prose import join_words, quoted
from craps_tui.store import codec
from craps_tui.strategy.parsing import BadStrategy, parse_strategy

_DECLARATION = re.compile(r"(?i)\s*let\b")
_HANDS_FOLLOWED = 5


def migrate_games(db: sqlite3.Connection) -> None:
    """Convert every saved game to the current format. The caller provides the transaction."""
    for game_id, setup, text in db.execute("SELECT id, setup, state FROM games ORDER BY played_at DESC").fetchall():
        with suppress(*codec.DECODE_ERRORS):  # a damaged game is left as it is, and is reported when it is opened
            state = json.loads(text)
            _add_lost_bets(db, game_id, state)
            _disable_unreadable_calls(state, codec.load_setup(setup, None).rules)
            _remember_hosting(db, state)
            with suppress(*codec.DECODE_ERRORS):  # a game can go on without these
                _add_opening_stakes(db, game_id, state)
            if state != json.loads(text):
                db.execute("UPDATE games SET state = ? WHERE id = ?", (json.dumps(state), game_id))


def _add_lost_bets(db: sqlite3.Connection, game_id: int, state: dict[str, Any]) -> None:
    """Add the `seven_out` and `lost_stakes` fields, which format 1 lacked, by replaying the game's saved rolls."""
    if "seven_out" not in state:
        query = f"SELECT {codec.ENTRY_COLUMNS} FROM journal WHERE game = ? AND die1 ORDER BY position"
        rolls = (codec.load_entry(row).events for row in db.execute(query, (game_id,)))
        recent = reduce(RecentRolls.after, rolls, RecentRolls())
        state |= {"seven_out": dict(recent.seven_out), "lost_stakes": dict(recent.lost_stakes)}


def _add_opening_stakes(db: sqlite3.Connection, game_id: int, state: dict[str, Any]) -> None:
    """Add the `openings` field, which formats 1 to 3 lacked, by replaying the last few shooters' bets."""
    if "openings" in state:
        return
    query = f"SELECT {codec.ENTRY_COLUMNS} FROM journal WHERE game = ? AND shooter > ? ORDER BY position"
    openings, stakes = OriginalBetAmounts(), dict[BetId, Cents]()
    for entry in map(codec.load_entry, db.execute(query, (game_id, state["counts"]["shooter"] - _HANDS_FOLLOWED))):
        if entry.throw:
            openings = openings.after({bet: stake for bet, stake in stakes.items() if stake}, entry.events)
            stakes |= {event.bet: 0 for event in entry.events if event.kind != "marked" and not event.stays}
        else:
            stakes |= {event.bet: event.stake for event in entry.events if event.kind in ("staked", "returned")}
    state["openings"] = list(map(dict, openings))


def _remember_hosting(db: sqlite3.Connection, state: dict[str, Any]) -> None:
    """Upgrade a hosted game: record whether it used real dice, and save its listening address as a preference."""
    if (shared := state.get("shared")) and not shared["secret"] and "dice" not in shared:
        shared["dice"] = "real" if state["thrown"] < state["counts"]["roll"] else ""  # only typed rolls use no throw
        db.execute("INSERT OR IGNORE INTO preferences VALUES ('listen', ?)", (json.dumps(shared["interface"]),))


def _disable_unreadable_calls(state: dict[str, Any], rules: HouseRules) -> None:
    """Comment out the parts of a saved game's strategies that no longer parse, and add a notice for the player."""
    for saved in (*state.get("players", ()), state.get("orders", {})):
        if "text" in saved:
            already_told = saved.pop("skipped", [])  # format 3 listed the calls that it had reported
            if calls := [quoted(call) for call in _make_readable(saved, rules) if call not in already_told]:
                notice = (
                    f"The strategy {saved['name']} will skip {join_words(calls)}, which this version no "
                    f"longer understands."
                )
                state.setdefault("notices", []).append(notice)


def _make_readable(saved: dict[str, Any], rules: HouseRules) -> list[str]:
    """Comment out parts of a saved strategy until it parses. Return the text of each part that was commented out."""
    lines, disabled, idle_call = saved["text"].split("\n"), [], _idle_call(rules)

    def fails_with(at: int, rule: str) -> bool:
        return _first_bad_line([*lines[:at], rule, *lines[at + 1 :]], rules) == at + 1

    while (number := _first_bad_line(lines, rules)) is not None:
        if number == 0:  # a strategy must have a rule
            lines.append(f"always: {idle_call}")
            continue
        at = number - 1
        code, mark, comment = lines[at].partition("#")
        condition, _, steps = code.partition(":")
        bad = [step for step in split_calls(steps) if fails_with(at, f"{condition}: {step}")]
        if bad and not fails_with(at, f"{condition}: {idle_call}"):
            # The rule stays even if it has nothing left to do, because an `else` below it depends on it.
            good = [step for step in split_calls(steps) if step not in bad] or [idle_call]
            lines[at] = f"{condition}: {'; '.join(good)}  # no longer understood: {'; '.join(bad)} {mark}{comment}"
        else:
            if _DECLARATION.match(code):
                position = sum(bool(_DECLARATION.match(line)) for line in lines[:at])
                del saved["memory"]["variables"][position : position + 1]
            bad, lines[at] = [code.strip()], f"# no longer understood: {lines[at]}"
        lines[at] = lines[at].rstrip()
        disabled += bad
    saved["text"] = "\n".join(lines)
    return disabled


def _first_bad_line(lines: list[str], rules: HouseRules) -> int | None:
    """Return the number of the first line that does not parse, 0 if there is no rule, or None if all is well."""
    try:
        parse_strategy("", "\n".join(lines), rules, in_tournament=True)
    except BadStrategy as error:
        return error.line
    return None


def _idle_call(rules: HouseRules) -> str:
    """Return a strategy step that has no effect, for use as filler.

    It takes down a bet that the table does not offer.
    """
    return next(f"down {spot.id}" for spot in SPOTS.values() if not is_offered(spot, rules))
