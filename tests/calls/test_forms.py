"""The forms as a whole: what they accept, what they mean, and what the dealer says of the rest."""

import random
import re
from contextlib import suppress
from functools import cache

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from craps_tui.calls.forms import call_grammar, load_call_patterns
from craps_tui.calls.matcher import parse_pattern
from craps_tui.calls.parser import parse_call
from craps_tui.calls.phrases import AmbiguousCall, ParsedBetChanges
from craps_tui.calls.resolver import resolve_to_action
from craps_tui.calls.sentence import SentenceParser
from craps_tui.calls.suggestions import CallHasSeveralMeanings
from craps_tui.calls.words import split_words
from craps_tui.game.dice_source import DiceSource
from craps_tui.game.game import CrapsGame, Setup
from craps_tui.rules.catalog import SPOTS
from craps_tui.rules.house import HouseRules
from craps_tui.rules.refusal import Ambiguous, Refusal
from craps_tui.tui.betting import BettingState
from craps_tui.tui.call_entry import completions
from craps_tui.tui.controllers.by_key import QuickBetController
from tests.support import DATA, LONG, ROOT, SCRIPTS, house_rules, play, try_calls

RULES = HouseRules()
SURE = [form for form in load_call_patterns() if not form.meaning.startswith("maybe")]
COMMON_WORDS = (DATA / "cases" / "common-words.txt").read_text(encoding="utf-8").splitlines()[-1].split()
OTHER_WORDS = (
    "me that a is are can i get go put bet lets give hop seven eleven nine twenty point sister but max 5 9 $25"
)
AFTER_A_SIX = "pass $10; roll 2 2; place-6 $30; place-8 $30; field $5; roll 4 2"
CHANCES = st.integers().map(random.Random)
# Each example tries every form of call. A smaller seed is no simpler, and the failure names its words.
unshrunk = settings(phases=[Phase.generate], max_examples=max(settings().max_examples // 3, 2))

game_after = cache(play)


def readings(text):
    return SentenceParser(call_grammar(), split_words(text), RULES.numbers).possible_meanings()


def said_by(pattern, chance, fill):
    """Words that fit a pattern. `fill` gives those of a slot."""

    def words(items):
        for item in items:
            if isinstance(item, tuple):
                yield from words(chance.choice(item))
            else:
                yield fill(item.strip("{}")) if item.startswith("{") else item

    return " ".join(filter(None, words(parse_pattern(pattern, call_grammar().shorthands))))


@pytest.mark.parametrize("form", SURE, ids=lambda form: form.example)
def test_each_example_is_read_by_its_own_form_and_is_in_the_manual(form):
    only_it = type(call_grammar())(dict(call_grammar().slots), call_grammar().shorthands)
    only_it.slots["call"] = only_it.slots["call"]._replace(
        patterns={form.pattern: call_grammar().slots["call"].patterns[form.pattern]}
    )
    assert SentenceParser(only_it, split_words(form.example), RULES.numbers).possible_meanings()
    with suppress(CallHasSeveralMeanings):
        assert parse_call(form.example, RULES)
    assert f"`{form.example}`" in (ROOT / "docs/reference/calls.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "form", [form for form in load_call_patterns() if form not in SURE], ids=lambda form: form.example
)
def test_a_second_reading_is_always_asked_about(form):
    with pytest.raises(Ambiguous):
        play(f"{AFTER_A_SIX}; come 10; roll 2 3; roll 1 5").call(form.example)


# The test's own words for each slot, with what they are worth. Every bet here is about the 6, and every sum is $24.
SUMS = ["$24", "24", "twenty four", "24 dollars", "twenty-four bucks"]
FILLERS = {
    **dict.fromkeys(("sum", "amount", "any amount"), SUMS),
    **dict.fromkeys(("bets", "held"), ("the six", "my 6", "place 6", "place-6", "my place bet on the 6", "it")),
    **dict.fromkeys(("name", "named", "new"), ("place 6", "place six", "place-6")),
    **dict.fromkeys(("box", "boxes", "bare", "count"), ("six", "6")),
    **dict.fromkeys(("multiple",), ("2x", "two times")),
    "make": ("place the six",),
    "it": ("it", "that"),
    "each": ("each", "apiece"),
    "odds on": ("odds", "pass odds", "odds on the line"),
    "flat": ("the line", "my pass line bet"),
    "side": ("pass", "line"),
}
# From a table with $30 on the 6, which has just won $35, and $10 on the line with a point of 4.
MEANT = {
    "add": {"place-6 $24"}, "place": {"place-6 $24", "place-6 $6"}, "buy": {"buy-6 $24"}, "lay": {"lay-6 $24"},
    "put": {"come-6 $24"}, "lose": {"lose-6 $24"},
    "opening": {"place-6 $6"}, "to": {"place-6 to $24"}, "to-win": {"place-6 $24"}, "less": {"place-6 to $6"},
    "press the winner": {"place-6 $30"},
    "press": {"place-6 $24", "place-6 $30"}, "parlay": {"place-6 $30"}, "half press": {"place-6 $12"},
    "halve": {"place-6 to $12"}, "restore": {"place-6 to $24"}, "down": {"down place-6"}, "off": {"off place-6"},
    "working": {"working place-6"}, "on": {"normal place-6"}, "normal": {"normal place-6"},
    "off-come-out": {"off-come-out place-6"}, "make a buy": {"down place-6 + buy-6 $30"}, "no change": {"status"},
    "odds": {"pass-odds $24", "pass-odds to $20", "pass-odds to $30"}, "behind": {"pass-odds $24", "pass-odds to $20"},
    "roll": {"roll"}, "undo": {"undo"}, "redo": {"redo"}, "status": {"status"}, "colour up": {"colour up"},
    "rebuy": {"rebuy $24", "rebuy $1000"}, "tip": {"tip $24"}, "for the crew": {"tip $24"},
    "crew bet": {"place-6 $24 for the crew", "place-6 $1 for the crew"},
    "two way": {
        "place-6 $12 + place-6 $12 for the crew", "place-6 $6 + place-6 $1 for the crew",
        "place-6 $24 + place-6 $24 for the crew",
    },
}  # fmt: skip
# The other forms need a table of their own.
ELSEWHERE = {
    "lay odds": (
        "dp 10; roll 2 2",
        {"flat": ("the don't",), "dont": ("my don't pass",), "side": ("don't",), "odds on": ("odds",)},
        {"dont-pass-odds $24", "dont-pass-odds to $40"},
    ),
    "lay behind": ("roll 2 2; dc 10; roll 3 3", {"flat": ("the six",)}, {"dont-come-odds-6 $24"}),
    "lay to win": ("dp 10; roll 2 2", {}, {"dont-pass-odds $48"}),
    "opening unless up": ("", {"called": ("working",)}, {"place-6 $6", "place-6 $6 + working place-6"}),
    "small all tall": ("", {"share": ("$2", "two")}, {"all-small $2 + all-tall $2 + make-em-all $2"}),
    "move": ("roll 2 2; place 6 $30; roll 4 2", {"box": ("nine",)}, {"down place-6 + place-9 $25"}),
    "make odds": ("pass 10; roll 3 3; place 6 $30", {}, {"down place-6 + pass-odds $30"}),
    "no action": ("roll 2 2; dc 10; roll 3 3", {}, {"down dont-come-6"}),
    "split": ("", {"pair": ("aces ace deuce", "the aces and the ace deuce")}, {"two $12 + three $12"}),
    "make em all": ("", {}, {"make-em-all $24"}),
    "rebet": ("field 5; roll 2 3", {}, {"field to $5"}),
    "double up": ("field 5; roll 2 3", {}, {"field to $10"}),
    "same layout": ("roll 2 2; place 6; roll 3 4", {}, {"place-6 to $6"}),
    "opening bets": ("roll 2 2; place 6; roll 3 3; press 6; roll 3 4", {}, {"place-6 to $6"}),
    "throw": ("", {"face": ("3", "three")}, {"roll 3 3"}),
}  # fmt: skip


class Unfilled(Exception):
    pass


@unshrunk
@given(CHANCES)
def test_a_form_with_its_slots_filled_at_random_means_what_it_says(chance):
    tables = {meaning: ("pass 10; roll 2 2; place 6 $30; roll 4 2", {}, meant) for meaning, meant in MEANT.items()}
    tables |= {form.meaning: (AFTER_A_SIX, {}, {"status"}) for form in SURE if form.meaning.startswith("ask")}
    taken = 0
    for form in SURE:
        setup, fillers, meant = (tables | ELSEWHERE)[form.meaning]

        def fill(slot, fillers=FILLERS | fillers):
            if slot not in fillers:
                raise Unfilled
            return chance.choice(fillers[slot])

        for _ in range(4):
            with suppress(Unfilled, Refusal):
                text = said_by(form.pattern, chance, fill)
                assert str(game_after(setup).parse_call(text)) in meant, text
                taken += 1
    assert taken > len(SURE)


@unshrunk
@given(CHANCES)
def test_words_with_two_readings_are_taken_only_where_both_come_to_the_same(chance):
    game = game_after(AFTER_A_SIX)
    primitives = {"money": ["$5", "$12"], "id": list(SPOTS), "pause": [","], "no number": [""]}
    numbers = "2 4 5 6 8 10 12 30 two four six eight ten twelve forty fifty".split()  # noqa: SIM905

    def fill(slot):
        patterns = list(call_grammar().slots[slot].patterns)
        return (
            said_by(chance.choice(patterns), chance, fill) if patterns else chance.choice(primitives.get(slot, numbers))
        )

    for form in load_call_patterns():
        text = said_by(form.pattern, chance, fill)
        with suppress(Refusal):
            action = game.parse_call(text)
            for each in readings(text):
                for phrase in each.phrases if isinstance(each, AmbiguousCall) else [each]:
                    try:
                        assert resolve_to_action(
                            phrase, game.table, game.recent
                        ) == action or phrase == ParsedBetChanges(()), text
                    except Refusal:
                        pytest.fail(f"{text} was taken, though one reading is refused")


@pytest.mark.long_run
@pytest.mark.parametrize("words", [COMMON_WORDS, COMMON_WORDS + OTHER_WORDS.split()], ids=["common", "more"])
def test_words_drawn_at_random_seldom_move_money(words):
    chance, game, draws = random.Random(1), game_after(AFTER_A_SIX), 1000 if LONG else 300
    said = (" ".join(chance.sample(words, chance.randint(4, 6))) for _ in range(draws))
    assert sum(try_calls(game.copy(), [text]).table != game.table for text in said) <= draws // 100


def advice_in(refusal):
    return re.findall(r'"([^"]+)"', re.sub(r'(know the word|don.t understand) "[^"]*"', "", str(refusal)))


@unshrunk
@given(house_rules(), SCRIPTS, st.sampled_from([20, 1000]), CHANCES)
def test_every_call_that_a_refusal_suggests_is_one_that_the_table_takes(rules, script, bankroll, chance):
    game = try_calls(CrapsGame(Setup(rules, bankroll * 100, dice=DiceSource(1))), script)
    salads = (" ".join(chance.sample(COMMON_WORDS, chance.randint(1, 4))) for _ in range(60))
    for text in [
        *salads,
        *script[:10],
        *(form.example for form in load_call_patterns()),
        "plcae 6 12",
        "field max",
        "pass $0",
    ]:
        try:
            game.copy().call(text)
        except Refusal as refusal:
            for call in advice_in(refusal):
                game.copy().call(call)


@pytest.mark.parametrize(("rules", "advice"), [("minimum=15", ["pass $15"]), ("put_bets=false", [])])
def test_a_key_that_would_make_a_put_bet_suggests_only_what_this_table_takes(rules, advice):
    betting = BettingState(play("roll 2 2", rules))
    with pytest.raises(Refusal) as refusal:
        QuickBetController(betting, betting.play).handle_key("p")
    assert (advice_in(refusal.value), "put bet" in str(refusal.value)) == (advice, False)


@pytest.mark.parametrize("call", ["2 min with place 5 and 9", "buy my 5 and 9 12", "press me"])
def test_words_that_could_be_cut_or_meant_another_way_move_no_money(call):
    with pytest.raises(Refusal):
        play(AFTER_A_SIX).call(call)


@pytest.mark.parametrize("bet", SPOTS)
def test_the_short_cut_for_canonical_calls_reads_as_the_forms_do(bet):
    for call in (f"{bet} $12", f"{bet} to $12", f"down {bet}", f"off-come-out {bet}", f"{bet} $12 for the crew"):
        assert parse_call(call, HouseRules(game="crapless")) == parse_call(
            f"please {call}", HouseRules(game="crapless")
        )


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("pl", "place"),
        ("$32 ac", "across"),
        ("take me d", "down"),
        ("pass 5; press 6 and ha", "hard"),
        ("undo pr", None),
    ],
)
def test_completion_offers_a_word_that_can_come_next(typed, first):
    assert next(iter(completions(typed)), None) == first
