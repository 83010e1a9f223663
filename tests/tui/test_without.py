"""A bet that a table is `without` is never suggested, drilled or listed."""

import random
import re
from string import ascii_lowercase

import pytest

from craps_tui.rules.house import OPTIONAL_BETS
from craps_tui.rules.refusal import Refusal
from craps_tui.strategy.built_in import built_in_strategies, drop_unplayable_built_ins, playable_strategies
from craps_tui.training.drills.catalog import DRILLS, make_drill
from craps_tui.tui.call_entry import completions
from craps_tui.tui.input.keymap import BETTING_KEYS, shortcuts_to_list
from tests.support import play, rules_of
from tests.tui.player import playing

BARE = f"without={','.join(OPTIONAL_BETS)}"
# Odds are laid, and chips bought, at any table.
NAMED = re.compile(r"\b(Big|Lose|Buy(?! in)|Lay(?! (?:\w+ )?odds)|Hops?|Fire|Small|Tall|Repeaters?)\b")


def test_the_odds_do_not_list_it(craps):
    assert len(set(NAMED.findall(craps("odds").out))) >= len(OPTIONAL_BETS)
    assert NAMED.findall(craps("odds", "--rule", BARE).out) == []


def test_no_key_is_listed_for_it():
    assert NAMED.findall(" ".join(each.description for each in shortcuts_to_list(rules_of(BARE), BETTING_KEYS))) == []


@pytest.mark.parametrize("name", DRILLS)
def test_no_drill_asks_about_it(name):
    drill, chance = make_drill(name, rules_of(BARE)), random.Random(1)
    questions = [drill.question(skill, 3, chance) for skill in drill.skills(3) for _ in range(8)]
    assert NAMED.findall(" ".join(f"{each.skill} {each.prompt} {each.explanation}" for each in questions)) == []


@pytest.mark.parametrize("call", ["off pass", "down 4", "lay teh 4", "buuy 4", "25 hopp 2 3", "fier 5"])
def test_no_refusal_advises_it(call):
    with pytest.raises(Refusal) as refusal:
        play("pass 5", BARE).call(call)
    assert (NAMED.findall(str(refusal.value)), refusal.value.advice) == ([], ())


def test_buy_it_asks_for_no_number():
    with pytest.raises(Refusal, match="This table doesn't offer Buy"):
        play(rules="without=buy").call("buy it")


def test_a_strategy_of_it_is_not_listed(craps):
    def listed(*flags):
        return {line["strategy"] for line in craps("lab", "--json", *flags).lines}

    assert listed() - listed("--rule", BARE) == {"lay-4-10"}
    assert {each.name for each in playable_strategies(rules_of(BARE))} == listed("--rule", BARE)


@pytest.mark.parametrize(("rules", "is_listed"), [("", True), ("without=lay", False)])
async def test_a_strategy_of_it_is_not_in_the_lab(rules, is_listed):
    async with playing(play(rules=rules), (120, 52)) as player:
        await player.press("L")
        assert ("iron-cross" in player.text, "lay-4-10" in player.text) == (True, is_listed)


def test_a_players_own_strategy_stays_in_the_lab_to_be_mended():
    own = {"mine": built_in_strategies()["lay-4-10"]}
    assert drop_unplayable_built_ins(rules_of(BARE), own) == own


@pytest.mark.parametrize("before", ["", "$5 ", "$5 on the ", "down ", "place to ", "all "])
def test_it_is_not_completed(before):
    offered = {word for letter in ascii_lowercase for word in completions(before + letter, OPTIONAL_BETS)}
    assert offered
    assert not offered & {"big", "lose", "buy", "lay", "laying", "hop", "sevens", "fire", "ats", "tall", "repeater"}


@pytest.mark.parametrize(
    ("typed", "name", "call"), [("la", "lay", "lay odds"), ("bi", "big", "big red"), ("buy", "buy", "buy in")]
)
def test_a_word_with_another_use_is_completed_to_that(typed, name, call):
    assert (completions(typed)[0], completions(typed, (name,))[0]) == (name, call)
