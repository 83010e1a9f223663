"""The forms of forms.txt, with what each of its headings means."""

import re
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple, get_args

from craps_tui.calls import meanings as means
from craps_tui.calls.matcher import Grammar, Meaning, Slot
from craps_tui.calls.meanings import crew_bet, hand_in
from craps_tui.calls.phrases import Amount, Clauses, Idiom, Manner, NoAction, Question, Request, Target, Topic, Unsure
from craps_tui.calls.slots import constant, slots_for
from craps_tui.rules.actions import Roll, Verb
from craps_tui.rules.dice import Throw
from craps_tui.rules.money import DOLLAR

_MEANINGS: dict[str, Meaning] = {
    **{manner: partial(means.stake, manner) for manner in get_args(Manner)},
    **{verb: partial(means.order, verb) for verb in get_args(Verb)},
    "on": partial(means.order, "on"),
    **{idiom: constant(means.one(idiom)) for idiom in Idiom},
    **{request: constant(request) for request in Request},
    **{f"ask {topic}": partial(Question, topic) for topic in get_args(Topic)},
    **{family: partial(means.on_numbers, family) for family in ("place", "buy", "lay", "lose")},
    "add": means.add,
    "split": means.split,
    "press the winner": partial(means.stake, "press", (Target("it", "all"),)),
    "put": partial(means.on_numbers, "come"),
    "make em all": partial(means.add, (Target("bet", "make-em-all"),)),
    "opening": means.opening,
    "opening unless up": partial(means.opening, is_vague=True),
    "small all tall": means.small_all_tall,
    "odds": means.odds,
    "behind": means.behind,
    "lay odds": partial(means.odds, is_laid=True),
    "lay behind": partial(means.behind, is_laid=True),
    "lay to win": partial(means.odds, is_laid=True, manner="to-win"),
    "move": means.move,
    "make a buy": partial(means.convert, "buy"),
    "make odds": partial(means.convert, "odds"),
    "no action": lambda numbers=(): means.one(NoAction(*numbers)),
    "no change": constant(Clauses(())),
    "throw": lambda numbers: Roll(Throw(*numbers)),
    "rebuy": means.buy_in,
    "tip": hand_in,
    "for the crew": partial(hand_in, may_be_a_bet=True),
    "crew bet": crew_bet,
    "two way": partial(crew_bet, is_two_way=True),
    "maybe which tip": lambda: means.unsure(hand_in(Amount("cents", DOLLAR)), reason="How much?"),
    "maybe numbers": lambda numbers: means.unsure(means.on_numbers("place", numbers)),
    "maybe which number": lambda amount=None: Unsure((), "Which number?"),
    "maybe which bet": lambda amount: Unsure((), "Which bet is that amount for?"),
    "maybe odds": lambda bets: means.unsure(means.odds(bets)) if bets[0].number else None,
    "maybe units": lambda bets, numbers: means.unsure(means.stake("press", bets, Amount("units", *numbers))),
    "maybe to": lambda amount: means.unsure(means.stake("to", amount=amount)),
    "maybe down": lambda bets: means.unsure(means.order("down", bets), means.order("off", bets)),
}


class Form(NamedTuple):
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


def forms() -> list[Form]:
    return [Form(name, *row) for name, rows in _sections().items() if name in _MEANINGS for row in rows.items()]


@cache
def grammar() -> Grammar:
    shorthands, bets, groups = (_sections()[name] for name in ("shorthands", "bets", "groups"))
    calls = Slot("call", {form.pattern: _MEANINGS[form.meaning] for form in forms()})
    return Grammar(slots_for(bets, groups) | {"call": calls}, shorthands)
