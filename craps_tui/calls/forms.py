"""Loading forms.txt, the list of sentence patterns that the dealer understands, and building a grammar from it."""

import re
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple, get_args

from craps_tui.calls import meanings as means
from craps_tui.calls.matcher import Grammar, PatternMeaning, Slot
from craps_tui.calls.meanings import crew_bet_phrase, tip_phrase
from craps_tui.calls.phrases import (
    BetTarget,
    Clauses,
    DealerQuestion,
    GameRequest,
    NoAction,
    QuestionTopic,
    RepeatBets,
    SpokenAmount,
    StakeMode,
    UnsureReading,
)
from craps_tui.calls.slots import build_slots, constant_meaning
from craps_tui.rules.actions import OrderVerb, Roll
from craps_tui.rules.dice import Throw
from craps_tui.rules.money import DOLLAR

_MEANINGS: dict[str, PatternMeaning] = {
    **{manner: partial(means.stake_phrase, manner) for manner in get_args(StakeMode)},
    **{verb: partial(means.order_phrase, verb) for verb in get_args(OrderVerb)},
    "on": partial(means.order_phrase, "on"),
    **{idiom: constant_meaning(means.single_clause(idiom)) for idiom in RepeatBets},
    **{request: constant_meaning(request) for request in GameRequest},
    **{f"ask {topic}": partial(DealerQuestion, topic) for topic in get_args(QuestionTopic)},
    **{family: partial(means.number_bets_phrase, family) for family in ("place", "buy", "lay", "lose")},
    "add": means.add_phrase,
    "split": means.split_phrase,
    "press the winner": partial(means.stake_phrase, "press", (BetTarget("it", "all"),)),
    "put": partial(means.number_bets_phrase, "come"),
    "make em all": partial(means.add_phrase, (BetTarget("bet", "make-em-all"),)),
    "opening": means.default_amount_phrase,
    "opening unless up": partial(means.default_amount_phrase, is_vague=True),
    "small all tall": means.small_all_tall_phrase,
    "odds": means.odds_phrase,
    "behind": means.behind_phrase,
    "lay odds": partial(means.odds_phrase, is_laid=True),
    "lay behind": partial(means.behind_phrase, is_laid=True),
    "lay to win": partial(means.odds_phrase, is_laid=True, manner="to-win"),
    "move": means.move_phrase,
    "make a buy": partial(means.convert_phrase, "buy"),
    "make odds": partial(means.convert_phrase, "odds"),
    "no action": lambda numbers=(): means.single_clause(NoAction(*numbers)),
    "no change": constant_meaning(Clauses(())),
    "throw": lambda numbers: Roll(Throw(*numbers)),
    "rebuy": means.buy_in_phrase,
    "tip": tip_phrase,
    "for the crew": partial(tip_phrase, may_be_a_bet=True),
    "crew bet": crew_bet_phrase,
    "two way": partial(crew_bet_phrase, is_two_way=True),
    "maybe which tip": lambda: means.unsure_reading(
        tip_phrase(SpokenAmount("cents", DOLLAR)), reason="How much do you want to tip?"
    ),
    "maybe numbers": lambda numbers: means.unsure_reading(means.number_bets_phrase("place", numbers)),
    "maybe which number": lambda amount=None: UnsureReading((), "Which number?"),
    "maybe which bet": lambda amount: UnsureReading((), "Which bet is that amount for?"),
    "maybe odds": lambda bets: means.unsure_reading(means.odds_phrase(bets)) if bets[0].number else None,
    "maybe units": lambda bets, numbers: means.unsure_reading(
        means.stake_phrase("press", bets, SpokenAmount("units", *numbers))
    ),
    "maybe to": lambda amount: means.unsure_reading(means.stake_phrase("to", amount=amount)),
    "maybe down": lambda bets: means.unsure_reading(means.order_phrase("down", bets), means.order_phrase("off", bets)),
}


class CallForm(NamedTuple):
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


def call_forms() -> list[CallForm]:
    """Return every sentence pattern in forms.txt."""
    return [CallForm(name, *row) for name, rows in _sections().items() if name in _MEANINGS for row in rows.items()]


@cache
def call_grammar() -> Grammar:
    """Return the grammar of everything that a player can say to the dealer. It is built once and cached."""
    shorthands, bets, groups = (_sections()[name] for name in ("shorthands", "bets", "groups"))
    calls = Slot("call", {form.pattern: _MEANINGS[form.meaning] for form in call_forms()})
    return Grammar(build_slots(bets, groups) | {"call": calls}, shorthands)
