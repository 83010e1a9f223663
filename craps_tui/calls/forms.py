"""Loading forms.txt, the list of sentence patterns that the dealer understands, and building a grammar from it."""

import re
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple, get_args

from craps_tui.calls import meanings as means
from craps_tui.calls.matcher import CallGrammar, MatchResultBuilder, PatternPlaceholder
from craps_tui.calls.meanings import build_crew_bet, build_tip
from craps_tui.calls.phrases import (
    AmbiguousCall,
    BetReference,
    DealerQuestion,
    NonBettingRequest,
    ParsedBetChanges,
    QuestionTopic,
    RemakeLostBets,
    SpokenAmount,
    StakeMode,
    TakeDownDontBet,
)
from craps_tui.calls.slots import always_returning, build_pattern_placeholders
from craps_tui.rules.actions import BetStatusVerb, Roll
from craps_tui.rules.dice import Throw
from craps_tui.rules.money import DOLLAR

_MEANINGS: dict[str, MatchResultBuilder] = {
    **{manner: partial(means.build_amount_change, manner) for manner in get_args(StakeMode)},
    **{verb: partial(means.build_bet_status_change, verb) for verb in get_args(BetStatusVerb)},
    "on": partial(means.build_bet_status_change, "on"),
    **{idiom: always_returning(means.parsed_call_from_clause(idiom)) for idiom in RemakeLostBets},
    **{request: always_returning(request) for request in NonBettingRequest},
    **{f"ask {topic}": partial(DealerQuestion, topic) for topic in get_args(QuestionTopic)},
    **{family: partial(means.build_bets_on_numbers, family) for family in ("place", "buy", "lay", "lose")},
    "add": means.build_add_to_bets_call,
    "split": means.build_evenly_split_bets,
    "press the winner": partial(means.build_amount_change, "press", (BetReference("it", "all"),)),
    "put": partial(means.build_bets_on_numbers, "come"),
    "make em all": partial(means.build_add_to_bets_call, (BetReference("bet", "make-em-all"),)),
    "opening": means.build_bet_without_amount,
    "opening unless up": partial(means.build_bet_without_amount, is_vague=True),
    "small all tall": means.build_small_all_tall_bets,
    "odds": means.build_odds_bet,
    "behind": means.build_odds_or_lay_bet,
    "lay odds": partial(means.build_odds_bet, is_laid=True),
    "lay behind": partial(means.build_odds_or_lay_bet, is_laid=True),
    "lay to win": partial(means.build_odds_bet, is_laid=True, manner="to-win"),
    "move": means.build_move_bet_call,
    "make a buy": partial(means.build_place_bet_conversion, "buy"),
    "make odds": partial(means.build_place_bet_conversion, "odds"),
    "no action": lambda numbers=(): means.parsed_call_from_clause(TakeDownDontBet(*numbers)),
    "no change": always_returning(ParsedBetChanges(())),
    "throw": lambda numbers: Roll(Throw(*numbers)),
    "rebuy": means.build_buy_in,
    "tip": build_tip,
    "for the crew": partial(build_tip, may_be_a_bet=True),
    "crew bet": build_crew_bet,
    "two way": partial(build_crew_bet, is_two_way=True),
    "maybe which tip": lambda: means.build_ambiguous_call(
        build_tip(SpokenAmount("cents", DOLLAR)), reason="How much do you want to tip?"
    ),
    "maybe numbers": lambda numbers: means.build_ambiguous_call(means.build_bets_on_numbers("place", numbers)),
    "maybe which number": lambda amount=None: AmbiguousCall((), "Which number?"),
    "maybe which bet": lambda amount: AmbiguousCall((), "Which bet is that amount for?"),
    "maybe odds": lambda bets: means.build_ambiguous_call(means.build_odds_bet(bets)) if bets[0].number else None,
    "maybe units": lambda bets, numbers: means.build_ambiguous_call(
        means.build_amount_change("press", bets, SpokenAmount("units", *numbers))
    ),
    "maybe to": lambda amount: means.build_ambiguous_call(means.build_amount_change("to", amount=amount)),
    "maybe down": lambda bets: means.build_ambiguous_call(
        means.build_bet_status_change("down", bets), means.build_bet_status_change("off", bets)
    ),
}


class CallPattern(NamedTuple):
    """One sentence pattern from forms.txt, with an example.

    `meaning` is the heading that it is under, such as "press".
    """

    meaning: str
    pattern: str
    example: str


@cache
def _sections() -> dict[str, dict[str, str]]:
    _, *sections = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").split("\n== ")
    return {
        heading.partition(":")[0]: dict(re.split(" {2,}", line) for line in lines if line and line[0] != "#")
        for heading, *lines in map(str.splitlines, sections)
    }


def load_call_patterns() -> list[CallPattern]:
    """Return every sentence pattern in forms.txt."""
    return [CallPattern(name, *row) for name, rows in _sections().items() if name in _MEANINGS for row in rows.items()]


@cache
def call_grammar() -> CallGrammar:
    """Return the grammar of everything that a player can say to the dealer. It is built once and cached."""
    shorthands, bets, groups = (_sections()[name] for name in ("shorthands", "bets", "groups"))
    calls = PatternPlaceholder("call", {form.pattern: _MEANINGS[form.meaning] for form in load_call_patterns()})
    return CallGrammar(build_pattern_placeholders(bets, groups) | {"call": calls}, shorthands)
