"""Helpers for the line where the player types bets: pasting, word completion and a preview of the result."""

import re
from collections.abc import Iterator
from functools import lru_cache

from craps_tui.calls.forms import call_grammar
from craps_tui.calls.lines import CHAT_COMMAND, MAX_CALL_WORDS, SCRIPT_HEADER, split_calls
from craps_tui.calls.phrases import NonBettingRequest
from craps_tui.calls.sentence import SentenceParser
from craps_tui.calls.words import NUMBER_WORDS, split_words
from craps_tui.game.journal import JournalEntry
from craps_tui.network.session import Session
from craps_tui.rules.actions import Roll
from craps_tui.rules.dice import CRAPLESS_NUMBERS
from craps_tui.rules.house import OPTIONAL_BETS
from craps_tui.rules.prose import printable
from craps_tui.rules.refusal import NotAllowed, NotUnderstood, Refusal
from craps_tui.tui.remarks import Remark, literal_remark, preview_calls, remark

LONGEST_PASTE = 20_000


def paste_as_one_line(text: str) -> str:
    """Return pasted text as one line of calls, with a `;` for each line break. Raise NotAllowed if it is too long."""
    text = text.removeprefix("\ufeff")
    if len(text) > LONGEST_PASTE:
        raise NotAllowed(f'You can paste up to {LONGEST_PASTE:,} characters. For more, use "craps run FILE".')
    reject_script_setup_lines([call for line in text.splitlines() for call in split_calls(line)])
    *lines, rest = f"{text}.".splitlines()
    rest = rest[:-1]
    is_chat = any(CHAT_COMMAND.fullmatch(call) for call in split_calls(rest))
    rest, comment, _ = (rest, "", "") if is_chat else rest.partition("#")
    whole = [call for line in (*lines, *([rest] if comment else [])) for call in split_calls(line)]
    return printable("".join(f"{call}; " for call in whole) + ("" if comment else rest))


def reject_script_setup_lines(calls: list[str]) -> None:
    """Raise NotAllowed if any of these lines sets the table or bankroll, which only `craps run` scripts may do."""
    if any(SCRIPT_HEADER.fullmatch(call) for call in calls):
        raise NotAllowed('That script sets up its own table. Play it with "craps run FILE".')


_LIKELIEST = "pass place press parlay odds come dont down field buy lay hard horn across inside off roll rebet the"
_LAST_WORD = re.compile(r"[a-zA-Z'’]{1,20}$")
_OTHER_USE = {"big": "red", "buy": "in", "buying": "in", "lay": "odds"}
"""The next word, where one of those also begins a call that any table takes."""


def completions(text: str, without: tuple[str, ...] = ()) -> list[str]:
    """Return the possible completions of the last word, likeliest first, leaving out the bets in `without`."""
    if not (last := _LAST_WORD.search(text[-20:])):
        return []
    start, before = re.sub("['’]", "", last[0].lower()), re.split("[;+]", text.removesuffix(last[0]))[-1]
    unbooked = {word for name in without for word in OPTIONAL_BETS[name].words}
    words = []
    for word in (word for word in _words_after(before) if start and word.startswith(start)):
        if word not in unbooked:
            words.append(word)
        elif word in _OTHER_USE and _OTHER_USE[word] in _words_after(f"{before} {word}"):
            words.append(f"{word} {_OTHER_USE[word]}")
    return words


@lru_cache(maxsize=4)
def _words_after(text: str) -> list[str]:
    try:
        sentence = SentenceParser(call_grammar(), split_words(text)[: MAX_CALL_WORDS + 1], CRAPLESS_NUMBERS)
        sentence.possible_meanings()
    except Refusal:
        return []
    expected = dict.fromkeys(word for word in sentence.expected if word.isalpha())
    return [*dict.fromkeys([*(word for word in _LIKELIEST.split() if word in expected), *expected, *NUMBER_WORDS])]


def complete_last_word(text: str, without: tuple[str, ...] = ()) -> str:
    """Return the text with its last word completed."""
    words = completions(text, without)
    return _LAST_WORD.sub(f"{words[0]} ", text) if words else text


_MOST_PREVIEWED = 20


def hints_while_typing(session: Session, text: str) -> Iterator[Remark]:
    """Yield the hints that could be shown while the player types a bet, such as a preview, most useful first."""
    words = completions(text, session.game.table.rules.without)
    half_typed = bool(words) and not text.lower().endswith(words[0])
    if calls := session.split(text):
        try:
            yield _preview(session, calls)
        except Refusal as refusal:
            if not (half_typed and isinstance(refusal, NotUnderstood)):
                yield literal_remark("…", str(refusal), "loss")
    if half_typed:
        yield remark("", f"`Tab` completes: {'  '.join(words[:6])}", "muted")
    yield remark("", "Type a bet and press `Enter`. `Tab` finishes a word. `↑` recalls what you typed.", "muted")


def _preview(session: Session, calls: list[str]) -> Remark:
    """Try the calls on a copy of the game. Stop at the first roll, so that seeded dice are not revealed."""
    if len(calls) > _MOST_PREVIEWED:
        return remark("Enter:", f"Run these {len(calls):,} commands, stopping if the dealer refuses one.", "win")
    game, twin = session.game, session.game.copy()
    entries: list[JournalEntry] = []
    for call in calls:
        if session.is_shared_table_call(call):
            does = (
                "Send this to your friends." if CHAT_COMMAND.fullmatch(call) else "Leave your friends' table for good."
            )
            return remark("Enter:", does, "win")
        action = twin.parse_call(call)
        if action is NonBettingRequest.ROLL or isinstance(action, Roll):
            return preview_calls(game, entries, rolls=True)
        entries.append(twin.call(call))
    return preview_calls(game, entries, rolls=False)
